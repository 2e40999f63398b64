//! The system calls that a program may make: those of our header, and any that it declares itself.

use anyhow::{Context, Result};
use ir2c::SystemCall;

/// A function is a system call if its link name is this, then its trap in hexadecimal, and then
/// any selector in decimal: `palm_trap_A026` or `palm_trap_A3EC_14`.
const PREFIX: &str = "palm_trap_";

/// The calls for this module of IR, and C to go before its translation.
pub fn of(ir: &[u8]) -> Result<(Vec<SystemCall>, String)> {
    let ours = palm_api::calls().iter().map(|call| SystemCall {
        name: call.name.to_owned(),
        trap: call.trap,
        selector: call.selector.map(u16::from),
    });
    let (mut calls, mut preamble): (Vec<_>, _) = (ours.collect(), String::new());
    let text = String::from_utf8_lossy(ir);
    let declared = text.lines().filter_map(|line| {
        let (_, rest) = line.strip_prefix("declare ")?.split_once('@')?;
        Some(rest.split_once('(')?.0.trim_matches('"'))
    });
    for name in declared.filter(|name| name.starts_with(PREFIX)) {
        calls.push(own(name).with_context(|| {
            format!(
                "`{name}` names no system call: after `{PREFIX}` comes a trap from A000 to AFFF, \
                 then `_` and a selector from 0 to 127 if it has one"
            )
        })?);
        // No SDK has a function of this name.
        preamble += &format!("#define IR_UNDECLARED_{name} 1\n");
    }
    Ok((calls, preamble))
}

fn own(name: &str) -> Option<SystemCall> {
    let number = |digits: &str, radix| {
        u16::from_str_radix(digits, radix)
            .ok()
            .filter(|_| !digits.starts_with('+'))
    };
    let facts = name.strip_prefix(PREFIX)?;
    let (trap, selector) = match facts.split_once('_') {
        Some((trap, selector)) => (trap, Some(number(selector, 10).filter(|&n| n < 128)?)),
        None => (facts, None),
    };
    Some(SystemCall {
        name: name.to_owned(),
        trap: number(trap, 16).filter(|trap| trap >> 12 == 0xA)?,
        selector,
    })
}

#[cfg(test)]
mod tests {
    fn last(name: &str) -> anyhow::Result<(u16, Option<u16>)> {
        let (calls, _) = super::of(format!("declare zeroext i16 @{name}(ptr) #1\n").as_bytes())?;
        let call = calls.iter().find(|call| call.name == name).unwrap();
        Ok((call.trap, call.selector))
    }

    #[test]
    fn a_link_name_gives_a_trap_and_a_selector() {
        assert_eq!(last("palm_trap_A026").unwrap(), (0xA026, None));
        assert_eq!(last("palm_trap_a3ec_14").unwrap(), (0xA3EC, Some(14)));
        for facts in ["", "26", "0xA026", "A026_", "A3EC_128", "A3EC_1_2"] {
            let error = last(&format!("palm_trap_{facts}")).unwrap_err().to_string();
            assert!(error.contains("names no system call"), "{error}");
        }
    }
}
