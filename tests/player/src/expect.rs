//! The comparisons behind `expect`.

use anyhow::{Context, Result, bail, ensure};
use device::Frame;
use palm_db::SavedPreferences;
use puzzles::game::Phase;
use puzzles::save::{Health, Save, Setting};
use puzzles::starmaze::{self, Maze};

use crate::screen::{Field, Shown, json, title_of};
use crate::script::Wanted;

/// Text as it is compared: in one case, singly spaced, and with the characters that a Palm
/// draws alike, or that an editor replaces, made the same.
pub(crate) fn fold(text: &str) -> String {
    let spaced = text
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase();
    spaced
        .replace('l', "i")
        .replace('×', "x")
        .replace('’', "'")
        .replace('…', "...")
}

pub(crate) fn field(
    now: &Shown,
    before: Option<&Shown>,
    field: Field,
    negated: bool,
    wanted: &Wanted,
) -> Result<()> {
    let found = now.get(field);
    let (holds, wanted) = match wanted {
        Wanted::Null => (found.is_none(), json(None)),
        // A board of three colours on which none is green may be written as any other is.
        Wanted::Exactly(text) if matches!(field, Field::Lights | Field::Marks) => {
            let plain = |board: &str| board.replace('1', "#").replace('0', ".");
            (found.map(plain) == Some(plain(text)), json(Some(text)))
        }
        Wanted::Exactly(text) => (found.map(fold) == Some(fold(text)), json(Some(text))),
        Wanted::Containing(part) => (
            found.is_some_and(|text| fold(text).contains(&fold(part))),
            format!("text with {}", json(Some(part))),
        ),
        Wanted::Remembered => {
            let before = before.context("nothing has been remembered")?.get(field);
            (found == before, format!("the remembered {}", json(before)))
        }
    };
    let not = if negated { "anything but " } else { "" };
    let dialog = now.get(Field::Dialog).filter(|_| field != Field::Dialog);
    let cause = dialog.map_or_else(String::new, |text| format!("; a dialog says {text:?}"));
    ensure!(
        holds != negated,
        "{field} is {}, expected {not}{wanted}{cause}",
        json(found)
    );
    Ok(())
}

pub(crate) fn same_screen(before: &Frame, now: &Frame) -> Result<()> {
    let mut changed = before
        .pixels
        .iter()
        .zip(&now.pixels)
        .enumerate()
        .filter(|(_, (a, b))| a != b);
    let Some((first, _)) = changed.next() else {
        return Ok(());
    };
    let (x, y) = (
        first % now.side() / now.scale,
        first / now.side() / now.scale,
    );
    bail!(
        "the screen differs from the remembered one in {} pixels, the first at {x} {y}",
        changed.count() + 1
    )
}

/// Holds the game's screen to what its saved records would resume as.
pub(crate) fn saved(shown: &Shown, records: &SavedPreferences) -> Result<()> {
    let (save, health) = crate::prefs::game_in(records);
    ensure!(
        health == Health::Sound,
        "the saved game is {}",
        format!("{health:?}").to_lowercase()
    );
    for (field, wanted) in resumes_as(save) {
        let (found, wanted) = (shown.get(field), wanted.as_deref());
        ensure!(
            found == wanted,
            "{field} is {} on the screen, but {} in the saved game",
            json(found),
            json(wanted)
        );
    }
    Ok(())
}

fn resumes_as(save: Save) -> Vec<(Field, Option<String>)> {
    if save.is(Setting::InStarmaze) {
        let walk = &save.walk;
        let mut fields = vec![
            (Field::Board, Some("Starmaze".to_owned())),
            (Field::Moves, Some(walk.moves().to_string())),
        ];
        if walk.maze() == Maze::NINE {
            fields.push((
                Field::Pattern,
                Some(starmaze::number(walk.pattern()).to_string()),
            ));
        }
        return fields;
    }
    let Some(mut game) = save.puzzle_at(save.game.field().index()) else {
        return vec![(Field::Lights, None)];
    };
    let (board, cells, marks) = (*game.field(), *game.cells(), game.counts());
    let text = |digit: &dyn Fn(u8) -> u8| board.text(digit).to_string();
    let editing = (game.phase() == Phase::Editing).then(|| "-Edit-".to_owned());
    let mode = match game.day() {
        Some(_) => "Daily".to_owned(),
        None if game.has_guest() => "Shared".to_owned(),
        None => format!("{:?}", game.mode()),
    };
    let streak = game.day().map(|day| game.streak().on(day).to_string());
    vec![
        (Field::Board, Some(title_of(board).to_owned())),
        (Field::Mode, Some(mode)),
        (Field::Streak, streak),
        (Field::Lights, Some(text(&|light| cells.get(light)))),
        (
            Field::Moves,
            editing.or(game.moves().map(|moves| moves.to_string())),
        ),
        (
            Field::Minimum,
            game.minimum().map(|minimum| minimum.to_string()),
        ),
        (Field::Level, game.level().map(|level| level.to_string())),
    ]
    .into_iter()
    // Lit Only's plan is not saved, and a fresh one may rightly begin with another light.
    .chain((!board.lit_only()).then(|| {
        (
            Field::Marks,
            (!marks.is_empty()).then(|| text(&|light| marks.get(light))),
        )
    }))
    .collect()
}
