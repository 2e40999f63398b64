//! Shortens the scenario that replays a failure.

use std::io;

use anyhow::{Error, Result};
use device::Device;

use super::{Failure, REST};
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
    let is_check =
        |(verb, _): &(Verb, bool)| matches!(verb, Verb::ExpectSaved | Verb::ExpectSameScreen);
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

fn failure_of<D: Device + ?Sized>(
    player: &mut Player<D>,
    verbs: &[(Verb, bool)],
    ending: &[(Verb, bool)],
) -> Option<String> {
    let mut steps = verbs.iter().chain(ending);
    let played = player.launch().and_then(|()| {
        steps.try_for_each(|(verb, waits)| player.perform(verb, *waits, &mut io::sink()))
    });
    played.err().map(|error| format!("{error:#}"))
}

/// A message up to its first value.
fn kind(cause: &str) -> &str {
    cause
        .split(|c: char| c == '"' || c.is_ascii_digit())
        .next()
        .unwrap_or(cause)
}
