//! The Cube in the hand: how the pen and the keys turn it, and aim at its lights.

mod face;
mod picture;

use crate::session::Session;
pub use face::{CROSS, DOT, STAR};
use palmos::system::Deadline;
pub use picture::{NOWHERE, Picture as Cube};
use puzzles::cube::{HIDDEN, Pose, STEPS, Turn, View};
use puzzles::save::Setting;
use {face::TOP, picture::RIGHT};

/// The ticks of a frame of a turn.
const FRAME_TICKS: u16 = 6;

impl Cube {
    /// Starts over on a blank form, as a solid or flat as the player has chosen.
    #[inline(never)]
    pub fn take_up(&mut self, session: &Session) {
        let [first, second] = match session.save.is(Setting::FlatCube) {
            true => Pose::NET,
            false => [Pose::SOLID, Pose::SMALL],
        };
        if self.pose != second {
            self.view = View::HOME;
            self.lay(first);
            self.lay(second);
        }
        self.fresh = true;
    }

    /// Follows the pen, and returns the light to tap if it is lifted on the one where it came
    /// down, or else [`NOWHERE`].
    #[inline(never)]
    pub fn follow(&mut self, session: &mut Session) -> u8 {
        let (x, y) = session.pen();
        if x >= RIGHT.into() || y < TOP.into() {
            return NOWHERE;
        }
        let pressed = self.light_at((x, y));
        let (mut under, mut is_down) = (pressed, true);
        while is_down {
            self.show(if self.is_hidden(under) {
                NOWHERE
            } else {
                under
            });
            match session.follow_pen() {
                Some(still) => is_down = still,
                None => return NOWHERE,
            }
            under = self.light_at(session.pen());
            if under != pressed {
                under = NOWHERE;
            }
            let (across, down) = (session.pen().0 - x, session.pen().1 - y);
            if under == NOWHERE
                && self.is_solid()
                && let Some(turn) = Turn::dragged(x, across, down)
            {
                self.turn(session, turn);
                return NOWHERE;
            }
        }
        // A small light is too easily missed to be played where it is.
        if self.fetch(session, under, under) {
            NOWHERE
        } else {
            under
        }
    }

    /// Whether a light is on one of the small faces beside the solid.
    #[inline(never)]
    pub fn is_hidden(&self, light: u8) -> bool {
        self.is_solid() && self.view.slot(light) >= HIDDEN
    }

    /// Turns a hidden light onto the solid, if it can to where `former` was. Says whether it did.
    #[inline(never)]
    pub fn fetch(&mut self, session: &mut Session, light: u8, former: u8) -> bool {
        let is_hidden = self.is_hidden(light);
        if is_hidden {
            let turn = Turn::fetching(self.view.slot(light), self.view.slot(former));
            self.turn(session, turn);
        }
        is_hidden
    }

    /// Shows a turn. Any input cuts it short, and is not lost. The small faces are left to the next
    /// [`Cube::show`], which keeps each frame short.
    #[inline(never)]
    fn turn(&mut self, session: &mut Session, turn: Turn) {
        // Backwards is the forward turn from where it ends, with its frames the other way round.
        let rolls = if turn.is_backwards() { 3 } else { 0 };
        for _ in 0..rolls {
            self.view.roll(turn.axis());
        }
        let mut moving = !session.save.is(Setting::Still);
        for frame in 1..STEPS + 1 {
            let end = Deadline::after(FRAME_TICKS);
            let mut pose =
                Pose::turning(turn.axis(), if rolls == 0 { frame } else { STEPS - frame });
            if frame == STEPS {
                pose = Pose::SOLID;
                if rolls == 0 {
                    self.view.roll(turn.axis());
                }
            } else if !moving {
                continue;
            }
            self.lay(pose);
            if moving {
                self.show(NOWHERE);
                moving = session.linger(end);
            }
        }
        self.lay(Pose::SMALL);
    }
}
