//! The halves of a press, held keys, and who gets the application buttons.

use device::{Device, KeyEvent};
use puzzles::Board;

use crate::palm::{HIGH_DENSITY, MONO, Palm};

const TUNGSTEN: u16 = 0x503;
const REPEAT: u16 = 0x40;

impl Palm {
    fn send(&mut self, character: u16, code: u16, modifiers: u16) -> &mut Self {
        let command = KeyEvent::command(character);
        let modifiers = command.modifiers | modifiers;
        self.device()
            .send(KeyEvent {
                character,
                code,
                modifiers,
            })
            .unwrap();
        self.play("wait 5")
    }
}

#[test]
fn the_application_buttons_leave_while_the_cursor_is_hidden() {
    for button in 1..=4 {
        let mut palm = Palm::new(MONO);
        palm.play(&format!("light 1 1; key hard{button}"));
        assert!(!palm.device().is_running().unwrap(), "button {button}");
        palm.play("relaunch; expect moves 1");
    }
}

#[test]
fn they_steer_only_where_there_is_no_five_way() {
    for (keys, leaves) in [
        ("treo", true),
        ("tungsten", true),
        ("jog", false),
        ("own", false),
    ] {
        for button in 2..=4 {
            let mut palm = Palm::new(MONO);
            palm.play(&format!(
                "keys {keys}; relaunch; key down; key hard{button}"
            ));
            assert_eq!(
                palm.device().is_running().unwrap(),
                !leaves,
                "{keys}, {button}"
            );
        }
    }
}

#[test]
fn half_of_a_press_neither_ends_an_animation_nor_saves() {
    // A Treo's centre and a Tungsten's going down, and a jog dial held and coming up.
    for (character, code) in [(0x13D, 0x13D), (TUNGSTEN, 0x1010), (0x1702, 0), (0x1706, 0)] {
        let mut palm = Palm::new(HIGH_DENSITY);
        let last_tap = palm.nearly_solve(Board::CLASSIC, 0);
        let saves = palm.device().counters().saves;
        assert_eq!(
            palm.send(character, code, 0).device().counters().saves,
            saves
        );
        palm.play(&format!("nowait {last_tap}; wait 40"));
        palm.send(character, code, 0).play("expect level 1");
    }
}

#[test]
fn the_press_that_ends_an_animation_taps_nothing() {
    for keys in ["treo", "tungsten", "jog", "wheel", "handera"] {
        let mut palm = Palm::new(HIGH_DENSITY);
        palm.play(&format!("keys {keys}"));
        let last_tap = palm.nearly_solve(Board::CLASSIC, 0);
        palm.play(&format!(
            "nowait {last_tap}; wait 40; nowait key select; wait 10"
        ));
        palm.play("expect level 2; wait 100; expect moves 0; expect cursor null");
    }
}

#[test]
fn a_tungstens_centre_acts_as_it_comes_up() {
    let mut palm = Palm::new(HIGH_DENSITY);
    palm.play("key down")
        .send(TUNGSTEN, 0x1010, 0)
        .send(TUNGSTEN, 0x0010, REPEAT);
    palm.play("expect moves 0")
        .send(TUNGSTEN, 0x1000, 0)
        .play("expect moves 1");
}

#[test]
fn a_tungsten_moves_on_exactly_one_direction() {
    let mut palm = Palm::new(HIGH_DENSITY);
    palm.play("key down")
        .send(TUNGSTEN, 0x0808, 0)
        .send(TUNGSTEN, 0x0008, REPEAT);
    palm.play("expect cursor 1 3");
    // With right still held, down is pressed, repeats and comes up; then so does the centre.
    palm.send(0x0C, 0x020A, 0)
        .send(TUNGSTEN, 0x000A, REPEAT)
        .send(TUNGSTEN, 0x0208, 0);
    palm.send(TUNGSTEN, 0x1018, 0)
        .send(TUNGSTEN, 0x1008, 0)
        .send(TUNGSTEN, 0x0800, 0);
    palm.play("expect cursor 1 3; expect moves 0");
    // A Treo's scroll buttons have a code too, which is not those bits.
    palm.send(0x0C, 0x0133, 0).play("expect cursor 2 3");
}

#[test]
fn a_treo_works_menus_and_alerts_by_itself() {
    let mut palm = Palm::new(HIGH_DENSITY);
    palm.play("keys treo; relaunch; light 1 1; key menu; key up; key up; key select");
    palm.play("expect dialog Forget; key left; key select; expect moves 0");
    palm.play("key menu; key right; key down; key down; key select; expect mode Random");
}

#[test]
fn on_a_treo_going_past_the_last_choice_does_not_lead_to_cancel() {
    Palm::new(HIGH_DENSITY).play(
        "keys treo; relaunch; shortcut X; follow; shortcut S; key down; key up; key select; \
         expect level 1",
    );
}
