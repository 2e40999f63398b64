//! Menu bars. The system draws a menu where its resource says, so the layout is done here.

use crate::{
    compiler::{Compiler, SCREEN_SIDE},
    ids::Kind,
    source::{self, Choice, Font, ItemFile, read_toml},
    text,
};
use anyhow::{Context, Result, bail, ensure};
use palm_db::ui::{Menu, MenuBar, MenuItem};
use std::collections::BTreeSet;

const FIRST_TITLE_X: i16 = 4;
const TITLE_PADDING: i16 = 7;
const TITLE_HEIGHT: i16 = 12;
const ITEMS_Y: i16 = 14;
const ITEM_PADDING: i16 = 5;
/// A gap, the command stroke and a letter.
const SHORTCUT_WIDTH: i16 = 22;
/// A menu's frame and shadow go outside its bounds.
const EDGE: i16 = SCREEN_SIDE - 2;

impl Compiler {
    pub fn menu_bar(&self, bar: &source::MenuBar) -> Result<Vec<u8>> {
        let mut menus = Vec::new();
        let mut x = FIRST_TITLE_X;
        for source in bar.menu.iter().filter(|menu| menu.marks.kept()) {
            let menu = self.menu(source, x).with_context(|| source.title.clone())?;
            x += menu.title_bounds.width;
            menus.push(menu);
        }
        ensure!(!menus.is_empty(), "it has no menus");
        let mut taken = BTreeSet::new();
        for shortcut in menus
            .iter()
            .flat_map(|menu| &menu.items)
            .flat_map(|item| item.shortcut)
        {
            ensure!(
                taken.insert(shortcut),
                "two items have the shortcut {shortcut}"
            );
        }
        Ok(MenuBar { menus }.to_bytes())
    }

    fn menu(&self, source: &source::Menu, x: i16) -> Result<Menu> {
        let mut items = Vec::new();
        for item in source.items.iter().filter(|item| item.marks.kept()) {
            items.extend(self.items(item).with_context(|| item.id.clone())?);
        }
        let title_width = text::width(&source.title, Font::Bold).saturating_add(TITLE_PADDING);
        ensure!(title_width <= EDGE - x, "its title runs off the menu bar");

        let item_width = |item: &MenuItem| {
            let extra = ITEM_PADDING + item.shortcut.map_or(0, |_| SHORTCUT_WIDTH);
            text::width(&item.text, Font::Bold).saturating_add(extra)
        };
        let width = items
            .iter()
            .map(item_width)
            .max()
            .context("it has no items")?;
        let height = items
            .iter()
            .map(MenuItem::height)
            .fold(0, i16::saturating_add);
        ensure!(
            width < EDGE && height <= EDGE - ITEMS_Y,
            "it is too big for the screen"
        );
        Ok(Menu {
            title: self.characters.checked(&source.title)?,
            title_bounds: [x, 0, title_width, TITLE_HEIGHT].into(),
            bounds: [(x + 2).min(EDGE - width), ITEMS_Y, width, height].into(),
            items,
        })
    }

    /// What an entry stands for: itself, or each item of its file.
    pub fn choices(&self, item: &source::MenuItem) -> Result<Vec<Choice>> {
        match (item.text.clone(), item.shortcut, &item.file) {
            (Some(text), shortcut, None) => Ok(vec![Choice { text, shortcut }]),
            (None, None, Some(file)) => Ok(read_toml::<ItemFile>(&self.dir.join(file))?.items),
            _ => bail!("it needs either `text`, with any `shortcut`, or `file`"),
        }
    }

    fn items(&self, item: &source::MenuItem) -> Result<Vec<MenuItem>> {
        let compile = |(id, Choice { text, shortcut })| {
            ensure!(
                shortcut.is_none_or(|c| c.is_ascii_graphic()),
                "its shortcut is not ASCII"
            );
            Ok(MenuItem {
                id,
                shortcut: shortcut.map(|c| c.to_ascii_uppercase()),
                text: self.characters.checked(&text)?,
            })
        };
        let first = self.ids.get(&item.id, Kind::MenuItem)?;
        (first..).zip(self.choices(item)?).map(compile).collect()
    }
}
