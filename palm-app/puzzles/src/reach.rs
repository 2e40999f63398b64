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
    let stride = |from: u8, to: u8| {
        let strides = STRIDES.as_flattened();
        strides.get(usize::from(6 * from + to)).map_or(0, |&by| by)
    };
    let outwards = [(at / 3 * 3) as i8 - 3, (at % 3) as i8 - 1];
    let mut flips = Lights::NONE;
    for to in 0..6_u8 {
        // The light on that face which lies beside the same faces as this one does.
        let (mut over, mut is_beside) = (9 * to + 4, false);
        for other in 0..6 {
            let step = stride(face, other);
            if other == face || step != 0 && (step == outwards[0] || step == outwards[1]) {
                over = over.wrapping_add_signed(stride(to, other));
                is_beside |= other == to;
            }
        }
        let near = light.wrapping_add_signed(stride(face, to));
        flips = flips | Lights::one(if is_beside { over } else { near });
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
