//! Reads the lights of 2000 and Custom, which may have three colours, digits and shapes on them.

use anyhow::{Result, ensure};
use puzzles::custom::Grid;

use super::board::{Ground, PANEL};
use super::shown::{Field, Shown};
use super::text::Area;
use super::view::Screen;

/// The taps as the screen names them, in the order of their indexes.
pub(crate) const TAPS: [&str; 4] = ["Plus", "X", "Knight", "Odd"];

/// The size, tap and colours that the panel names, as `7x5 Knight 3-colour`.
fn caption(screen: &Screen) -> Option<puzzles::Field> {
    let texts = screen.text(Area::new(PANEL.left, 75, PANEL.right, 108));
    let (width, height) = texts.first()?.text.split_once('x')?;
    let tap = &texts.get(1)?.text;
    let tap = TAPS.iter().position(|name| name == tap)?;
    let colours = if texts.len() > 2 { 3 } else { 2 };
    let choices = [
        width.parse().ok()?,
        height.parse().ok()?,
        colours,
        tap as u8,
    ];
    puzzles::Field::custom(Grid::chosen(choices, 0)?)
}

/// The grid that is on the screen, whose heading has this title or, in the trace viewer, none.
pub(super) fn on(screen: &Screen, title: Option<&str>) -> Option<puzzles::Field> {
    match title {
        Some("2000") => puzzles::Field::from_index(puzzles::Field::TWO_THOUSAND),
        Some("Custom") | None => caption(screen),
        Some(_) => None,
    }
}

/// The middle of a light, by its row and column from 1.
pub(super) fn light(field: &puzzles::Field, row: u16, column: u16) -> Result<(u16, u16)> {
    let (rows, columns) = (u16::from(field.rows()), u16::from(field.columns()));
    ensure!(
        row <= rows && column <= columns,
        "this grid has {rows} rows of {columns}, so there is no light {row} {column}"
    );
    let (x, y) = field.place(((row - 1) * columns + column - 1) as u8);
    let half = field.cell() / 2;
    Ok(((x + half).into(), (y + half).into()))
}

/// One light's square.
struct Square<'a> {
    screen: &'a Screen<'a>,
    ground: Ground,
    corner: (usize, usize),
    side: usize,
}

impl Square<'_> {
    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.screen.colour(self.corner.0 + x, self.corner.1 + y)
    }

    fn is_bare(&self, x: usize, y: usize) -> bool {
        self.ground.is(self.pixel(x, y))
    }

    /// Whether a pixel is as a lit face's are, be that red or green.
    fn glows(&self, x: usize, y: usize) -> bool {
        let [red, green, blue] = self.pixel(x, y);
        self.ground.shows_lit([red.max(green), green, blue])
    }

    fn has_cursor(&self) -> bool {
        !self.is_bare(self.side / 2, 0)
    }

    /// The light's colour, and how often it is to be tapped.
    fn read(&self, has_digits: bool, has_dots: bool) -> (u8, u8) {
        let (side, middle) = (self.side, self.side / 2);
        // How far in the light begins: past the cursor's frame, and the gap inside that.
        let edge = 1
            + (0..middle)
                .take_while(|&y| !self.is_bare(middle, y))
                .count();
        let across = |y| (edge..side - edge).filter(|&x| !self.is_bare(x, y)).count();
        // Beside the outline, no figure reaches. A star has no outline, and no foot.
        if across(side - edge - 1) == 0 || self.is_bare(edge, middle) {
            return (self.glows(middle, middle).into(), 0);
        }
        let is_round = 8 * across(edge) < 5 * (side - 2 * edge);
        // An odd shape's dots stand in three rows, and this is the gap above the second.
        let pitch = side / 5;
        let gap = (side - 1 - pitch * 2 / 3) / 2;
        let shows_dots = has_dots && self.glows(middle, middle) == self.glows(edge + 1, gap);
        let lit = is_round || self.glows(edge + 1, if shows_dots { gap } else { middle - 1 });
        // A mark covers the middle, in the opposite colour to the light. A chequer has no runs.
        let run = |at: &dyn Fn(usize) -> (usize, usize)| {
            let inked = |&step: &usize| self.glows(at(step).0, at(step).1) != lit;
            let onwards = (middle..side).take_while(inked).count();
            onwards + (0..middle).rev().take_while(inked).count() * onwards.min(1)
        };
        let (wide, tall) = (run(&|x| (x, middle)), run(&|y| (middle, y)));
        let taps = match (wide, tall) {
            (0, _) => 0,
            (..3, ..3) if is_round => 0,
            _ => 1 + u8::from(has_digits && wide > tall),
        };
        (u8::from(lit) + u8::from(is_round), taps)
    }
}

pub(super) fn read_lights(screen: &Screen, field: &puzzles::Field, shown: &mut Shown) {
    let places = (0..field.lights()).map(|light| field.place(light));
    let corners = Vec::from_iter(places.map(|(x, y)| (x.into(), y.into())));
    let (ground, side) = (Ground::of(screen, &corners), field.cell().into());
    // The trace viewer's mark is a dot, however many colours there are.
    let has_digits = field.colours().count() == 3 && shown.get(Field::Step).is_none();
    let (mut lights, mut cursors) = (Vec::new(), Vec::new());
    for (light, corner) in (0..).zip(corners) {
        let square = Square {
            screen,
            ground,
            corner,
            side,
        };
        lights.push(square.read(has_digits, field.grid().is_some_and(Grid::is_odd)));
        if square.has_cursor() {
            let (row, column) = (light / field.columns(), light % field.columns());
            cursors.push(format!("{} {}", row + 1, column + 1));
        }
    }
    let of = |light| lights[usize::from(light)];
    shown.set(Field::Lights, field.text(|light| of(light).0).to_string());
    if lights.iter().any(|&(_, taps)| taps > 0) {
        shown.set(Field::Marks, field.text(|light| of(light).1).to_string());
    }
    if !cursors.is_empty() {
        shown.set(Field::Cursor, cursors.join(", "));
    }
}
