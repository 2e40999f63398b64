//! `lightsout prefs`: the progress in a HotSync backup.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use puzzles::Field;
use puzzles::daily::{self, Streak};
use puzzles::game::{Game, Phase};
use puzzles::save::{Health, Setting};
use puzzles::starmaze::{Maze, PATTERNS, Walk, number};
use scenario::clock;
use scenario::prefs::{RECORD, game_in};

use crate::calendar;

/// Show the progress in a HotSync backup
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightsout prefs 'Backup/Saved Preferences.prc'")]
pub struct Args {
    /// The backup of the Saved Preferences database
    file: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let backup = live::file::open(&args.file)?;
    let mut out = io::stdout().lock();
    if backup.get(RECORD.0, RECORD.1).is_none() {
        writeln!(out, "The backup holds no Lights Out game.")?;
        return Ok(ExitCode::SUCCESS);
    }
    let (save, health) = game_in(&backup);
    ensure!(
        health != Health::Newer,
        "{}: the game in it was saved by a newer version of Lights Out",
        args.file.display()
    );
    if health == Health::Damaged {
        writeln!(
            out,
            "The saved game is damaged. This is what is sound in it."
        )?;
    }

    let playing = save.game.field().index();
    let others = (0..Field::COUNT).filter(|&index| index != playing);
    for index in [playing].into_iter().chain(others) {
        if let Some(game) = save.puzzle_at(index) {
            let label = if index == playing {
                "In play:"
            } else {
                "Waiting:"
            };
            write_game(&mut out, label, &game)?;
        }
    }
    let opens = if save.is(Setting::InStarmaze) {
        " (opens first)"
    } else {
        ""
    };
    writeln!(out, "Starmaze: {}{opens}", way(&save.walk))?;
    let [sound, animation] =
        [Setting::Silent, Setting::Still].map(|off| if save.is(off) { "off" } else { "on" });
    writeln!(out, "Settings: sound {sound}, animation {animation}")?;

    writeln!(out, "\nBoard     Completed  Stars  Difficulty")?;
    for board in Field::every().filter(|field| field.puzzle_count() > 0) {
        let progress = save.progress_on(&board);
        // 2000 is listed once it has been played.
        if board.grid().is_some() && progress.completed() == 0 && board.index() != playing {
            continue;
        }
        let completed = format!("{} of {}", progress.completed(), board.puzzle_count());
        let stars = progress.stars();
        writeln!(
            out,
            "{:<9} {completed:>9}  {stars:>5}  {:>10}",
            title(board),
            progress.difficulty()
        )?;
    }
    let random_wins: Vec<String> = Field::every()
        .map(|board| (board, save.tally(board).random_wins))
        .filter(|&(_, wins)| wins > 0)
        .map(|(board, wins)| format!("{} {wins}", title(board)))
        .collect();
    if !random_wins.is_empty() {
        writeln!(out, "\nRandom wins: {}", random_wins.join(", "))?;
    }
    if let Some(streak) = streak(save.game.streak()) {
        writeln!(out, "\nDaily streak: {streak}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// How the streak stands today, if a daily puzzle has ever been won.
fn streak(streak: &Streak) -> Option<String> {
    // On a day before every win, the streak is the latest win's.
    match (streak.on(daily::day(calendar::now())), streak.on(0)) {
        (0, 0) => None,
        (0, latest) => Some(format!("0 ({latest} at the latest win)")),
        (alive, _) => Some(alive.to_string()),
    }
}

fn write_game(out: &mut impl Write, label: &str, game: &Game) -> io::Result<()> {
    let board = *game.field();
    let mode = match game.day() {
        Some(day) => format!("Daily, {}", clock::time(u32::from(day) * 86_400).date()),
        None if game.has_guest() => format!("Shared, code {}", game.code()),
        None => format!("{:?}", game.mode()),
    };
    writeln!(
        out,
        "{label}  {}{} {mode}, {}",
        title(board),
        choices(board),
        standing(game)
    )?;
    writeln!(
        out,
        "          {}",
        board.text(|light| game.cells().get(light))
    )
}

/// What the player has chosen for Custom.
fn choices(field: Field) -> String {
    match field.grid().filter(|_| field.index() == Field::CUSTOM) {
        Some(grid) => {
            let [width, height, colours, tap] = grid.choices();
            let tap = ["plus", "x", "knight", "odd"][usize::from(tap)];
            format!(" ({width}x{height}, {tap}, {colours} colours)")
        }
        None => String::new(),
    }
}

fn title(board: Field) -> String {
    String::from_utf8_lossy(board.title()).into_owned()
}

fn standing(game: &Game) -> String {
    match game.phase() {
        Phase::Editing => "editing".to_owned(),
        Phase::Dealing => "dealing".to_owned(),
        Phase::Finished if game.has_guest() => "won".to_owned(),
        Phase::Finished => "every puzzle done".to_owned(),
        Phase::Playing => {
            let fields = [
                ("level", game.level().map(u16::from)),
                ("moves", game.moves()),
                ("minimum", game.minimum().map(u16::from)),
            ];
            let known = fields
                .into_iter()
                .filter_map(|(name, value)| Some(format!("{name} {}", value?)));
            known.collect::<Vec<_>>().join(", ")
        }
    }
}

fn way(walk: &Walk) -> String {
    let mut parts = vec![format!("{} cells", walk.maze().cells())];
    if walk.maze() == Maze::NINE {
        parts.push(format!("pattern {}", number(walk.pattern())));
    }
    parts.push(format!("moves {}", walk.moves()));
    parts.extend(walk.best().map(|best| format!("best {best}")));
    let visited = (0..PATTERNS as u32)
        .filter(|&pattern| walk.visited(pattern))
        .count();
    parts.push(format!("{visited} of {PATTERNS} patterns visited"));
    parts.join(", ")
}
