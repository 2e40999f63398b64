//! What the maze says: the lines around the figure, its notices, and the verdict at the finish.

use crate::ids;
use crate::lights::panel::heading;
use crate::line::Line;
use crate::session::Session;
use core::ffi::CStr;
use palmos::draw::{self, Align, Font};
use palmos::form;
use palmos::resource::Resource;
use puzzles::starmaze::{Guide, Maze, Walk, number};

fn messages() -> Resource {
    Resource::get(*b"tSTR", ids::STARMAZE_MESSAGES)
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
        line.text(messages().string(message).to_bytes());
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

/// Tells the player one of Starmaze's messages, having saved the game.
#[inline(never)]
pub fn tell(session: &mut Session, message: u8) {
    session.flush();
    form::alert(ids::NOTICE_ALERT, messages().string(message));
}

/// Compares the walk just finished with the shortest.
#[inline(never)]
pub fn judge(walk: &Walk) {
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
    let [mut first, mut second] = [Line::default(), Line::default()];
    let numbers = [
        terminated(&mut first, moves),
        terminated(&mut second, shortest),
    ];
    form::alert_with(
        ids::FINISH_ALERT,
        [numbers[0], numbers[1], messages().string(verdict)],
    );
}

#[inline(never)]
fn terminated(line: &mut Line, number: u16) -> &CStr {
    CStr::from_bytes_until_nul(line.number(number).text(b"\0").bytes()).unwrap_or_default()
}
