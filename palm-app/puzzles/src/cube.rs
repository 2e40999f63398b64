//! The Cube as a thing in space: which way up it is held, and where its faces then lie on the screen.
//!
//! Faces are numbered as in its text: up, left, front, right, down, back. A *slot* is a direction in
//! which one can look: the solid's top, left and right, and then the three opposite those. The solid
//! is seen along a diagonal, from so far off that all the lights of a face have one shape.

use crate::reach::STRIDES;
use crate::{Board, Direction, Lights};

/// The Cube.
pub const BOARD: Board = Board(crate::tables::IDS[6]);

/// How many slots there are.
pub const SLOTS: u8 = 6;
/// The first that looks away from the player.
pub const HIDDEN: u8 = 3;
/// The steps of a quarter turn.
pub const STEPS: u8 = 3;
/// The middle of the solid.
pub const MIDDLE: [u8; 2] = [60, 81];
/// The top left of the number that stands beside each hidden face.
pub static LABELS: [[u8; 2]; 3] = [[56, 137], [85, 16], [31, 16]];

/// The face that a light is on.
pub const fn face_of(light: u8) -> u8 {
    light / 9
}

/// A quarter turn. Forwards, it carries each face to the next of the four slots round its axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(u8);

impl Turn {
    /// The turn that carries the face in one of the solid's slots to another of them.
    pub const fn carrying(from: u8, to: u8) -> Turn {
        let axis = 3 - from - to;
        Turn(2 * axis + (onward(axis, from) != to) as u8)
    }

    /// The slot whose face stays where it is.
    pub const fn axis(self) -> u8 {
        self.0 >> 1
    }

    /// Whether it undoes the forward turn about its axis.
    pub const fn is_backwards(self) -> bool {
        self.0 & 1 != 0
    }

    /// The turn that the pen makes by going `across` and `down` from `x`, once that is further than
    /// it takes to slide off any light. Sideways it spins the solid; up or down it rolls the half on
    /// which it began.
    pub fn dragged(x: i16, across: i16, down: i16) -> Option<Turn> {
        let is_far = |way: i16| !(-23..24).contains(&way);
        let (Turn(turn), way) = if is_far(across) {
            (const { Turn::carrying(1, 2) }, across)
        } else if x < MIDDLE[0].into() {
            (const { Turn::carrying(0, 1) }, down)
        } else {
            (const { Turn::carrying(0, 2) }, down)
        };
        is_far(way).then_some(Turn(turn ^ u8::from(way < 0)))
    }

    /// A turn that brings in the face of a hidden slot: into the slot `wanted` if one turn can.
    pub fn fetching(slot: u8, wanted: u8) -> Turn {
        static TURNS: [Turn; 12] = {
            let (mut turns, mut at) = ([Turn(0); 12], 0);
            while at < 12 {
                let (to, wanted) = (at / 4, at % 4);
                let can = wanted < HIDDEN && wanted != to;
                turns[at as usize] = Turn::carrying(if can { wanted } else { 1 + to % 2 }, to);
                at += 1;
            }
            turns
        };
        TURNS[usize::from(4 * (slot - HIDDEN) + wanted.min(HIDDEN))]
    }
}

/// The slot to which a forward turn carries a face.
const fn onward(axis: u8, slot: u8) -> u8 {
    (slot + (slot + SLOTS - axis) % 3) % SLOTS
}

/// Which way up the Cube is held: the face in each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View([u8; SLOTS as usize]);

impl View {
    /// As the Cube is first seen, with up, front and right in sight.
    pub const HOME: View = View([0, 2, 3, 4, 5, 1]);

    /// All zeros, which is no way to hold it.
    pub const BLANK: View = View([0; _]);

    /// The face in a slot. After the last slot comes the first again.
    #[inline(never)]
    pub const fn face(&self, slot: u8) -> u8 {
        self.0[if slot < SLOTS { slot } else { slot - SLOTS } as usize]
    }

    /// The slot of a light's face.
    #[inline(never)]
    pub fn slot(&self, light: u8) -> u8 {
        let mut slot = SLOTS - 1;
        while slot > 0 && self.face(slot) != face_of(light) {
            slot -= 1;
        }
        slot
    }

    /// Makes a forward turn about an axis.
    #[inline(never)]
    pub fn roll(&mut self, axis: u8) {
        /// The slots round each axis, and the first again.
        static ROUND: [[u8; 5]; 3] = [[1, 2, 4, 5, 1], [2, 3, 5, 0, 2], [3, 4, 0, 1, 3]];
        let mut carried = 0;
        for &slot in &ROUND[usize::from(axis)] {
            core::mem::swap(&mut carried, &mut self.0[usize::from(slot)]);
        }
    }

    /// Makes a quarter turn.
    pub fn turn(&mut self, turn: Turn) {
        for _ in 0..if turn.is_backwards() { 3 } else { 1 } {
            self.roll(turn.axis());
        }
    }

    /// How a light's number changes by a step on the face in a slot, towards that in another.
    #[inline(never)]
    pub const fn stride(&self, slot: u8, towards: u8) -> i8 {
        STRIDES.as_flattened()[(6 * self.face(slot) + self.face(towards)) as usize]
    }

    /// Each light of a sheet, with the x and y of its middle.
    pub fn lights(self, sheet: &Sheet) -> impl Iterator<Item = (u8, [u8; 2])> {
        let ([u, v], slot) = (sheet.ways, sheet.slot);
        (0..9).map(move |at| {
            let (i, j) = (at / 3 - 1, at % 3 - 1);
            let along = |from: u8, u: i8, v: i8| from.wrapping_add_signed(i * u + j * v);
            let [first, second] = [1, 2].map(|ahead| self.stride(slot, slot + ahead));
            let middle = [0, 1].map(|xy| along(sheet.middle[xy], u[xy], v[xy]));
            (along(9 * self.face(slot) + 4, first, second), middle)
        })
    }

    /// The next light from one on the solid, over an edge if need be. On the top, right and down
    /// lead to the faces at the right and the left.
    #[inline(never)]
    pub fn neighbour(&self, light: u8, direction: Direction) -> u8 {
        /// The slot that lies up, down, left and right of each of the solid's.
        static AHEAD: [[u8; 4]; 3] = [[4, 1, 5, 2], [0, 3, 5, 2], [0, 3, 1, 4]];
        let slot = self.slot(light).min(HIDDEN - 1);
        let ahead = AHEAD[usize::from(slot)][direction as usize];
        let mut flips = BOARD.flips(light);
        while let Some(other) = flips.first() {
            if self.slot(other) == ahead {
                return other;
            }
            flips ^= Lights::one(other);
        }
        light.wrapping_add_signed(self.stride(slot, ahead))
    }
}

/// A slot's face as it lies on the screen.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(2))]
pub struct Sheet {
    /// From a light to the next, as x and y: towards the next slot, and towards the one after.
    pub ways: [[i8; 2]; 2],
    /// The middle of its middle light.
    pub middle: [u8; 2],
    /// Whose it is.
    pub slot: u8,
    /// How much room its lights have.
    pub size: Size,
}

/// How much room a face's lights have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// On the solid at rest.
    Large,
    /// Beside it, or in the net.
    Small,
    /// In a turn, anything down to none.
    Passing,
}

/// Three faces that are shown together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose(u8);

impl Pose {
    /// The solid at rest.
    pub const SOLID: Pose = Pose(0);
    /// Its hidden faces, small, each as it would look through the solid.
    pub const SMALL: Pose = Pose(1);
    /// The halves of the flat net, for [`View::HOME`].
    pub const NET: [Pose; 2] = [Pose(2), Pose(3)];

    /// The solid some steps into a forward turn, from 1 to one short of [`STEPS`].
    pub const fn turning(axis: u8, step: u8) -> Pose {
        Pose(3 + (STEPS - 1) * axis + step)
    }

    /// Whether it is shown with the pose before it.
    pub fn is_second_half(self) -> bool {
        self.0 | 2 == 3
    }

    /// Where its faces lie.
    pub fn sheets(self) -> &'static [Sheet; 3] {
        &poses::ALL[usize::from(self.0)]
    }
}

/// The geometry, all of which the compiler works out.
mod poses {
    use super::{HIDDEN, MIDDLE, Pose, SLOTS, STEPS, Sheet, Size, View, onward};

    /// A light's width along each of the solid's slots: across, down, and towards the player.
    /// Slopes of one in two make even stairs of pixels.
    const AXES: [[i16; 3]; 3] = [[0, -17, 1], [-16, 8, 1], [16, 8, 1]];
    /// In 64ths, at each step of a quarter turn.
    const SINES: [i16; STEPS as usize + 1] = [0, 32, 55, 64];
    /// The middles of the small faces.
    const MIRRORS: [[u8; 2]; 3] = [[27, 134], [106, 35], [14, 35]];
    /// The middles of the net's faces, and its lights' side, as `resources/boards.toml` has them.
    const NET: [[u8; 2]; 6] = [[60, 33], [24, 66], [60, 66], [96, 66], [60, 99], [60, 132]];
    const CELL: i8 = 10;

    const COUNT: usize = Pose::turning(2, STEPS - 1).0 as usize + 1;

    pub static ALL: [[Sheet; 3]; COUNT] = {
        let (mut all, mut at) = ([[solid(0, 0, 0); 3]; COUNT], 0);
        while at < 3 * COUNT as u8 {
            let (pose, slot) = (at / 3, at % 3);
            all[pose as usize][slot as usize] = match pose {
                0 => solid(slot, 0, 0),
                1 => small(slot + HIDDEN),
                2 | 3 => flat(at - 6),
                _ => solid(slot, (pose - 4) / (STEPS - 1), (pose - 4) % (STEPS - 1) + 1),
            };
            at += 1;
        }
        all
    };

    /// One of the three parts of the way that a slot looks.
    const fn look(slot: u8, part: usize) -> i16 {
        let length = AXES[(slot % HIDDEN) as usize][part];
        if slot % SLOTS < HIDDEN {
            length
        } else {
            -length
        }
    }

    /// The same, in 64ths, for the face that was in that slot some steps ago.
    const fn turned(slot: u8, axis: u8, step: u8, part: usize) -> i16 {
        let whole = if slot % HIDDEN == axis {
            64 * look(slot, part)
        } else {
            SINES[(STEPS - step) as usize] * look(slot, part)
                + SINES[step as usize] * look(onward(axis, slot), part)
        };
        // As it turns it draws back a little, or its corners would leave the picture.
        if step == 0 { whole } else { whole - whole / 16 }
    }

    /// Once a face has turned away, the opposite one is seen.
    const fn solid(mut slot: u8, axis: u8, step: u8) -> Sheet {
        if turned(slot, axis, step, 2) < 0 {
            slot += HIDDEN;
        }
        let (mut ways, mut middle, mut xy) = ([[0; 2]; 2], MIDDLE, 0);
        while xy < 2 {
            ways[0][xy] = rounded(turned(slot + 1, axis, step, xy));
            ways[1][xy] = rounded(turned(slot + 2, axis, step, xy));
            // A little over a light and a half, which leaves room for the solid's edges.
            let out = rounded(turned(slot, axis, step, xy)) as i16 * 25 / 16;
            middle[xy] = middle[xy].wrapping_add_signed(out as i8);
            xy += 1;
        }
        let size = if step == 0 {
            Size::Large
        } else {
            Size::Passing
        };
        Sheet {
            ways,
            middle,
            slot,
            size,
        }
    }

    const fn rounded(sixty_fourths: i16) -> i8 {
        ((sixty_fourths + 32 * sixty_fourths.signum()) / 64) as i8
    }

    const fn small(slot: u8) -> Sheet {
        const fn half(slot: u8) -> [i8; 2] {
            [look(slot, 0) as i8 / 2, look(slot, 1) as i8 / 2]
        }
        Sheet {
            ways: [half(slot + 1), half(slot + 2)],
            middle: MIRRORS[(slot - HIDDEN) as usize],
            slot,
            size: Size::Small,
        }
    }

    const fn flat(slot: u8) -> Sheet {
        const fn way(slot: u8, towards: u8) -> [i8; 2] {
            let stride = View::HOME.stride(slot, towards);
            [stride % 3 * CELL, stride / 3 * CELL]
        }
        let face = View::HOME.face(slot);
        Sheet {
            ways: [way(slot, slot + 1), way(slot, slot + 2)],
            middle: NET[face as usize],
            slot,
            size: Size::Small,
        }
    }
}
