//! What is drawn, on each kind of screen, and what is left alone.

use std::collections::BTreeSet;

use device::Frame;
use puzzles::Board;

use crate::palm::{COLOUR, GREY, HIGH_DENSITY, MODELS, MONO, Palm, members, tap, whole_prc};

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
    for (model, board) in MODELS.into_iter().cycle().zip(Board::every()) {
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
        let fields = [
            scenario::Field::Moves,
            scenario::Field::Minimum,
            scenario::Field::Level,
            scenario::Field::Buttons,
        ];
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

#[test]
fn marks_stand_out_on_lit_and_unlit_lights_of_every_board() {
    for (model, board) in MODELS
        .into_iter()
        .flat_map(|model| Board::every().map(move |board| (model, board)))
    {
        let mut palm = Palm::resuming(model, |save| save.choose_board(board));
        let plain = palm.play("menu Mode/Random; select 7").screen();
        let marked = palm.play("menu Help/Solve").screen();
        let marks = board
            .parse(palm.show().get(scenario::Field::Marks).unwrap())
            .unwrap();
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
fn the_cube_shows_which_edges_join() {
    let cube = crate::palm::board("cube");
    let frame = Palm::resuming(MONO, |save| save.choose_board(cube)).screen();
    assert!(cube.guides().len() >= 7);
    for &[x, y, ..] in cube.guides() {
        assert_eq!(
            frame.pixel(x.into(), y.into()),
            [0; 3],
            "no line at {x} {y}"
        );
    }
}

#[test]
fn the_corners_of_each_square_hit_its_light() {
    for board in Board::every() {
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
