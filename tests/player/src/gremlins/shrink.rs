//! Shortens the scenario that replays a failure.

use std::io;

use anyhow::{Error, Result};
use device::Device;

use super::{Failure, REST, outlasts_leaving, way_out};
use crate::script::Verb;
use crate::{Player, Script};

/// Drops ever smaller runs of verbs, for as long as the rest still fails in the same way.
pub(super) fn shorten<D: Device + ?Sized>(
    mut verbs: Vec<(Verb, bool)>,
    error: &Error,
    mut tries: u32,
    fresh: &mut impl FnMut() -> Result<Player<D>>,
) -> Result<Failure> {
    let mut cause = format!("{error:#}");
    // A check without its wait would fail on a sound game too, so the last stays whole and the
    // earlier ones, which passed, go.
    let from = match verbs.last() {
        Some(last) if is_check(last) => verbs
            .iter()
            .rposition(|(verb, _)| *verb == REST)
            .unwrap_or(0),
        _ => verbs.len().saturating_sub(1),
    };
    let ending = verbs.split_off(from);
    verbs.retain(|step| !is_check(step) && step.0 != Verb::Remember);

    let mut length = verbs.len().next_power_of_two();
    while length > 0 {
        let mut start = 0;
        while start < verbs.len() && tries > 0 {
            tries -= 1;
            let mut fewer = verbs.clone();
            fewer.drain(start..verbs.len().min(start + length));
            match failure_of(&mut fresh()?, &fewer, &ending) {
                Some(again) if kind(&again) == kind(&cause) => (verbs, cause) = (fewer, again),
                _ => start += length,
            }
        }
        length /= 2;
    }
    Ok(Failure {
        cause,
        replay: Script::of(verbs.into_iter().chain(ending)),
    })
}

/// How the verbs and then the ending fail, if they do.
fn failure_of<D: Device + ?Sized>(
    player: &mut Player<D>,
    verbs: &[(Verb, bool)],
    ending: &[(Verb, bool)],
) -> Option<String> {
    let mut play = || {
        player.launch()?;
        for (verb, waits) in verbs.iter().chain(ending) {
            // With lines gone, a check may come where even a sound game would fail it.
            let fair = match verb {
                Verb::ExpectSaved => {
                    player.device().is_running()? && player.look(way_out)?.is_none()
                }
                Verb::Remember => outlasts_leaving(&player.show()?),
                _ => true,
            };
            if !fair {
                break;
            }
            player.perform(verb, *waits, &mut io::sink())?;
        }
        Ok::<_, Error>(())
    };
    play().err().map(|error| format!("{error:#}"))
}

fn is_check((verb, _): &(Verb, bool)) -> bool {
    matches!(verb, Verb::ExpectSaved | Verb::ExpectSameScreen)
}

/// A message up to its first value.
fn kind(cause: &str) -> &str {
    cause
        .split(|c: char| c == '"' || c.is_ascii_digit())
        .next()
        .unwrap_or(cause)
}
