//! What a gremlin does next.
//!
//! Blind taps alone would seldom close a dialog, and never win. So a gremlin also looks at the
//! screen, and aims at buttons, menu items and Solve's marks.

use anyhow::{Context, Result};
use device::{Device, Key};
use puzzles::code::Code;
use puzzles::custom::Grid;
use puzzles::{Cells, Field as Board};

use super::Round;
use crate::screen::{Area, Field, Screen};
use crate::script::{NAVIGATOR_NAMES, SILK_NAMES, Verb};

const KEYS: [Key; 14] = [
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
    Key::Select,
    Key::Up,
    Key::Down,
    Key::Select,
    Key::Hard(2),
    Key::Hard(3),
    Key::Hard(4),
    Key::Char(b' '),
    Key::Char(b'\n'),
    Key::Char(8),
];

/// What can be tapped but has no frame: the heading, Level and the icon of Undo; and that of Nudge.
const SMALL_TARGETS: [(u16, u16); 3] = [(130, 6), (141, 90), (141, 154)];
const NUDGE: Verb = Verb::Tap(154, 154);

/// 26 February 2028, in a week with a leap day.
const FIRST_DAY: u32 = 45_347;

const CHARACTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789?.";

impl<D: Device + ?Sized> Round<'_, D> {
    /// One short burst of events.
    pub(super) fn make_mischief(&mut self) -> Result<()> {
        let shown = self.glance()?;
        let roll = self.rng.below(100);
        // The system's own dialogs may come over anything.
        if roll >= 98 {
            let (_, button) = self.pick(&SILK_NAMES);
            return self.event(Verb::Silk(button), true);
        }
        if shown.get(Field::Menu).is_some() && roll < 70 {
            return self.use_menu();
        }
        if shown.get(Field::Title) == Some(crate::screen::SHARE_TITLE) && roll < 50 {
            return self.write_code();
        }
        if shown.get(Field::Dialog).is_some() && roll < 75 {
            if roll < 35 {
                self.aim(|screen| {
                    screen
                        .front_text()
                        .iter()
                        .flat_map(|text| text.words())
                        .map(|word| word.1)
                        .collect()
                })?;
            }
            return self.press_button();
        }
        if shown.get(Field::Title) == Some(crate::screen::CUSTOM_TITLE) && roll < 60 {
            let row = self.rng.below(4).into();
            self.aim(|screen| {
                screen
                    .custom_row(row)
                    .iter()
                    .map(|text| text.area)
                    .collect()
            })?;
            return if roll < 20 {
                self.press_button()
            } else {
                Ok(())
            };
        }
        if shown.get(Field::Marks).is_some() && roll < 50 {
            return self.follow_marks();
        }
        match self.rng.below(212) {
            0..2 => {
                // A device does not change its keys under a running game.
                let (_, navigator) = self.pick(&NAVIGATOR_NAMES);
                self.perform(Verb::Keys(navigator), true)?;
                self.event(Verb::Relaunch, true)
            }
            2..60 => (0..=self.rng.below(16)).try_for_each(|_| self.tap_anywhere()),
            60..72 => self.scribble(),
            72..97 => (0..=self.rng.below(10)).try_for_each(|_| self.any_key()),
            97..115 => self.press_button(),
            115..140 => {
                self.event(Verb::Key(Key::Menu), true)?;
                self.use_menu()
            }
            140..170 => {
                let letter = self.pick(CHARACTERS);
                self.hurry(Verb::Shortcut(letter))
            }
            170..184 => self.event(Verb::Shortcut(b'x'), true),
            184..190 => {
                let ticks = self.rng.below(250);
                self.perform(Verb::Wait(ticks.into()), true)
            }
            190..194 => self.hurry(Verb::Relaunch),
            194..197 => self.hurry(Verb::Power),
            197..199 => {
                let key = self.pick(&[Key::Hard(1), Key::Command, Key::Menu]);
                self.event(Verb::Key(key), true)
            }
            199..205 => {
                let (x, y) = self.pick(&SMALL_TARGETS);
                self.hurry(Verb::Tap(x, y))
            }
            205..209 => self.nudge(),
            209..211 => {
                // Noon, so that no check straddles midnight, and within a week, so that streaks grow.
                let day = FIRST_DAY + u32::from(self.rng.below(7));
                self.perform(Verb::Date(day * 86_400 + 43_200), true)?;
                self.event(Verb::Relaunch, true)?;
                self.event(Verb::Shortcut(b'y'), true)
            }
            _ => self.event(Verb::Reset, true),
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.rng.below(choices.len() as u16))]
    }

    /// Now and then does not wait, so that the next event lands in an animation or a search.
    fn hurry(&mut self, verb: Verb) -> Result<()> {
        let waits = self.rng.below(5) > 0;
        self.event(verb, waits)?;
        let ticks = self.rng.below(40);
        if waits {
            Ok(())
        } else {
            self.perform(Verb::Wait(ticks.into()), true)
        }
    }

    fn anywhere(&mut self) -> (u16, u16) {
        (self.rng.below(160), self.rng.below(160))
    }

    fn tap_anywhere(&mut self) -> Result<()> {
        let (x, y) = self.anywhere();
        self.hurry(Verb::Tap(x, y))
    }

    fn scribble(&mut self) -> Result<()> {
        for _ in 0..=self.rng.below(4) {
            let (x, y) = self.anywhere();
            self.event(Verb::PenDown(x, y), true)?;
        }
        self.perform(Verb::PenUp, true)
    }

    fn any_key(&mut self) -> Result<()> {
        let key = if self.rng.below(5) == 0 {
            Key::Char(self.pick(CHARACTERS))
        } else {
            self.pick(&KEYS)
        };
        self.hurry(Verb::Key(key))
    }

    /// Taps one of the things that `targets` finds, or anywhere if it finds none.
    fn aim(&mut self, targets: impl FnOnce(&Screen) -> Vec<Area>) -> Result<()> {
        let targets = self.player.look(targets)?;
        let (x, y) = if targets.is_empty() {
            self.anywhere()
        } else {
            self.pick(&targets).centre()
        };
        self.hurry(Verb::Tap(x, y))
    }

    fn press_button(&mut self) -> Result<()> {
        self.aim(|screen| screen.buttons().iter().map(|button| button.area).collect())
    }

    /// Nudge has no title, so it counts as reached when its icon brings a mark to a board.
    fn nudge(&mut self) -> Result<()> {
        let before = self.glance()?;
        self.event(NUDGE, true)?;
        let marked = self.glance()?.get(Field::Marks).is_some();
        if marked
            && before.get(Field::Mode).is_some()
            && before.get(Field::Marks).is_none()
            && before.get(Field::Lights).is_some()
        {
            self.report.reached.insert("Nudge".to_owned());
        }
        Ok(())
    }

    /// Writes the code of a few taps on any board or grid, which chance alone would never do.
    fn write_code(&mut self) -> Result<()> {
        let index = self.rng.below(Board::COUNT.into()) as u8;
        let choices = [(3, 8), (3, 8), (2, 2), (0, 3)];
        let choices = choices.map(|(first, count)| first + self.rng.below(count) as u8);
        let field = match index {
            Board::CUSTOM => Grid::chosen(choices, 0).and_then(Board::custom),
            _ => Board::from_index(index),
        };
        let (field, mut cells) = (field.context("no such board")?, Cells::NONE);
        for _ in 0..4 {
            field.tap(&mut cells, self.rng.below(field.lights().into()) as u8, 1);
        }
        let code = Code::of(&field, &cells).to_string() + "\n";
        (code.bytes()).try_for_each(|character| self.event(Verb::Key(Key::Char(character)), true))
    }

    fn use_menu(&mut self) -> Result<()> {
        self.aim(|screen| screen.menu_titles().iter().map(|title| title.1).collect())?;
        self.aim(|screen| screen.menu_items().iter().map(|item| item.area).collect())
    }

    fn follow_marks(&mut self) -> Result<()> {
        for _ in 0..=self.rng.below(60) {
            // On a hidden face of the Cube, the first tap only turns it to the front.
            let mark = |screen: &Screen| {
                let (row, column) = screen.first_mark()?;
                screen.light(row, column).ok()
            };
            let Some((x, y)) = self.player.look(mark)? else {
                break;
            };
            self.hurry(Verb::Tap(x, y))?;
        }
        Ok(())
    }
}
