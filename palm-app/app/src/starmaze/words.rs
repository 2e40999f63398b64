//! What the maze says: the lines around the figure, its notices, and the verdict at the finish.

use crate::ids;
use crate::lights::panel::heading;
use crate::line::Line;
use crate::session::Session;
use palmos::draw::{self, Align, Font};
use palmos::resource::{self, Resource};
use puzzles::starmaze::{Guide, Maze, Walk, number};

fn messages() -> Resource {
    Resource::strings(ids::STARMAZE_MESSAGES)
}

/// Draws the count of moves, the line of status, and the pattern's number or the maze's size.
#[inline(never)]
pub fn show(walk: &Walk) {
    heading(Line::default().text(b"Moves ").number(walk.moves()).bytes());

    let mut line = Line::default();
    let step = if walk.guide() == Guide::SevenSteps {
        walk.next_step()
    } else {
        None
    };
    if step.is_some() || walk.pattern() == 0 {
        let message = ids::PIT_STATUS + step.map_or(0, |step| step.step);
        line.listed(ids::STARMAZE_MESSAGES, message, 0);
    } else if let Some(best) = walk.best() {
        line.text(b"Best ").number(best);
    }
    draw::field(line.bytes(), Font::Standard, Align::Centre, 27, 132, 106);

    line = Line::default();
    match walk.maze() {
        Maze::NINE => line.number(number(walk.pattern())),
        maze => line.number(maze.cells().into()).text(b" cells"),
    };
    draw::field(line.bytes(), Font::Bold, Align::Centre, 54, 148, 52);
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
    let (messages, mut text) = (messages(), heapless::Vec::<u8, 80, u8>::new());
    for (message, number) in [
        (ids::FINISHED_IN_TEXT, moves),
        (ids::SHORTEST_TEXT, shortest),
    ] {
        _ = text.extend_from_slice(messages.string(message).to_bytes());
        _ = text.extend_from_slice(Line::default().number(number).bytes());
    }
    _ = text.extend_from_slice(b". ");
    _ = text.extend_from_slice(messages.string(verdict).to_bytes_with_nul());
    session.alert(ids::FINISH_ALERT, resource::string(&text, 0));
}
