//! A board in miniature, with the lights that one tap flips. It is computed, which makes it sharp
//! on any screen for fewer bytes than stored pictures would take.

use crate::ids;
use crate::lights::stamp::square;
use palmos::bitmap::Bitmap;
use palmos::screen::Format;
use puzzles::algebra::Colours;
use puzzles::{Board, Cells, Field};

/// The side of its square.
pub const SIDE: u8 = 26;

/// For each board, the light whose tap shows best how it differs from the others.
static TAPPED: [u8; Board::COUNT as usize] = [12, 4, 4, 14, 14, 14, 22];

/// The top left corner of each face of the Cube, in half faces from the middle.
static NET: [[i8; 2]; 6] = [[-1, -4], [-3, -2], [-1, -2], [1, -2], [-1, 0], [-1, 2]];

/// The lines between the lights, an unlit light, a lit one and a green one, each as a byte of
/// pixels: in black and white, in grey, and in colour.
static INKS: [[u8; 4]; 3] = [
    [0xFF, 0, 0xFF, 0xAA],
    [0xFF, 0xAA, 0, 0x55],
    ids::EMBLEM_COLOURS,
];

/// Draws it, if there is room.
#[inline(never)]
pub fn draw(field: &Field, format: Format, x: i16, y: i16) {
    let Some(bitmap) = &mut Bitmap::new(format, SIDE, SIDE) else {
        return;
    };
    let (columns, rows) = (field.columns(), field.face_rows());
    let is_net = columns * rows != field.lights();
    let span = if is_net { 11 } else { columns.max(rows) };
    let mut emblem = Emblem {
        bitmap,
        format,
        columns,
        rows,
        pitch: 22 * format.scale / span,
        light: 0,
        // In Lit Only a tap puts out what is lit.
        negative: field.lit_only(),
        cells: Cells::NONE,
    };
    let tapped = match TAPPED.get(usize::from(field.index())) {
        Some(&light) => light,
        None => rows / 2 * columns + columns / 2,
    };
    field.tap(&mut emblem.cells, tapped, 1);
    emblem
        .cells
        .advance(tapped, field.times(true) - 1, Colours::Three);
    if is_net {
        NET.iter()
            .for_each(|&[across, down]| emblem.paint_face(across, down));
    } else {
        emblem.paint_face(-1, -1);
    }
    bitmap.draw(x, y);
}

struct Emblem<'a> {
    bitmap: &'a mut Bitmap,
    format: Format,
    /// Those of a face.
    columns: u8,
    rows: u8,
    /// The pixels from one light to the next.
    pitch: u8,
    /// The next to be painted.
    light: u8,
    negative: bool,
    cells: Cells,
}

impl Emblem<'_> {
    /// Paints a face whose top left corner is so many half faces from the middle.
    #[inline(never)]
    fn paint_face(&mut self, across: i8, down: i8) {
        let mut y = self.start(down, self.rows);
        for _ in 0..self.rows {
            let mut x = self.start(across, self.columns);
            for _ in 0..self.columns {
                self.paint_light(x, y);
                x += self.pitch;
            }
            y += self.pitch;
        }
    }

    #[inline(never)]
    fn start(&self, halves: i8, lights: u8) -> u8 {
        let offset = halves * (lights * self.pitch) as i8;
        (SIDE * self.format.scale - 1).wrapping_add_signed(offset) >> 1
    }

    /// Paints the next light, and the lines around it.
    #[inline(never)]
    fn paint_light(&mut self, x: u8, y: u8) {
        let depth = self.format.depth;
        let inks = match depth {
            1 => &INKS[0],
            8 => &INKS[2],
            _ => &INKS[1],
        };
        square(self.bitmap, depth, x, y, self.pitch + 1, inks[0]);
        let colour = self.cells.get(self.light) ^ u8::from(self.negative);
        let ink = inks[usize::from(colour + 1) & 3];
        square(self.bitmap, depth, x + 1, y + 1, self.pitch - 1, ink);
        self.light += 1;
    }
}
