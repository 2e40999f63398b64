//! A scenario, read and checked whole before any of it runs.

mod parse;
#[cfg(test)]
mod tests;
mod verb;

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use text_input::Lines;

pub(crate) use verb::{NAVIGATOR_NAMES, SILK_NAMES, Verb, Wanted};

/// The most verbs in one scenario.
const LONGEST: usize = 1_000_000;

/// A scenario whose every line makes sense. It prints in the plain form of the language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub(crate) steps: Vec<Step>,
    title: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub line: usize,
    pub verb: Verb,
    /// False after `nowait`.
    pub waits: bool,
}

impl Script {
    /// Reads a file, or standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = if path == Path::new("-") {
            "standard input".into()
        } else {
            path.to_string_lossy()
        };
        Self::read(Lines::open(path)?)
            .and_then(Self::standing_alone)
            .with_context(|| name.into_owned())
    }

    /// The number of the line that was passed over as a title, if one was.
    pub fn title_line(&self) -> Option<usize> {
        self.title
    }

    /// Whether it has no verbs.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    fn read(lines: Lines<impl Read>) -> Result<Self> {
        let mut script = Self::default();
        let mut title_as_verb = None;
        for line in lines {
            let line = line?;
            let text = parse::trim(&line.text);
            if text.is_empty() || text.trim_start_matches('"').starts_with('#') {
                continue;
            }
            let parsed = parse::line(&line.text).with_context(|| format!("line {}", line.number));
            // Any words at all pass for a code.
            let is_doubtful = matches!(parsed, Err(_) | Ok((Verb::Enter(_), _)));
            if is_doubtful && script == Self::default() && parse::is_title(text) {
                (script.title, title_as_verb) = (Some(line.number), parsed.err());
                continue;
            }
            let (verb, waits) = parsed?;
            ensure!(
                script.steps.len() < LONGEST,
                "line {}: a scenario has at most {LONGEST} verbs",
                line.number
            );
            script.steps.push(Step {
                line: line.number,
                verb,
                waits,
            });
        }
        match title_as_verb {
            // A title with nothing under it was no title.
            Some(error) if script.steps.is_empty() => Err(error),
            _ => Ok(script),
        }
    }

    /// A file has no earlier script to do its remembering for it.
    fn standing_alone(self) -> Result<Self> {
        let mut early = self
            .steps
            .iter()
            .take_while(|step| step.verb != Verb::Remember);
        match early.find(|step| step.verb.looks_back()) {
            Some(step) => bail!("line {}: no `remember` comes before it", step.line),
            None => Ok(self),
        }
    }

    pub(crate) fn of(steps: impl IntoIterator<Item = (Verb, bool)>) -> Self {
        let steps = steps
            .into_iter()
            .zip(1..)
            .map(|((verb, waits), line)| Step { line, verb, waits });
        Self {
            steps: steps.collect(),
            title: None,
        }
    }
}

impl FromStr for Script {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Lines::new(text.as_bytes()))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.steps.iter().try_for_each(|step| {
            writeln!(
                f,
                "{}{}",
                if step.waits { "" } else { "nowait " },
                step.verb
            )
        })
    }
}

/// A board in any of the spellings that `lightsout solve` takes, as `show` would print it.
fn board_as_shown(typed: &str) -> Result<String> {
    let mut cells = typed.to_lowercase();
    cells.retain(|cell| !parse::is_separator(cell));
    let cells = cells.trim_matches('/');
    if cells.contains('2') && cells.chars().all(|cell| "012/".contains(cell)) {
        return Ok(cells.to_owned());
    }
    for [lit, dark] in [['#', '.'], ['1', '0'], ['x', 'o'], ['x', '-']] {
        if !cells.is_empty() && cells.chars().all(|cell| [lit, dark, '/'].contains(&cell)) {
            return Ok(cells.replace(lit, "#").replace(dark, "."));
        }
    }
    bail!("{typed:?} is not a board: rows of `#.`, `10`, `XO`, `x-` or `012`, with slashes between")
}
