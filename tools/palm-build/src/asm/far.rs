//! Spreads a program over several code resources, which Palm OS may put anywhere.
//!
//! There may be no globals, and a callback is handed no register of ours. So each entry point locks
//! the resources for as long as it runs, and keeps their addresses on the stack, below A3. Each is
//! less that resource's offset in the whole program, so adding a symbol's offset gives its address.

use super::{Arg, Instruction, Line, ORIGIN, PANIC, Register, SP, Size, Unit, is_local, units};
use anyhow::{Result, bail};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Begins the name of the first unit of each resource but the first.
pub const MARK: &str = "palm_code.";

/// Not A6, which GCC 2.95 may take for a frame pointer whatever it is told.
pub const TABLE: Register = 11;
pub const GCC_FLAG: &str = "-ffixed-a3";

/// Leaves room in 32 KB, where every reference reaches, for the runtime and the entry points.
const MOST_BYTES: i32 = 30_000;
/// What a reference grows by at most, if it leaves its resource; and the stub that a call needs.
const LONGER: i32 = 6;
const STUB_BYTES: i32 = 12;

/// Where the address of a resource is kept, by its index. Its handle is just above.
fn slot(resource: usize) -> i32 {
    -8 * (resource as i32 + 1)
}

/// Cuts the units into runs that each fit a resource. Their order keeps most calls within a run.
pub fn divide(units: Vec<Unit>) -> Vec<Vec<Unit>> {
    let (mut resources, mut bytes, mut named) = (vec![vec![]], 0, HashSet::new());
    for unit in units {
        let most = |line: &Line| line.least_length() + 2 * i32::from(line.target().is_some());
        let addresses = unit
            .instructions()
            .filter(|op| op.target().is_none() && op.symbol().is_some());
        let own = unit.lines.iter().map(most).sum::<i32>() + LONGER * addresses.count() as i32 + 1;
        let cost = |named: &mut HashSet<String>| {
            let fresh = unit
                .references()
                .filter(|&name| named.insert(name.to_owned()));
            own + STUB_BYTES * fresh.count() as i32
        };
        bytes += cost(&mut named);
        if bytes > MOST_BYTES {
            named.clear();
            bytes = cost(&mut named);
            resources.push(vec![]);
        }
        let last = resources.len() - 1;
        resources[last].push(unit);
    }
    resources
}

/// Puts a function that locks the resources in front of each entry point. Direct calls pass it by.
pub fn add_entries(resources: &mut [Vec<Unit>]) -> Result<()> {
    let (mut lock, mut unlock) = (String::new(), String::new());
    for index in 1..resources.len() {
        let (id, address, handle) = (index + 1, slot(index), slot(index) + 4);
        let kind = u32::from_be_bytes(*b"code");
        lock += &format!(
            "move.w #{id},-(%sp)
            move.l #{kind},-(%sp)
            systrap 0xa05f | DmGetResource
            move.l %a0,{handle}(%a3)
            move.l %a0,(%sp)
            systrap 0xa021 | MemHandleLock
            addq.l #6,%sp
            sub.l #{MARK}{id}-{ORIGIN},%a0
            move.l %a0,{address}(%a3)\n"
        );
        unlock += &format!(
            "move.l {handle}(%a3),-(%sp)
            systrap 0xa022 | MemHandleUnlock
            move.l {handle}(%a3),(%sp)
            systrap 0xa061 | DmReleaseResource
            addq.l #4,%sp\n"
        );
    }
    let mut text = format!(
        "palm_lock_code:
        {lock} lea (palm_lock_code,%pc),%a0
        sub.l #palm_lock_code-{ORIGIN},%a0
        move.l %a0,{}(%a3)
        rts
        palm_unlock_code:
        movem.l %d0/%a0,-(%sp)
        {unlock} movem.l (%sp)+,%d0/%a0
        rts\n",
        slot(0)
    );
    let (frame, mut entries) = (slot(resources.len() - 1), HashSet::new());
    for unit in resources.iter_mut().flatten() {
        let Some(longs) = unit.entry else { continue };
        let copies = (0..longs)
            .rev()
            .map(|at| format!("move.l {}(%a3),-(%sp)\n", 8 + 4 * at));
        text += &format!(
            "{0}:
            link %a3,#{frame}
            jbsr palm_lock_code
            {1} jbsr {0}.inside
            jbsr palm_unlock_code
            unlk %a3
            rts\n",
            unit.name,
            copies.collect::<String>()
        );
        entries.insert(unit.name.clone());
        unit.name += ".inside";
    }
    for op in resources
        .iter_mut()
        .flatten()
        .flat_map(Unit::instructions_mut)
    {
        if let [Arg::Target(to)] = &mut op.args[..]
            && entries.contains(to)
        {
            *to += ".inside";
        }
    }
    resources[0].extend(units(&text, "")?);
    Ok(())
}

/// Sends each reference that leaves its resource through the table.
pub fn connect(resources: &mut [Vec<Unit>]) -> Result<()> {
    let mut homes = HashMap::new();
    for (index, resource) in resources.iter().enumerate() {
        homes.extend(resource.iter().map(|unit| (unit.name.clone(), index)));
    }
    for (index, resource) in resources.iter_mut().enumerate() {
        let id = index + 1;
        let address = |name: &str, past: i32, into: Arg, there: Arg| {
            let offset = Arg::Offset(format!("{name}{past:+}"));
            [
                Instruction::new(
                    "move",
                    Size::Long,
                    [Arg::Memory(TABLE, slot(homes[name])), into],
                ),
                Instruction::new("add", Size::Long, [offset, there]),
            ]
            .map(Line::Op)
        };
        let pushed =
            |name: &str, past| address(name, past, Arg::PreDecrement(SP), Arg::Memory(SP, 0));
        let mut called = BTreeSet::new();
        for unit in resource.iter_mut() {
            for line in std::mem::take(&mut unit.lines) {
                let far = |op: &&Instruction| {
                    op.symbol()
                        .is_some_and(|name| !is_local(name) && homes[name] != index)
                };
                let Some(op) = line.op().filter(far) else {
                    unit.lines.push(line);
                    continue;
                };
                match (&*op.name, &op.args[..]) {
                    (name, [Arg::Target(to)]) => {
                        called.extend((!op.is_panic()).then(|| to.clone()));
                        unit.lines.push(Line::Op(Instruction::branch(
                            name,
                            &format!("{to}.from{id}"),
                        )));
                    }
                    ("lea", [Arg::Relative(name, past), to]) => {
                        unit.lines
                            .extend(address(name, *past, to.clone(), to.clone()));
                    }
                    ("pea", [Arg::Relative(name, past)]) => unit.lines.extend(pushed(name, *past)),
                    _ => bail!("`{op}` in `{}` cannot reach another resource", unit.name),
                }
            }
        }
        for name in called {
            let back = Line::Op(Instruction::new("rts", Size::None, []));
            let lines = pushed(&name, 0).into_iter().chain([back]).collect();
            resource.push(Unit::code(format!("{name}.from{id}"), lines));
        }
        if index > 0 {
            let panic = include_str!("../panic.s").replace(PANIC, &format!("{PANIC}.from{id}"));
            let text = format!("{MARK}{id}:\nrts\n{panic}");
            resource.splice(
                ..0,
                units(
                    &text.replace("palm_panic_text", &format!("palm_panic_text{id}")),
                    "",
                )?,
            );
        }
    }
    Ok(())
}
