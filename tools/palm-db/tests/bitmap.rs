//! Bitmaps, against bytes worked out from the format and against their own decoding.

use palm_db::ui::Bitmap;

fn picture(width: u16, depth: u8, pixel: impl Fn(usize) -> usize) -> Bitmap {
    let pixels = (0..usize::from(width) * 9)
        .map(|i| (pixel(i) % (1 << depth)) as u8)
        .collect();
    Bitmap {
        width,
        height: 9,
        depth,
        high_density: false,
        transparent: None,
        pixels,
    }
}

#[test]
fn rows_that_repeat_cost_a_byte_each() {
    let stripes = Bitmap::family_to_bytes(&[picture(16, 1, |i| i)]);
    assert_eq!(
        stripes[..16],
        [0, 16, 0, 9, 0, 2, 0x80, 0, 1, 1, 0, 0, 0, 0, 0, 0]
    );
    assert_eq!(
        stripes[16..],
        [0, 13, 0xC0, 0x55, 0x55, 0, 0, 0, 0, 0, 0, 0, 0]
    );
}

#[test]
fn families_are_read_back_whichever_way_they_are_stored() {
    for width in [1, 15, 32, 67] {
        let noise = |i: usize| i * i * 31 / 7;
        let rows = |i: usize| i / usize::from(width);
        let columns = |i: usize| i % usize::from(width);
        for pixel in [&noise as &dyn Fn(usize) -> usize, &rows, &columns] {
            let mut family = [1, 2, 4, 8, 8].map(|depth| picture(width, depth, pixel));
            family[3].transparent = Some(5);
            (family[4].transparent, family[4].high_density) = (Some(7), true);
            let bytes = Bitmap::family_to_bytes(&family);
            assert_eq!(Bitmap::parse_family(&bytes).unwrap(), family);
            assert!(Bitmap::parse_family(&bytes[..bytes.len() - 1]).is_err());
        }
    }
}

#[test]
fn a_dense_picture_of_few_colours_has_its_own_table_and_reads_the_same() {
    for (colours, depth) in [(2, 1), (4, 2), (9, 4), (17, 8)] {
        let mut dense = picture(64, 8, |i| 5 + i % colours * 3);
        (dense.transparent, dense.high_density) = (Some(5), true);
        let bytes = Bitmap::family_to_bytes(std::slice::from_ref(&dense));
        assert_eq!(bytes[8], depth);
        assert_eq!(Bitmap::parse_family(&bytes).unwrap(), [dense.clone()]);
        let after_colour = Bitmap::family_to_bytes(&[picture(32, 8, |i| i), dense]);
        assert_eq!(after_colour.ends_with(&bytes), depth == 8);
    }
}
