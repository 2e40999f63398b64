//! Compares our header with the SDK.

use crate::{Sdk, survey::Survey};
use anyhow::Result;
use std::path::Path;

/// Our header gives only the first fields of these, so their sizes differ.
const SHORTENED: [(&str, &str); 2] = [("SysAppInfoType", "size"), ("EventType", ".data.ctlSelect")];

/// The result of a comparison.
#[derive(Debug, Default)]
pub struct Verdict {
    /// How many trap numbers, argument lists, results, constants, sizes and offsets agree.
    pub agreed: usize,
    /// A line for each that does not.
    pub differences: Vec<String>,
    /// The names that this SDK lacks, being newer than it or another maker's.
    pub absent: Vec<String>,
}

/// Compares everything that the header in `include` declares.
pub fn compare(include: &Path, sdk: &Sdk) -> Result<Verdict> {
    let survey = Survey::take(include, sdk)?;
    let mut verdict = Verdict::default();
    for own in survey.own {
        let Some(theirs) = survey.theirs.get(&own.name) else {
            verdict.absent.push(own.name);
            continue;
        };
        for (fact, ours) in &own.facts {
            match theirs.facts.get(fact) {
                _ if SHORTENED.contains(&(&own.name, fact)) => {}
                Some(value) if value == ours => verdict.agreed += 1,
                value => verdict.differences.push(format!(
                    "{} {fact}: we have {ours}, and the SDK has {}",
                    own.name,
                    value.map_or("no such thing", String::as_str)
                )),
            }
        }
    }
    Ok(verdict)
}
