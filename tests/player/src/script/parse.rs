//! Reads one line of a scenario, as people type it.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use device::Key;

use super::verb::{KEY_NAMES, NAVIGATOR_NAMES, SILK_NAMES, Verb, Wanted, named};
use crate::screen::Field;

/// Each verb, with an example for its error messages.
const VERBS: [(&str, &str); 21] = [
    ("light", "light 3 1"),
    ("tap", "tap 80 42"),
    ("pen", "pen down 80 42"),
    ("button", "button Restart"),
    ("menu", "menu Mode/Random"),
    ("shortcut", "shortcut R"),
    ("select", "select 12"),
    ("custom", "custom 7x5 knight 2"),
    ("enter", "enter 2XNR 322S"),
    ("follow", "follow 3"),
    ("key", "key up"),
    ("keys", "keys treo"),
    ("wait", "wait 120"),
    ("date", "date 2026-12-25 23:59"),
    ("relaunch", "relaunch"),
    ("power", "power"),
    ("reset", "reset"),
    ("screenshot", "screenshot board.png"),
    ("remember", "remember"),
    ("expect", "expect moves 3"),
    ("show", "show"),
];

/// What people write for a verb, coming from other tools.
const SYNONYMS: [(&str, &str); 7] = [
    (
        "expect",
        "assert check confirm ensure require should verify",
    ),
    ("button", "click hit press push"),
    ("tap", "touch"),
    ("menu", "choose pick"),
    ("key", "type"),
    ("wait", "delay pause sleep"),
    ("screenshot", "capture snapshot"),
];

/// An hour.
const LONGEST_WAIT: u32 = 360_000;

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Drops the empty cells that a spreadsheet leaves round a line.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_separator)
}

fn unquote(text: &str) -> &str {
    [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(text)
}

/// The first word, in lower case, and all that follows its one separator.
fn first_word(text: &str) -> (String, &str) {
    let text = text.trim_start_matches(is_separator);
    let (word, rest) = text.split_once(is_separator).unwrap_or((text, ""));
    (unquote(word).to_lowercase(), rest)
}

/// The verb on a line, and whether to wait for the app after it.
pub(super) fn line(text: &str) -> Result<(Verb, bool)> {
    let (first, rest) = first_word(text);
    let waits = first != "nowait";
    let (name, rest) = if waits {
        (first, rest)
    } else {
        first_word(rest)
    };
    ensure!(
        !name.is_empty(),
        "nowait needs a verb after it, as in `nowait light 3 1`"
    );
    let Some((_, example)) = VERBS.iter().find(|(verb, _)| *verb == name) else {
        match nearest_verb(&name) {
            Some(verb) => bail!("unknown verb {name:?}; did you mean `{verb}`?"),
            None => bail!(
                "unknown verb {name:?}; the verbs are {}",
                VERBS.map(|(verb, _)| verb).join(", ")
            ),
        }
    };
    let verb = verb(&name, rest)
        .map_err(|error| anyhow!("{name}: {error}; write it as in `{example}`"))?;
    Ok((verb, waits))
}

fn nearest_verb(word: &str) -> Option<&'static str> {
    let meant = SYNONYMS
        .iter()
        .find(|(_, words)| words.split(' ').any(|known| known == word));
    if let Some((verb, _)) = meant {
        return Some(verb);
    }
    let verbs = VERBS.iter().map(|(verb, _)| *verb).chain(["nowait"]);
    let (distance, verb) = verbs
        .map(|verb| (strsim::osa_distance(word, verb), verb))
        .min()?;
    (distance <= 1 + usize::from(verb.len() > 4)).then_some(verb)
}

/// Whether a line that is no verb reads as a heading, and could not be a slip of the fingers.
pub(super) fn is_title(text: &str) -> bool {
    let text = unquote(trim(text));
    let (word, rest) = first_word(text);
    let mistyped = match nearest_verb(&word) {
        // These two begin many a title. No code has a vowel, and every date begins with a digit.
        Some("enter") => !rest.to_lowercase().contains(['a', 'e', 'i', 'o', 'u']),
        Some("date") => trim(rest).starts_with(char::is_numeric),
        near => near.is_some_and(|near| near == word || line(&format!("{near} {rest}")).is_ok()),
    };
    // Whatever its first word, a line that goes on as a check does was meant to be one.
    let checks = match expectation(rest) {
        Ok(Verb::Expect {
            field,
            wanted: Wanted::Exactly(value),
            ..
        }) => {
            matches!(field, Field::Lights | Field::Marks)
                || field == Field::Cursor && !value.starts_with(char::is_alphabetic)
                || value.parse::<u16>().is_ok()
        }
        Ok(Verb::Expect {
            wanted: Wanted::Containing(_),
            ..
        }) => rest.contains("contains"),
        other => other.is_ok(),
    };
    let words = text
        .split(is_separator)
        .filter(|word| word.starts_with(char::is_alphabetic))
        .count();
    !mistyped
        && !checks
        && word != "assert"
        && text.starts_with(char::is_uppercase)
        && (words > 1 || text.ends_with(':'))
}

fn verb(name: &str, raw: &str) -> Result<Verb> {
    let rest = unquote(trim(raw));
    let bare = |verb| {
        if rest.is_empty() {
            Ok(verb)
        } else {
            Err(anyhow!("nothing may follow it, but {rest:?} does"))
        }
    };
    let text = |what| {
        if rest.is_empty() {
            Err(anyhow!("{what} is missing"))
        } else {
            Ok(rest.to_owned())
        }
    };
    Ok(match name {
        "light" => {
            let [row, column] = numbers(trim(raw), ["row", "column"], 1..=99)?;
            Verb::Light { row, column }
        }
        "tap" => point(raw).map(|[x, y]| Verb::Tap(x, y))?,
        "pen" => match first_word(raw) {
            (action, at) if action == "down" || action == "move" => {
                point(at).map(|[x, y]| Verb::PenDown(x, y))?
            }
            (action, at) if action == "up" && trim(at).is_empty() => Verb::PenUp,
            _ => bail!("it takes `down X Y`, `move X Y` or `up`, not {rest:?}"),
        },
        "button" => Verb::Button(text("the label")?),
        "menu" => match text("the item")?.split_once(['/', '>']) {
            Some((title, item)) if !trim(title).is_empty() && !trim(item).is_empty() => {
                Verb::Menu {
                    title: trim(title).to_owned(),
                    item: trim(item).to_owned(),
                }
            }
            _ => bail!("{rest:?} is not a menu and an item with a slash between"),
        },
        "shortcut" => {
            Verb::Shortcut(character(raw).ok_or_else(|| anyhow!("{rest:?} is not one character"))?)
        }
        "select" => Verb::Select(numbers(raw, ["number"], 1..=999)?[0]),
        "custom" => Verb::Custom(custom(raw)?),
        "enter" => Verb::Enter(code(&text("the code")?)?),
        "date" => Verb::Date(crate::clock::parse(&text("the date")?)?),
        "follow" if rest.is_empty() => Verb::Follow(None),
        "follow" => Verb::Follow(Some(numbers(raw, ["count"], 1..=999)?[0])),
        "key" => match named(&SILK_NAMES, rest) {
            Some(button) => Verb::Silk(button),
            None => Verb::Key(key(raw)?),
        },
        "keys" => Verb::Keys(named(&NAVIGATOR_NAMES, rest).ok_or_else(|| {
            let names = NAVIGATOR_NAMES.map(|(name, _)| name).join(", ");
            anyhow!("{rest:?} is not one of {names}")
        })?),
        "wait" => Verb::Wait(numbers(raw, ["count of ticks"], 0..=LONGEST_WAIT)?[0]),
        "relaunch" => bare(Verb::Relaunch)?,
        "power" => bare(Verb::Power)?,
        "reset" => bare(Verb::Reset)?,
        "screenshot" => Verb::Screenshot(text("the file's name")?.into()),
        "remember" => bare(Verb::Remember)?,
        "expect" => expectation(raw)?,
        _ => bare(Verb::Show)?,
    })
}

/// Whatever Graffiti can write, so that a scenario can show what the game makes of a wrong code.
fn code(text: &str) -> Result<String> {
    let code = text.replace(is_separator, "").replace(['‐', '–', '—'], "-");
    match code.chars().find(|c| !c.is_ascii_graphic()) {
        Some(stray) => bail!("{stray:?} cannot be written in a code"),
        None => Ok(code),
    }
}

fn point(text: &str) -> Result<[u16; 2]> {
    numbers(text, ["x", "y"], 0..=159)
}

/// A size, and then in either order a tap, which is otherwise plus, and a count of colours, which
/// is otherwise 2.
fn custom(text: &str) -> Result<[u8; 4]> {
    let text = text.to_lowercase().replace(['×', '*'], "x");
    let words = text.split(is_separator).map(unquote);
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let spaced = matches!(words[..], [_, "x" | "by", height, ..] if height.parse::<u8>().is_ok())
        && !words[0].contains('x');
    let size = words.drain(..words.len().min(if spaced { 3 } else { 1 }));
    let size = String::from_iter(size).replace("by", "x").replace('x', " ");
    let [width, height] = numbers(&size, ["width", "height"], 3..=10)?;
    let (mut colours, mut tap) = (None, None);
    for word in words {
        let index = (0..).zip(crate::screen::TAPS);
        let index = { index }.find_map(|(at, name)| name.eq_ignore_ascii_case(word).then_some(at));
        match (word, index) {
            ("2" | "3", _) if colours.is_none() => colours = word.parse().ok(),
            ("colours" | "colors", _) if colours.is_some() => {}
            (_, Some(_)) if tap.is_none() => tap = index,
            _ => bail!("{word:?} is not wanted: give one tap (plus, x, knight or odd), and 2 or 3"),
        }
    }
    Ok([width, height, colours.unwrap_or(2), tap.unwrap_or(0)])
}

fn numbers<T, const N: usize>(
    text: &str,
    names: [&str; N],
    range: RangeInclusive<T>,
) -> Result<[T; N]>
where
    T: std::str::FromStr + std::fmt::Display + PartialOrd + Copy,
{
    let mut words = text
        .split(is_separator)
        .map(unquote)
        .filter(|word| !word.is_empty());
    let mut values = [*range.start(); N];
    for (value, name) in values.iter_mut().zip(names) {
        let word = words
            .next()
            .ok_or_else(|| anyhow!("the {name} is missing"))?;
        *value = word
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                anyhow!(
                    "the {name} must be a whole number from {} to {}, not {word:?}",
                    range.start(),
                    range.end()
                )
            })?;
    }
    match words.next() {
        Some(extra) => bail!("{extra:?} is one word too many"),
        None => Ok(values),
    }
}

/// A lone character of Palm's Latin set. A comma is one, when it is all that there is.
fn character(raw: &str) -> Option<u8> {
    let text = if trim(raw).is_empty() {
        raw.trim()
    } else {
        unquote(trim(raw))
    };
    let mut characters = text.chars();
    let only = characters
        .next()
        .filter(|c| !c.is_control() && characters.next().is_none())?;
    u8::try_from(only).ok()
}

fn key(raw: &str) -> Result<Key> {
    let word = unquote(trim(raw));
    named(&KEY_NAMES, word)
        .or_else(|| character(raw).map(Key::Char))
        .ok_or_else(|| {
            anyhow!(
                "{word:?} is neither one Graffiti character nor one of {}, {}",
                KEY_NAMES.map(|(name, _)| name).join(", "),
                SILK_NAMES.map(|(name, _)| name).join(", ")
            )
        })
}

fn expectation(raw: &str) -> Result<Verb> {
    let (name, rest) = first_word(raw);
    if name == "screen" {
        return match unquote(trim(rest)).to_lowercase().as_str() {
            "remembered" => Ok(Verb::ExpectSameScreen),
            "saved" => Ok(Verb::ExpectSaved),
            other => bail!("the screen can be `remembered` or `saved`, not {other:?}"),
        };
    }
    let Some(field) = Field::ALL
        .into_iter()
        .find(|field| field.to_string() == name)
    else {
        bail!(
            "{name:?} is not a field; they are {}",
            Field::ALL.map(|field| field.to_string()).join(", ")
        );
    };
    // A keyword counts only when it is not in quotes.
    let after = |keyword: &str, text| {
        let (word, rest) = str::split_once(trim(text), is_separator)?;
        word.eq_ignore_ascii_case(keyword).then(|| trim(rest))
    };
    let (negated, rest) = after("not", rest).map_or((false, trim(rest)), |rest| (true, rest));
    ensure!(!rest.is_empty(), "the value is missing");
    let wanted = if let Some(part) = after("contains", rest) {
        Wanted::Containing(unquote(part).to_owned())
    } else if rest.eq_ignore_ascii_case("null") {
        Wanted::Null
    } else if rest.eq_ignore_ascii_case("remembered") {
        Wanted::Remembered
    } else {
        let value = unquote(rest);
        match field {
            Field::Dialog => Wanted::Containing(value.to_owned()),
            Field::Lights | Field::Marks => Wanted::Exactly(super::board_as_shown(value)?),
            Field::Cursor if !value.starts_with(char::is_alphabetic) => Wanted::Exactly(
                numbers::<u16, 2>(value, ["row", "column"], 1..=99)
                    .map(|[row, column]| format!("{row} {column}"))?,
            ),
            _ => Wanted::Exactly(value.to_owned()),
        }
    };
    Ok(Verb::Expect {
        field,
        negated,
        wanted,
    })
}
