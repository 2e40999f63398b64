use super::*;
use crate::memory::HEAP;

const DATA_BYTES: u32 = 0x2000;

fn machine() -> (Cpu, Memory) {
    let (mut cpu, mut memory) = (Cpu::new(), Memory::new());
    memory.assign(BASE, 64, Owner::Code);
    memory.assign(HEAP, DATA_BYTES, Owner::App);
    cpu.code_changed(64);
    (cpu, memory)
}

fn place(memory: &mut Memory, words: &[u16]) {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    memory.raw(BASE, bytes.len() as u32).copy_from_slice(&bytes);
}

struct Random(u64);

impl Random {
    fn next(&mut self) -> u32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 32) as u32
    }

    /// Small values keep indexed operands in range; the edges exercise the flags.
    fn registers(&mut self, small: bool) -> Registers {
        const EDGES: [u32; 8] = [
            0,
            0x7F,
            0x80,
            0x7FFF,
            0x8000,
            0x7FFF_FFFF,
            1 << 31,
            u32::MAX,
        ];
        let mut registers = Registers::default();
        for number in 0..16 {
            registers.general[number] = match self.next() {
                value if number >= 8 => HEAP + 0x800 + (value & 0xFFE),
                value if small => value & 0x7E,
                value if value % 3 == 0 => EDGES[value as usize >> 8 & 7],
                value => value,
            };
        }
        registers.pc = BASE;
        registers.set_flags(self.next() as u8);
        registers
    }
}

/// Each opcode is learnt with one set of registers, and replayed with others.
#[test]
fn replay_agrees_with_the_core_on_every_opcode() {
    let ((mut cpu, mut memory), (mut judge, mut judge_memory)) = (machine(), machine());
    let mut random = Random(1);
    let data: Vec<u8> = (0..DATA_BYTES).map(|_| random.next() as u8).collect();
    let mut compared = 0;
    for opcode in 0..=u16::MAX {
        let extension = |random: &mut Random| random.next() as u16 & 0x787E;
        let near = if opcode & 0o70 == 0o50 || opcode & 0o700 == 0o500 {
            0x7E
        } else {
            0xFFFF
        };
        let words = [
            opcode,
            extension(&mut random) & near,
            extension(&mut random) & near,
            2,
            4,
        ];
        place(&mut memory, &words);
        place(&mut judge_memory, &words);
        cpu.registers = random.registers(true);
        let learnt = cpu.learn(&mut memory, 0);
        let _ = memory.verdict();
        let instruction = cpu.seen[0];
        if learnt.is_err() || instruction.operation == Operation::Other {
            continue;
        }
        for round in 0..6 {
            memory.raw(HEAP, DATA_BYTES).copy_from_slice(&data);
            judge_memory.raw(HEAP, DATA_BYTES).copy_from_slice(&data);
            cpu.registers = random.registers(round < 2);
            judge.registers = cpu.registers.clone();
            let cycles =
                u32::from(instruction.cycles) + cpu.registers.replay(&mut memory, &instruction);
            let expected = judge.step_core(&mut judge_memory);
            let (verdict, _) = (memory.verdict(), judge_memory.verdict());
            let Ok(expected) = expected else {
                assert!(
                    verdict.is_err() || cpu.registers.pc & 1 == 1,
                    "{words:04x?} should fault"
                );
                continue;
            };
            assert_eq!(
                (&cpu.registers, cycles),
                (&judge.registers, expected),
                "{words:04x?}"
            );
            assert!(
                memory.raw(HEAP, DATA_BYTES) == judge_memory.raw(HEAP, DATA_BYTES),
                "{words:04x?}"
            );
            compared += u32::from(verdict.is_ok());
        }
    }
    assert!(
        compared > 150_000,
        "only {compared} comparisons ran without a fault"
    );
}

/// The figures are those of section 8 of Motorola's M68000 User's Manual.
#[test]
fn cycles_match_motorolas_tables() {
    let table: &[(&str, &[u16], u64)] = &[
        ("nop", &[0x4E71], 4),
        ("moveq #1,d0", &[0x7001], 4),
        ("move.w d1,d0", &[0x3001], 4),
        ("move.w (a0),d0", &[0x3010], 8),
        ("move.l (a0)+,(a1)+", &[0x22D8], 20),
        ("move.w -(a0),d0", &[0x3020], 10),
        ("move.b 2(a0),2(a1)", &[0x1368, 2, 2], 20),
        ("move.l 0(a0,d2.w),d0", &[0x2030, 0x2000], 18),
        ("move.l #1,-(sp)", &[0x2F3C, 0, 1], 20),
        ("lea 2(a0),a1", &[0x43E8, 2], 8),
        ("lea 0(a0,d2.w),a1", &[0x43F0, 0x2000], 12),
        ("pea 2(a0)", &[0x4868, 2], 16),
        ("add.w d1,d0", &[0xD041], 4),
        ("add.l d1,d0", &[0xD081], 8),
        ("add.l (a0),d0", &[0xD090], 14),
        ("adda.w d1,a0", &[0xD0C1], 8),
        ("addq.l #1,d0", &[0x5280], 8),
        ("addi.w #1,(a0)", &[0x0650, 1], 16),
        ("eor.l d1,d0", &[0xB380], 8),
        ("eor.l d1,(a0)", &[0xB390], 20),
        ("cmp.l d1,d0", &[0xB081], 6),
        ("cmpi.l #1,d0", &[0x0C80, 0, 1], 14),
        ("clr.l d0", &[0x4280], 6),
        ("clr.w (a0)", &[0x4250], 12),
        ("tst.b (a0)", &[0x4A10], 8),
        ("swap d0", &[0x4840], 4),
        ("ext.l d0", &[0x48C0], 4),
        ("exg d0,d1", &[0xC141], 6),
        ("lsl.w #3,d0", &[0xE748], 12),
        ("lsr.l d2,d0 by 6", &[0xE4A8], 20),
        ("asl.l #8,d0", &[0xE180], 24),
        ("btst d2,d0", &[0x0500], 6),
        ("btst #1,(a0)", &[0x0810, 1], 12),
        ("st d0", &[0x50C0], 6),
        ("sf d0", &[0x51C0], 4),
        ("mulu d2,d0 by 6", &[0xC0C2], 42),
        ("mulu #$ffff,d0", &[0xC0FC, 0xFFFF], 74),
        ("muls #$5555,d0", &[0xC1FC, 0x5555], 74),
        ("bra.s", &[0x6002], 10),
        ("beq.s not taken", &[0x6702], 8),
        ("beq.w not taken", &[0x6700, 4], 12),
        ("bne.w taken", &[0x6600, 4], 10),
        ("dbra d2 taken", &[0x51CA, 4], 10),
        ("dbra d0 expired", &[0x51C8, 4], 14),
        ("dbne d2, condition true", &[0x56CA, 4], 12),
        ("bsr.s", &[0x6102], 18),
        ("jsr 4(pc)", &[0x4EBA, 4], 18),
        ("jmp 4(pc)", &[0x4EFA, 4], 10),
        ("rts", &[0x4E75], 16),
        ("link a6,#-4", &[0x4E56, 0xFFFC], 16),
        ("unlk a6", &[0x4E5E], 12),
        ("movem.l d2-d4,-(sp)", &[0x48E7, 0x3800], 32),
        ("movem.l (sp)+,d2-d4", &[0x4CDF, 0x001C], 36),
    ];
    for &(name, words, expected) in table {
        let (mut cpu, mut memory) = machine();
        place(&mut memory, words);
        memory.store(HEAP + 0x100, 4, BASE);
        for pass in ["on the core", "replayed"] {
            cpu.registers = Registers::default();
            cpu.registers.general[2] = 6;
            cpu.registers.general[8..].fill(HEAP + 0x100);
            (cpu.registers.pc, cpu.cycles) = (BASE, 0);
            cpu.run(&mut memory, 1).unwrap();
            assert_eq!(cpu.cycles, expected, "{name}, {pass}");
        }
    }
}
