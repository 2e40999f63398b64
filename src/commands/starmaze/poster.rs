//! The whole maze as an SVG poster, laid out as the handheld's map is.
//!
//! In that layout a passage joins two places that mirror each other in their row or column, so
//! the passages of one row nest like a rainbow, and each can be followed by eye.

use std::fmt::{Error, Write};

use puzzles::starmaze::{Figure, Maze, Place, number};

use super::paths;

const MAZE: Maze = Maze::NINE;

/// The page, in the proportions of A1 paper.
const PAGE: [f32; 2] = [4205.0, 2970.0];
const FIRST_PLACE: [f32; 2] = [180.5, 510.0];
const PITCH: [f32; 2] = [124.0, 151.0];
const RADIUS: f32 = 35.0;
/// 26 lanes run between two rows, and 11 between two columns.
const LANE_WIDTH: [f32; 2] = [3.0, 4.5];

/// Warm colours for the yang, whose passages run along rows, and cool ones for the yin.
const COLOURS: [&str; 9] = [
    "#c62828", "#1565c0", "#ef6c00", "#00897b", "#ad1457", "#5e35b1", "#8d6e00", "#558b2f",
    "#607078",
];
const CELL_NAMES: [&str; 9] = [
    "top",
    "top right",
    "right",
    "bottom right",
    "bottom",
    "bottom left",
    "left",
    "top left",
    "centre",
];
const GOLD: &str = "#ffd54a";
const MOON: &str = "#d5d9e0";

/// The poster's text. Only one that `spoils` shows a shortest path, and names the Pit and the Womb.
pub fn draw(spoils: bool) -> Result<String, Error> {
    let mut svg = String::new();
    let [width, height] = PAGE;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="841mm" height="594mm" viewBox="0 0 {width} {height}" font-family="Palatino, Georgia, serif">
<title>Starmaze: all its patterns and passages</title>
<rect width="{width}" height="{height}" fill="white"/>"#
    )?;
    define_cells(&mut svg)?;

    let way = paths::shortest(MAZE.start())
        .filter(|_| spoils)
        .unwrap_or_default();
    let mut passages = Vec::new();
    for place in places() {
        for cell in 0..MAZE.cells() {
            if let Some(next) = MAZE.tap(place.pattern(), cell) {
                let on_way = way.windows(2).any(|pair| pair == [place.pattern(), next]);
                passages.push((place, cell, on_way));
            }
        }
    }
    for &(place, cell, _) in passages.iter().filter(|(_, _, on_way)| *on_way) {
        let curve = passage(place, cell).0;
        writeln!(
            svg,
            r#"<path class="way" d="{curve}" fill="none" stroke="{GOLD}" stroke-width="13"/>"#
        )?;
    }
    for &(place, cell, _) in &passages {
        let ((curve, arrow), colour) = (passage(place, cell), COLOURS[usize::from(cell)]);
        writeln!(
            svg,
            r#"<path class="passage" d="{curve}" fill="none" stroke="{colour}" stroke-width="1.1"/><path d="M6 0-6 4-3 0-6-4z" transform="{arrow}" fill="{colour}"/>"#
        )?;
    }
    for place in places() {
        draw_place(&mut svg, place, way.contains(&place.pattern()), spoils)?;
    }
    draw_legend(&mut svg, passages.len(), &way)?;
    writeln!(svg, "</svg>")?;
    Ok(svg)
}

fn places() -> impl Iterator<Item = Place> {
    (0..Place::ROWS).flat_map(|row| (0..Place::COLUMNS).map(move |column| Place { column, row }))
}

fn position(place: Place) -> [f32; 2] {
    [
        FIRST_PLACE[0] + PITCH[0] * f32::from(place.column),
        FIRST_PLACE[1] + PITCH[1] * f32::from(place.row),
    ]
}

/// Defines each cell as `#c0` to `#c8`, 220 units across the figure.
fn define_cells(svg: &mut String) -> Result<(), Error> {
    let figure = Figure {
        maze: MAZE,
        middle: [0, 0],
        eighths: 16,
    };
    writeln!(svg, "<defs>")?;
    for cell in 0..MAZE.cells() {
        let mut points = Vec::new();
        figure.outline(cell, |[x, y]| points.push(format!("{x},{y}")));
        writeln!(
            svg,
            r#"<polygon id="c{cell}" points="{}"/>"#,
            points.join(" ")
        )?;
    }
    writeln!(svg, "</defs>")
}

/// A passage's curve, and the transform that puts an arrowhead on it.
fn passage(from: Place, cell: u8) -> (String, String) {
    let to = from.across(cell);
    let (a, b) = (position(from), position(to));
    let (along, aside) = if cell % 2 == 1 { (1, 0) } else { (0, 1) };
    let span = from.column.abs_diff(to.column) + from.row.abs_diff(to.row);
    let sign = (b[along] - a[along]).signum();
    let point = |base: [f32; 2], forward: f32, sideways: f32| {
        let mut point = base;
        point[along] += sign * forward;
        point[aside] += sideways;
        format!("{:.1} {:.1}", point[0], point[1])
    };
    let heading = [90.0 - 90.0 * sign, 90.0 * sign][along];
    let arrow = |at: String| format!("translate({at}) rotate({heading})");
    if span == 1 {
        let curve = format!("M{}L{}", point(a, 0.0, 0.0), point(b, 0.0, 0.0));
        return (curve, arrow(point(a, PITCH[along] / 2.0, 0.0)));
    }
    // Longer passages take lanes farther out. The cells take turns at the two sides, each
    // beginning beyond the last one's lanes, so that no two share a lane.
    let pair = usize::from(cell / 2);
    let lane = f32::from(span / 2 + [0, 0, 0, 1, 3][pair]);
    let side = if pair % 2 == 0 { -1.0 } else { 1.0 };
    let offset = side * (RADIUS + LANE_WIDTH[along] * lane);
    let bend = 58.0;
    let curve = format!(
        "M{}Q{} {}L{}Q{} {}",
        point(a, 0.0, 0.0),
        point(a, 8.0, offset),
        point(a, bend, offset),
        point(b, -bend, offset),
        point(b, -8.0, offset),
        point(b, 0.0, 0.0),
    );
    (curve, arrow(point(b, -bend - 14.0, offset)))
}

fn draw_figure(
    svg: &mut String,
    [x, y]: [f32; 2],
    size: f32,
    fill: impl Fn(u8) -> &'static str,
) -> Result<(), Error> {
    let scale = size / 220.0;
    write!(
        svg,
        r#"<g transform="translate({x} {y}) scale({scale:.3})" stroke="black" stroke-width="2">"#
    )?;
    for cell in 0..MAZE.cells() {
        write!(
            svg,
            r##"<use xlink:href="#c{cell}" fill="{}"/>"##,
            fill(cell)
        )?;
    }
    writeln!(svg, "</g>")
}

fn shade(pattern: u32) -> impl Fn(u8) -> &'static str {
    move |cell| ["white", "black"][(pattern >> cell & 1) as usize]
}

fn draw_place(svg: &mut String, place: Place, on_way: bool, spoils: bool) -> Result<(), Error> {
    let ([x, y], pattern) = (position(place), place.pattern());
    let fill = if MAZE.is_sun(pattern) { "white" } else { MOON };
    let (stroke, width) = if on_way { (GOLD, 9) } else { ("#555", 1) };
    writeln!(
        svg,
        r#"<circle class="place" cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>"#
    )?;
    draw_figure(svg, [x, y - 6.0], 39.0, shade(pattern))?;
    draw_text(
        svg,
        [x, y + 28.0],
        14,
        "middle",
        &number(pattern).to_string(),
    )?;
    let name = match pattern {
        0 if spoils => "PIT",
        _ if pattern == MAZE.start() => "START",
        _ if pattern == MAZE.finish() => "FINISH",
        _ if pattern == MAZE.womb() && spoils => "WOMB",
        _ => return Ok(()),
    };
    writeln!(
        svg,
        r#"<rect x="{}" y="{}" width="96" height="26" rx="13"/><g fill="white" font-weight="bold">"#,
        x - 48.0,
        y + 34.0
    )?;
    draw_text(svg, [x, y + 53.0], 17, "middle", name)?;
    writeln!(svg, "</g>")
}

fn draw_text(
    svg: &mut String,
    [x, y]: [f32; 2],
    size: u8,
    anchor: &str,
    text: &str,
) -> Result<(), Error> {
    writeln!(
        svg,
        r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}">{text}</text>"#
    )
}

fn draw_legend(svg: &mut String, passages: usize, way: &[u32]) -> Result<(), Error> {
    let left = FIRST_PLACE[0] - RADIUS;
    let patterns = places().count();
    draw_text(svg, [left, 220.0], 150, "start", "Starmaze")?;
    let lines = [
        format!("John Cartan’s maze of {patterns} patterns and {passages} one-way passages."),
        "Sun patterns are white, moon patterns grey.".to_owned(),
    ];
    for (y, line) in [285.0, 330.0].into_iter().zip(lines) {
        draw_text(svg, [left, y], 32, "start", &line)?;
    }

    let caption = "A passage has the colour of the cell that is tapped";
    draw_text(svg, [1330.0, 135.0], 32, "start", caption)?;
    for (cell, name) in (0..).zip(CELL_NAMES) {
        let x = 1375.0 + 124.0 * f32::from(cell);
        let colour = COLOURS[usize::from(cell)];
        let fill = |other| if other == cell { colour } else { "white" };
        draw_figure(svg, [x, 225.0], 92.0, fill)?;
        draw_text(svg, [x, 310.0], 19, "middle", name)?;
    }

    let ends = [MAZE.start(), MAZE.finish()];
    let (caption, shown) = match way.len().checked_sub(1) {
        Some(moves) => (
            format!("In gold, one of the shortest paths: {moves} moves"),
            way,
        ),
        None => (
            "Find the shortest path from the start to the finish".to_owned(),
            &ends[..],
        ),
    };
    draw_text(svg, [2615.0, 135.0], 32, "start", &caption)?;
    for (index, &pattern) in (0u8..).zip(shown) {
        let x = 2660.0 + 124.0 * f32::from(index);
        draw_figure(svg, [x, 225.0], 92.0, shade(pattern))?;
        draw_text(svg, [x, 310.0], 26, "middle", &number(pattern).to_string())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    fn counts(svg: &str) -> [usize; 3] {
        ["place", "passage", "way"].map(|class| {
            let class = format!("class=\"{class}\"");
            let lines = svg.lines().filter(|line| line.contains(&class));
            lines.collect::<HashSet<_>>().len()
        })
    }

    #[test]
    fn every_pattern_and_passage_is_drawn_once() {
        assert_eq!(counts(&super::draw(true).unwrap()), [512, 2304, 11]);
    }

    #[test]
    fn without_the_solution_the_maze_is_whole_and_nothing_is_given_away() {
        let [spoilt, fair] = [true, false].map(|spoils| super::draw(spoils).unwrap());
        assert_eq!(counts(&fair), [512, 2304, 0]);
        for secret in [super::GOLD, "11 moves", "PIT", "WOMB"] {
            assert!(
                spoilt.contains(secret) && !fair.contains(secret),
                "{secret}"
            );
        }
        assert!(fair.contains("START") && fair.contains("FINISH"));
    }
}
