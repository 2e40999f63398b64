//! Events, and the queues that they wait in.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use device::Key;
use palm_api::Os;

pub const NIL: u16 = 0;
pub const PEN_DOWN: u16 = 1;
pub const PEN_UP: u16 = 2;
pub const PEN_MOVE: u16 = 3;
pub const KEY_DOWN: u16 = 4;
pub const WINDOW_ENTER: u16 = 5;
pub const WINDOW_EXIT: u16 = 6;
pub const CONTROL_ENTER: u16 = 7;
pub const CONTROL_EXIT: u16 = 8;
pub const CONTROL_SELECT: u16 = 9;
pub const MENU: u16 = 21;
pub const APP_STOP: u16 = 22;
pub const FORM_UPDATE: u16 = 26;
pub const TITLE_ENTER: u16 = 29;
pub const TITLE_SELECT: u16 = 30;
pub const COMMAND_BAR_OPEN: u16 = 0x800;
pub const MENU_OPEN: u16 = 0x801;

const PAGE_UP: u16 = 0x0B;
const PAGE_DOWN: u16 = 0x0C;
pub const MENU_KEY: u16 = 0x105;
pub const COMMAND_KEY: u16 = 0x106;
pub const LAUNCH_KEY: u16 = 0x108;
pub const FIND_KEY: u16 = 0x10A;
pub const CALCULATOR_KEY: u16 = 0x10B;
pub const ALARM_KEY: u16 = 0x10D;
pub const GRAFFITI_HELP_KEY: u16 = 0x10F;
pub const KEYBOARD_KEY: u16 = 0x110;
pub const LATE_WAKEUP_KEY: u16 = 0x120;
/// Up, down, left, right and centre follow in that order.
pub const FIRST_ROCKER_KEY: u16 = 0x132;
pub const FIRST_HARD_KEY: u16 = 0x204;
pub const POWER_KEY: u16 = 0x208;
const NAVIGATOR_KEY: u16 = 0x503;
/// The modifier of a key that is not text.
pub const COMMAND: u16 = 0x0008;

const DIRECTIONS: [Key; 5] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Select];

/// Palm OS stops with a fatal alert when more than this are posted.
const QUEUE_LENGTH: usize = 9;

pub type Point = (i32, i32);

/// A pointer, as two words of an event's data.
pub fn halves(address: u32) -> [u16; 2] {
    [(address >> 16) as u16, address as u16]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Event {
    pub kind: u16,
    pub pen_down: bool,
    /// The pen's place, relative to the active window.
    pub at: Point,
    pub data: [u16; 8],
}

impl Event {
    pub const BYTES: u32 = 24;

    pub fn new(kind: u16, words: &[u16]) -> Self {
        let mut event = Self {
            kind,
            ..Self::default()
        };
        event.data[..words.len()].copy_from_slice(words);
        event
    }

    pub fn command(character: u16) -> Self {
        Self::new(KEY_DOWN, &[character, 0, COMMAND])
    }

    /// The events of a key's press and release.
    pub fn of_key(key: Key, os: Os) -> Result<Vec<Self>> {
        const WILL_RELEASE: u16 = 0x0800;
        const RELEASED: u16 = 0x0140;
        let text = |character| Self::new(KEY_DOWN, &[character]);
        if let Some(bit) = DIRECTIONS
            .iter()
            .position(|&direction| direction == key)
            .filter(|_| os.0 >= 5)
        {
            // The low byte has the directions that are held, and the high byte the changes.
            return Ok(vec![
                Self::new(
                    KEY_DOWN,
                    &[NAVIGATOR_KEY, 0x101 << bit, COMMAND | WILL_RELEASE],
                ),
                Self::new(KEY_DOWN, &[NAVIGATOR_KEY, 0x100 << bit, COMMAND | RELEASED]),
            ]);
        }
        Ok(vec![match key {
            Key::Up => Self::command(PAGE_UP),
            Key::Down => Self::command(PAGE_DOWN),
            Key::Left => text(0x1C),
            Key::Right => text(0x1D),
            Key::Select => text(0x0A),
            Key::Hard(number) => {
                ensure!(
                    (1..=4).contains(&number),
                    "the application buttons are 1 to 4, not {number}"
                );
                Self::command(FIRST_HARD_KEY + u16::from(number) - 1)
            }
            Key::Menu => Self::command(MENU_KEY),
            Key::Command => Self::command(COMMAND_KEY),
            Key::Char(character) => text(character.into()),
        }])
    }

    /// The character, if this is a key that is not text.
    pub fn command_key(&self) -> Option<u16> {
        (self.kind == KEY_DOWN && self.data[2] & COMMAND != 0).then_some(self.data[0])
    }

    /// The key, if it is one of the rocker with which a Treo moves its focus.
    pub fn rocker(&self) -> Option<Key> {
        let place = self.command_key()?.checked_sub(FIRST_ROCKER_KEY)?;
        DIRECTIONS.get(usize::from(place)).copied()
    }

    /// Whether this asks to scroll down, or up. A Tungsten's navigator does neither.
    pub fn scrolls_down(&self) -> Option<bool> {
        match self.command_key()? {
            PAGE_UP | FIRST_ROCKER_KEY => Some(false),
            key if key == PAGE_DOWN || key == FIRST_ROCKER_KEY + 1 => Some(true),
            _ => None,
        }
    }

    pub fn parse(bytes: &[u8]) -> Self {
        let word = |index: usize| u16::from_be_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        Self {
            kind: word(0),
            pen_down: bytes[2] != 0,
            at: ((word(2) as i16).into(), (word(3) as i16).into()),
            data: std::array::from_fn(|index| word(4 + index)),
        }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let head = [
            self.kind,
            u16::from(self.pen_down) << 8,
            self.at.0 as u16,
            self.at.1 as u16,
        ];
        head.into_iter()
            .chain(self.data)
            .flat_map(u16::to_be_bytes)
            .collect()
    }
}

#[derive(Default)]
pub struct Queues {
    /// What software has posted, which goes first.
    pub posted: VecDeque<Event>,
    /// The pen and the keys, in screen coordinates.
    pub input: VecDeque<Event>,
    /// The pen as of the last event taken from `input`.
    pub pen: Point,
    pub pen_is_down: bool,
    /// Where the stroke now being queued began, and where it has got to.
    stroke: Option<[Point; 2]>,
}

impl Queues {
    pub fn post(&mut self, event: Event) -> Result<()> {
        ensure!(
            self.posted.len() < QUEUE_LENGTH,
            "the event queue has overflowed"
        );
        self.posted.push_back(event);
        Ok(())
    }

    pub fn press_pen(&mut self, at: Point) {
        let (kind, start) = match self.stroke {
            None => (PEN_DOWN, at),
            Some([_, last]) if last == at => return,
            Some([start, _]) => (PEN_MOVE, start),
        };
        self.stroke = Some([start, at]);
        self.input.push_back(Event {
            pen_down: true,
            at,
            ..Event::new(kind, &[])
        });
    }

    pub fn lift_pen(&mut self) {
        if let Some([start, at]) = self.stroke.take() {
            let ends = [start.0, start.1, at.0, at.1].map(|coordinate| coordinate as u16);
            self.input.push_back(Event {
                at,
                ..Event::new(PEN_UP, &ends)
            });
        }
    }

    pub fn take_input(&mut self) -> Option<Event> {
        let event = self.input.pop_front()?;
        if event.kind != KEY_DOWN {
            (self.pen, self.pen_is_down) = (event.at, event.pen_down);
        }
        Some(event)
    }

    /// Makes the stroke under way begin again where the pen now is.
    pub fn repeat_tap(&mut self) {
        self.input.push_front(Event {
            pen_down: true,
            at: self.pen,
            ..Event::new(PEN_DOWN, &[])
        });
    }

    /// Takes the pen's moves, as a control or a menu does while it follows the pen, and says
    /// whether the pen is still down. The lift stays in the queue.
    pub fn follow_pen(&mut self) -> bool {
        while let Some(index) = self.input.iter().position(|event| event.kind != KEY_DOWN) {
            if self.input[index].kind != PEN_MOVE {
                return false;
            }
            self.pen = self.input[index].at;
            self.input.remove(index);
        }
        self.pen_is_down
    }
}
