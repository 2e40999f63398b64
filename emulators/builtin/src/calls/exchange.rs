//! Beaming, and the launch that an app asks for once it has received.

use anyhow::{Context, Result, ensure};

use super::{Answer, Arguments};
use crate::beam::{SOCKET_BYTES, Transfer};
use crate::{Beam, Builtin, Link};

const CANCELLED: u32 = 0x1503;
const DISCONNECTED: u32 = 0x150C;
const NO_LIBRARY: u32 = 0x1511;
/// The `LocalID` of the application that is running.
const APPLICATION: u32 = 0x0002_4681;

impl Builtin {
    pub(super) fn exchange(&mut self, name: &'static str, [a, b, c, d, ..]: Arguments) -> Answer {
        Ok(Some(match name {
            "ExgPut" => self.put(a)?,
            "ExgAccept" if self.infrared.incoming.is_none() => DISCONNECTED,
            "ExgAccept" => {
                ensure!(
                    a == self.process()?.block,
                    "that is not the launch's socket"
                );
                self.connect(a, None)?
            }
            "ExgSend" => {
                let bytes = self.memory.read(b, c)?.to_vec();
                let count = self.carry(a, bytes.len(), d)?;
                let beam = self.transfer(a)?.outgoing.as_mut();
                let beam = beam.context("the socket is for receiving")?;
                beam.bytes.extend(&bytes[..count]);
                count as u32
            }
            "ExgReceive" => {
                ensure!(c > 0, "there is no room to receive into");
                self.memory.read(b, c)?;
                let mut left = self
                    .infrared
                    .incoming
                    .take()
                    .context("no beam is arriving")?;
                let count = self.carry(a, left.len().min(c as usize), d)?;
                self.memory.write(b, &Vec::from_iter(left.drain(..count)))?;
                self.infrared.incoming = Some(left);
                count as u32
            }
            "ExgDisconnect" => {
                let transfer = self.transfer(a)?;
                let (moved, beam) = (transfer.moved, transfer.outgoing.take());
                self.infrared.close();
                self.infrared.error = b as u16;
                match self.infrared.link {
                    _ if b != 0 => b,
                    Link::Refused => CANCELLED,
                    Link::CutAfter(most) if moved == most => DISCONNECTED,
                    _ => {
                        self.infrared.sent.extend(beam);
                        0
                    }
                }
            }
            "SysCurAppDatabase" => {
                self.memory.set(a, 2, 0)?;
                self.memory.set(b, 4, APPLICATION).map(|()| 0)?
            }
            "MemPtrSetOwner" => {
                let process = self.process()?;
                ensure!(
                    process.chunks.contains(&a),
                    "{a:#x} is not a chunk of the app's"
                );
                ensure!(b == 0, "a chunk can be given only to the system");
                process.given = Some(a);
                0
            }
            "SysUIAppSwitch" => self.switch([a, b], c as u16, d).map(|()| 0)?,
            _ => return Ok(None),
        }))
    }

    fn put(&mut self, socket: u32) -> Result<u32> {
        let fields = self.structure(socket, SOCKET_BYTES)?;
        ensure!(fields[..6] == [0; 6], "the socket has not been zeroed");
        let description = self.memory.string(self.memory.get(socket + 48, 4)?)?;
        let beam = Beam {
            creator: fields[6..10].try_into()?,
            description: description.iter().copied().map(char::from).collect(),
            bytes: Vec::new(),
        };
        match self.infrared.link {
            Link::Absent => Ok(NO_LIBRARY),
            _ => self.connect(socket, Some(beam)),
        }
    }

    fn connect(&mut self, socket: u32, outgoing: Option<Beam>) -> Result<u32> {
        ensure!(!self.infrared.is_open(), "a beam is already open");
        self.infrared.open = Some(Transfer {
            socket,
            outgoing,
            moved: 0,
        });
        Ok(0)
    }

    fn transfer(&mut self, socket: u32) -> Result<&mut Transfer> {
        let open = self.infrared.open.as_mut();
        open.filter(|transfer| transfer.socket == socket)
            .context("the socket is not connected")
    }

    /// How many of `wanted` bytes get across. What stopped them, or 0, is stored at `error`.
    fn carry(&mut self, socket: u32, wanted: usize, error: u32) -> Result<usize> {
        let link = self.infrared.link;
        let transfer = self.transfer(socket)?;
        let (count, failure) = match link {
            Link::Slow => (wanted.min(1), 0),
            Link::Refused => (0, CANCELLED),
            Link::CutAfter(most) if transfer.moved == most && wanted > 0 => (0, DISCONNECTED),
            Link::CutAfter(most) => (wanted.min(most - transfer.moved), 0),
            _ => (wanted, 0),
        };
        transfer.moved += count;
        self.memory.set(error, 2, failure).map(|()| count)
    }

    fn switch(&mut self, application: [u32; 2], code: u16, block: u32) -> Result<()> {
        ensure!(
            application == [0, APPLICATION] && self.infrared.incoming.is_some(),
            "this emulator switches only to an application that is receiving a beam"
        );
        let process = self.process()?;
        ensure!(
            block == 0 || process.given == Some(block) && process.chunks.remove(&block),
            "the parameters are not a chunk that was given to the system"
        );
        let parameters = self.memory.read(block, self.heap.size(block))?.to_vec();
        self.heap.free(&mut self.memory, block);
        self.infrared.switch = Some((code, parameters));
        Ok(())
    }
}
