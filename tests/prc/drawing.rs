//! What is drawn, on each kind of screen, and what is left alone.

use std::collections::BTreeSet;

use device::Frame;
use puzzles::Board;
use scenario::Field;

use crate::palm::{
    COLOUR, GREY, HIGH_DENSITY, MODELS, MONO, Palm, board, members, tap, whole_prc, win,
};

/// The boards whose lights are squares. The Cube has tests of its own.
fn squared() -> impl Iterator<Item = Board> {
    Board::every().filter(|&board| board != puzzles::cube::BOARD)
}

/// The pixels of a light's square, row by row.
fn square(frame: &Frame, board: Board, light: u8) -> Vec<[u8; 3]> {
    let (x, y) = board.place(light);
    let span =
        |from: u8| usize::from(from) * frame.scale..usize::from(from + board.cell()) * frame.scale;
    span(y)
        .flat_map(|y| span(x).map(move |x| frame.pixel(x, y)))
        .collect()
}

#[test]
fn a_tap_repaints_only_what_changed_and_nothing_flickers() {
    for (model, board) in MODELS.into_iter().cycle().zip(squared()) {
        let mut palm = Palm::resuming(model, |save| save.choose_board(board));
        // On Lit Only it must be a lit one, and on 3x3 not the one that wins.
        let lights = palm.lights(board);
        let light = members(lights)
            .find(|&light| board.flips(light) != lights)
            .unwrap();
        let film = palm.film(&format!("{}; wait 300", tap(board, light)));
        assert!(
            film.iter().all(|repaint| repaint.flickered == 0),
            "{} flickers",
            board.name()
        );

        let areas = film
            .iter()
            .flat_map(|repaint| &repaint.drawings)
            .map(|drawing| drawing.area);
        let (count, lights): (Vec<_>, Vec<_>) = areas.partition(|area| area.left >= 123);
        let drawn: Vec<_> = lights
            .iter()
            .map(|area| (area.left as u8, area.top as u8))
            .collect();
        let flipped: Vec<_> = members(board.flips(light))
            .map(|light| board.place(light))
            .collect();
        assert_eq!(drawn, flipped, "{}", board.name());
        assert!(
            !count.is_empty() && count.iter().all(|area| area.top >= 30 && area.bottom <= 41),
            "{count:?}"
        );
    }
}

#[test]
fn the_panel_is_in_order_down_the_right() {
    let mut palm = Palm::with(MONO, &whole_prc());
    let film = palm.film("relaunch");
    let drawings = film.iter().flat_map(|repaint| &repaint.drawings);
    let text = drawings.filter(|drawing| drawing.call == "WinDrawChars" && drawing.area.top > 15);
    let tops: Vec<i32> = text
        .filter(|drawing| drawing.area.left >= 123)
        .map(|drawing| drawing.area.top)
        .collect();
    assert_eq!(tops, [19, 30, 47, 58, 75, 86]);
    // Blanking the screen from the bottom up takes them away in the reverse of that order.
    let mut frame = palm.screen();
    let mut seen = Vec::new();
    for top in [160, 127, 100, 72, 44] {
        frame.pixels[top * 160..].fill([255; 3]);
        let shown = palm.0.read(&frame);
        let fields = [Field::Moves, Field::Minimum, Field::Level, Field::Buttons];
        seen.push(
            fields
                .iter()
                .filter_map(|&field| shown.get(field))
                .collect::<Vec<_>>()
                .join(", "),
        );
    }
    assert_eq!(
        seen,
        [
            "0, 6, 1, Restart, ?",
            "0, 6, 1, Restart",
            "0, 6, 1",
            "0, 6",
            "0"
        ]
    );
}

#[test]
fn each_screen_gets_what_it_can_show() {
    // Light 10 is lit in puzzle 1.
    let [mono, grey, colour, sharp] = [MONO, GREY, COLOUR, HIGH_DENSITY]
        .map(|model| square(&Palm::new(model).screen(), Board::CLASSIC, 10));
    let shades = |pixels: &[[u8; 3]]| BTreeSet::from_iter(pixels.iter().copied()).len();
    let is_grey = |[red, green, blue]: &[u8; 3]| red == green && green == blue;
    assert_eq!(shades(&mono), 2);
    assert!(shades(&grey) > 2 && grey.iter().all(is_grey));

    // A glow is brighter in the middle than towards the rim.
    let brightness = |x: usize| {
        colour[11 * 23 + x]
            .iter()
            .map(|&channel| u32::from(channel))
            .sum::<u32>()
    };
    assert!(
        !is_grey(&colour[11 * 23 + 8])
            && brightness(11) > brightness(6)
            && brightness(6) > brightness(3)
    );

    let doubled = |at: usize| sharp[at / 92 * 92 + at % 46 / 2 * 2];
    assert!(
        (0..sharp.len()).any(|at| sharp[at] != doubled(at)),
        "the lights are only doubled"
    );
}

fn luminance(pixels: &[[u8; 3]]) -> usize {
    let total: usize = pixels.as_flattened().iter().map(|&c| usize::from(c)).sum();
    total / pixels.len() / 3
}

#[test]
fn lit_lights_glow_on_a_black_body_or_are_ink_on_paper() {
    for model in MODELS {
        let frame = Palm::new(model).screen();
        let [lit, unlit] = [10, 11].map(|light| square(&frame, Board::CLASSIC, light));
        if model == MONO {
            assert!(luminance(&lit) + 128 < luminance(&unlit));
            continue;
        }
        assert!(luminance(&lit) > luminance(&unlit) + 48, "{model:?}");
        assert!(!unlit.contains(&[255; 3]), "a white corner on {model:?}");
        let at = |x: usize| frame.pixel(x * frame.scale, 80 * frame.scale);
        assert_eq!([1, 2, 120, 121].map(at), [255, 0, 0, 255].map(|v| [v; 3]));
    }
}

#[test]
fn the_glow_is_not_dithered() {
    for model in [GREY, COLOUR, HIGH_DENSITY] {
        let pixels = square(&Palm::new(model).screen(), Board::CLASSIC, 10);
        let side = pixels.len().isqrt();
        for row in pixels.chunks(side) {
            let green = row[..side / 2].iter().map(|pixel| pixel[1]);
            assert!(green.is_sorted(), "{model:?}: {row:?}");
        }
    }
}

#[test]
fn the_three_boards_of_six_by_six_look_different() {
    for model in MODELS {
        let mut seen = BTreeSet::new();
        for board in ["deluxe", "deluxe-x", "deluxe-lit"].map(board) {
            let mut palm = Palm::resuming(model, |save| save.choose_board(board));
            let (lights, frame) = (palm.lights(board), palm.screen());
            for lit in [true, false] {
                let light = (0..36).find(|&light| lights.has(light) == lit).unwrap();
                assert!(seen.insert(square(&frame, board, light)), "{model:?}");
            }
        }
    }
}

#[test]
fn a_trace_marks_its_last_tap_otherwise_than_solve_its_next() {
    for (model, board) in MODELS.into_iter().cycle().zip(squared()) {
        let mut palm = Palm::resuming(model, |save| save.choose_board(board));
        palm.play("menu Mode/Random; select 7; menu Help/Solve");
        let mut marked = |lines: &str| {
            let marks = board.parse(palm.play(lines).show().get(Field::Marks).unwrap());
            let frame = palm.screen();
            let pictures = members(marks.unwrap()).map(|light| square(&frame, board, light));
            // How far the middle's ink runs along a diagonal.
            let mark = |pixels: Vec<[u8; 3]>| {
                let side = pixels.len().isqrt();
                let middle = side / 2 * (side + 1);
                let arm = (0..side / 2).map(|step| pixels[middle + step * (side + 1)]);
                arm.take_while(|&pixel| pixel == pixels[middle]).count()
            };
            pictures.map(mark).next().unwrap()
        };
        let (x, dot) = (marked("wait 1"), marked("menu Help/Trace; button Next"));
        assert!(dot < x, "{}: arms of {dot} and {x}", board.name());
    }
}

#[test]
fn the_cross_after_a_ladder_is_of_stars_alone() {
    let boards = squared().filter(|board| !board.lit_only());
    for (model, board) in MODELS.into_iter().cycle().zip(boards) {
        let mut palm = Palm::resuming(model, |save| {
            save.choose_board(board);
            win(&mut save.game, board.puzzle_count());
        });
        assert_eq!(palm.lights(board), board.cross(), "{}", board.name());
        let frame = palm.screen();
        for light in 0..board.lights() {
            let pixels = square(&frame, board, light);
            if board.cross().has(light) {
                // No light but a star is different upside down.
                assert!(!pixels.iter().eq(pixels.iter().rev()), "{}", board.name());
            } else {
                assert_eq!(BTreeSet::from_iter(pixels).len(), 1, "{}", board.name());
            }
        }
        let lights = palm.play("select 1").lights(board);
        let pixels = square(&palm.screen(), board, lights.first().unwrap());
        assert!(pixels.iter().eq(pixels.iter().rev()), "a star was left");
    }
}

#[test]
fn marks_stand_out_on_lit_and_unlit_lights_of_every_board() {
    for (model, board) in MODELS
        .into_iter()
        .flat_map(|model| squared().map(move |board| (model, board)))
    {
        let mut palm = Palm::resuming(model, |save| save.choose_board(board));
        let plain = palm.play("menu Mode/Random; select 7").screen();
        let marked = palm.play("menu Help/Solve").screen();
        let marks = board.parse(palm.show().get(Field::Marks).unwrap()).unwrap();
        for light in 0..board.lights() {
            let (before, after) = (square(&plain, board, light), square(&marked, board, light));
            let contrasts = |(a, b): &(&[u8; 3], &[u8; 3])| a[0].abs_diff(b[0]) >= 96;
            let changed = before.iter().zip(&after).filter(contrasts).count();
            // Two strokes, each at least a third of the square across.
            let least = 2 * usize::from(board.cell()) * plain.scale / 3;
            assert!(
                if marks.has(light) {
                    changed >= least
                } else {
                    before == after
                },
                "{} {light}",
                board.name()
            );
        }
    }
}

#[test]
fn the_corners_of_each_square_hit_its_light() {
    for board in squared() {
        let mut palm = Palm::resuming(MONO, |save| save.choose_board(board));
        palm.play("menu Mode/Edit");
        for light in 0..board.lights() {
            let ((x, y), far) = (board.place(light), board.cell() - 1);
            assert_eq!(
                palm.play(&format!("tap {x} {y}")).lights(board),
                puzzles::Lights::one(light)
            );
            assert!(
                palm.play(&format!("tap {} {}", x + far, y + far))
                    .lights(board)
                    .is_empty()
            );
        }
    }
}

/// Its squares began at x 0, y 22, and were larger.
#[test]
fn the_screens_of_version_2_0_0_are_read_too() {
    for (name, cell) in [("classic", 24), ("3x3", 40), ("deluxe", 20)] {
        let board = board(name);
        let mut palm = Palm::resuming(MONO, |save| save.choose_board(board));
        let mut frame = palm.screen();
        for (x, y) in (0..120).flat_map(|x| (0..120).map(move |y| (x, y))) {
            let light = (y / cell * (120 / cell) + x / cell) as u8;
            let [across, down] = [x, y].map(|at: usize| (at % cell).min(cell - 1 - at % cell));
            let inked = board.big_x().has(light) && across.min(down) > 0 && across + down > 3;
            frame.pixels[(22 + y) * 160 + x] = [if inked { 0 } else { 255 }; 3];
        }
        assert_eq!(palm.lights_in(&frame, board), board.big_x(), "{name}");
        assert_eq!(palm.0.read(&frame).get(Field::Cursor), None, "{name}");
    }
}
