//! Reads a board of lights and its panel, in the game or in the trace viewer.

use anyhow::{Result, ensure};
use device::Font;
use puzzles::cube::BOARD as CUBE;
use puzzles::{Board, Lights};

use super::cube::Held;
use super::layout::{Layout, is_released};
use super::shown::{Field, Shown};
use super::text::{Area, LINE, brightness};
use super::view::Screen;
use super::window::BAR;

/// The numbers and buttons to the right of the lights.
pub(super) const PANEL: Area = Area::new(123, BAR, 160, 160);

const LABELS: [(&str, Field); 4] = [
    ("Moves", Field::Moves),
    ("Min", Field::Minimum),
    ("Level", Field::Level),
    ("Streak", Field::Streak),
];

/// What the top right corner says.
enum Heading {
    Game { field: puzzles::Field, mode: String },
    Trace { step: String },
}

pub(crate) fn title_of(field: impl Into<puzzles::Field>) -> &'static str {
    str::from_utf8(field.into().title()).unwrap_or_default()
}

fn heading(screen: &Screen) -> Option<Heading> {
    let texts = screen.text(Area::new(0, 0, 160, BAR));
    let text = &texts
        .iter()
        .rfind(|text| text.font == Font::Standard && !text.inverted)?
        .text;
    if let Some(step) = text.strip_prefix("Step ") {
        return Some(Heading::Trace {
            step: step.to_owned(),
        });
    }
    let (title, mode) = text.rsplit_once(' ')?;
    let field = puzzles::Field::every().find(|&field| title_of(field) == title)?;
    Some(Heading::Game {
        field,
        mode: mode.to_owned(),
    })
}

/// The board that is on the screen.
pub(super) fn on(screen: &Screen) -> Option<Board> {
    match heading(screen)? {
        Heading::Game { field, .. } => field.board(),
        Heading::Trace { .. } => by_shape(screen),
    }
}

/// The grid that is on the screen, if it has one in place of a board.
pub(super) fn grid_on(screen: &Screen) -> Option<puzzles::Field> {
    match heading(screen)? {
        Heading::Game { field, .. } => super::grid::on(screen, Some(title_of(field))),
        Heading::Trace { .. } => super::grid::on(screen, None),
    }
}

/// The trace viewer does not name its board. Each square holds a drawing in a plain margin, and
/// of the boards that fit, the finest is the one: four small squares also fit in a large one.
fn by_shape(screen: &Screen) -> Option<Board> {
    if Held::on(screen).is_some() {
        return Some(CUBE);
    }
    let fits = |board: Board| {
        let Layout { side, corners } = Layout::of(screen, board);
        let ground = Ground::of(screen, &corners);
        let bare = |x, y| ground.is(screen.colour(x, y));
        corners.into_iter().all(|(x, y)| {
            let edges = |at| [(x + at, y), (x, y + at)];
            (0..side).flat_map(edges).all(|(x, y)| bare(x, y))
                && (1..side).any(|at| !bare(x + side / 2, y + at))
        })
    };
    Board::every()
        .filter(|&board| fits(board))
        .max_by_key(|board| board.lights())
}

/// The middle of a light. Rows and columns are those of the board as text, so the Cube has 18
/// rows of 3.
pub(super) fn light(screen: &Screen, board: Board, row: u16, column: u16) -> Result<(u16, u16)> {
    let (rows, columns) = (u16::from(board.rows()), u16::from(board.columns()));
    ensure!(
        row <= rows && column <= columns,
        "{} has {rows} rows of {columns}, so there is no light {row} {column}",
        title_of(board)
    );
    let light = ((row - 1) * columns + column - 1) as u8;
    if let Some(held) = held(screen, board) {
        return Ok(held.middle(light));
    }
    let Layout { side, corners } = Layout::of(screen, board);
    let (x, y) = corners[usize::from(light)];
    Ok(((x + side / 2) as u16, (y + side / 2) as u16))
}

/// A light's row and column, as `3 1`.
pub(super) fn place_of(board: Board, light: u8) -> String {
    let columns = board.columns();
    format!("{} {}", light / columns + 1, light % columns + 1)
}

/// Whether the board is the Cube, part of the way through a turn.
pub(super) fn is_turning(screen: &Screen, board: Board) -> bool {
    board == CUBE && Held::on(screen).is_none() && !is_released(screen)
}

/// How the board is held, if it is the Cube and at rest.
pub(super) fn held(screen: &Screen, board: Board) -> Option<Held> {
    (board == CUBE).then(|| Held::on(screen))?
}

/// Reads whatever no dialog covers, and says whether this is a board of lights at all.
pub(super) fn read(screen: &Screen, shown: &mut Shown) -> bool {
    let Some(heading) = heading(screen) else {
        return false;
    };
    let dialog = screen.dialog();
    let uncovered = dialog.map_or(160, |dialog| dialog.top.saturating_sub(3));
    let panel = screen.text(Area {
        bottom: uncovered,
        ..PANEL
    });
    let board = match heading {
        Heading::Game { field, mode } => {
            shown.set(Field::Board, title_of(field));
            shown.set(Field::Mode, mode);
            field.board()
        }
        Heading::Trace { step } => {
            shown.set(Field::Step, step);
            if dialog.is_none() {
                let solved = panel.iter().any(|text| text.text == "Solved");
                shown.set(Field::Solved, if solved { "yes" } else { "no" });
            }
            by_shape(screen)
        }
    };
    for (name, field) in LABELS {
        let Some(label) = panel.iter().find(|text| text.text == name) else {
            continue;
        };
        if let Some(value) = panel
            .iter()
            .find(|text| text.area.top == label.area.top + LINE)
        {
            shown.set(field, &value.text);
        }
    }
    if dialog.is_some() {
        return true;
    }
    if let Some(field) = grid_on(screen) {
        super::grid::read_lights(screen, &field, shown);
    } else if let Some(board) = board {
        read_lights(screen, board, shown);
    }
    true
}

pub(super) fn read_lights(screen: &Screen, board: Board, shown: &mut Shown) {
    if let Some(held) = held(screen, board) {
        return held.read(screen, shown);
    }
    if is_turning(screen, board) {
        return shown.set(Field::View, "turning");
    }
    let Layout { side, corners } = Layout::of(screen, board);
    let ground = Ground::of(screen, &corners);
    let (mut lit, mut marked) = (Lights::NONE, Lights::NONE);
    for (light, (x, y)) in (0..).zip(corners) {
        let on = ground.shows_lit(screen.colour(x + side / 2, y + side / 4 + 1));
        if on {
            lit ^= Lights::one(light);
        }
        // An x or a dot covers the centre, in the opposite colour to the light.
        if on != ground.shows_lit(screen.colour(x + side / 2, y + side / 2)) {
            marked ^= Lights::one(light);
        }
        // The cursor is the square's outermost ring. Two of them are listed, to fail a test.
        if !ground.is(screen.colour(x + side / 2, y)) {
            let place = place_of(board, light);
            let all = shown
                .get(Field::Cursor)
                .map_or(place.clone(), |others| format!("{others}, {place}"));
            shown.set(Field::Cursor, all);
        }
    }
    shown.set(Field::Lights, board.text(lit).to_string());
    if !marked.is_empty() {
        shown.set(Field::Marks, board.text(marked).to_string());
    }
}

/// What the lights are drawn on.
#[derive(Clone, Copy)]
pub(super) enum Ground {
    /// In black and white, and on every screen of version 2.0.0.
    Paper,
    /// The toy's body.
    Black,
}

impl Ground {
    /// That of most squares, since the cursor covers one's.
    pub fn of(screen: &Screen, corners: &[(usize, usize)]) -> Self {
        let dark = corners.iter().filter(|&&(x, y)| screen.is_dark(x, y));
        if 2 * dark.count() > corners.len() {
            Self::Black
        } else {
            Self::Paper
        }
    }

    pub fn is(self, colour: [u8; 3]) -> bool {
        match self {
            // A 16-bit screen's white falls a little short.
            Self::Paper => brightness(colour) >= 0xF4,
            Self::Black => colour == [0; 3],
        }
    }

    /// A lit light glows, unless it is ink on paper.
    pub fn shows_lit(self, [red, green, blue]: [u8; 3]) -> bool {
        let is_ink = matches!(self, Self::Paper) && red == green && green == blue;
        (red < 128) == is_ink
    }
}
