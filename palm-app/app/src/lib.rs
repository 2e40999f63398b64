//! Lights Out's screens: they turn events into moves, and the game's state into pixels.
//!
//! Each screen is a function that opens its form, loops over the session's input, and
//! returns the screen to go to next.

#![no_std]
#![deny(unsafe_code)]

#[cfg(feature = "family")]
mod board_menu;
#[cfg(feature = "family")]
mod custom;
#[cfg(feature = "family")]
mod learn;
mod lights;
mod line;
#[cfg(feature = "family")]
mod picker;
mod preferences;
mod session;
#[cfg(feature = "family")]
mod share;
#[cfg(feature = "family")]
mod starmaze;

#[allow(dead_code, reason = "the Classic build uses only some")]
mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

use palmos::event::Event;
use palmos::exchange::Parcel;
use palmos::memory::Chunk;
use palmos::screen::Screen;
use palmos::system;
use session::{Session, notice};

/// Where to go when a screen closes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    /// The game of lights, on whichever board.
    Lights,
    /// The trace viewer.
    #[cfg(feature = "family")]
    Trace,
    /// The lessons.
    #[cfg(feature = "family")]
    Learn,
    /// The list of every game, with its records.
    #[cfg(feature = "family")]
    Picker,
    /// The choice of Custom's size, colours and tap.
    #[cfg(feature = "family")]
    Custom,
    /// The puzzle's code, and the entry of another.
    #[cfg(feature = "family")]
    Share,
    /// Starmaze.
    #[cfg(feature = "family")]
    Starmaze,
    /// Out of the app, saying that the heap is too small.
    NoMemory,
    /// Out of the app.
    Leave,
}

impl Next {
    /// The screen of the game in play.
    fn game(_session: &Session) -> Next {
        #[cfg(feature = "family")]
        if _session.save.is(puzzles::save::Setting::InStarmaze) {
            return Next::Starmaze;
        }
        Next::Lights
    }
}

/// The day by the Palm's clock.
#[cfg(feature = "family")]
#[inline(never)]
fn today() -> u16 {
    puzzles::daily::day(system::seconds())
}

#[cfg(feature = "family")]
palmos::entry!(main, receives = ids::CREATOR);
#[cfg(not(feature = "family"))]
palmos::entry!(alone);

#[cfg(not(feature = "family"))]
fn alone() {
    main(None);
}

/// Runs the game, with the code that was beamed to it if that is why it starts.
fn main(parcel: Option<&Parcel>) {
    if run(parcel) != Some(Next::Leave) {
        notice(ids::NO_MEMORY_TEXT);
        // OS 1.0 restarts an app that exits with no other app chosen.
        if system::version() < 0x0200 {
            Event::memo_button().offer_to_system();
        }
    }
}

fn run(_parcel: Option<&Parcel>) -> Option<Next> {
    let screen = Screen::open();
    let mut session = Chunk::new(|| Session::BLANK)?;
    session.start(screen.format);
    #[cfg(feature = "family")]
    if let Some(parcel) = _parcel {
        share::unwrap(&mut session, parcel);
    }
    let mut next = Next::game(&session);
    loop {
        #[cfg(feature = "family")]
        if !session.save.game.reserve() {
            next = Next::NoMemory;
        }
        next = match next {
            Next::Lights => lights::run(&mut session),
            #[cfg(feature = "family")]
            Next::Trace => lights::trace::run(&mut session),
            #[cfg(feature = "family")]
            Next::Starmaze => starmaze::run(&mut session),
            #[cfg(feature = "family")]
            Next::Learn => learn::run(&mut session),
            #[cfg(feature = "family")]
            Next::Picker => picker::run(&mut session),
            #[cfg(feature = "family")]
            Next::Custom => custom::run(&mut session),
            #[cfg(feature = "family")]
            Next::Share => share::run(&mut session),
            Next::NoMemory | Next::Leave => break,
        };
    }
    session.flush();
    Some(next)
}
