//! Orders a program so that every relative reference reaches.
//!
//! A resource holds under 64 KB, so its middle is within reach of all of it. A constant that is
//! too far from one of its users moves there, and a call that is too long goes by way of a jump
//! there. Near references cost nothing extra.

use super::{Arg, Instruction, Line, NEAR, Unit, best_order, is_local};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Write;

/// The most that every version of Palm OS allows in one resource.
const LARGEST_RESOURCE: i32 = 64_720;

/// The assembly of one resource, which begins with the first unit. With `rides`, a long branch
/// goes instead to any nearby one that is bound for the same place. With `runs_on`, a jump to the
/// next unit is dropped.
pub fn arrange(units: Vec<Unit>, rides: bool, runs_on: bool) -> Result<String> {
    let (mut code, mut data): (Vec<Unit>, Vec<Unit>) = units.into_iter().partition(Unit::is_code);
    let pieces: Vec<_> = code
        .iter()
        .map(|unit| (&*unit.name, &*unit.lines))
        .collect();
    // At most about half of the constants will come to lie in the middle.
    let reach = i32::from(i16::MAX) - data.iter().map(Unit::likely_length).sum::<i32>() / 2;
    let order = best_order(&pieces, reach);
    let ordered = order.into_iter().map(|index| code[index].clone());
    code = if runs_on {
        run_on(ordered)
    } else {
        ordered.collect()
    };
    if rides {
        hitch_rides(&mut code);
    }
    // No padding is wasted if the constants that need an even address come first.
    data.sort_by_key(|unit| (!unit.even, unit.likely_length() % 2));
    let total: i32 = code.iter().map(Unit::likely_length).sum();
    let mut passed = 0;
    let before = code.iter().take_while(|unit| {
        passed += unit.likely_length();
        passed - unit.likely_length() / 2 < total / 2
    });
    let mut middle = before.count().max(1).min(code.len());
    // Constants that only the start uses go there, or they would push the two halves apart.
    let room = 32_000 - data.iter().map(Unit::likely_length).sum::<i32>();
    if total > room && total / 2 < room {
        let mut passed = 0;
        let late = code.iter().skip_while(|unit| {
            passed += unit.likely_length();
            passed < room
        });
        let late: HashSet<&str> = late.flat_map(Unit::references).collect();
        let early = Vec::from_iter(data.extract_if(.., |unit| !late.contains(&*unit.name)));
        middle += early.len();
        code.splice(1..1, early);
    }
    code.append(&mut data);
    let (mut units, mut hub) = (code, middle..middle);
    loop {
        let places = Places::find(&units);
        ensure!(
            places.end <= LARGEST_RESOURCE,
            "the code takes {} bytes, and a resource holds only {LARGEST_RESOURCE}",
            places.end
        );
        let far = places.out_of_reach(&units);
        if far.is_empty() {
            return Ok(places.print(&units));
        }
        let mut moved: Vec<String> = vec![];
        for (unit, line) in far {
            let line = &mut units[unit].lines[line];
            let branches = line.target().is_some() || matches!(line, Line::Case(..));
            let Some(symbol) = line.names_mut().into_iter().next() else {
                continue;
            };
            let target = symbol.clone();
            if places.code.contains(&target) {
                *symbol += ".far";
            }
            let central = units[hub.clone()].iter().any(|unit| unit.name == target);
            if central || hub.contains(&unit) || is_local(&target) && !branches {
                bail!(
                    "`{}` is more than 32 KB from `{target}`, wherever they are put",
                    units[unit].name
                );
            }
            if !moved.contains(&target) {
                moved.push(target);
            }
        }
        for target in moved {
            let unit = match places.code.contains(&target) {
                true if places.symbols.contains_key(&format!("{target}.far")) => continue,
                true => stepping_stone(&target),
                false => {
                    let place = units.iter().position(|unit| unit.name == target);
                    let place = place.context("lost a constant")?;
                    if place < hub.start {
                        hub = hub.start - 1..hub.end - 1;
                    }
                    units.remove(place)
                }
            };
            units.insert(hub.start, unit);
            hub.end += 1;
        }
    }
}

/// Joins each unit that ends by jumping to the next with that one, whose name becomes a label.
fn run_on(units: impl Iterator<Item = Unit>) -> Vec<Unit> {
    let mut joined: Vec<Unit> = vec![];
    for unit in units {
        let begins = |to: &str| {
            to == unit.name
                || unit
                    .lines
                    .iter()
                    .map_while(Line::label)
                    .any(|label| label == to)
        };
        match joined.last_mut().map(|last| &mut last.lines) {
            Some(lines) if lines.last().and_then(Line::jump).is_some_and(begins) => {
                lines.pop();
                lines.push(Line::Label(unit.name));
                lines.extend(unit.lines);
            }
            _ => joined.push(unit),
        }
    }
    joined
}

fn hitch_rides(units: &mut [Unit]) {
    let places = Places::find(units);
    // By address: each branch's unit and line, its name and target, and whether it is long.
    let mut branches = BTreeMap::new();
    for (number, (unit, lines)) in units.iter().zip(&places.lines).enumerate() {
        for (index, (line, &(address, long))) in unit.lines.iter().zip(lines).enumerate() {
            // A panic is known by where its call is.
            if let Some(op) = line.op().filter(|op| !op.is_panic())
                && let Some(&to) = op.target().and_then(|to| places.symbols.get(to))
            {
                branches.insert(address, ((number, index), op.name.clone(), to, long));
            }
        }
    }
    let onward = |to: &i32| {
        branches
            .get(to)
            .filter(|branch| branch.1 == "bra")
            .map(|branch| branch.2)
    };
    // Each place that a branch to this address passes. The limit is for a loop of nothing but jumps.
    let way = |to: i32| Vec::from_iter(std::iter::successors(Some(to), onward).take(8));
    let (mut riders, mut stops) = (HashSet::new(), BTreeMap::new());
    for (&address, ((unit, line), name, to, _)) in branches.iter().filter(|branch| branch.1.3) {
        // No ride passes a rider, so none can come round in a circle.
        let takes = |&(&at, (_, kind, its, long)): &(&i32, &(_, String, i32, bool))| {
            let sure = kind == "bra" || kind == name && kind != "bsr";
            let mut passed = way(*its);
            let apart = passed
                .iter()
                .all(|place| *place != address && !riders.contains(place));
            sure && *long
                && at != address
                && !riders.contains(&at)
                && apart
                && passed.pop() == way(*to).pop()
        };
        let mut near = branches.range(address - NEAR..address + NEAR);
        if let Some((&at, host)) = near
            .rfind(takes)
            .filter(|_| !stops.contains_key(&(*unit, *line)))
        {
            let label = format!(".L{at}.ride.{}", units[0].name);
            if let Line::Op(op) = &mut units[*unit].lines[*line] {
                op.args = vec![Arg::Target(label.clone())];
            }
            riders.insert(address);
            stops.insert(host.0, label);
        }
    }
    for ((unit, line), label) in stops.into_iter().rev() {
        units[unit].lines.insert(line, Line::Label(label));
    }
}

fn stepping_stone(target: &str) -> Unit {
    let lines = vec![Line::Op(Instruction::branch("bra", target))];
    Unit::code(format!("{target}.far"), lines)
}

/// Depth first, which puts a function near the first to call it. Also gives the names not found.
pub fn needed(units: Vec<Unit>, roots: &[String]) -> (Vec<Unit>, BTreeSet<String>) {
    let by_name = units
        .into_iter()
        .rev()
        .map(|unit| (unit.name.clone(), Some(unit)));
    let mut waiting: HashMap<String, Option<Unit>> = by_name.collect();
    let (mut order, mut undefined) = (vec![], BTreeSet::new());
    let mut wanted: Vec<String> = roots.iter().rev().cloned().collect();
    while let Some(name) = wanted.pop() {
        match waiting.get_mut(&name).map(Option::take) {
            None => _ = undefined.insert(name),
            Some(None) => {}
            Some(Some(unit)) => {
                let references: Vec<String> = unit.references().map(str::to_owned).collect();
                wanted.extend(references.into_iter().rev());
                order.push(unit);
            }
        }
    }
    (order, undefined)
}

/// Where everything falls, with each branch as short as it can be.
struct Places {
    symbols: HashMap<String, i32>,
    code: HashSet<String>,
    /// By unit and line: the address, and whether it is a long branch.
    lines: Vec<Vec<(i32, bool)>>,
    end: i32,
}

impl Places {
    fn find(units: &[Unit]) -> Self {
        let mut places = Self {
            symbols: HashMap::new(),
            code: (units.iter().filter(|unit| unit.is_code()))
                .flat_map(|unit| {
                    unit.lines
                        .iter()
                        .filter_map(Line::label)
                        .chain([&*unit.name])
                })
                .map(str::to_owned)
                .collect(),
            lines: units
                .iter()
                .map(|unit| vec![(0, false); unit.lines.len()])
                .collect(),
            end: 0,
        };
        let mut grown = true;
        while std::mem::take(&mut grown) {
            places.measure(units);
            for (unit, lines) in units.iter().zip(&mut places.lines) {
                for (line, (address, long)) in unit.lines.iter().zip(lines) {
                    if !*long
                        && let Line::Op(instruction) = line
                        && let Some(target) = instruction.target()
                    {
                        let distance = places.symbols.get(target).map_or(0, |to| to - *address - 2);
                        *long = distance == 0 || i8::try_from(distance).is_err();
                        grown |= *long;
                    }
                }
            }
        }
        places
    }

    fn measure(&mut self, units: &[Unit]) {
        self.end = 0;
        for (unit, lines) in units.iter().zip(&mut self.lines) {
            self.end += self.end % 2 * i32::from(unit.even);
            self.symbols.insert(unit.name.clone(), self.end);
            for (line, (address, long)) in unit.lines.iter().zip(lines) {
                if let Line::Label(label) = line {
                    self.symbols.insert(label.clone(), self.end);
                }
                *address = self.end;
                self.end += line.least_length() + 2 * i32::from(*long);
            }
        }
    }

    fn out_of_reach(&self, units: &[Unit]) -> Vec<(usize, usize)> {
        let mut far = vec![];
        for (index, unit) in units.iter().enumerate() {
            for (number, line) in unit.lines.iter().enumerate() {
                if let Line::Case(to, from) = line
                    && i16::try_from(self.symbols[to] - self.symbols[from]).is_err()
                {
                    far.push((index, number));
                }
                let Line::Op(instruction) = line else {
                    continue;
                };
                let Some(to) = instruction
                    .symbol()
                    .and_then(|symbol| self.symbols.get(symbol))
                else {
                    continue;
                };
                let past = instruction.args.iter().map(|arg| {
                    if let Arg::Relative(_, by) = arg {
                        *by
                    } else {
                        0
                    }
                });
                let from = self.lines[index][number].0;
                // The margin allows for where in the instruction the displacement is.
                if (to + past.sum::<i32>() - from).abs() > 32_760 {
                    far.push((index, number));
                }
            }
        }
        far
    }

    fn print(&self, units: &[Unit]) -> String {
        let mut text = String::new();
        for (unit, lines) in units.iter().zip(&self.lines) {
            let even = if unit.even { "\t.even\n" } else { "" };
            _ = writeln!(text, "{even}{}:", unit.name);
            for (line, &(_, long)) in unit.lines.iter().zip(lines) {
                _ = match line {
                    Line::Label(label) => writeln!(text, "{label}:"),
                    Line::Op(branch) if branch.target().is_some() => {
                        writeln!(
                            text,
                            "\t{}.{} {}",
                            branch.name,
                            if long { 'w' } else { 's' },
                            branch.args[0]
                        )
                    }
                    Line::Op(instruction) => writeln!(text, "\t{instruction}"),
                    Line::Case(to, from) => writeln!(text, "\t.word {to}-{from}"),
                    Line::Bytes(bytes) if bytes.is_empty() => Ok(()),
                    Line::Bytes(bytes) => writeln!(
                        text,
                        "\t.byte {}",
                        format!("{bytes:?}").trim_matches(['[', ']'])
                    ),
                };
            }
        }
        text
    }
}
