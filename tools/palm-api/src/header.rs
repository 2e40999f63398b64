//! Reads the header of `palmos-sys`, which keeps to one declaration a line for the purpose.

use crate::{Call, Kind, Os};

const TYPES: &str = include_str!("../../../palm-app/palmos-sys/include/types.h");
const CALLS: &str = include_str!("../../../palm-app/palmos-sys/include/calls.h");

pub fn calls() -> Vec<Call> {
    CALLS
        .lines()
        .filter(|line| line.ends_with(");"))
        .map(|line| call(line).unwrap_or_else(|| panic!("calls.h: cannot read `{line}`")))
        .collect()
}

fn call(line: &'static str) -> Option<Call> {
    let (head, rest) = line.split_once('(')?;
    let (parameters, rest) = rest.split_once(')')?;
    let (result, name) = split_declaration(head)?;
    let facts: Vec<_> = rest
        .split_once('(')?
        .1
        .strip_suffix(");")?
        .split(", ")
        .collect();
    let (trap, selector, os) = match facts[..] {
        [trap, os] => (trap, None, os),
        [trap, selector, os] => (trap, Some(selector.parse().ok()?), os),
        _ => return None,
    };
    let (major, minor) = os.split_once('.')?;
    Some(Call {
        name,
        trap: u16::from_str_radix(trap.strip_prefix("0x")?, 16).ok()?,
        selector,
        args: parameters
            .split(", ")
            .filter(|&parameter| parameter != "void")
            .map(|parameter| kind(split_declaration(parameter)?.0))
            .collect::<Option<_>>()?,
        returns: if result == "void" {
            None
        } else {
            Some(kind(result)?)
        },
        first_os: Os(major.parse().ok()?, minor.parse().ok()?),
    })
}

/// Splits `const Char *text` into its type and its name.
fn split_declaration(declaration: &str) -> Option<(&str, &str)> {
    let (c_type, name) = declaration.split_at(declaration.rfind([' ', '*'])? + 1);
    Some((c_type.trim(), name))
}

fn kind(c_type: &str) -> Option<Kind> {
    match c_type.rsplit(' ').next()? {
        last if last.ends_with('*') => Some(Kind::Pointer),
        "char" => Some(Kind::Byte),
        "short" => Some(Kind::Word),
        "long" => Some(Kind::Long),
        alias => TYPES
            .lines()
            .filter_map(|line| split_declaration(line.strip_prefix("typedef ")?.strip_suffix(';')?))
            .find(|&(_, name)| name == alias)
            .and_then(|(meaning, _)| kind(meaning)),
    }
}
