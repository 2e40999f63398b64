//! `Talt` resources.

use crate::bytes::{Fields, Put};
use anyhow::{Context, Result};

/// A message with buttons, which the system lays out for itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alert {
    /// Chooses its icon and sound.
    pub kind: AlertKind,
    /// The id of a help string, or 0.
    pub help: u16,
    /// The button, from 0, that the system presses when the user leaves the app.
    pub default_button: u16,
    /// Its title.
    pub title: String,
    /// Its message, in which `FrmCustomAlert` replaces `^1`, `^2` and `^3`.
    pub text: String,
    /// The labels of its buttons.
    pub buttons: Vec<String>,
}

/// The kinds of alert, in the order of their numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AlertKind {
    /// Marked "i".
    Information,
    /// Marked "?".
    Confirmation,
    /// Marked "!".
    Warning,
    /// Marked with a stop sign.
    Error,
}

impl Alert {
    /// Reads a resource.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        use AlertKind::*;
        let fields = Fields(bytes);
        let mut at = 8;
        let mut next = || {
            fields
                .text(at)
                .inspect(|text| at += text.chars().count() + 1)
        };
        Ok(Self {
            kind: *[Information, Confirmation, Warning, Error]
                .get(usize::from(fields.word(0)?))
                .context("it is of no known kind")?,
            help: fields.word(2)?,
            default_button: fields.word(6)?,
            title: next()?,
            text: next()?,
            buttons: (0..fields.word(4)?)
                .map(|_| next())
                .collect::<Result<_>>()?,
        })
    }

    /// The resource's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.words(&[
            self.kind as u16,
            self.help,
            self.buttons.len() as u16,
            self.default_button,
        ]);
        for text in [&self.title, &self.text].into_iter().chain(&self.buttons) {
            out.text(text);
        }
        out
    }
}
