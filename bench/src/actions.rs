//! Plays each action of `actions.txt` on each of its games, and measures what a player waits for.

use anyhow::{Context, Result, bail, ensure};
use builtin::Builtin;
use cloudpilot::Cloudpilot;
use device::Device;
use palm_db::SavedPreferences;
use puzzles::game::Mode;
use puzzles::save::{Save, VERSION};
use scenario::{Field, Player, prefs};
use std::{fs, io};

const TABLE: &str = "bench/actions.txt";
const DEPTH: &str = "Palm OS's change of depth, before a launch";
/// Long enough for the last change to have been saved.
const REST_TICKS: u32 = 110;

/// The worst that one action took on one game.
#[derive(Clone, Debug, Default)]
pub struct Wait {
    pub action: String,
    pub game: String,
    /// The line of scenario that took that long.
    pub verb: String,
    /// Milliseconds, or cycles.
    pub amount: f64,
    /// In milliseconds.
    pub limit: Option<f64>,
}

/// A device that can measure a line of scenario.
pub trait Meter: Device {
    /// Whether what Palm OS does is counted.
    const HAS_SYSTEM: bool;

    /// What the whole line takes, or its longest frame; and apart from that, a change of depth.
    fn measure(player: &mut Player<Self>, verb: &str, a_frame: bool) -> Result<[f64; 2]>;
}

impl Meter for Cloudpilot {
    const HAS_SYSTEM: bool = true;

    fn measure(player: &mut Player<Self>, verb: &str, a_frame: bool) -> Result<[f64; 2]> {
        player.device().start_stopwatch()?;
        run(player, verb)?;
        let lap = player.device().stop_stopwatch()?;
        let ms = if a_frame { lap.frame } else { lap.whole };
        Ok([ms - lap.screen_mode, lap.screen_mode].map(|ms| (ms * 10.).ceil() / 10.))
    }
}

impl Meter for Builtin {
    const HAS_SYSTEM: bool = false;

    /// A frame is taken as the mean, for each time that the app was woken.
    fn measure(player: &mut Player<Self>, verb: &str, a_frame: bool) -> Result<[f64; 2]> {
        let before = player.device().counters();
        run(player, verb)?;
        let after = player.device().counters();
        let frames = if a_frame {
            after.wakeups - before.wakeups
        } else {
            1
        };
        Ok([((after.cycles - before.cycles) / frames.max(1)) as f64, 0.])
    }
}

fn run(player: &mut Player<impl Device + ?Sized>, verb: &str) -> Result<()> {
    let played = verb
        .parse()
        .and_then(|script| player.run(&script, &mut io::sink()));
    played.with_context(|| format!("{verb:?}"))
}

/// Plays those whose `game: action` contains `only`.
pub fn play<M: Meter>(mut palm: M, prc: &[u8], only: &str) -> Result<Vec<Wait>> {
    let text = fs::read_to_string(crate::app::root().join(TABLE)).context(TABLE)?;
    let (mut games, mut actions) = (Vec::new(), Vec::new());
    for line in text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            [game, kinds, opening] => games.push((game, kinds, opening)),
            [action, kind, limit, verbs] => actions.push((action, kind, limit, verbs)),
            _ => bail!("{TABLE}: {line:?} has neither a game's 3 cells nor an action's 4"),
        }
    }
    prefs::restore(&every_ladder_done()?, &mut palm)?;
    let mut player = Player::new(Box::new(palm), prc)?;
    player.launch()?;
    let (mut waits, words) = (Vec::new(), only.to_lowercase());
    for (game, kinds, opening) in games {
        for &(action, kind, limit, verbs) in &actions {
            let name = format!("{game}: {action}");
            let has = |kind| kinds.split(' ').any(|its| its == kind);
            let applies = match kind.split_once(" but ") {
                Some((kind, exception)) => has(kind) && !has(exception),
                None => has(kind),
            };
            if applies && name.to_lowercase().contains(&words) {
                let is_open = waits.last().is_some_and(|last: &Wait| last.game == game);
                let verbs = format!("{}; {verbs}", if is_open { "" } else { opening });
                let timed = opening.replace(';', "; time");
                let verbs = verbs.replace("time @", &format!("time {timed}"));
                waits.extend(time(&mut player, [game, action, limit], &verbs).context(name)?);
            }
        }
    }
    ensure!(
        !waits.is_empty(),
        "no `game: action` of {TABLE} contains {only:?}"
    );
    Ok(waits)
}

/// The slowest of the timed verbs, and then any change of depth.
fn time<M: Meter>(
    player: &mut Player<M>,
    [game, action, limit]: [&str; 3],
    verbs: &str,
) -> Result<Vec<Wait>> {
    let (a_frame, limit) = (
        limit.ends_with(" a frame"),
        limit.trim_end_matches(" a frame"),
    );
    let limit = limit
        .parse()
        .with_context(|| format!("{limit:?} is not a limit"))?;
    let mut worst = [(action, Some(limit)), (DEPTH, None)].map(|(action, limit)| Wait {
        action: action.into(),
        game: game.into(),
        limit,
        ..Wait::default()
    });
    for verb in verbs.split(';').map(str::trim) {
        let timed = match verb.strip_prefix("time ") {
            Some("every light") => every_light(player)?,
            Some(verb) => vec![verb.to_owned()],
            None => run(player, verb).map(|()| Vec::new())?,
        };
        for verb in timed {
            // Turning the Cube to reach a light has a row of its own.
            player.prepare(&verb.parse()?)?;
            player.device().wait(REST_TICKS)?;
            for (worst, amount) in worst.iter_mut().zip(M::measure(player, &verb, a_frame)?) {
                if amount > worst.amount {
                    (worst.amount, worst.verb) = (amount, verb.clone());
                }
            }
        }
    }
    ensure!(worst[0].amount > 0., "nothing was drawn");
    // The row is there even for a device that has no depth to change.
    let rows = 1 + usize::from(M::HAS_SYSTEM && verbs.contains("time relaunch"));
    Ok(worst[..rows].to_vec())
}

fn every_light(player: &mut Player<impl Device>) -> Result<Vec<String>> {
    let shown = player.show()?;
    let rows = shown
        .get(Field::Lights)
        .context("no lights are showing")?
        .split('/');
    let verbs = rows.zip(1..).flat_map(|(lights, row)| {
        (1..=lights.len()).map(move |column| format!("light {row} {column}"))
    });
    Ok(verbs.collect())
}

/// The records that take longest to show: every puzzle won, in turn with a star and over its
/// minimum, and Random at its hardest.
fn every_ladder_done() -> Result<SavedPreferences> {
    let mut save = Save::open(None).0;
    for field in puzzles::Field::every().filter(|field| field.puzzle_count() > 0) {
        save.visit_index(field.index());
        while !save.game.is_set_up() {
            save.work(&mut Default::default());
        }
        let game = &mut save.game;
        game.choose_mode(Mode::Random);
        game.select(game.choices());
        game.choose_mode(Mode::Puzzle);
        while let Some(level) = game.level() {
            if level % 2 == 0 && !field.lit_only() {
                (0..field.colours().count()).for_each(|_| _ = game.tap(0));
            }
            while game.conclude().is_none() {
                let light = game.way().first().context("a puzzle has no solution")?;
                game.tap(light);
            }
        }
    }
    let (mut backup, creator) = (SavedPreferences::new(), prefs::RECORD.0);
    save.store(|id, record| {
        backup.put(creator, id, VERSION.into(), record);
        true
    });
    Ok(backup)
}
