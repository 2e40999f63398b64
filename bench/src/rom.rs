//! What a player waits for on real Palm OS, system calls included.

use crate::{app::App, play::script};
use anyhow::{Result, ensure};
use cloudpilot::{Cloudpilot, Timing};
use palm_db::Database;
use puzzles::Board;
use scenario::{Field, Player};
use std::io;

/// The Palm V's clock.
const CYCLES_A_MILLISECOND: f64 = 16_580.0;

pub struct Latencies {
    pub tap_ms: f64,
    pub maze_tap_ms: f64,
    pub launch_ms: f64,
}

/// The emulator's clock has whole milliseconds, and its count of cycles leaves out any sleep.
fn milliseconds(timing: Timing) -> f64 {
    (timing.cycles as f64 / CYCLES_A_MILLISECOND).max(timing.milliseconds as f64 - 1.0)
}

pub fn measure(app: &App, palm: Cloudpilot) -> Result<Latencies> {
    let mut player = Player::new(Box::new(palm), &app.prc)?;
    let name = Database::parse(&app.prc)?.name;
    let first_launch = milliseconds(player.device().time_launch(&name)?);

    let board = Board::CLASSIC;
    let rest = script("wait 200")?;
    let mut tap_ms = 0f64;
    for light in 0..board.lights() {
        let (x, y) = board.place(light);
        let [x, y] = [x, y].map(|edge| u16::from(edge + board.cell() / 2));
        tap_ms = tap_ms.max(milliseconds(player.device().time_tap(x, y)?));
        player.run(&rest, &mut io::sink())?;
    }

    player.leave()?;
    let resuming = milliseconds(player.device().time_launch(&name)?);
    ensure!(
        player.show()?.get(Field::Moves) == Some("25"),
        "the timed taps were not all played"
    );

    player.run(&script("menu Board/Starmaze\nwait 200")?, &mut io::sink())?;
    let maze_tap_ms = milliseconds(player.device().time_tap(80, 73)?);
    ensure!(
        player.show()?.get(Field::Pattern) == Some("325"),
        "the timed tap missed Starmaze's centre"
    );
    Ok(Latencies {
        tap_ms,
        maze_tap_ms,
        launch_ms: first_launch.max(resuming),
    })
}
