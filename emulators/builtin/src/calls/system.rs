//! Starting and stopping, features, events, time and sound.

use anyhow::{Result, bail, ensure};
use device::Navigator;
use palm_api::Os;

use super::{Answer, Arguments};
use crate::events::{self, Event};
use crate::process::Wait;
use crate::{Builtin, CYCLES_PER_TICK, Sound};

const NO_SUCH_FEATURE: u32 = 0x0C02;

impl Builtin {
    pub(super) fn system(&mut self, name: &'static str, [a, b, c, ..]: Arguments) -> Answer {
        Ok(Some(match name {
            "SysAppStartup" => self.start_up([a, b, c]).map(|()| 0)?,
            "SysAppExit" => self.wind_down([a, b, c]).map(|()| 0)?,
            "ErrDisplayFileLineMsg" => bail!(
                "the app stopped with \"{}\" (line {})",
                self.memory.string(c)?.escape_ascii(),
                b as u16
            ),
            "FtrGet" => {
                let feature = self.feature(a.to_be_bytes(), b);
                self.memory.set(c, 4, feature.unwrap_or(0))?;
                feature.map_or(NO_SUCH_FEATURE, |_| 0)
            }
            "EvtGetEvent" => {
                ensure!(b as i32 >= -1, "the timeout {} is negative", b as i32);
                self.memory.set(a, 2, 0)?;
                let timeout = (b as i32 >= 0).then(|| self.after_ticks(b));
                let status = self.ui.status_deadline().map(|tick| tick * CYCLES_PER_TICK);
                let until = timeout.into_iter().chain(status).min();
                self.process()?.wait = Some(Wait::Event {
                    address: a,
                    until,
                    is_idle: b >= device::IDLE_TICKS,
                });
                0
            }
            "EvtAddEventToQueue" => self.ui.queues.post(self.event(a)?).map(|()| 0)?,
            "EvtEventAvail" => u32::from(!self.ui.queues.posted.is_empty()),
            "EvtSysEventAvail" => {
                let counts = |event: &Event| {
                    event.kind != events::PEN_MOVE && (a == 0 || event.kind != events::PEN_UP)
                };
                self.ui.queues.input.iter().any(counts).into()
            }
            "SysHandleEvent" => self.ui.system_event(&self.event(a)?)?.into(),
            "TimGetTicks" => self.ticks(),
            "TimGetSeconds" => self.seconds(),
            "SndPlaySystemSound" => {
                ensure!((1..=7).contains(&a), "there is no system sound {a}");
                self.sounds.push(Sound::System(a as u8));
                0
            }
            "SndDoCmd" => self.sound_command(a, b).map(|()| 0)?,
            _ => return Ok(None),
        }))
    }

    pub(super) fn event(&self, address: u32) -> Result<Event> {
        self.structure(address, Event::BYTES).map(Event::parse)
    }

    /// A timeout ends on a tick of the clock.
    fn after_ticks(&self, ticks: u32) -> u64 {
        (self.clock / CYCLES_PER_TICK + u64::from(ticks)) * CYCLES_PER_TICK
    }

    fn feature(&self, creator: [u8; 4], number: u32) -> Option<u32> {
        let os @ Os(major, minor) = self.options.os;
        let navigator = self.ui.navigator;
        match (&creator, number) {
            (b"psys", 1) => Some(u32::from(major) << 24 | u32::from(minor) << 20 | 0x3000),
            (b"psys", 24) if os >= Os(5, 0) => Some(4),
            (b"psys", 24) if os >= Os(4, 0) => Some(3),
            (b"psys", 32) if navigator == Some(Navigator::Treo) => Some(1),
            (b"fway", 0) if navigator.map_or(os.0 >= 5, |it| it == Navigator::Tungsten) => {
                Some(0x0001_0000)
            }
            _ => None,
        }
    }

    fn sound_command(&mut self, channel: u32, address: u32) -> Result<()> {
        ensure!(channel == 0, "the channel must be null");
        let command = self.structure(address, 10)?[0];
        let hertz = self.memory.get(address + 2, 4)?;
        let (milliseconds, amplitude) = (
            self.memory.get(address + 6, 2)? as u16,
            self.memory.get(address + 8, 2)? as u16,
        );
        ensure!(
            matches!(command, 1 | 3 | 4),
            "this emulator does not have sound command {command}"
        );
        ensure!(
            command == 1 || self.options.os.0 >= 3,
            "sound command {command} needs Palm OS 3.0"
        );
        if command == 4 || amplitude == 0 {
            return Ok(());
        }
        ensure!(amplitude <= 64, "the amplitude {amplitude} is above 64");
        ensure!((1..=20_000).contains(&hertz), "{hertz} Hz cannot be played");
        self.sounds.push(Sound::Tone {
            hertz,
            milliseconds,
            amplitude,
        });
        if command == 1 {
            let until = self.clock + u64::from(milliseconds) * CYCLES_PER_TICK / 10;
            self.process()?.wait = Some(Wait::Time { until });
        }
        Ok(())
    }
}
