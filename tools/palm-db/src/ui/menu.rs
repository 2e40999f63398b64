//! `MBAR` resources: a header, the menus, every item, then all the text.

use super::Bounds;
use crate::bytes::{Fields, Put};
use anyhow::Result;

const HEADER_BYTES: usize = 32;
const MENU_BYTES: usize = 34;
const ITEM_BYTES: usize = 8;
const NO_CURRENT_ITEM: u16 = 0xFFFF;

/// A row of menus.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MenuBar {
    /// From left to right.
    pub menus: Vec<Menu>,
}

/// One pull-down menu.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Menu {
    /// Its name in the bar.
    pub title: String,
    /// Where that name is.
    pub title_bounds: Bounds,
    /// Where its items are, on the screen.
    pub bounds: Bounds,
    /// From top to bottom.
    pub items: Vec<MenuItem>,
}

/// One line of a menu.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MenuItem {
    /// What its `menuEvent` carries.
    pub id: u16,
    /// The letter that chooses it after Graffiti's command stroke.
    pub shortcut: Option<char>,
    /// Its text; `-` is a dividing line.
    pub text: String,
}

impl MenuItem {
    /// The pixels that it takes of its menu's height.
    pub fn height(&self) -> i16 {
        if self.text == "-" { 5 } else { 11 }
    }
}

impl MenuBar {
    /// Reads a resource.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let fields = Fields(bytes);
        let item = |at| {
            Ok(MenuItem {
                id: fields.word(at)?,
                shortcut: Some(char::from(fields.byte(at + 2)?)).filter(|&c| c != '\0'),
                text: fields.text(fields.offset(at + 4)?)?,
            })
        };
        let menu = |index| {
            let at = HEADER_BYTES + index * MENU_BYTES;
            let (count, first) = (usize::from(fields.word(at + 28)?), fields.offset(at + 30)?);
            Ok(Menu {
                bounds: Bounds::read(fields, at + 4)?,
                title_bounds: Bounds::read(fields, at + 16)?,
                title: fields.text(fields.offset(at + 24)?)?,
                items: (0..count)
                    .map(|i| item(first + i * ITEM_BYTES))
                    .collect::<Result<_>>()?,
            })
        };
        Ok(Self {
            menus: (0..fields.word(26)?.into())
                .map(menu)
                .collect::<Result<_>>()?,
        })
    }

    /// The resource's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let items_at = HEADER_BYTES + self.menus.len() * MENU_BYTES;
        let item_count: usize = self.menus.iter().map(|menu| menu.items.len()).sum();
        let (mut items, mut texts) = (Vec::new(), Vec::new());
        let mut place = |text: &str| {
            let offset = items_at + item_count * ITEM_BYTES + texts.len();
            texts.text(text);
            offset as u32
        };

        let mut out = vec![0; 20];
        out.words(&[NO_CURRENT_ITEM, 0, 0, self.menus.len() as u16, 0, 0]);
        for menu in &self.menus {
            out.zeros(4);
            menu.bounds.write(&mut out);
            out.zeros(4);
            menu.title_bounds.write(&mut out);
            out.long(place(&menu.title));
            out.words(&[menu.items.len() as u16]);
            out.long((items_at + items.len()) as u32);
            for item in &menu.items {
                items.words(&[item.id]);
                items.extend([item.shortcut.map_or(0, |c| c as u8), 0]);
                items.long(place(&item.text));
            }
        }
        [out, items, texts].concat()
    }
}
