//! Reads the assembly that GCC 12 and GCC 2.95 write. Anything else is an error.

use super::{Arg, Instruction, Line, ORIGIN, Parts, Register, SP, Size, Unit, is_local, parts};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};

const CONDITIONS: [&str; 16] = [
    "ra", "sr", "hi", "ls", "cc", "cs", "ne", "eq", "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le",
];

/// The functions and constants of one file. `suffix` keeps its private names from other files'.
pub fn units(text: &str, suffix: &str) -> Result<Vec<Unit>> {
    let mut parser = Parser::default();
    for line in text.lines() {
        parser
            .line(line)
            .with_context(|| format!("cannot use the assembly `{}`", line.trim()))?;
    }
    let Parser {
        mut units,
        exported,
        results,
        entries,
        ..
    } = parser;
    let names = units.iter().map(|unit| unit.name.clone());
    let private: HashSet<String> = names.filter(|name| !exported.contains(name)).collect();
    let rename = |name: &mut String| {
        if is_local(name) || private.contains(name) {
            *name = name.replace(".LC", "literal.") + suffix;
        }
    };
    for (index, unit) in units.iter_mut().enumerate() {
        unit.exported = exported.contains(&unit.name);
        unit.entry = entries.get(&unit.name).copied();
        unit.even |= unit.is_code();
        rename(&mut unit.name);
        for line in &mut unit.lines {
            line.names_mut().into_iter().for_each(rename);
            if let Line::Op(op) = line
                && op.name == "rts"
            {
                op.passes = results.get(&index).copied();
            }
        }
    }
    Ok(units)
}

#[derive(Default)]
struct Parser {
    units: Vec<Unit>,
    exported: HashSet<String>,
    /// By unit, the registers that hold its results.
    results: HashMap<usize, Parts>,
    entries: HashMap<String, usize>,
    even: bool,
}

impl Parser {
    fn push(&mut self, line: Line) -> Result<()> {
        self.units
            .last_mut()
            .context("it belongs to no symbol")?
            .lines
            .push(line);
        Ok(())
    }

    fn line(&mut self, line: &str) -> Result<()> {
        // GCC 2.95 has comments of its own, and the SDK writes a trap on one line.
        if !line.contains('"')
            && let Some((before, after)) = line.split_once("/*")
        {
            return self.line(&[before, after.split_once("*/").map_or("", |rest| rest.1)].concat());
        }
        if let Some((before, word)) = line.split_once("trap #15; dc.w") {
            let before = before.trim_matches([';', ' ', '\t']);
            let selector = if before.is_empty() { "" } else { "%d2.l" };
            self.line(before)?;
            return self.line(&format!("systrap{word} |reads {selector}"));
        }
        let line = line.trim();
        let (code, comment) = match line.contains('"') && line.starts_with('.') {
            true => (line, ""),
            false => line.split_once('|').unwrap_or((line, "")),
        };
        let (word, rest) = code.split_once([' ', '\t']).unwrap_or((code, ""));
        let (note, noted) = comment.split_once(' ').unwrap_or((comment, ""));
        if let Some(label) = word.strip_suffix(':') {
            if is_local(label) && !label.starts_with(".LC") {
                return self.push(Line::Label(label.to_owned()));
            }
            let even = std::mem::take(&mut self.even);
            self.units.push(Unit {
                name: label.to_owned(),
                even,
                ..Unit::default()
            });
        } else if word.starts_with('.') {
            self.directive(word, rest.trim())?;
        } else if !word.is_empty() && !word.starts_with('#') {
            let passes = (note == "reads").then(|| seats(noted)).transpose()?;
            self.push(Line::Op(Instruction {
                passes,
                ..instruction(word, rest)?
            }))?;
        } else if note == "leave" {
            self.results.insert(self.units.len() - 1, seats(noted)?);
        } else if let ("entry", Some((name, longs))) = (note, noted.split_once(' ')) {
            self.entries.insert(name.to_owned(), longs.parse()?);
        } else if note == "enter" {
            // The arguments are taken from their registers here, so nothing may have run before.
            seats(noted)?;
            let unit = self.units.last().context("it belongs to no symbol")?;
            let touches_stack = |op: &Instruction| match op.args.last() {
                Some(Arg::Register(15) | Arg::PreDecrement(15)) => true,
                _ => op.name == "link",
            };
            ensure!(
                unit.instructions().all(touches_stack),
                "GCC began `{}` before its arguments were safe",
                unit.name
            );
        }
        Ok(())
    }

    fn directive(&mut self, name: &str, rest: &str) -> Result<()> {
        let width = match name {
            ".globl" => {
                self.exported.insert(rest.to_owned());
                return Ok(());
            }
            ".align" | ".balign" | ".balignw" | ".even" => {
                self.even = true;
                return Ok(());
            }
            ".data" | ".bss" | ".comm" | ".lcomm" => {
                bail!("code in a resource cannot have writable data")
            }
            ".file" | ".text" | ".section" | ".type" | ".size" | ".ident" | ".swbeg" | ".local" => {
                return Ok(());
            }
            ".zero" | ".skip" | ".space" => return self.push(Line::Bytes(vec![0; rest.parse()?])),
            ".ascii" => return self.push(Line::Bytes(unquote(rest)?)),
            ".string" => return self.push(Line::Bytes([unquote(rest)?, vec![0]].concat())),
            ".byte" => 1,
            ".word" | ".short" => 2,
            ".long" => 4,
            _ => bail!("the directive is unknown"),
        };
        if width == 2
            && let Some((to, from)) = rest.split_once('-')
            && is_local(to)
        {
            return self.push(Line::Case(to.to_owned(), from.to_owned()));
        }
        for item in rest.split(',') {
            let value = number(item).context("code in a resource cannot hold an address")?;
            self.push(Line::Bytes(value.to_be_bytes()[4 - width..].to_vec()))?;
        }
        Ok(())
    }
}

/// The registers in a note of the translator's. GCC may have put the one that it used before each.
fn seats(list: &str) -> Result<Parts> {
    let mut all = 0;
    for item in list
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
    {
        let (seat, size) = sized(item);
        let (used, meant) = seat.split_once('=').unwrap_or((seat, seat));
        ensure!(used == meant, "GCC used {used} in place of {meant}");
        all |= parts(register(meant).context("it names no register")?, size);
    }
    Ok(all)
}

fn unquote(quoted: &str) -> Result<Vec<u8>> {
    let text = quoted
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'));
    let mut rest = text.context("the string is not quoted")?.bytes().peekable();
    let mut bytes = vec![];
    while let Some(byte) = rest.next() {
        bytes.push(
            match (byte, (byte == b'\\').then(|| rest.next()).flatten()) {
                (_, Some(first @ b'0'..=b'7')) => {
                    let more =
                        (0..2).map_while(|_| rest.next_if(|digit| matches!(digit, b'0'..=b'7')));
                    more.fold(first - b'0', |value, digit| value << 3 | (digit - b'0'))
                }
                (_, Some(b'b')) => 8,
                (_, Some(b't')) => 9,
                (_, Some(b'n')) => 10,
                (_, Some(b'f')) => 12,
                (_, Some(b'r')) => 13,
                (_, Some(plain)) | (plain, None) => plain,
            },
        );
    }
    Ok(bytes)
}

fn number(text: &str) -> Option<i32> {
    let value = match text.trim().strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16),
        None => text.trim().parse(),
    };
    value.ok().map(|value| value as i32)
}

fn register(text: &str) -> Option<Register> {
    match text.trim().as_bytes() {
        b"%sp" => Some(15),
        b"%fp" => Some(14),
        [b'%', b'd', digit @ b'0'..=b'7'] => Some(digit - b'0'),
        [b'%', b'a', digit @ b'0'..=b'7'] => Some(digit - b'0' + 8),
        _ => None,
    }
}

fn sized(text: &str) -> (&str, Size) {
    let suffixes = [
        ("b", Size::Byte),
        ("s", Size::Byte),
        ("w", Size::Word),
        ("l", Size::Long),
    ];
    let found = suffixes.iter().find_map(|&(letter, size)| {
        Some((text.strip_suffix(letter)?.strip_suffix(['.', ':'])?, size))
    });
    found.unwrap_or((text, Size::None))
}

fn instruction(mnemonic: &str, operands: &str) -> Result<Instruction> {
    let (name, mut size) = sized(mnemonic);
    let operands = operands.trim();
    let condition = ["jb", "j", "b"]
        .iter()
        .filter_map(|prefix| name.strip_prefix(prefix))
        .find(|rest| CONDITIONS.contains(rest));
    if let Some(condition) = condition.filter(|_| !operands.contains('(')) {
        return Ok(Instruction::branch(&format!("b{condition}"), operands));
    }
    let mut depth = 0;
    let texts = operands.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    let mut args = vec![];
    for text in texts.filter(|text| !text.is_empty()) {
        args.push(match name.starts_with("db") && !args.is_empty() {
            true => Arg::Target(text.to_owned()),
            false => operand(text.trim()).context("an operand is absolute, or unknown")?,
        });
    }
    let name = match name {
        "mov" => "move",
        "movm" => "movem",
        "jbsr" => "jsr",
        "jra" | "jbra" => "jmp",
        _ => name,
    };
    if matches!(
        name,
        "moveq" | "lea" | "pea" | "link" | "swap" | "exg" | "btst" | "bset" | "bclr" | "bchg"
    ) {
        size = Size::None;
    }
    match (name, &mut args[..]) {
        ("movem", [set @ Arg::Immediate(_), _] | [_, set @ Arg::Immediate(_)]) => {
            let mask = if let Arg::Immediate(mask) = *set {
                mask as u16
            } else {
                0
            };
            *set = Arg::Registers(mask);
            if let [Arg::Registers(mask), Arg::PreDecrement(_)] = &mut args[..] {
                *mask = mask.reverse_bits();
            }
        }
        ("systrap", [Arg::Absolute(word)]) => *word = (*word as i16).into(),
        ("jsr" | "jmp", [Arg::Relative(target, 0)]) => {
            return Ok(Instruction::branch(
                if name == "jsr" { "bsr" } else { "bra" },
                target,
            ));
        }
        _ => {}
    }
    Ok(Instruction::new(name, size, args))
}

fn operand(text: &str) -> Option<Arg> {
    if text == "%ccr" {
        return Some(Arg::Flags);
    }
    // GCC 2.95 puts its own constants among the code, but looks for them among the globals.
    if let Some(constant) = text
        .strip_suffix("@END.w(%a5)")
        .filter(|name| is_local(name))
    {
        return Some(Arg::Relative(constant.to_owned(), 0));
    }
    if let Some(value) = text.strip_prefix('#') {
        let place = value
            .strip_suffix(ORIGIN)
            .and_then(|rest| rest.strip_suffix('-'));
        let offset = place.map(|place| Arg::Offset(place.to_owned()));
        return offset.or(number(value).map(Arg::Immediate));
    }
    if let Some(base) = text.strip_prefix("-(") {
        return register(base.strip_suffix(')')?).map(Arg::PreDecrement);
    }
    if let Some(base) = text.strip_suffix(")+") {
        return register(base.strip_prefix('(')?).map(Arg::PostIncrement);
    }
    if !text.contains('(') {
        if text.contains('/') {
            let set = text
                .split('/')
                .try_fold(0, |set, each| Some(set | 1 << register(each)?));
            return set.map(Arg::Registers);
        }
        return register(text)
            .map(Arg::Register)
            .or(number(sized(text).0).map(Arg::Absolute));
    }
    // Motorola's old and new forms and MIT's all list the same three things in some order.
    let parts = text
        .split(['(', ')', ',', '@'])
        .filter(|part| !part.is_empty());
    let (registers, displacements): (Vec<&str>, Vec<&str>) =
        parts.partition(|part| part.starts_with('%'));
    let displacement = displacements.first().map_or("0", |text| sized(text).0);
    let index = match registers.get(1).map(|text| sized(text)) {
        Some((name, size)) => Some((register(name)?, size)),
        None => None,
    };
    Some(match (*registers.first()?, index) {
        ("%pc", Some((index, size))) => Arg::Table(
            (displacement != "2").then(|| displacement.to_owned()),
            index,
            size,
        ),
        ("%pc", None) => match displacement.find(['+', '-']) {
            Some(sign) => Arg::Relative(
                displacement[..sign].to_owned(),
                number(&displacement[sign..])?,
            ),
            None => Arg::Relative(displacement.to_owned(), 0),
        },
        // GCC 2.95 may put the stack pointer second, where the passes that move frames do not look.
        (base, Some((SP, Size::Long))) => {
            Arg::Indexed(SP, number(displacement)?, register(base)?, Size::Long)
        }
        (base, Some((index, size))) => {
            Arg::Indexed(register(base)?, number(displacement)?, index, size)
        }
        // GCC 2.95 may add a word to an address register with a `lea` of more than 16 bits.
        (base, None) => Arg::Memory(register(base)?, (number(displacement)? as i16).into()),
    })
}

#[test]
fn the_old_compilers_slips_are_put_right() {
    assert_eq!(
        operand(".LC0@END.w(%a5)"),
        Some(Arg::Relative(".LC0".to_owned(), 0))
    );
    assert_eq!(operand("(-49151,%a2)"), Some(Arg::Memory(10, 16385)));
}
