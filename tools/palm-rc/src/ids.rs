//! Gives each name its number.

use anyhow::{Result, bail, ensure};
use std::{collections::BTreeMap, ops::Range};

/// What a name stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Form,
    Object,
    MenuBar,
    MenuItem,
    Alert,
    String,
    StringList,
    ListEntry,
    Bitmap,
    ColourList,
}

/// Palm advises staying above 128, and keeps the numbers from 10,000 for the system.
const NUMBERS: Range<u16> = 1000..10_000;

/// One series of numbers serves everything, so that no button shares a number with a menu item.
#[derive(Default)]
pub struct Ids {
    names: BTreeMap<String, (Kind, u16)>,
    used: usize,
    /// The pixel values that each list of colours has in place of a number.
    colours: BTreeMap<String, Vec<u8>>,
}

impl Ids {
    /// Numbers a name, and keeps the following numbers free to make up `count`. Objects and menu
    /// items may come again in another form or bar, and keep their number.
    pub fn define(&mut self, name: &str, kind: Kind, count: usize) -> Result<()> {
        if matches!(kind, Kind::Object | Kind::MenuItem) && self.get(name, kind).is_ok() {
            return Ok(());
        }
        let number = NUMBERS.start + self.used as u16;
        self.used += count;
        ensure!(
            self.used <= NUMBERS.len(),
            "there are over {} ids",
            NUMBERS.len()
        );
        self.insert(name, kind, number)
    }

    pub fn insert(&mut self, name: &str, kind: Kind, number: u16) -> Result<()> {
        ensure!(
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name
                    .chars()
                    .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_')),
            "the id {name:?} is not a name in snake_case"
        );
        let taken = name == "creator" || self.names.insert(name.into(), (kind, number)).is_some();
        ensure!(!taken, "the id {name:?} is already taken");
        Ok(())
    }

    pub fn insert_colours(&mut self, name: &str, values: Vec<u8>) -> Result<()> {
        self.colours.insert(name.into(), values);
        self.insert(name, Kind::ColourList, 0)
    }

    pub fn get(&self, name: &str, kind: Kind) -> Result<u16> {
        match self.names.get(name) {
            Some(&(found, number)) if found == kind => Ok(number),
            _ => bail!("no {kind:?} has the id {name:?}"),
        }
    }

    pub fn to_rust(&self) -> String {
        let constant = |(name, &(kind, number)): (&String, &(Kind, u16))| {
            let (ty, value) = match (self.colours.get(name), kind) {
                (Some(values), _) => (format!("[u8; {}]", values.len()), format!("{values:?}")),
                (_, Kind::ListEntry) => ("u8".into(), number.to_string()),
                _ => ("u16".into(), number.to_string()),
            };
            format!("pub const {}: {ty} = {value};\n", name.to_uppercase())
        };
        self.names.iter().map(constant).collect()
    }
}
