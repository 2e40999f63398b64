//! Reads Learn: a lesson's grid, its words and the table of bottom rows.

use device::Font;
use puzzles::learn::{GRID, SIDE};

use super::board;
use super::shown::{Field, Shown};
use super::text::Area;
use super::view::Screen;
use super::window::{BAR, join};

/// The words beneath the grid, and those that take its place in the summary.
const WORDS: Area = Area::new(0, 126, 122, 160);
const METHOD: Area = Area::new(0, BAR, 104, 127);

/// The table's numbers, the left edge of its first small light, and how far it is to the next.
const NUMBERS: Area = Area::new(142, 28, 160, 108);
const FIRST_LIGHT: usize = 106;
const PITCH: usize = 7;

/// What the top right corner says, if this is Learn.
fn heading(screen: &Screen) -> Option<String> {
    match &screen.text(Area::new(0, 0, 160, BAR))[..] {
        [a, b] if a.text == "Learn" => Some(b.text.clone()),
        [a, b] if b.text == "Learn" => Some(a.text.clone()),
        _ => None,
    }
}

/// The middle of a light, by its row and column from 1.
pub(super) fn light(screen: &Screen, row: u16, column: u16) -> Option<(u16, u16)> {
    let exists = heading(screen)?.contains(": ") && row.max(column) <= SIDE.into();
    board::light(screen, GRID, row, column)
        .ok()
        .filter(|_| exists)
}

/// Reads it unless a dialog covers it, and says whether this is Learn at all.
pub(super) fn read(screen: &Screen, shown: &mut Shown) -> bool {
    let Some(heading) = heading(screen) else {
        return false;
    };
    if screen.dialog().is_some() {
        return true;
    }
    let mut words = screen.text(WORDS);
    match heading.split_once(": ") {
        Some((_, step)) => {
            shown.set(Field::Step, step);
            read_corner(screen, shown);
        }
        None => words = [screen.text(METHOD), words].concat(),
    }
    shown.set(Field::Text, join(&words, " ") + &table(screen));
    true
}

/// The lessons use one corner of a larger board, whose other squares hold words.
fn read_corner(screen: &Screen, shown: &mut Shown) {
    let side = usize::from(SIDE);
    let mut whole = Shown::default();
    board::read_lights(screen, GRID, &mut whole);
    for field in [Field::Lights, Field::Marks] {
        let rows = whole.get(field).unwrap_or_default().split_terminator('/');
        let corner = Vec::from_iter(rows.take(side).map(|row| &row[..side])).join("/");
        if field == Field::Lights || corner.contains('#') {
            shown.set(field, corner);
        }
    }
    let inside = |place: &&str| {
        place
            .split(' ')
            .all(|at| at.parse().is_ok_and(|at| SIDE >= at))
    };
    let cursors = whole.get(Field::Cursor).unwrap_or_default().split(", ");
    let cursors = Vec::from_iter(cursors.filter(inside));
    if !cursors.is_empty() {
        shown.set(Field::Cursor, cursors.join(", "));
    }
}

/// Each entry as ` [#...# 1,2]`.
fn table(screen: &Screen) -> String {
    let numbers = screen.text(NUMBERS).into_iter();
    let entries = numbers.filter(|text| text.font == Font::Bold).map(|text| {
        let is_dark = |x| screen.is_dark(FIRST_LIGHT + x, text.area.top + 5);
        // A lit one is inked to its edge, whether in black or in white.
        let is_lit = |column| is_dark(PITCH * column) == is_dark(PITCH * column + 2);
        let row = (0..SIDE.into()).map(|column| if is_lit(column) { '#' } else { '.' });
        format!(" [{} {}]", String::from_iter(row), text.text)
    });
    entries.collect()
}
