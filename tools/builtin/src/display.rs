//! The screen's pixels, and the few ways of changing them.

use device::{Font, Frame};
use palm_db::ui::{Bitmap, Bounds};

use crate::font::{LINE, face};
use crate::options::Screen;

/// A rectangle in 160×160 coordinates. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub(crate) const SCREEN: Self = Self::new(0, 0, 160, 160);

    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            left: x,
            top: y,
            right: x + width,
            bottom: y + height,
        }
    }

    pub(crate) fn of(bounds: Bounds) -> Self {
        Self::new(
            bounds.x.into(),
            bounds.y.into(),
            bounds.width.into(),
            bounds.height.into(),
        )
    }

    /// How far it is across.
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    /// How far it is down.
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub(crate) fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The same rectangle on the screen, if it was relative to `window`.
    pub(crate) fn within(self, window: Self) -> Self {
        Self::new(
            self.left + window.left,
            self.top + window.top,
            self.width(),
            self.height(),
        )
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        Self::new(
            self.left - by,
            self.top - by,
            self.width() + 2 * by,
            self.height() + 2 * by,
        )
    }

    pub(crate) fn meet(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        Self {
            left,
            top,
            right: right.max(left),
            bottom: bottom.max(top),
        }
    }
}

/// The colours of the system's default theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    White,
    Black,
    /// Titles, dialog frames and selections: deep blue where there is colour.
    Accent,
}

/// What a pixel value looks like: greys from white at 0, or the system's palette at 8 bits.
fn colour(value: u8, depth: u8) -> [u8; 3] {
    const GREYS: [u8; 11] = [
        0x11, 0x22, 0x44, 0x55, 0x77, 0x88, 0xAA, 0xBB, 0xDD, 0xEE, 0xC0,
    ];
    const EXTRAS: [[u8; 3]; 4] = [[128, 0, 0], [128, 0, 128], [0, 128, 0], [0, 128, 128]];
    match value {
        _ if depth < 8 => [255 - value * (255 / ((1 << depth) - 1)); 3],
        0..215 => [
            value % 108 / 18,
            value % 6,
            value % 18 / 6 + value / 108 * 3,
        ]
        .map(|step| 255 - 51 * step),
        215..226 => [GREYS[usize::from(value - 215)]; 3],
        226..230 => EXTRAS[usize::from(value - 226)],
        _ => [0; 3],
    }
}

fn nearest(wanted: [u8; 3], depth: u8) -> u8 {
    let distance = |&value: &u8| {
        let pairs = colour(value, depth).into_iter().zip(wanted);
        pairs
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
    };
    // From the top, because black is the last of many black entries.
    (0..=u8::MAX >> (8 - depth))
        .rev()
        .min_by_key(distance)
        .unwrap_or(0)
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
        let (dx, dy) = (i64::from(to.0 - from.0), i64::from(to.1 - from.1));
        let steps = dx.abs().max(dy.abs());
        let along = |delta: i64, step| {
            (delta.signum() * ((2 * delta.abs() * step + steps) / (2 * steps).max(1))) as i32
        };
        for step in 0..=steps {
            self.fill(
                Rect::new(from.0 + along(dx, step), from.1 + along(dy, step), 1, 1),
                Paint::Black,
            );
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
