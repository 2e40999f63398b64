//! What a tap flips, on the boards where that takes fewer bytes to work out than to list.

use crate::sets::Lights;

/// For each face of the Cube, how a light's number changes by a step towards each other face.
pub static STRIDES: [[i8; 6]; 6] = [
    [0, -1, 3, 1, 0, -3],
    [-3, 0, 1, 0, 3, -1],
    [-3, -1, 0, 1, 3, 0],
    [-3, 0, -1, 0, 3, 1],
    [0, -1, -3, 1, 0, 3],
    [3, -1, 0, 1, -3, 0],
];

/// On the Cube.
#[inline(never)]
pub fn on_cube(light: u8) -> Lights {
    let (face, at) = (light / 9, light % 9);
    let own = &STRIDES[usize::from(face.min(5))];
    let column = at % 3;
    let outwards = [(at - column) as i8 - 3, column as i8 - 1];
    let (mut flips, mut middle) = (Lights::NONE, 4_u8);
    for (&towards, strides) in own.iter().zip(&STRIDES) {
        let is_beside = |step: i8| step != 0 && (step == outwards[0] || step == outwards[1]);
        let mut reached = light.wrapping_add_signed(towards);
        if is_beside(towards) {
            // The light on that face which lies beside the same faces as this one does.
            reached = middle.wrapping_add_signed(strides[usize::from(face.min(5))]);
            for (&step, &stride) in own.iter().zip(strides) {
                if is_beside(step) {
                    reached = reached.wrapping_add_signed(stride);
                }
            }
        }
        flips = flips | Lights::one(reached);
        middle += 9;
    }
    flips
}

/// On one square face, where a tap flips its diagonal neighbours.
#[inline(never)]
pub fn diagonally(side: u8, light: u8) -> Lights {
    let row = light / side.max(1);
    let (column, mut flips) = (light - row * side, Lights::one(light));
    for corner in 0..4 {
        let row = (row + (corner & 2)).wrapping_sub(1);
        let column = (column + (corner & 1) * 2).wrapping_sub(1);
        if row < side && column < side {
            flips ^= Lights::one(row * side + column);
        }
    }
    flips
}
