//! Stopping a scenario between two of its lines.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use device::Device;

use crate::player::Player;
use crate::script::Script;

impl<D: Device + ?Sized> Player<D> {
    /// As [`Player::run`], but fails at the first line before which `is_interrupted`. The device
    /// can then still be left and backed up.
    pub fn run_unless(
        &mut self,
        is_interrupted: impl Fn() -> bool,
        script: &Script,
        out: &mut dyn Write,
    ) -> Result<()> {
        for step in &script.steps {
            ensure!(!is_interrupted(), "interrupted before line {}", step.line);
            self.perform(&step.verb, step.waits, out)
                .with_context(|| format!("line {}", step.line))?;
        }
        Ok(())
    }
}
