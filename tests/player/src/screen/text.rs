//! Finds text in a picture by matching the device's own glyphs.
//!
//! A column of a character is described by *where the colour changes* going down it, not by the
//! colours themselves. One table therefore matches black on white, white on blue and any other
//! pair, and an empty column is zero on any paper.

use device::{Font, Frame, Glyph};

/// The height of a line in either font, in coordinates.
pub(crate) const LINE: usize = 11;

/// Characters so plain that any picture holds some. They count only beside a real letter.
const PLAIN: &str = "lIi.,'`\"-=:;!/\\\u{2019}";

/// A rectangle in 160×160 coordinates; `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub const SCREEN: Self = Self::new(0, 0, 160, 160);

    pub const fn new(left: usize, top: usize, right: usize, bottom: usize) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn centre(self) -> (u16, u16) {
        (
            ((self.left + self.right) / 2) as u16,
            ((self.top + self.bottom) / 2) as u16,
        )
    }

    /// A line's first and last rows are nearly always paper, so neighbours may share them.
    fn overprints(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top + 2 < other.bottom
            && other.top + 2 < self.bottom
    }
}

/// Words side by side, in one font on one paper.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub text: String,
    pub area: Area,
    pub font: Font,
    /// Light on dark.
    pub inverted: bool,
    /// Where each of the space-separated words is.
    places: Vec<Area>,
    /// How much of it could not be an accident.
    weight: usize,
}

impl Text {
    pub fn words(&self) -> impl Iterator<Item = (&str, Area)> {
        self.text.split(' ').zip(self.places.iter().copied())
    }
}

struct Shape {
    character: char,
    /// From the first inked column to the end of the advance.
    columns: Vec<u32>,
    /// Empty columns before the ink.
    lead: usize,
}

/// One font, arranged for searching.
pub(crate) struct Typeface {
    font: Font,
    /// By first column, then widest first, so that `m` is tried before `r`.
    shapes: Vec<Shape>,
    /// By [`sieve_place`], whether any shape may begin with a column. Most of a picture stops here.
    sieve: Vec<bool>,
    space: usize,
}

const SIEVE_BITS: u32 = 12;

/// Fibonacci hashing: the top bits of the product depend on every bit of the column.
fn sieve_place(column: u32) -> usize {
    (column.wrapping_mul(0x9E37_79B9) >> (32 - SIEVE_BITS)) as usize
}

impl Typeface {
    pub fn new(font: Font, glyphs: &[Glyph]) -> Self {
        let mut shapes: Vec<Shape> = glyphs.iter().filter_map(Shape::new).collect();
        shapes.sort_by_key(|shape| {
            (
                shape.columns[0],
                usize::MAX - shape.columns.len(),
                shape.character != 'l',
                shape.character,
            )
        });
        let space = glyphs
            .iter()
            .find(|glyph| glyph.character == ' ')
            .map_or(2, |glyph| glyph.width);
        let mut sieve = vec![false; 1 << SIEVE_BITS];
        for shape in &shapes {
            sieve[sieve_place(shape.columns[0])] = true;
        }
        Self {
            font,
            shapes,
            sieve,
            space,
        }
    }

    fn shape_at(&self, columns: &[u32]) -> Option<&Shape> {
        let first = self
            .shapes
            .partition_point(|shape| shape.columns[0] < columns[0]);
        self.shapes[first..]
            .iter()
            .take_while(|shape| shape.columns[0] == columns[0])
            .find(|shape| columns.starts_with(&shape.columns))
    }

    /// The run that begins at `start` in a strip, and the column after it.
    fn run_at(&self, strip: &Strip, start: usize) -> Option<(Text, usize)> {
        let mut shape = self.shape_at(&strip.columns[start..])?;
        let paper = strip.colour(start + shape.columns.len() - 1, 0);
        let mut run = Text {
            text: String::new(),
            area: strip.area(start, start),
            font: self.font,
            inverted: false,
            places: vec![strip.area(start, start)],
            weight: 0,
        };
        let mut x = start;
        let end = loop {
            let end = x + shape.columns.len();
            run.text.push(shape.character);
            run.area.right = strip.area(x, end).right;
            run.places.last_mut()?.right = run.area.right;
            if !PLAIN.contains(shape.character) {
                // A lone 9 is also a raised g in some fonts; the game prints more digits.
                run.weight +=
                    2 * shape.columns.len() + usize::from(shape.character.is_ascii_digit());
            }
            x = end;
            while strip.columns.get(x) == Some(&0) && strip.colour(x, 0) == paper {
                x += 1;
            }
            if x == strip.columns.len() || x - end > 2 * self.space + strip.frame.scale {
                break end;
            }
            match self.shape_at(&strip.columns[x..]) {
                Some(next) => shape = next,
                None => break end,
            }
            if x - end >= shape.lead + self.space {
                run.text.push(' ');
                run.places.push(strip.area(x, x));
            }
        };
        let ink = (0..LINE * strip.frame.scale)
            .map(|y| strip.colour(start, y))
            .find(|&c| c != paper)?;
        run.inverted = brightness(ink) > brightness(paper);
        (run.weight > 0).then_some((run, end))
    }

    /// Whether capital I and small l are the same picture, as they are in some of Palm's fonts.
    fn confuses_i_and_l(&self) -> bool {
        let columns = |c| {
            self.shapes
                .iter()
                .find(|shape| shape.character == c)
                .map(|s| &s.columns)
        };
        columns('I') == columns('l')
    }
}

impl Shape {
    fn new(glyph: &Glyph) -> Option<Self> {
        // Rules and frames would read as rows of `_` and `|`.
        let wanted = (glyph.character.is_ascii_graphic() && !"_|".contains(glyph.character))
            || "×©\u{2019}".contains(glyph.character);
        if !wanted || glyph.width == 0 {
            return None;
        }
        let ink = |x: usize, y: usize| glyph.ink[y * glyph.width + x];
        let height = glyph.ink.len() / glyph.width;
        let mut columns: Vec<u32> = (0..glyph.width)
            .map(|x| {
                (1..height)
                    .map(|y| u32::from(ink(x, y) != ink(x, y - 1)) << (y - 1))
                    .sum()
            })
            .collect();
        let lead = columns.iter().position(|&column| column != 0)?;
        columns.drain(..lead);
        Some(Self {
            character: glyph.character,
            columns,
            lead,
        })
    }
}

/// One line's height of the picture, as columns of colour changes, in device pixels.
struct Strip<'a> {
    frame: &'a Frame,
    left: usize,
    top: usize,
    columns: &'a [u32],
}

impl Strip<'_> {
    fn colour(&self, x: usize, y: usize) -> [u8; 3] {
        self.frame
            .pixel((self.left + x).min(self.frame.side() - 1), self.top + y)
    }

    fn area(&self, from: usize, to: usize) -> Area {
        let scale = self.frame.scale;
        let top = self.top / scale;
        Area::new(
            (self.left + from) / scale,
            top,
            (self.left + to) / scale,
            top + LINE,
        )
    }
}

pub(crate) fn brightness([red, green, blue]: [u8; 3]) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

/// All the text wholly inside `area`, in reading order.
pub(crate) fn find(frame: &Frame, typefaces: &[Typeface; 2], area: Area) -> Vec<Text> {
    let (scale, side) = (frame.scale, frame.side());
    let (left, right, height) = (area.left * scale, area.right * scale, LINE * scale);
    let (top, bottom) = (area.top * scale, area.bottom * scale);
    // Spare empty columns let a last character's trailing gap hang over the edge.
    let mut columns = vec![0u32; right - left + scale];
    let mut runs = Vec::new();
    for y in top + 1..bottom {
        let above = &frame.pixels[(y - 1) * side..][left..right];
        let row = &frame.pixels[y * side..][left..right];
        for ((column, above), pixel) in columns.iter_mut().zip(above).zip(row) {
            *column = *column >> 1 | u32::from(above != pixel) << (height - 2);
        }
        if y + 1 >= top + height {
            let strip = Strip {
                frame,
                left,
                top: y + 1 - height,
                columns: &columns,
            };
            scan(typefaces, &strip, &mut runs);
        }
    }
    // Parts of real text can pass for other characters, a little higher or in the other font.
    runs.sort_by_key(|run| usize::MAX - run.weight);
    let mut kept: Vec<Text> = Vec::new();
    for run in runs {
        if !kept.iter().any(|other| other.area.overprints(run.area)) {
            kept.push(run);
        }
    }
    kept.sort_by_key(|run| (run.area.top, run.area.left));
    kept
}

fn scan(typefaces: &[Typeface; 2], strip: &Strip, runs: &mut Vec<Text>) {
    // Text begins after an empty column, though a button's round corners may reach into its ends.
    let scale = strip.frame.scale;
    let middle = ((1 << (5 * scale)) - 1) << (2 * scale);
    let mut before = 0;
    let mut ends = [0; 2];
    for (x, &column) in strip.columns.iter().enumerate() {
        let begins = column != before && column != 0 && before & middle == 0;
        before = column;
        if !begins {
            continue;
        }
        for (typeface, end) in typefaces.iter().zip(&mut ends) {
            if x >= *end
                && typeface.sieve[sieve_place(column)]
                && let Some((mut run, next)) = typeface.run_at(strip, x)
            {
                if run.text.contains('l') && typeface.confuses_i_and_l() {
                    run.text = restore_capital_i(&run.text);
                }
                runs.push(run);
                *end = next;
            }
        }
    }
}

/// No English word is a lone l, or begins with l and a consonant.
fn restore_capital_i(text: &str) -> String {
    let words = text.split(' ').map(|word| match word.strip_prefix('l') {
        Some(rest) if !rest.starts_with(['a', 'e', 'i', 'o', 'u', 'y']) => format!("I{rest}"),
        _ => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}
