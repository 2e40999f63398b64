//! Reads the Cube, solid or flat, and finds the strokes that turn it.

use puzzles::Lights;
use puzzles::cube::{BOARD, HIDDEN, LABELS, MIDDLE, Pose, SLOTS, Sheet, Turn, View};

use super::board::place_of;
use super::shown::{Field, Shown};
use super::text::{Area, LINE, brightness};
use super::view::Screen;

const FACES: [&str; 6] = ["up", "left", "front", "right", "down", "back"];

/// Where the View button is.
pub(super) const CORNER: Area = Area::new(88, 131, 121, 148);

/// Where the pen comes down and where it is lifted.
pub(crate) type Stroke = [(u16, u16); 2];

/// How the Cube is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Held {
    Flat,
    Solid(View),
}

/// Where a light is.
struct Spot {
    light: u8,
    middle: (usize, usize),
    sheet: &'static Sheet,
    small: bool,
}

impl Held {
    /// `None` in the middle of a turn, and for the net of version 2.0.0, which is made of squares
    /// like any other board.
    pub(super) fn on(screen: &Screen) -> Option<Held> {
        let is_wire = |guide: &[u8; 4]| {
            let [left, top, width, height] = guide.map(usize::from);
            let (x, y) = (left + (width - 1) / 2, top + (height - 1) / 2);
            let ink = [(x - 1, y - 1), (x, y), (x + 1, y + 1)].map(|(x, y)| screen.is_dark(x, y));
            ink == [false, true, false]
        };
        if BOARD.guides().iter().all(is_wire) {
            return Some(Held::Flat);
        }
        // Each small face has its number beside it.
        let hidden = LABELS.map(|corner| {
            let [left, top] = corner.map(usize::from);
            let texts = screen.text(Area::new(left - 1, top, left + 6, top + LINE));
            texts.first()?.text.parse::<u8>().ok()?.checked_sub(1)
        });
        let fits = |view: &View| (HIDDEN..SLOTS).map(|slot| Some(view.face(slot))).eq(hidden);
        every_view().into_iter().find(fits).map(Held::Solid)
    }

    fn spots(self) -> Vec<Spot> {
        let (view, poses) = match self {
            Held::Flat => (View::HOME, Pose::NET),
            Held::Solid(view) => (view, [Pose::SOLID, Pose::SMALL]),
        };
        let mut spots = Vec::new();
        for pose in poses {
            for sheet in pose.sheets() {
                spots.extend(view.lights(sheet).map(|(light, [x, y])| Spot {
                    light,
                    middle: (x.into(), y.into()),
                    sheet,
                    small: pose != Pose::SOLID,
                }));
            }
        }
        spots.sort_by_key(|spot| spot.light);
        spots
    }

    /// The middle of a light, whether large or small.
    pub(super) fn middle(self, light: u8) -> (u16, u16) {
        let (x, y) = self.spots()[usize::from(light)].middle;
        (x as u16, y as u16)
    }

    /// If a light is on a hidden face, the stroke that turns it to the front.
    pub fn fetching(self, light: u8) -> Option<Stroke> {
        let Held::Solid(view) = self else {
            return None;
        };
        let to = view.slot(light).checked_sub(HIDDEN)?;
        let from = 1 + to % 2;
        let side = if from == 1 || to == 1 { -30 } else { 30 };
        let point = |slot: u8| {
            let (x, y) = match slot {
                0 => (side, -35),
                _ if from == 0 || to == 0 => (side, 25),
                1 => (-30, 10),
                _ => (30, 10),
            };
            let [left, top] = MIDDLE.map(u16::from);
            (left.wrapping_add_signed(x), top.wrapping_add_signed(y))
        };
        Some([point(from), point(to)])
    }

    pub(super) fn read(self, screen: &Screen, shown: &mut Shown) {
        let spots = self.spots();
        let is_plain = |colour| colour == [0; 3] || brightness(colour) >= 0xF4;
        let is_mono = spots.iter().all(|spot| {
            let (x, y) = spot.middle;
            (x - 4..x + 4).all(|x| is_plain(screen.colour(x, y)))
        });
        // A lit light glows, unless it is ink on paper.
        let shows_lit = |x, y| (screen.colour(x, y)[0] < 128) == is_mono;
        let [mut lit, mut marked, mut outlined] = [Lights::NONE; 3];
        for (light, spot) in (0..).zip(&spots) {
            // An x or a dot covers the middle, and only a star reaches straight beside it.
            let (x, y) = spot.middle;
            let on = shows_lit(x + if spot.small { 2 } else { 4 }, y);
            if on {
                lit ^= Lights::one(light);
            }
            if on != shows_lit(x, y) {
                marked ^= Lights::one(light);
            }
            if spot.is_outlined(screen, is_mono) {
                outlined ^= Lights::one(light);
            }
        }
        shown.set(Field::Lights, BOARD.text(lit).to_string());
        for (field, lights) in [(Field::Marks, marked), (Field::Outlined, outlined)] {
            if !lights.is_empty() {
                shown.set(field, BOARD.text(lights).to_string());
            }
        }
        // In Edit a tap flips one light alone.
        let is_aim = |&light: &u8| [BOARD.flips(light), Lights::one(light)].contains(&outlined);
        if let Some(aim) = (0..BOARD.lights()).find(is_aim) {
            shown.set(Field::Cursor, place_of(BOARD, aim));
        }
        shown.set(Field::View, self.name());
    }

    pub fn name(self) -> String {
        match self {
            Held::Flat => "flat".to_owned(),
            Held::Solid(view) => [0, 1, 2]
                .map(|slot| FACES[usize::from(view.face(slot))])
                .join(", "),
        }
    }
}

impl Spot {
    /// Whether its outermost ring has the outline's ink, looking along a line from its middle.
    fn is_outlined(&self, screen: &Screen, is_mono: bool) -> bool {
        let [[ux, _], [vx, _]] = self.sheet.ways.map(|way| way.map(i8::unsigned_abs));
        // The last whole coordinate of the light, to the left. The top's lights end in a point.
        let inset = match (ux.min(vx), self.small) {
            (0, _) => 1,
            (_, true) => 2,
            (_, false) => 3,
        };
        let (x, y) = self.middle;
        let colour @ [red, _, blue] = screen.colour(x - usize::from((ux + vx) / 2 - inset), y);
        match is_mono {
            true => colour == [0; 3],
            false => blue >= 0xF4 && (red < 128 || brightness(colour) >= 0xF4),
        }
    }
}

/// The 24 ways to hold it.
fn every_view() -> Vec<View> {
    let mut views = vec![View::HOME];
    for at in 0..24 {
        for from in [0, 1] {
            let mut view = views[at];
            view.turn(Turn::carrying(from, 2));
            if !views.contains(&view) {
                views.push(view);
            }
        }
    }
    views
}
