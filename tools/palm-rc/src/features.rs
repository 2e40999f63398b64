//! The Cargo features of a build, and the keys that tie an entry to one.

use crate::source::{Characters, read_toml};
use anyhow::Result;
use serde::Deserialize;
use std::{collections::BTreeMap, path::Path};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// The keys that take `true` and are no feature's name.
const SWITCHES: [&str; 3] = ["default", "hidden", "modal"];

/// Which of a crate's features a build has. Resources are marked with their names.
#[derive(Clone, Debug, Default)]
pub struct Features {
    known: BTreeMap<String, bool>,
    /// Whether a name that the crate lacks is on, if one is allowed.
    unlisted: Option<bool>,
    /// That name, once it has been met.
    adopted: Option<String>,
}

#[derive(Deserialize)]
struct Manifest {
    #[serde(default)]
    features: BTreeMap<String, Vec<String>>,
}

impl Features {
    /// Those of the crate in the folder `package`, with `chosen` on, and all that they turn on.
    /// As in Cargo, the default features are those of the one named `default`.
    pub fn of_crate(package: &Path, chosen: &[impl AsRef<str>]) -> Result<Self> {
        let Manifest { features } = read_toml(&package.join("Cargo.toml"))?;
        let mut known: BTreeMap<_, _> = features.keys().map(|name| (name.clone(), false)).collect();
        let mut waiting: Vec<&str> = chosen.iter().map(AsRef::as_ref).collect();
        while let Some(name) = waiting.pop() {
            if let Some(on @ false) = known.get_mut(name) {
                *on = true;
                waiting.extend(features[name].iter().map(String::as_str));
            }
        }
        Ok(Self {
            known,
            ..Self::default()
        })
    }

    /// Takes a folder as version 2.0 wrote it. That may use one name more, whichever it is, and
    /// `on` says whether it is on. It may also use Latin-1 without saying so.
    pub fn and_one_unlisted(self, on: bool) -> Self {
        let unlisted = Some(on);
        Self { unlisted, ..self }
    }

    /// Those of a folder that does not say.
    pub(crate) fn characters(&self) -> Characters {
        self.unlisted
            .map_or(Characters::Ascii, |_| Characters::Latin)
    }

    /// Whether the feature is on, or `None` if the name is no feature's.
    fn is_on(&mut self, name: &str) -> Option<bool> {
        if SWITCHES.contains(&name) {
            return None;
        }
        self.known.get(name).copied().or_else(|| {
            let misspelt = |switch: &&str| strsim::osa_distance(name, switch) <= 2;
            let on = self.unlisted.filter(|_| !SWITCHES.iter().any(misspelt))?;
            (self.adopted.get_or_insert_with(|| name.into()) == name).then_some(on)
        })
    }

    /// The name that is being taken for a feature, though the crate does not list it.
    pub(crate) fn adopted(&self) -> Option<&str> {
        self.adopted.as_deref()
    }

    /// Replaces each key that names a feature with one that `source` knows. Any other stays, to be
    /// refused there.
    pub(crate) fn resolve(&mut self, table: &mut DeTable) {
        for (key, mut value) in std::mem::take(table) {
            let (name, suffix) = match value.get_mut() {
                DeValue::Boolean(_) => (&key.get_ref()[..], ""),
                DeValue::String(_) => ["_text", "_file"]
                    .into_iter()
                    .find_map(|suffix| Some((key.get_ref().strip_suffix(suffix)?, suffix)))
                    .unwrap_or_default(),
                nested => {
                    self.descend(nested);
                    ("", "")
                }
            };
            let Some(on) = (!name.is_empty()).then(|| self.is_on(name)).flatten() else {
                table.insert(key, value);
                continue;
            };
            let list = table
                .entry(Spanned::new(key.span(), format!("FEATURE{suffix}").into()))
                .or_insert(Spanned::new(
                    key.span(),
                    DeValue::Array([].into_iter().collect()),
                ));
            // A mark counts when its feature is off, and words count when theirs is on.
            if let (DeValue::Array(list), true) = (list.get_mut(), on != suffix.is_empty()) {
                list.push(value);
            }
        }
    }

    fn descend(&mut self, value: &mut DeValue) {
        match value {
            DeValue::Table(table) => self.resolve(table),
            DeValue::Array(list) => list.iter_mut().for_each(|v| self.descend(v.get_mut())),
            _ => {}
        }
    }
}

/// For each of an entry's features that is off, whether the entry needs it.
#[derive(Deserialize, Default)]
pub struct Marks(Vec<bool>);

impl Marks {
    /// Whether this build has the entry.
    pub fn kept(&self) -> bool {
        !self.0.contains(&true)
    }
}
