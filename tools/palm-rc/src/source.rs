//! The TOML files, as they are written. `FEATURE` in a key stands for the name of any feature.

use crate::features::{Features, Marks};
use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, de::DeserializeOwned};
use std::{collections::BTreeMap, fs, path::Path};
use toml::de::{DeTable, Deserializer};

/// Reads a text file, whichever editor saved it.
pub fn read_text(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))
}

/// Reads a file that has no marks.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    read_marked(path, &mut Features::default())
}

pub fn read_marked<T: DeserializeOwned>(path: &Path, features: &mut Features) -> Result<T> {
    let text = read_text(path)?;
    let read = DeTable::parse(&text).and_then(|mut table| {
        features.resolve(table.get_mut());
        T::deserialize(Deserializer::from(table))
    });
    read.map_err(|error| {
        let line = 1 + text[..error.span().unwrap_or_default().start]
            .matches('\n')
            .count();
        let mut message = error.message().replace('\n', " ");
        if let (Some(name), true) = (features.adopted(), message.contains("`FEATURE`")) {
            message += &format!(", where FEATURE is taken to be `{name}`");
        }
        anyhow!("{}:{line}: {message}", path.display())
    })
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct File {
    pub application: Option<Application>,
    pub packed_text: Option<PackedText>,
    pub form: Vec<Form>,
    pub menu_bar: Vec<MenuBar>,
    pub alert: Vec<Alert>,
    pub string: Vec<Text>,
    pub string_list: Vec<StringList>,
    pub bitmap: Vec<Bitmap>,
    pub colour_list: Vec<ColourList>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Application {
    pub name: String,
    pub creator: String,
    pub version: String,
    pub category: Option<String>,
    pub characters: Option<Characters>,
    #[serde(default)]
    pub large_icon: Vec<Picture>,
    #[serde(default)]
    pub small_icon: Vec<Picture>,
    #[serde(default)]
    pub colours: Colours,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackedText {
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    /// Strings that begin in one of these ways stay as they are.
    #[serde(default)]
    pub except: Vec<String>,
}

/// The characters that text may use.
#[derive(Deserialize, Default, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Characters {
    #[default]
    Ascii,
    /// Latin-1 too, whose codes a Japanese Palm reads as kana, or as half of a kanji.
    Latin,
}

/// What each character of a colour picture stands for, as `RRGGBB`.
pub type Colours = BTreeMap<char, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub id: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub bounds: [i16; 4],
    #[serde(default)]
    pub modal: bool,
    pub title: Option<String>,
    pub menu: Option<String>,
    pub help: Option<String>,
    #[serde(default)]
    pub objects: Vec<Object>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct Object {
    pub id: Option<String>,
    #[serde(rename = "FEATURE")]
    pub marks: Marks,
    pub button: Option<String>,
    pub checkbox: Option<String>,
    pub label: Option<String>,
    pub bitmap: Option<String>,
    pub bounds: Option<[i16; 4]>,
    pub at: Option<[i16; 2]>,
    pub font: Font,
    pub hidden: bool,
    pub default: bool,
}

/// In the order of the system's font numbers.
#[derive(Deserialize, Default, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Font {
    #[default]
    Standard,
    Bold,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuBar {
    pub id: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub menu: Vec<Menu>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    pub title: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub items: Vec<MenuItem>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuItem {
    pub id: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub text: Option<String>,
    pub shortcut: Option<char>,
    pub file: Option<String>,
}

/// A file of menu items, which have no names of their own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemFile {
    pub items: Vec<Choice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: String,
    pub shortcut: Option<char>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alert {
    pub id: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub kind: AlertKind,
    pub title: String,
    pub text: String,
    pub buttons: Vec<String>,
    #[serde(default)]
    pub default: u16,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Information,
    Confirmation,
    Warning,
    Error,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub id: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub text: Option<String>,
    pub file: Option<String>,
    /// Those of the features that are on, in order of their names.
    #[serde(default, rename = "FEATURE_text")]
    pub other_texts: Vec<String>,
    #[serde(default, rename = "FEATURE_file")]
    pub further_files: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StringList {
    pub id: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub strings: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bitmap {
    pub id: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub pictures: Vec<Picture>,
    #[serde(default)]
    pub colours: Colours,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    pub file: String,
    #[serde(default, rename = "FEATURE")]
    pub marks: Marks,
    pub screen: Screen,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColourList {
    pub id: String,
    pub colours: Vec<String>,
}

/// In the order that a bitmap's pictures must be stored.
#[derive(Deserialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum Screen {
    BlackAndWhite,
    Grey,
    Colour,
    HighDensity,
}
