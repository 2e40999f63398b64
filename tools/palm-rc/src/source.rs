//! The TOML files, as they are written.

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, de::DeserializeOwned};
use std::{collections::BTreeMap, fs, path::Path};

/// Reads a text file, whichever editor saved it.
pub fn read_text(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = read_text(path)?;
    toml::from_str(&text).map_err(|error| {
        let line = 1 + text[..error.span().unwrap_or_default().start]
            .matches('\n')
            .count();
        anyhow!(
            "{}:{line}: {}",
            path.display(),
            error.message().replace('\n', " ")
        )
    })
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct File {
    pub application: Option<Application>,
    pub form: Vec<Form>,
    pub menu_bar: Vec<MenuBar>,
    pub alert: Vec<Alert>,
    pub string: Vec<Text>,
    pub string_list: Vec<StringList>,
    pub bitmap: Vec<Bitmap>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Application {
    pub name: String,
    pub creator: String,
    pub version: String,
    #[serde(default)]
    pub large_icon: Vec<Picture>,
    #[serde(default)]
    pub small_icon: Vec<Picture>,
    #[serde(default)]
    pub colours: Colours,
}

/// What each character of a colour picture stands for, as `RRGGBB`.
pub type Colours = BTreeMap<char, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub id: String,
    #[serde(default)]
    pub family: bool,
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
    pub family: bool,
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
    #[serde(default)]
    pub family: bool,
    pub menu: Vec<Menu>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    pub title: String,
    #[serde(default)]
    pub family: bool,
    pub items: Vec<MenuItem>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuItem {
    pub id: String,
    #[serde(default)]
    pub family: bool,
    pub text: Option<String>,
    pub shortcut: Option<char>,
    #[serde(default)]
    pub boards: bool,
}

/// The little that menus need of `boards.toml`.
#[derive(Deserialize)]
pub struct Boards {
    pub board: Vec<Board>,
}

#[derive(Deserialize)]
pub struct Board {
    pub title: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alert {
    pub id: String,
    #[serde(default)]
    pub family: bool,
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
    #[serde(default)]
    pub family: bool,
    pub text: Option<String>,
    pub file: Option<String>,
    pub family_text: Option<String>,
    pub family_file: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StringList {
    pub id: String,
    #[serde(default)]
    pub family: bool,
    pub strings: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bitmap {
    pub id: String,
    #[serde(default)]
    pub family: bool,
    pub pictures: Vec<Picture>,
    #[serde(default)]
    pub colours: Colours,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    pub file: String,
    #[serde(default)]
    pub family: bool,
    pub screen: Screen,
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
