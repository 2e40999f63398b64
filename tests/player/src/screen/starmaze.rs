//! Reads Starmaze's screens: the maze, the map and the Comments.
//!
//! Nine cells read as three rows of three. Any other maze reads as its ring, clockwise from the
//! top, and then the centre in a row of its own: `#.#./.`.

use device::Font;
use puzzles::starmaze::{Figure, Maze, Place, number};

use super::shown::{Field, Shown};
use super::text::{Area, Text, brightness};
use super::view::Screen;
use super::window::{BAR, join};

/// The middles of the maze's figure and of the map's small one.
const MAZE_MIDDLE: [i16; 2] = [80, 71];
const SMALL_MIDDLE: [i16; 2] = [24, 138];

/// The map's first place, and the room that each has.
const MAP_ORIGIN: [i16; 2] = [2, 20];
const MAP_PITCH: [i16; 2] = [5, 6];

/// Reads the maze, the map or the Comments, if that is what the screen shows.
pub(super) fn read(screen: &Screen, shown: &mut Shown) -> bool {
    let texts = screen.text(Area::new(0, 0, 160, BAR)).into_iter();
    let (titles, bar): (Vec<Text>, Vec<Text>) = texts.partition(|text| text.inverted);
    let covered = screen.dialog().is_some();
    match titles.first().map(|title| title.text.as_str()) {
        Some("Starmaze") => {
            shown.set(Field::Board, "Starmaze");
            if let Some(moves) = bar.iter().find_map(|text| text.text.strip_prefix("Moves ")) {
                shown.set(Field::Moves, moves);
            }
            if !covered {
                read_maze(screen, shown);
            }
        }
        Some("Map") if !covered => read_map(screen, shown, &bar),
        Some("Comments") if !covered => set_text(shown, &screen.text(Area::new(0, BAR, 157, 145))),
        _ => return false,
    }
    if !covered && let Some(button) = screen.ringed_button() {
        shown.set(Field::Cursor, button);
    }
    true
}

/// The pixel to tap for a cell, by its row and column from 1.
pub(super) fn cell(screen: &Screen, row: u16, column: u16) -> Option<(u16, u16)> {
    let maze = maze(&caption(screen)?)?;
    let index = |place: u16| usize::from(place).checked_sub(1);
    let cell = *rows(maze).get(index(row)?)?.get(index(column)?)?;
    let [x, y] = heart(screen, maze, cell, MAZE_MIDDLE, 8).map(|at| at / screen.frame.scale as i16);
    Some((x as u16, y as u16))
}

/// The pattern's number or the maze's size, at the bottom of the maze's screen.
fn caption(screen: &Screen) -> Option<String> {
    let texts = screen.text(Area::new(54, 147, 107, 160));
    let bold = texts.into_iter().find(|text| text.font == Font::Bold);
    bold.map(|text| text.text)
}

fn maze(caption: &str) -> Option<Maze> {
    match caption.strip_suffix(" cells") {
        Some(cells) => Maze::new(cells.parse().ok()?),
        None => caption.parse::<u16>().ok().map(|_| Maze::NINE),
    }
}

fn rows(maze: Maze) -> Vec<Vec<u8>> {
    match maze {
        Maze::NINE => vec![vec![7, 0, 1], vec![6, 8, 2], vec![5, 4, 3]],
        _ => vec![(0..maze.centre()).collect(), vec![maze.centre()]],
    }
}

fn as_board(maze: Maze, is_set: impl Fn(u8) -> bool) -> String {
    let dot = |&cell: &u8| if is_set(cell) { '#' } else { '.' };
    let line = |row: &Vec<u8>| row.iter().map(dot).collect::<String>();
    rows(maze).iter().map(line).collect::<Vec<_>>().join("/")
}

/// The pixel at which a cell's marks are centred.
fn heart(screen: &Screen, maze: Maze, cell: u8, middle: [i16; 2], eighths: i16) -> [i16; 2] {
    let scale = screen.frame.scale as i16;
    let figure = Figure {
        maze,
        middle: middle.map(|at| at * scale),
        eighths: eighths * scale,
    };
    figure.heart(cell)
}

/// The colour so many coordinates from a pixel. Beyond the screen's sides it is that at the side.
fn beside(screen: &Screen, [x, y]: [i16; 2], right: i16, down: i16) -> [u8; 3] {
    let scale = screen.frame.scale as i16;
    let x = (x + right * scale).clamp(0, 160 * scale - 1);
    screen.frame.pixel(x as usize, (y + down * scale) as usize)
}

fn is_dark(screen: &Screen, at: [i16; 2], right: i16, down: i16) -> bool {
    brightness(beside(screen, at, right, down)) < 128
}

fn set_text(shown: &mut Shown, texts: &[Text]) {
    if !texts.is_empty() {
        shown.set(Field::Text, join(texts, " "));
    }
}

fn read_maze(screen: &Screen, shown: &mut Shown) {
    let Some((maze, caption)) = caption(screen).and_then(|text| Some((maze(&text)?, text))) else {
        return;
    };
    if maze == Maze::NINE {
        shown.set(Field::Pattern, caption);
    }
    match &screen.text(Area::new(27, 131, 134, 144))[..] {
        [goal] if goal.text.starts_with("Goal") => shown.set(Field::Status, &goal.text),
        texts => set_text(shown, texts),
    }

    // The cross and the cursor are in the cell's opposite colour, and both miss one pixel.
    let (clear, reach) = if maze.cells() <= 9 { (-3, 6) } else { (-1, 3) };
    let dark = |cell, x, y| is_dark(screen, heart(screen, maze, cell, MAZE_MIDDLE, 8), x, y);
    let black = |cell| dark(cell, clear, 0);
    let marked = |cell| dark(cell, 0, 0) != black(cell);
    shown.set(Field::Lights, as_board(maze, black));
    if (0..maze.cells()).any(marked) {
        shown.set(Field::Marks, as_board(maze, marked));
    }

    let mut cursors = Vec::new();
    for (cells, row) in rows(maze).into_iter().zip(1..) {
        for (cell, column) in cells.into_iter().zip(1..) {
            let sides = [(reach, 0), (-reach, 0), (0, reach), (0, -reach)].into_iter();
            if sides
                .filter(|&(x, y)| dark(cell, x, y) != black(cell))
                .count()
                > 2
            {
                cursors.push(format!("{row} {column}"));
            }
        }
    }
    if screen.is_dark(65, 10) {
        cursors.push("heading".to_owned());
    }
    let mut colours = Vec::new();
    for (side, x) in [("left", 12), ("right", 147)] {
        if screen.is_dark(x, 127) {
            cursors.push(format!("{side} dragon"));
        }
        // In black and white, grey darkens one of two neighbours on the dragon's cheek.
        let grey = (49..=50).any(|y| brightness(screen.colour(x, y)) < 240);
        colours.push(if grey { "grey" } else { "white" });
    }
    colours.dedup();
    shown.set(Field::Dragons, colours.join(" and "));
    if !cursors.is_empty() {
        shown.set(Field::Cursor, cursors.join(", "));
    }
}

fn read_map(screen: &Screen, shown: &mut Shown, heading: &[Text]) {
    let about = screen.text(Area::new(48, 117, 160, 144));
    set_text(shown, &[heading, &about].concat());
    let Some(chosen) = about.first().and_then(|text| text.text.split(',').next()) else {
        return;
    };
    shown.set(Field::Pattern, chosen);
    // White cells are shaded here, but never with two black pixels side by side.
    let black = |cell| {
        let [x, y] = heart(screen, Maze::NINE, cell, SMALL_MIDDLE, 3).map(|at| at as usize);
        (x - 1..x + 1).all(|x| brightness(screen.frame.pixel(x, y)) < 128)
    };
    shown.set(Field::Lights, as_board(Maze::NINE, black));

    let mut rings = Vec::new();
    for row in 0..Place::ROWS {
        for column in 0..Place::COLUMNS {
            let pattern = number(Place { column, row }.pattern());
            let middle = [
                MAP_ORIGIN[0] + MAP_PITCH[0] * i16::from(column),
                MAP_ORIGIN[1] + MAP_PITCH[1] * i16::from(row),
            ]
            .map(|at| at * screen.frame.scale as i16);
            // A ring is hollow and of one dark ink. The cursor next door may cover one side.
            let ink = beside(screen, middle, 0, -2);
            let across = |y| (-1..=1).all(|x| beside(screen, middle, x, y) == ink);
            let upright = |x| (-1..=1).all(|y| beside(screen, middle, x, y) == ink);
            let is_closed = across(-2) && across(2) && (upright(-2) || upright(2));
            if is_closed && brightness(ink) < 128 && !is_dark(screen, middle, 0, 0) {
                rings.push(pattern);
            }
        }
    }
    rings.sort_unstable();
    if !rings.is_empty() {
        let numbers: Vec<String> = rings.iter().map(u16::to_string).collect();
        shown.set(Field::Rings, numbers.join(" "));
    }
}
