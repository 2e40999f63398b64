//! Carries out verbs with the pen and keys, finding each target on the screen.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use device::{Device, Frame, Key, Navigator};

use crate::screen::{Area, Field, Fonts, PICKER_TITLE, SHARE_TITLE, Screen, Shown, Stroke, Text};
use crate::script::{Script, Verb};
use crate::{expect, picture};

/// More taps than any solution has, so that marks which lead in circles fail instead of hanging.
const MOST_MARKS: u16 = 999;

/// Someone holding a device on which the game is installed.
pub struct Player<D: Device + ?Sized> {
    device: Box<D>,
    /// The name of the game's database.
    app: String,
    fonts: Fonts,
    remembered: Option<Frame>,
    navigator: Option<Navigator>,
}

impl<D: Device + ?Sized> Player<D> {
    /// Installs the game, without starting it.
    pub fn new(mut device: Box<D>, prc: &[u8]) -> Result<Self> {
        let app = palm_db::Database::parse(prc)?.name;
        let fonts = Fonts::of(&mut *device)?;
        device.install(prc)?;
        Ok(Self {
            device,
            app,
            fonts,
            remembered: None,
            navigator: None,
        })
    }

    /// The device, for what no verb does.
    pub fn device(&mut self) -> &mut D {
        &mut self.device
    }

    /// Starts the game, and waits until it is idle.
    pub fn launch(&mut self) -> Result<()> {
        self.device.launch(&self.app)?;
        self.device.settle()
    }

    /// Leaves the game, if it is running, which makes it save.
    pub fn leave(&mut self) -> Result<()> {
        if self.device.is_running()? {
            self.device.leave()
        } else {
            // A button may have just begun another application, and a real ROM takes no orders
            // in the middle of that.
            self.device.settle()
        }
    }

    /// Runs a script, with `show` writing to `out`. An error names its line.
    pub fn run(&mut self, script: &Script, out: &mut dyn Write) -> Result<()> {
        self.run_unless(|| false, script, out)
    }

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

    /// What is on the screen now.
    pub fn show(&mut self) -> Result<Shown> {
        self.look(|screen| screen.read())
    }

    /// What is in a picture of this device's screen, such as one frame of an animation.
    pub fn read(&self, frame: &Frame) -> Shown {
        Screen::new(frame, &self.fonts).read()
    }

    pub(crate) fn look<T>(&mut self, read: impl FnOnce(&Screen) -> T) -> Result<T> {
        Ok(read(&Screen::new(&self.device.screen()?, &self.fonts)))
    }

    pub(crate) fn perform(&mut self, verb: &Verb, waits: bool, out: &mut dyn Write) -> Result<()> {
        match verb {
            Verb::Light { row, column } => self.tap_light((*row, *column), waits)?,
            Verb::Tap(x, y) => self.tap((*x, *y))?,
            Verb::PenDown(x, y) => self.device.pen_down(*x, *y)?,
            Verb::PenUp => self.device.pen_up()?,
            Verb::Button(label) => {
                self.turn_to(label)?;
                self.press(label)?;
            }
            Verb::Menu { title, item } => self.choose(title, item)?,
            Verb::Shortcut(letter) => {
                self.device.key(Key::Command)?;
                self.device.settle()?;
                self.device.key(Key::Char(*letter))?;
            }
            Verb::Select(number) => self.select(*number)?,
            Verb::Custom(choices) => self.custom(*choices)?,
            Verb::Enter(code) => self.enter(code)?,
            Verb::Date(seconds) => self.device.set_clock(*seconds)?,
            Verb::Follow(count) => self.follow(*count, waits)?,
            Verb::Key(key) => match self.navigator.and_then(|navigator| navigator.events(*key)) {
                Some(events) => events
                    .into_iter()
                    .try_for_each(|event| self.device.send(event))?,
                None => self.device.key(*key)?,
            },
            Verb::Silk(button) => self.device.send(*button)?,
            Verb::Keys(navigator) => {
                self.navigator = *navigator;
                self.device.set_navigator(*navigator);
            }
            Verb::Relaunch => {
                self.leave()?;
                self.device.launch(&self.app)?;
            }
            Verb::Power => self.device.power_cycle()?,
            Verb::Reset => {
                self.device.soft_reset()?;
                self.device.launch(&self.app)?;
            }
            // These only watch. Waiting after them would hide the middle of an animation.
            Verb::Wait(ticks) => return self.device.wait(*ticks),
            Verb::Screenshot(path) => return picture::save(&self.device.screen()?, path),
            Verb::Show => return Ok(writeln!(out, "{}", self.show()?)?),
            Verb::Remember => {
                return self
                    .device
                    .screen()
                    .map(|frame| self.remembered = Some(frame));
            }
            Verb::Expect {
                field,
                negated,
                wanted,
            } => {
                let before = self.remembered.as_ref().filter(|_| verb.looks_back());
                let before = before.map(|frame| self.read(frame));
                return expect::field(&self.show()?, before.as_ref(), *field, *negated, wanted);
            }
            Verb::ExpectSameScreen => {
                let before = self
                    .remembered
                    .as_ref()
                    .context("nothing has been remembered")?;
                return expect::same_screen(before, &self.device.screen()?);
            }
            Verb::ExpectSaved => {
                let records = crate::prefs::records_on(&mut *self.device)?;
                return expect::saved(&self.show()?, &records);
            }
        }
        if waits { self.device.settle() } else { Ok(()) }
    }

    fn tap(&mut self, (x, y): (u16, u16)) -> Result<()> {
        self.device.pen_down(x, y)?;
        self.device.pen_up()
    }

    /// Taps a light. One on a hidden face of the Cube is first dragged to the front and, if there
    /// is time, dragged back, so that the tap is all that has changed the screen.
    fn tap_light(&mut self, (row, column): (u16, u16), waits: bool) -> Result<()> {
        let stroke = self.stroke_for((row, column))?;
        if let Some(stroke) = stroke
            && !self.drag(stroke)?
        {
            // The stroke went to end an animation, as the tap would have.
            return Ok(());
        }
        let point = self.look(|screen| screen.light(row, column))??;
        self.tap(point)?;
        if let Some([from, to]) = stroke.filter(|_| waits) {
            self.device.settle()?;
            if self.look(|screen| screen.held())?.is_some() {
                self.drag([to, from])?;
            }
        }
        Ok(())
    }

    /// Turns the Cube, if need be, so that a script's first verb can tap its light at once.
    pub fn prepare(&mut self, script: &Script) -> Result<()> {
        let place = match script.steps.first().map(|step| &step.verb) {
            Some(&Verb::Light { row, column }) => Some((row, column)),
            Some(Verb::Follow(_)) => self.look(|screen| screen.first_mark())?,
            _ => None,
        };
        if let Some(place) = place
            && let Some(stroke) = self.stroke_for(place)?
        {
            self.drag(stroke)?;
        }
        Ok(())
    }

    /// The stroke that brings a light to the front, if it is on a hidden face of the Cube.
    fn stroke_for(&mut self, (row, column): (u16, u16)) -> Result<Option<Stroke>> {
        if self.look(|screen| screen.is_turning())? {
            self.device.settle()?;
        }
        self.look(|screen| {
            let Some(held) = screen.held() else {
                return Ok(None);
            };
            screen.light(row, column)?;
            Ok(held.fetching((3 * (row - 1) + column - 1) as u8))
        })?
    }

    /// Drags the Cube, and says whether it turned.
    fn drag(&mut self, stroke: Stroke) -> Result<bool> {
        let before = self.look(|screen| screen.held())?;
        for (x, y) in stroke {
            self.device.pen_down(x, y)?;
        }
        self.device.pen_up()?;
        self.device.settle()?;
        Ok(self.look(|screen| screen.held())? != before)
    }

    /// In the picker, turns the page unless this one has that label.
    fn turn_to(&mut self, label: &str) -> Result<()> {
        let elsewhere = self.look(|screen| {
            screen.title().as_deref() == Some(PICKER_TITLE)
                && find(&labelled(&screen.front_text()), label).is_none()
        })?;
        if elsewhere {
            self.press("More")?;
            self.device.settle()?;
        }
        Ok(())
    }

    /// Taps a button or, failing that, a check box's label or a game's name.
    fn press(&mut self, label: &str) -> Result<()> {
        let (buttons, texts) = self.look(|screen| (screen.buttons(), screen.front_text()))?;
        let is_it = |text: &&Text| {
            same_label(&text.text, label) || (text.text == "?" && same_label("Hint", label))
        };
        match buttons
            .iter()
            .find(is_it)
            .or_else(|| texts.iter().find(is_it))
        {
            Some(text) => self.tap(text.area.centre()),
            None => bail!(
                "no button {label:?} is on the screen, which has {}",
                list(&labelled(&buttons))
            ),
        }
    }

    fn choose(&mut self, title: &str, item: &str) -> Result<()> {
        if !self.look(|screen| screen.has_menu_bar())? {
            self.device.key(Key::Menu)?;
            self.device.settle()?;
        }
        let titles = self.look(|screen| screen.has_menu_bar().then(|| screen.menu_titles()))?;
        let Some(titles) = titles else {
            bail!("no menu bar opens{}", self.in_the_way()?)
        };
        let Some(place) = find(&titles, title) else {
            bail!("there is no menu {title:?}; the bar has {}", list(&titles));
        };
        // The bar opens on the menu last used. On some systems a tap on its title closes it.
        let mut items = labelled(&self.look(|screen| screen.menu_items())?);
        if !self.look(|screen| screen.is_highlighted(place))? || items.is_empty() {
            self.tap(place.centre())?;
            self.device.settle()?;
            items = labelled(&self.look(|screen| screen.menu_items())?);
        }
        match find(&items, item) {
            Some(place) => self.tap(place.centre()),
            None => bail!(
                "the {title} menu has no item {item:?}; it has {}",
                list(&items)
            ),
        }
    }

    fn select(&mut self, number: u16) -> Result<()> {
        self.choose("Game", "Select")?;
        self.device.settle()?;
        let offered = self.look(|screen| screen.choices())?;
        let Some(place) = find(&offered, &number.to_string()) else {
            match (offered.first(), offered.last()) {
                (Some((first, _)), Some((last, _))) => {
                    bail!("Select offers {first} to {last}, not {number}")
                }
                _ => bail!("Select offers no numbers{}", self.in_the_way()?),
            }
        };
        self.tap(place.centre())?;
        self.device.settle()?;
        self.press("OK")
    }

    fn custom(&mut self, choices: [u8; 4]) -> Result<()> {
        self.choose("Board", "Custom")?;
        self.device.settle()?;
        let [width, height, colours] = [0, 1, 2].map(|row| choices[row].to_string());
        let tap = crate::screen::TAPS[usize::from(choices[3])].to_owned();
        for (row, wanted) in [width, height, colours, tap].iter().enumerate() {
            let boxes = self.look(|screen| screen.custom_row(row))?;
            let Some(found) = boxes.iter().find(|text| text.text == *wanted) else {
                bail!("Custom does not offer {wanted}{}", self.in_the_way()?);
            };
            self.tap(found.area.centre())?;
            self.device.settle()?;
        }
        self.press("OK")
    }

    fn enter(&mut self, code: &str) -> Result<()> {
        // A dialog that is open may still hold an earlier try.
        if self.look(|screen| screen.title())?.as_deref() == Some(SHARE_TITLE) {
            self.press("Done")?;
            self.device.settle()?;
        }
        if self.show()?.get(Field::Board) == Some("Starmaze") {
            self.choose("Board", "Classic")?;
            self.device.settle()?;
        }
        self.choose("Game", "Share")?;
        for character in code.bytes() {
            self.device.settle()?;
            self.device.key(Key::Char(character))?;
        }
        self.device.settle()?;
        self.press("Play")
    }

    fn follow(&mut self, count: Option<u16>, waits: bool) -> Result<()> {
        for done in 0..count.unwrap_or(MOST_MARKS) {
            if done > 0 {
                self.device.settle()?;
            }
            match self.look(|screen| screen.first_mark())? {
                Some(place) => self.tap_light(place, waits || Some(done + 1) != count)?,
                None if count.is_none() && done > 0 => return Ok(()),
                None => bail!("no light is marked after {done} taps{}", self.in_the_way()?),
            }
        }
        ensure!(
            count.is_some(),
            "there are still marks after {MOST_MARKS} taps"
        );
        Ok(())
    }

    /// The end of an error message, if a dialog is the likely cause.
    fn in_the_way(&mut self) -> Result<String> {
        let shown = self.show()?;
        Ok(shown
            .get(Field::Dialog)
            .map_or_else(String::new, |text| format!("; a dialog says {text:?}")))
    }
}

fn same_label(shown: &str, typed: &str) -> bool {
    let plain = |text: &str| expect::fold(text.trim_end_matches(['.', '…']));
    plain(shown) == plain(typed)
}

fn labelled(texts: &[Text]) -> Vec<(String, Area)> {
    texts
        .iter()
        .map(|text| (text.text.clone(), text.area))
        .collect()
}

fn find(labels: &[(String, Area)], typed: &str) -> Option<Area> {
    labels
        .iter()
        .find(|(label, _)| same_label(label, typed))
        .map(|&(_, area)| area)
}

fn list(labels: &[(String, Area)]) -> String {
    if labels.is_empty() {
        return "none".to_owned();
    }
    labels
        .iter()
        .map(|(label, _)| label.as_str())
        .collect::<Vec<_>>()
        .join(", ")
}
