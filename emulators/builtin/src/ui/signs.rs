//! The signs in alerts. They are our own: a dark tile, with a white mark that no font has.

use palm_db::Resource;
use palm_db::ui::{AlertKind, Bitmap};

/// The id of the first kind's bitmap among the system's resources.
const FIRST_ID: u16 = 10_004;
const WIDTH: usize = 16;
/// How far in each row of the tile begins.
const INSETS: [usize; 15] = [4, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 4];

pub fn bitmap(kind: AlertKind) -> Bitmap {
    let mark = match kind {
        AlertKind::Information => "///..##/..##//.###/..##/..##/..##/..##/.####",
        AlertKind::Confirmation => "///.####/##..##/....##/...##/..##/..##//..##/..##",
        _ => "///.####/.####/.####/..##/..##/..##//..##/..##",
    };
    let rows = INSETS.into_iter().zip(mark.split('/').chain([""; 3]));
    let pixels = rows.flat_map(|(inset, row)| {
        (0..WIDTH).map(move |x| {
            let marked = row.as_bytes().get(x.wrapping_sub(5)) == Some(&b'#');
            u8::from((inset..WIDTH - inset).contains(&x) && !marked)
        })
    });
    Bitmap {
        width: WIDTH as u16,
        height: INSETS.len() as u16,
        depth: 1,
        high_density: false,
        transparent: None,
        pixels: pixels.collect(),
    }
}

/// The signs as the system's resources, which an app may draw too.
pub fn resources() -> Vec<Resource> {
    use AlertKind::*;
    let resource = |(id, kind)| Resource {
        kind: *b"Tbmp",
        id,
        data: Bitmap::family_to_bytes(&[bitmap(kind)]),
    };
    (FIRST_ID..)
        .zip([Information, Confirmation, Warning, Error])
        .map(resource)
        .collect()
}
