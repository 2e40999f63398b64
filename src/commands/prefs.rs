//! `lightsout prefs`: the progress in a HotSync backup.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use puzzles::Board;
use puzzles::game::{Game, Phase};
use puzzles::save::{Health, Setting};
use puzzles::starmaze::{Maze, PATTERNS, Walk, number};
use scenario::prefs::{RECORD, game_in};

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

    write_game(&mut out, "In play:", &save.game)?;
    let others = Board::every().filter(|&board| board != save.game.board());
    for game in others.filter_map(|board| save.puzzle(board)) {
        write_game(&mut out, "Waiting:", &game)?;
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
    for board in Board::every() {
        let progress = save.progress(board);
        let completed = format!("{} of {}", progress.completed(), board.puzzle_count());
        let stars = progress.stars();
        writeln!(
            out,
            "{:<9} {completed:>9}  {stars:>5}  {:>10}",
            title(board),
            progress.difficulty()
        )?;
    }
    let random_wins: Vec<String> = Board::every()
        .map(|board| (board, save.tally(board).random_wins))
        .filter(|&(_, wins)| wins > 0)
        .map(|(board, wins)| format!("{} {wins}", title(board)))
        .collect();
    if !random_wins.is_empty() {
        writeln!(out, "\nRandom wins: {}", random_wins.join(", "))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write_game(out: &mut impl Write, label: &str, game: &Game) -> io::Result<()> {
    let (board, mode) = (game.board(), game.mode());
    writeln!(
        out,
        "{label}  {} {mode:?}, {}",
        title(board),
        standing(game)
    )?;
    writeln!(out, "          {}", board.text(game.lights()))
}

fn title(board: Board) -> String {
    String::from_utf8_lossy(board.title()).into_owned()
}

fn standing(game: &Game) -> String {
    match game.phase() {
        Phase::Editing => "editing".to_owned(),
        Phase::Dealing => "dealing".to_owned(),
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
