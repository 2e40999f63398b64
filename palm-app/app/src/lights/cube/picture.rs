//! The Cube's picture. It is painted off the screen, and what has changed is then copied there, so
//! slanting lights need no masks and nothing flickers.

use super::face::{self, AIMED, Canvas, Face, LIGHT, LIT, LOOK, MARK, OUTLINED, STAR, TOP, X, Y};
use palmos::bitmap::Bitmap;
use palmos::draw::{self, Clip, Font};
use palmos::screen::Format;
use puzzles::cube::{BOARD, HIDDEN, LABELS, Pose, View};
use puzzles::{Lights, Taps};

/// Where it ends on the screen. It begins at the left edge.
pub const RIGHT: u8 = 120;
const BOTTOM: u8 = 148;
/// The top left of the corner that it leaves to the View button.
const CORNER: [u8; 2] = [88, 131];

/// No light has this number.
pub const NOWHERE: u8 = u8::MAX;

// The small fields come first, within reach of the 68000's short offsets.
#[repr(C)]
pub struct Picture {
    pub view: View,
    /// The last to have been added.
    pub pose: Pose,
    /// The screen has yet to show it.
    pub fresh: bool,
    /// A tap flips one light alone.
    pub editing: bool,
    /// How each light should look.
    looks: [u8; 54],
    /// Never `None`, once it is made.
    canvas: Option<Canvas>,
    /// Those that are in sight come first.
    faces: [Face; 6],
}

impl Picture {
    /// All zeros, so that it is made in the heap and by few instructions.
    pub const BLANK: Picture = Picture {
        view: View::BLANK,
        pose: Pose::SOLID,
        fresh: false,
        editing: false,
        looks: [0; _],
        canvas: None,
        faces: [Face::BLANK; _],
    };

    /// Takes all the memory that drawing will need, or returns `None` if there is too little.
    pub fn reserve(&mut self, format: Format) -> Option<()> {
        self.canvas = Some(Canvas {
            bitmap: Bitmap::new(format, RIGHT, BOTTOM - TOP)?,
            shift: (format.depth >> 1) - (format.depth >> 3),
            scale: format.scale,
        });
        Some(())
    }

    /// Whether it is the net, and not the solid.
    pub fn is_flat(&self) -> bool {
        self.pose == Pose::NET[1]
    }

    /// Whether it is the solid, with the small faces beside it.
    pub fn is_solid(&self) -> bool {
        self.pose == Pose::SMALL
    }

    /// Paints three bare faces: on a blank canvas, unless they are a second half.
    /// [`Picture::show`] adds their lights.
    #[inline(never)]
    pub fn lay(&mut self, pose: Pose) {
        (self.pose, self.fresh) = (pose, true);
        let Some(canvas) = &mut self.canvas else {
            return;
        };
        let mut faces = &mut self.faces[3..];
        if !pose.is_second_half() {
            canvas.bitmap.clear();
            faces = &mut self.faces[..3];
        }
        for (face, sheet) in faces.iter_mut().zip(pose.sheets()) {
            face.begin(canvas, &self.view, sheet);
        }
    }

    /// The light whose cell holds a point or, failing that, comes within a pixel or two of it.
    #[inline(never)]
    pub fn light_at(&self, (x, y): (i16, i16)) -> u8 {
        let (mut nearest, mut least) = (NOWHERE, 24);
        for Face { sheet, spots, .. } in &self.faces {
            for spot in spots {
                let way = [
                    (x as u8).wrapping_sub(spot[X]) as i8,
                    (y as u8).wrapping_sub(spot[Y]) as i8,
                ];
                // Most are too far to be worth measuring.
                if (way[0] as u8).wrapping_add(20) <= 40 && (way[1] as u8).wrapping_add(16) <= 32 {
                    let beyond = beyond(&sheet.ways, way);
                    if beyond < least {
                        (nearest, least) = (spot[LIGHT], beyond);
                    }
                }
            }
        }
        nearest
    }

    /// Says what [`Picture::show`] is to show, and the shape of the marks. Stars take the place of
    /// lit lights.
    pub fn set(&mut self, lights: Lights, marks: Taps, mark: u8) {
        self.restyle(lights, 0, if mark == STAR { MARK * STAR } else { LIT });
        self.restyle(marks.places(), u8::MAX, MARK * mark);
    }

    /// Keeps some bits of every look, and gives others to those of `lights`.
    #[inline(never)]
    fn restyle(&mut self, mut lights: Lights, kept: u8, given: u8) {
        for look in &mut self.looks {
            *look &= kept;
            if lights.take_lowest() {
                *look |= given;
            }
        }
    }

    /// Makes the screen show the lights and marks, and outlines those that a tap on `aim` would flip.
    #[inline(never)]
    pub fn show(&mut self, aim: u8) {
        let spreads = aim != NOWHERE && !self.editing;
        let outlined = if spreads {
            BOARD.flips(aim)
        } else {
            Lights::NONE
        };
        self.restyle(outlined, !(OUTLINED | AIMED), OUTLINED);
        if let Some(look) = self.looks.get_mut(usize::from(aim)) {
            *look = *look & !OUTLINED | AIMED;
        }
        let Some(canvas) = &mut self.canvas else {
            return;
        };
        let count = if self.pose.is_second_half() { 6 } else { 3 };
        for face in &mut self.faces[..count] {
            // Those of a face that differ are copied at one go.
            let [mut left, mut top, mut right, mut bottom] = [u8::MAX, u8::MAX, 0, 0];
            for at in 0..9_u8 {
                let spot = &mut face.spots[usize::from(at)];
                let look = self.looks[usize::from(spot[LIGHT])];
                if spot[LOOK] != look {
                    spot[LOOK] = look;
                    let (x, y) = (spot[X], spot[Y]);
                    (left, right) = (left.min(x), right.max(x));
                    (top, bottom) = (top.min(y), bottom.max(y));
                    face.paint(canvas, x, y, look);
                }
            }
            if right != 0 && !self.fresh {
                let (across, down) = (
                    face::reach(&face.sheet.ways, 0, 32),
                    face::reach(&face.sheet.ways, 1, 32),
                );
                copy(
                    canvas,
                    left - across,
                    top - down,
                    right + across + 1,
                    bottom + down + 1,
                );
            }
        }
        if core::mem::take(&mut self.fresh) {
            copy(canvas, 0, TOP, RIGHT, CORNER[1]);
            copy(canvas, 0, CORNER[1], CORNER[0], BOTTOM);
            self.annotate();
        }
    }

    /// Draws the net's wires, or the small faces' numbers.
    #[inline(never)]
    fn annotate(&self) {
        if self.is_flat() {
            super::super::grid::draw_guides(BOARD);
        } else if self.is_solid() {
            draw::set_font(Font::Standard);
            for (slot, &[x, y]) in (HIDDEN..).zip(&LABELS) {
                draw::text(&[b'1' + self.view.face(slot)], x.into(), y.into());
            }
        }
    }
}

/// A measure of how far a way from a light's middle leads out of its cell.
#[inline(never)]
fn beyond([u, v]: &[[i8; 2]; 2], way: [i8; 2]) -> i16 {
    let out = face::area(u, &way).max(face::area(v, &way));
    out as i16 - (face::area(u, v) >> 1) as i16
}

/// Copies part of the canvas to the screen.
#[inline(never)]
fn copy(canvas: &Canvas, left: u8, top: u8, right: u8, bottom: u8) {
    let _clip = Clip::to(
        left.into(),
        top.into(),
        (right - left).into(),
        (bottom - top).into(),
    );
    canvas.bitmap.draw(0, TOP.into());
}
