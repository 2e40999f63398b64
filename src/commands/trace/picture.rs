//! A trace as an SVG: its boards in reading order, each with the light just tapped marked.

use puzzles::Lights;
use puzzles::trace::BOARD;

const PITCH: usize = 32;
const GAP: usize = 4;
const CASE: usize = 3 * PITCH + 3 * GAP;
const MARGIN: usize = 24;
const CAPTION: usize = 24;
const HEADING: usize = 64;
/// Room for the heading, however few the boards.
const LEAST_WIDTH: usize = 300;

pub fn svg(boards: &[Lights]) -> String {
    let count = boards.len();
    // Short traces read best five to a row; long ones make a sheet that is roughly square.
    let columns = (count.isqrt().div_ceil(5) * 5).min(count);
    let width = (MARGIN + columns * (CASE + MARGIN)).max(LEAST_WIDTH);
    let height = HEADING + count.div_ceil(columns) * (CASE + CAPTION + MARGIN);
    let title = format!(
        "Lights Out 3×3: {count} board{}",
        if count == 1 { "" } else { "s" }
    );
    let legend = if count == 1 {
        "Yellow is lit."
    } else {
        "Yellow is lit; × is the light just tapped."
    };
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{MARGIN}" y="30" font-size="18" font-weight="bold">{title}</text>
<text x="{MARGIN}" y="48" fill="#555">{legend}</text>
"##
    );
    for (index, &lights) in boards.iter().enumerate() {
        let changed = lights ^ boards[index.saturating_sub(1)];
        let tapped = (0..BOARD.lights()).find(|&light| BOARD.flips(light) == changed);
        let solved = if lights.is_empty() { ", solved" } else { "" };
        let caption = format!("Step {} of {count}{solved}", index + 1);
        let x = MARGIN + index % columns * (CASE + MARGIN);
        let y = HEADING + index / columns * (CASE + CAPTION + MARGIN);
        svg += &format!(
            "<g transform=\"translate({x} {y})\">\n{}</g>\n",
            board(lights, tapped, &caption)
        );
    }
    svg + "</svg>\n"
}

fn board(lights: Lights, tapped: Option<u8>, caption: &str) -> String {
    let mut shapes = vec![format!(
        r##"<rect width="{CASE}" height="{CASE}" rx="10" fill="#20242e"/>"##
    )];
    for light in 0..BOARD.lights() {
        let corner = |cell: u8| 2 * GAP + usize::from(cell) * PITCH;
        let (x, y, side) = (corner(light % 3), corner(light / 3), PITCH - GAP);
        let (class, fill, ink) = if lights.has(light) {
            ("lit", "#ffd23f", "#20242e")
        } else {
            ("dark", "#474e5e", "#fff")
        };
        shapes.push(format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="5" fill="{fill}"/>"#));
        if tapped == Some(light) {
            let cross = format!("M{} {}l12 12m0-12l-12 12", x + 8, y + 8);
            shapes.push(format!(
                r#"<path d="{cross}" stroke="{ink}" stroke-width="3" stroke-linecap="round"/>"#
            ));
        }
    }
    shapes.push(format!(
        r#"<text x="{}" y="{}" text-anchor="middle">{caption}</text>"#,
        CASE / 2,
        CASE + 17
    ));
    shapes.join("\n") + "\n"
}
