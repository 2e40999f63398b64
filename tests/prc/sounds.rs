//! What is heard, and when nothing is.

use builtin::Sound;
use puzzles::Board;

use crate::palm::{GREY, MONO, Palm, whole_prc};

const SILENCE: [u32; 0] = [];

/// The pitches that some lines played.
fn notes(palm: &mut Palm, lines: &str) -> Vec<u32> {
    palm.device().take_sounds();
    let sounds = palm.play(lines).device().take_sounds();
    let pitch = |sound| match sound {
        Sound::Tone {
            hertz, amplitude, ..
        } => (amplitude > 0).then_some(hertz),
        Sound::System(_) => None,
    };
    sounds.into_iter().filter_map(pitch).collect()
}

/// The notes of a hint, a tap, the spiral, the flashes and the X.
fn tunes(palm: &mut Palm) -> Vec<Vec<u32>> {
    let mut tunes = vec![
        notes(palm, "button Hint"),
        notes(palm, "light 1 1; button Restart"),
    ];
    for wasted in [0, 2, 12] {
        let last_tap = palm.nearly_solve(Board::CLASSIC, wasted);
        tunes.push(notes(palm, &last_tap));
    }
    tunes
}

#[test]
fn a_tap_a_hint_and_each_outcome_sound_different() {
    // The preference that is asked for changed with Palm OS 3.
    for model in [MONO, GREY] {
        let tunes = tunes(&mut Palm::new(model));
        for (at, tune) in tunes.iter().enumerate() {
            assert!(!tune.is_empty() && !tunes[..at].contains(tune), "{tunes:?}");
        }
    }
}

#[test]
fn the_systems_game_sound_preference_silences_it() {
    for model in [MONO, GREY] {
        let mut palm = Palm::with(model, &whole_prc());
        palm.device().set_game_sound(false);
        assert_eq!(tunes(&mut palm.launched()).concat(), SILENCE);
    }
}

#[test]
fn the_preferences_dialog_silences_it_until_changed_back() {
    let mut palm = Palm::new(MONO);
    palm.play("menu Game/Preferences; button Sound; button Cancel");
    assert_eq!(notes(&mut palm, "light 1 1; button Restart").len(), 1);
    palm.play("menu Game/Preferences; button Sound; button OK; relaunch");
    assert_eq!(tunes(&mut palm).concat(), SILENCE);
    palm.play("menu Game/Preferences; button Sound; button OK");
    assert_eq!(notes(&mut palm, "light 1 1").len(), 1);
}

#[test]
fn a_tap_that_does_nothing_is_silent() {
    assert_eq!(
        notes(&mut Palm::new(MONO), "tap 60 152; tap 140 62"),
        SILENCE
    );
}
