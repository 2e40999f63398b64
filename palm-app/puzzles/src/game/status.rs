//! What the line beneath the lights has to say.

use super::{Game, MOST_OVER, Mode, Phase};

/// The kinds of thing that the line says, in the order of `resources/ui/status.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// What to do, for a player who has yet to win a puzzle.
    Welcome,
    /// Moves have passed the minimum, and *number* are left.
    Left,
    /// None are left.
    Spent,
    /// The last puzzle was won in its minimum, unaided.
    Perfect,
    /// It was won with help.
    Helped,
    /// It took too many moves, and has started again.
    Again,
    /// It was won, *number* over its minimum.
    Over,
    /// The ladder is done, with *number* stars.
    Done,
    /// The design's minimum is *number*.
    Design,
    /// The design has no solution.
    Unsolvable,
    /// Following the marks would end in the X. Classic alone says [`Topic::Spent`].
    Doomed,
    /// What to do, in the place of a verdict. Classic alone says [`Topic::Welcome`].
    Goal,
    /// The design is dark.
    Blank,
    /// The Lit Only design needs *number* taps at least. To know more takes too long for a tap.
    AtLeast,
    /// Flipping the marked lights gives the design a solution.
    Repair,
    /// The same, while the design is being played and a tap flips more than one.
    RepairInPlay,
    /// Random has only one board of this difficulty.
    Lone,
    /// The daily puzzle is won.
    Tomorrow,
    /// The board's rule, when there is nothing else to say.
    Rule,
}

/// What the line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// What it is about.
    pub topic: Topic,
    /// The number in it, or 0 if the topic has none.
    pub number: u8,
}

/// How the last puzzle ended, as it is saved: 1 to [`MOST_OVER`] for a win that many over, or one
/// of the constants.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict(pub u8);

impl Verdict {
    pub const NONE: Verdict = Verdict(0);
    pub const PERFECT: Verdict = Verdict(MOST_OVER + 1);
    pub const HELPED: Verdict = Verdict(MOST_OVER + 2);
    pub const AGAIN: Verdict = Verdict(MOST_OVER + 3);
    /// A tap has taken the verdict away. The rule takes too long to draw for a tap to bring it.
    pub const SEEN: Verdict = Verdict(MOST_OVER + 4);
}

impl Game {
    /// What the line says. It follows from what is saved, so it is the same after a relaunch,
    /// except that with marks showing on Lit Only it goes by their plan.
    ///
    /// It does not change when a deal ends. The command bar may be covering the line just then,
    /// and would put the old words back.
    #[inline(never)]
    pub fn status(&self) -> Status {
        let say = |topic, number| Status { topic, number };
        let (moves, par) = (self.attempt.moves, u16::from(self.par));
        let finished = self.phase == Phase::Finished;
        if finished && !self.has_guest() {
            return say(Topic::Done, self.progress.stars());
        }
        match self.verdict {
            Verdict(over @ 1..=MOST_OVER) => return say(Topic::Over, over),
            Verdict(code) if code == Verdict::PERFECT.0 => return say(Topic::Perfect, 0),
            Verdict(code) if code == Verdict::HELPED.0 => return say(Topic::Helped, 0),
            Verdict(code) if code == Verdict::AGAIN.0 => return say(Topic::Again, 0),
            _ => {}
        }
        if finished {
            return say(Topic::Tomorrow, 0);
        }
        let editing = self.phase == Phase::Editing;
        let marking = self.is_solving() || self.is_nudging();
        // The fewest moves in which the attempt is known to end.
        let mut end = moves + 1;
        // Most taps need no solution, which on the Cube takes 3 ms.
        let unsolvable = self.has_guest() && par == 0;
        if marking || unsolvable || self.mode == Mode::Edit && self.phase != Phase::Dealing {
            let Some(needed) = self.needed() else {
                return match (self.is_nudging(), editing) {
                    (true, true) => say(Topic::Repair, 0),
                    (true, false) => say(Topic::RepairInPlay, 0),
                    (false, _) => say(Topic::Unsolvable, 0),
                };
            };
            if editing {
                return match needed {
                    #[cfg(feature = "family")]
                    0 => say(Topic::Blank, 0),
                    _ if self.field.lit_only() => say(Topic::AtLeast, needed),
                    _ => say(Topic::Design, needed),
                };
            }
            if marking {
                end = moves + u16::from(needed.max(self.guide.planned()));
            }
        }
        let most = par + u16::from(MOST_OVER);
        if end > most {
            let of_marks = cfg!(feature = "family") && marking;
            return say(
                if of_marks {
                    Topic::Doomed
                } else {
                    Topic::Spent
                },
                0,
            );
        }
        if moves > par {
            return say(Topic::Left, (most - moves) as u8);
        }
        // Only a tap on every light leaves no choice of lights. Classic never needs so many.
        #[cfg(feature = "family")]
        if self.is_in(Mode::Random)
            && self.progress.difficulty == self.field.lights() * self.field.times(true)
        {
            return say(Topic::Lone, 0);
        }
        let is_new =
            self.field.index() == 0 && self.mode == Mode::Puzzle && self.progress.completed == 0;
        let topic = match (self.verdict.0 == Verdict::SEEN.0, is_new) {
            (true, _) if cfg!(feature = "family") => Topic::Goal,
            (false, false) => Topic::Rule,
            _ => Topic::Welcome,
        };
        say(topic, 0)
    }

    /// The fewest taps that put out the lights as they stand.
    fn needed(&self) -> Option<u8> {
        #[cfg(feature = "family")]
        if let known @ 1.. = self.attempt.known.total() {
            return Some(known);
        }
        self.minimum_of(&self.lights)
    }
}
