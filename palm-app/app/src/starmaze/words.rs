//! What the maze says: the lines around the figure, its notices, and the verdict at the finish.

use crate::ids;
use crate::line::Line;
use crate::session::Session;
use core::mem::replace;
use palmos::draw::{self, Align, Font, LINE};
use palmos::resource::{self, Resource};
use puzzles::starmaze::{Guide, Maze, Walk, number};

fn messages() -> Resource {
    Resource::strings(ids::STARMAZE_MESSAGES)
}

const UNKNOWN: u16 = u16::MAX;
/// Where the count of moves begins.
const COUNT_LEFT: i16 = 140;

/// What the lines say. In grey a letter takes half a millisecond, so only a change is drawn.
pub struct Words {
    moves: u16,
    /// The status line's message, and the number in it.
    status: [u16; 2],
    /// The pattern's number or the maze's size, and how wide it is.
    caption: u16,
    width: i16,
}

impl Words {
    /// Lines that have yet to be drawn.
    pub const BLANK: Words = Words {
        moves: UNKNOWN,
        status: [UNKNOWN; 2],
        caption: UNKNOWN,
        width: 52,
    };

    /// Shows the count of moves, the pattern's number or the maze's size, and the line of status.
    #[inline(never)]
    pub fn show(&mut self, walk: &Walk) {
        let (maze, moves) = (walk.maze(), walk.moves());
        if moves != self.moves {
            if self.moves == UNKNOWN {
                draw::field(
                    b"Moves ",
                    Font::Standard,
                    Align::Right,
                    COUNT_LEFT - 32,
                    1,
                    32,
                );
            }
            let mut line = Line::default();
            let digits = line.number(moves).bytes();
            draw::set_font(Font::Standard);
            draw::text(digits, COUNT_LEFT, 1);
            if moves < self.moves {
                let right = COUNT_LEFT + draw::width(digits);
                draw::erase(right, 1, 160 - right, LINE);
            }
            self.moves = moves;
        }

        let caption = match maze {
            Maze::NINE => number(walk.pattern()),
            _ => maze.cells().into(),
        };
        if caption != replace(&mut self.caption, caption) {
            let mut line = Line::default();
            line.number(caption);
            if maze != Maze::NINE {
                line.text(b" cells");
            }
            // Every bold digit is as wide as this, and no letter wider.
            let width = 6 * line.bytes().len() as i16;
            let space = replace(&mut self.width, width).max(width);
            draw::field(
                line.bytes(),
                Font::Bold,
                Align::Centre,
                80 - (space >> 1),
                148,
                space,
            );
        }

        let best = walk.best();
        let mut message = ids::MAZE_GOAL_STATUS + u8::from(best.is_some());
        if walk.pattern() == 0 {
            message = ids::PIT_STATUS;
        } else if walk.guide() == Guide::SevenSteps
            && let Some(step) = walk.next_step()
        {
            message = ids::PIT_STATUS + step.step;
        }
        let status = [message.into(), best.unwrap_or(0)];
        if status != replace(&mut self.status, status) {
            let mut line = Line::default();
            line.listed(ids::STARMAZE_MESSAGES, message, status[1]);
            draw::field(line.bytes(), Font::Standard, Align::Centre, 27, 132, 106);
        }
    }
}

/// Tells the player one of Starmaze's messages.
#[inline(never)]
pub fn tell(session: &mut Session, message: u8) {
    session.alert(ids::NOTICE_ALERT, messages().string(message));
}

/// Compares the walk just finished with the shortest.
#[inline(never)]
pub fn judge(session: &mut Session) {
    let walk = &session.save.walk;
    let (moves, shortest) = (walk.moves(), walk.maze().shortest().into());
    let verdict = if walk.cheated() {
        ids::CHEATED_VERDICT
    } else if walk.helped() {
        ids::HELPED_VERDICT
    } else if moves == shortest {
        ids::PERFECT_VERDICT
    } else {
        ids::LONGER_VERDICT
    };
    let mut text = Verdict::new();
    add(
        &mut text,
        ids::FINISHED_IN_TEXT,
        Line::default().number(moves).bytes(),
    );
    add(
        &mut text,
        ids::SHORTEST_TEXT,
        Line::default().number(shortest).text(b". ").bytes(),
    );
    add(&mut text, verdict, &[0]);
    session.alert(ids::FINISH_ALERT, resource::string(&text, 0));
}

type Verdict = heapless::Vec<u8, 80, u8>;

/// Adds a message, and what follows it.
#[inline(never)]
fn add(text: &mut Verdict, message: u8, after: &[u8]) {
    _ = text.extend_from_slice(messages().string(message).to_bytes());
    _ = text.extend_from_slice(after);
}
