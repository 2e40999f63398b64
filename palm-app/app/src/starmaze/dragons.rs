//! The two dragons that flank the maze: white by sun, grey by moon.

use palmos::bitmap::Bitmap;
use palmos::screen::Format;

/// The width of the strip at each side of the screen that belongs to a dragon.
pub const WIDTH: i16 = 24;
pub const TOP: i16 = 28;
pub const HEIGHT: i16 = 88;

/// The left dragon's body, three bytes to a row. Only the body is drawn in the picture file:
/// whatever touches it becomes ink, which gives the outline, the eye and the scales. A blank
/// row follows the last.
static BODY: [[u8; 3]; HEIGHT as usize + 1] = {
    let art = include_bytes!("../../../../resources/starmaze-dragon.txt");
    let (mut body, mut at, mut pixel) = ([[0; 3]; HEIGHT as usize + 1], 0, 0);
    while at < art.len() {
        if art[at] == b'#' {
            body[pixel / 24][pixel % 24 / 8] |= 0x80 >> (pixel % 8);
        }
        pixel += art[at].is_ascii_graphic() as usize;
        at += 1;
    }
    assert!(pixel == (WIDTH * HEIGHT) as usize);
    body
};

/// Each four bits, back to front.
static MIRRORED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/// Room to paint one dragon.
pub struct Dragons(Bitmap);

impl Dragons {
    pub fn new() -> Option<Dragons> {
        Bitmap::new(Format { depth: 1, scale: 1 }, WIDTH as u8, HEIGHT as u8).map(Dragons)
    }

    /// Draws both.
    #[inline(never)]
    pub fn draw(&mut self, sun: bool) {
        let mut grey: u32 = if sun { 0 } else { 0xAAAA_AAAA };
        let (mut above, mut body) = (0, 0);
        // The top row of the picture holds no body, so each turn can read one row ahead.
        for (row, [a, b, c]) in self.rows().iter_mut().zip(&BODY[1..]) {
            let below = u32::from_be_bytes([*a, *b, *c, 0]);
            let ink = (above | below | body << 1 | body >> 1) & !body;
            *row = (ink | body & grey).to_be_bytes();
            (above, body, grey) = (body, below, grey.rotate_left(1));
        }
        self.0.draw(0, TOP);

        for row in self.rows() {
            row.swap(0, 2);
            for byte in &mut row[..3] {
                *byte = MIRRORED[usize::from(*byte & 15)] << 4 | MIRRORED[usize::from(*byte >> 4)];
            }
        }
        self.0.draw(160 - WIDTH, TOP);
    }

    fn rows(&mut self) -> &mut [[u8; 4]] {
        self.0.pixels().as_chunks_mut().0
    }
}
