//! The other side of the infrared port: a test takes what the app beams, and beams to it.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};

use crate::Builtin;

const RECEIVE_DATA: u16 = 26;
const ASK_USER: u16 = 27;
pub const SOCKET_BYTES: u32 = 60;

/// What one Palm beams to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beam {
    /// The creator of the application that is to have it.
    pub creator: [u8; 4],
    /// What the users are told that it is.
    pub description: String,
    /// The data.
    pub bytes: Vec<u8>,
}

/// How transfers fare, in either direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    /// All goes well.
    #[default]
    Sound,
    /// So it does, but a call moves only one byte.
    Slow,
    /// The user cancels a beam from this Palm, and says No to one for it.
    Refused,
    /// It fails after so many bytes. If that is all of them, only `ExgDisconnect` says so.
    CutAfter(usize),
    /// This Palm has no exchange library.
    Absent,
}

/// What came of a beam to this Palm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reception {
    /// The error that the application disconnected with, for the system to show, or 0.
    pub error: u16,
    /// Whether it had itself started afresh.
    pub switched: bool,
    /// The stack that it used while receiving.
    pub stack_bytes: u32,
}

/// A transfer from `ExgPut` or `ExgAccept` to `ExgDisconnect`.
pub struct Transfer {
    pub socket: u32,
    /// What has been sent so far, unless this is a beam that is arriving.
    pub outgoing: Option<Beam>,
    pub moved: usize,
}

#[derive(Default)]
pub struct Infrared {
    pub link: Link,
    pub open: Option<Transfer>,
    pub sent: Vec<Beam>,
    /// What is left to read of a beam that is arriving.
    pub incoming: Option<VecDeque<u8>>,
    pub error: u16,
    /// The launch code and parameters that `SysUIAppSwitch` was given.
    pub switch: Option<(u16, Vec<u8>)>,
}

impl Infrared {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn close(&mut self) {
        self.open = None;
    }
}

impl Builtin {
    /// Sets how transfers fare from now on.
    pub fn set_link(&mut self, link: Link) {
        self.infrared.link = link;
    }

    /// What has been beamed whole since this was last asked.
    pub fn take_beams(&mut self) -> Vec<Beam> {
        std::mem::take(&mut self.infrared.sent)
    }

    /// Beams to this Palm, whose user is asked nothing on the screen. The application receives as
    /// in [`Builtin::send_launch_code`], and any launch that it asks for has begun on return.
    pub fn receive(&mut self, beam: &Beam) -> Result<Reception> {
        ensure!(
            self.options.os.0 >= 3 && self.infrared.link != Link::Absent,
            "this Palm cannot be beamed to"
        );
        let mut databases = self.databases.iter();
        let target = databases.find(|it| &it.kind == b"appl" && it.creator == beam.creator);
        let name = target
            .context("no application takes that beam")?
            .name
            .clone();
        self.send_launch_code(&name, ASK_USER)?;
        if self.infrared.link == Link::Refused {
            return Ok(Reception::default());
        }
        let mut socket = [0; SOCKET_BYTES as usize];
        socket[6..10].copy_from_slice(&beam.creator);
        (self.infrared.incoming, self.infrared.error) = (Some(beam.bytes.clone().into()), 0);
        let stack_bytes = self.call_aside(&name, RECEIVE_DATA, &socket);
        self.infrared.incoming = None;
        let switch = self.infrared.switch.take();
        let reception = Reception {
            error: self.infrared.error,
            switched: switch.is_some(),
            stack_bytes: stack_bytes?,
        };
        if let Some((code, parameters)) = switch {
            self.launch_with(&name, code, &parameters)?;
        }
        Ok(reception)
    }
}
