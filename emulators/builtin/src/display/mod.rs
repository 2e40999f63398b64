//! The screen's pixels, and the few ways of changing them.

mod palette;
mod rect;

use device::{Font, Frame};
use palm_db::ui::Bitmap;

use crate::font::{LINE, face};
use crate::options::Screen;
use palette::{colour, nearest};
pub use rect::Rect;

/// The colours of the system's default theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    White,
    Black,
    /// Titles, dialog frames and selections: deep blue where there is colour.
    Accent,
}

/// Pixels kept to be put back.
pub struct Saved {
    area: Rect,
    depth: u8,
    pixels: Vec<u8>,
}

pub struct Display {
    pub kind: Screen,
    pub scale: i32,
    /// The bits of a pixel here. All that can be drawn is in the palette, so 8 stand in for 16.
    depth: u8,
    is_direct: bool,
    pixels: Vec<u8>,
    /// Drawing stays inside this.
    pub clip: Rect,
    /// While recording, for each pixel: one if it has been painted, plus one for each change.
    pub touches: Option<Vec<u8>>,
}

impl Display {
    pub fn new(kind: Screen) -> Self {
        let scale = if kind == Screen::HighDensity { 2 } else { 1 };
        let pixels = vec![0; (160 * scale * 160 * scale) as usize];
        let mut display = Self {
            kind,
            scale,
            depth: 1,
            is_direct: false,
            pixels,
            clip: Rect::SCREEN,
            touches: None,
        };
        display.set_depth(display.default_depth());
        display
    }

    pub fn default_depth(&self) -> u8 {
        match self.kind {
            Screen::Mono | Screen::Grey => 1,
            Screen::Colour => 8,
            Screen::HighDensity => 16,
        }
    }

    pub fn depth(&self) -> u8 {
        if self.is_direct { 16 } else { self.depth }
    }

    /// Changes the bits a pixel, which blanks the screen.
    pub fn set_depth(&mut self, depth: u8) {
        (self.depth, self.is_direct) = (depth.min(8), depth == 16);
        self.pixels.fill(0);
    }

    pub fn frame(&self) -> Frame {
        let palette: [[u8; 3]; 256] =
            std::array::from_fn(|value| colour(value as u8 & self.black(), self.depth));
        let pixels = self
            .pixels
            .iter()
            .map(|&value| palette[usize::from(value)])
            .collect();
        Frame {
            scale: self.scale as usize,
            pixels,
        }
    }

    fn black(&self) -> u8 {
        u8::MAX >> (8 - self.depth)
    }

    fn value(&self, paint: Paint) -> u8 {
        const DEEP_BLUE: u8 = 89;
        match paint {
            Paint::White => 0,
            Paint::Accent if self.depth == 8 => DEEP_BLUE,
            _ => self.black(),
        }
    }

    /// Gives each device pixel of `area` a new value, from its place in the area and its old one.
    #[inline(always)]
    fn paint(&mut self, area: Rect, mut value: impl FnMut(usize, usize, u8) -> u8) {
        let (shown, scale) = (area.meet(self.clip).meet(Rect::SCREEN), self.scale);
        if shown.is_empty() {
            return;
        }
        let (skipped, width) = (
            ((shown.left - area.left) * scale) as usize,
            (shown.width() * scale) as usize,
        );
        for y in shown.top * scale..shown.bottom * scale {
            let (start, row) = (
                ((y * 160 + shown.left) * scale) as usize,
                (y - area.top * scale) as usize,
            );
            for (x, pixel) in self.pixels[start..start + width].iter_mut().enumerate() {
                let new = value(x + skipped, row, *pixel);
                if let Some(touches) = &mut self.touches {
                    let count = &mut touches[start + x];
                    *count = (*count).max(1).saturating_add(u8::from(new != *pixel));
                }
                *pixel = new;
            }
        }
    }

    pub fn fill(&mut self, area: Rect, paint: Paint) {
        let value = self.value(paint);
        self.paint(area, |_, _, _| value);
    }

    /// Paints a rectangle's outermost pixels.
    pub fn outline(&mut self, area: Rect, paint: Paint) {
        for y in [area.top, area.bottom - 1] {
            self.fill(Rect::new(area.left, y, area.width(), 1), paint);
        }
        for x in [area.left, area.right - 1] {
            self.fill(Rect::new(x, area.top + 1, 1, area.height() - 2), paint);
        }
    }

    pub fn invert(&mut self, area: Rect) {
        let (black, is_direct, mut opposites) = (self.black(), self.is_direct, [None; 256]);
        self.paint(area, |_, _, old| match is_direct {
            true => *opposites[usize::from(old)]
                .get_or_insert_with(|| nearest(colour(old, 8).map(|channel| !channel), 8)),
            false => old ^ black,
        });
    }

    /// Fills `area` but for its corners, whose rows are short by `insets`, outermost first.
    pub fn fill_rounded(&mut self, area: Rect, insets: &[i32], paint: Paint) {
        for y in area.top..area.bottom {
            let inset = insets
                .get((y - area.top).min(area.bottom - 1 - y) as usize)
                .unwrap_or(&0);
            self.fill(
                Rect::new(area.left + inset, y, area.width() - 2 * inset, 1),
                paint,
            );
        }
    }

    /// Inks the outer two coordinates of `area`, round its corners.
    pub fn bold_frame(&mut self, area: Rect) {
        /// Where the ink starts and ends in the rows of a corner, from the third.
        const CORNER: [(i32, i32); 4] = [(2, 5), (1, 4), (1, 3), (0, 2)];
        for y in area.top..area.bottom {
            let (from, to) = match (y - area.top).min(area.bottom - 1 - y) {
                0 => (5, area.width() - 5),
                1 => (3, area.width() - 3),
                row => CORNER[(row as usize - 2).min(CORNER.len() - 1)],
            };
            for left in [area.left + from, area.right - to] {
                self.fill(Rect::new(left, y, to - from, 1), Paint::Black);
            }
        }
    }

    /// Inks the `#`s of a picture.
    pub fn art(&mut self, x: i32, y: i32, rows: &[&str], paint: Paint) {
        for (y, row) in (y..).zip(rows) {
            for (x, _) in (x..).zip(row.bytes()).filter(|&(_, dot)| dot == b'#') {
                self.fill(Rect::new(x, y, 1, 1), paint);
            }
        }
    }

    /// Draws each character's whole cell, as Palm OS does.
    pub fn text(&mut self, mut x: i32, y: i32, text: &[u8], font: Font, [ink, paper]: [Paint; 2]) {
        let (values, halve) = ([self.value(paper), self.value(ink)], self.scale - 1);
        for shape in text.iter().map(|&code| face(font).shape(code)) {
            let cell = Rect::new(x, y, shape.advance, LINE);
            self.paint(cell, |x, y, _| {
                values[(shape.rows[y >> halve] >> (x >> halve) & 1) as usize]
            });
            x += shape.advance;
        }
    }

    pub fn line(&mut self, from: (i32, i32), to: (i32, i32)) {
        // It runs rightwards or downwards, which decides the pixels that fall halfway.
        let is_steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let is_backwards = if is_steep {
            from.1 > to.1
        } else {
            from.0 > to.0
        };
        let (from, to) = if is_backwards { (to, from) } else { (from, to) };
        let (scale, black) = (self.scale, self.black());
        let [dx, dy] = [to.0 - from.0, to.1 - from.1].map(|delta| i64::from(delta * scale));
        let steps = dx.abs().max(dy.abs());
        let along = |delta: i64, step| {
            (delta.signum() * ((2 * delta.abs() * step + steps) / (2 * steps))) as i32
        };
        // At high density it moves by device pixels, and is two of them broad.
        let breadth = if is_steep { (scale, 1) } else { (1, scale) };
        for step in 0..steps + i64::from(scale) {
            let (x, y) = match steps {
                0 => (from.0 * scale + step as i32, from.1 * scale),
                _ => (
                    from.0 * scale + along(dx, step),
                    from.1 * scale + along(dy, step),
                ),
            };
            let (across, down) = (x.rem_euclid(scale), y.rem_euclid(scale));
            let area = Rect::new(
                x.div_euclid(scale),
                y.div_euclid(scale),
                1 + across * (breadth.0 - 1),
                1 + down * (breadth.1 - 1),
            );
            let covers =
                |at: usize, start: i32, size: i32| (start..start + size).contains(&(at as i32));
            self.paint(area, |x, y, old| {
                if covers(x, across, breadth.0) && covers(y, down, breadth.1) {
                    black
                } else {
                    old
                }
            });
        }
    }

    /// The member of a family that this screen shows: the densest, then the deepest that fits.
    pub fn choose<'a>(&self, family: &'a [Bitmap]) -> Option<&'a Bitmap> {
        let usable = || {
            family
                .iter()
                .filter(|bitmap| !bitmap.high_density || self.scale == 2)
        };
        let fitting = usable().filter(|bitmap| bitmap.depth <= self.depth);
        fitting
            .max_by_key(|bitmap| (bitmap.high_density, bitmap.depth))
            .or(usable().next())
    }

    pub fn bitmap_area(x: i32, y: i32, bitmap: &Bitmap) -> Rect {
        let side = |pixels: u16| i32::from(pixels.div_ceil(1 + u16::from(bitmap.high_density)));
        Rect::new(x, y, side(bitmap.width), side(bitmap.height))
    }

    pub fn bitmap(&mut self, x: i32, y: i32, bitmap: &Bitmap) {
        let (depth, width) = (self.depth, usize::from(bitmap.width));
        let halve = if bitmap.high_density {
            0
        } else {
            self.scale - 1
        };
        let mut matches = [None; 256];
        self.paint(Self::bitmap_area(x, y, bitmap), |x, y, old| {
            let (x, y) = (x >> halve, y >> halve);
            match bitmap.pixels.get(y * width + x).filter(|_| x < width) {
                None => old,
                Some(&value) if Some(value) == bitmap.transparent => old,
                Some(&value) if bitmap.depth == depth => value,
                Some(&value) => *matches[usize::from(value)]
                    .get_or_insert_with(|| nearest(colour(value, bitmap.depth), depth)),
            }
        });
    }

    pub fn save(&self, area: Rect) -> Saved {
        let (area, scale) = (area.meet(Rect::SCREEN), self.scale);
        let mut pixels = Vec::new();
        for y in area.top * scale..area.bottom * scale {
            let start = ((y * 160 + area.left) * scale) as usize;
            pixels.extend_from_slice(&self.pixels[start..][..(area.width() * scale) as usize]);
        }
        Saved {
            area,
            depth: self.depth,
            pixels,
        }
    }

    pub fn restore(&mut self, saved: &Saved) {
        let (width, depth) = ((saved.area.width() * self.scale) as usize, self.depth);
        self.clip = Rect::SCREEN;
        self.paint(saved.area, |x, y, _| match saved.pixels[y * width + x] {
            value if saved.depth == depth => value,
            value => nearest(colour(value, saved.depth), depth),
        });
    }
}
