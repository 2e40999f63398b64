//! Walks the files twice: to number every name, so that order does not matter, and then to compile.

use crate::{
    art,
    features::{Features, Marks},
    ids::{Ids, Kind},
    pack,
    source::{self, Application, Characters, Colours, File, Picture, read_marked, read_text},
};
use anyhow::{Context, Result, bail, ensure};
use palm_db::{Resource, ui};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// HotSync cannot install a larger resource.
const LARGEST_RESOURCE: usize = 64_000;
/// Palm OS 1.0's launcher centres an icon in a cell this high, and writes the name over all but
/// the top 22 rows. Palm's own icons have this height too, and are blank below.
const LARGE_ICON_HEIGHT: u16 = 32;
pub const SCREEN_SIDE: i16 = 160;

#[derive(Default)]
pub struct Compiler {
    pub dir: PathBuf,
    version: String,
    pub characters: Characters,
    /// The resources that forms name, with the form that names each.
    pub wanted: Vec<([u8; 4], u16, String)>,
    pub name: String,
    pub creator: [u8; 4],
    pub ids: Ids,
    pub resources: Vec<Resource>,
}

impl Compiler {
    pub fn run(dir: &Path, mut features: Features) -> Result<Self> {
        let ui_dir = dir.join("ui");
        let listing =
            fs::read_dir(&ui_dir).with_context(|| format!("cannot read {}", ui_dir.display()))?;
        let mut paths = listing
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>>>()?;
        paths.retain(|path| {
            path.extension()
                .is_some_and(|extension| extension == "toml")
        });
        paths.sort();
        let files = paths
            .iter()
            .map(|path| read_marked(path, &mut features))
            .collect::<Result<Vec<File>>>()?;

        let mut compiler = Self {
            dir: dir.into(),
            characters: features.characters(),
            ..Self::default()
        };
        for pass in [Self::declare, Self::compile] {
            for (path, file) in paths.iter().zip(&files) {
                pass(&mut compiler, file).with_context(|| path.display().to_string())?;
            }
            ensure!(
                !compiler.name.is_empty(),
                "no file in {} has an [application]",
                ui_dir.display()
            );
        }
        for (kind, id, user) in &compiler.wanted {
            let present = compiler
                .resources
                .iter()
                .any(|r| (r.kind, r.id) == (*kind, *id));
            ensure!(
                present,
                "{}: {user}, which this build leaves out",
                ui_dir.display()
            );
        }
        let packings = files.iter().flat_map(|file| &file.packed_text);
        match packings
            .filter(|each| each.marks.kept())
            .collect::<Vec<_>>()[..]
        {
            [] => {}
            [packing] => compiler.pack_text(&packing.except)?,
            _ => bail!(
                "more than one file in {} has [packed_text]",
                ui_dir.display()
            ),
        }
        Ok(compiler)
    }

    /// The system reads a form's help for itself, so that stays as it is.
    fn pack_text(&mut self, except: &[String]) -> Result<()> {
        ensure!(
            self.characters == Characters::Ascii,
            "[packed_text] needs [application] to have `characters = \"ascii\"`"
        );
        let ours = self.resources.iter_mut().filter(|resource| {
            let is_help = self.wanted.iter().any(|wanted| wanted.1 == resource.id);
            resource.kind == resource_type(Kind::String) && !is_help
        });
        let ours: Vec<_> = ours.collect();
        let is_control = |byte: &u8| matches!(byte, 1..=9 | 11..=31);
        ensure!(
            !ours.iter().any(|each| each.data.iter().any(is_control)),
            "[packed_text] allows no control character in a string but a line feed"
        );
        for start in except {
            let mut strings = (ours.iter()).flat_map(|each| each.data.split(|&byte| byte == 0));
            ensure!(
                strings.any(|string| string.starts_with(start.as_bytes())),
                "[packed_text] excepts {start:?}, but no string begins so"
            );
        }
        let table = pack::strings(ours, |string| {
            !(except.iter()).any(|start| string.starts_with(start.as_bytes()))
        });
        self.add(*b"pair", 1000, table);
        Ok(())
    }

    /// Numbers what this build leaves out too, so that a name has one number in every build.
    fn declare(&mut self, file: &File) -> Result<()> {
        if let Some(application) = &file.application {
            self.application(application).context("application")?;
        }
        for form in &file.form {
            self.ids.define(&form.id, Kind::Form, 1)?;
            for id in form.objects.iter().flat_map(|object| &object.id) {
                self.ids.define(id, Kind::Object, 1)?;
            }
        }
        for bar in &file.menu_bar {
            self.ids.define(&bar.id, Kind::MenuBar, 1)?;
            for item in bar.menu.iter().flat_map(|menu| &menu.items) {
                let count = self.choices(item).with_context(|| item.id.clone())?.len();
                self.ids.define(&item.id, Kind::MenuItem, count)?;
            }
        }
        for list in &file.string_list {
            self.ids.define(&list.id, Kind::StringList, 1)?;
            ensure!(
                list.strings.len() <= 256,
                "{} has more than 256 strings",
                list.id
            );
            for (place, string) in (0..).zip(&list.strings) {
                self.ids.insert(&string.id, Kind::ListEntry, place)?;
            }
        }
        for list in &file.colour_list {
            let values = list.colours.iter().map(|colour| art::palette_value(colour));
            let values = values.collect::<Result<_>>();
            self.ids
                .insert_colours(&list.id, values.with_context(|| list.id.clone())?)?;
        }
        let alerts = file.alert.iter().map(|alert| (&alert.id, Kind::Alert));
        let strings = file.string.iter().map(|string| (&string.id, Kind::String));
        let bitmaps = file.bitmap.iter().map(|bitmap| (&bitmap.id, Kind::Bitmap));
        alerts
            .chain(strings)
            .chain(bitmaps)
            .try_for_each(|(id, kind)| self.ids.define(id, kind, 1))
    }

    fn compile(&mut self, file: &File) -> Result<()> {
        for form in &file.form {
            self.entry(&form.id, Kind::Form, &form.marks, |this| this.form(form))?;
        }
        for bar in &file.menu_bar {
            self.entry(&bar.id, Kind::MenuBar, &bar.marks, |this| {
                this.menu_bar(bar)
            })?;
        }
        for alert in &file.alert {
            self.entry(&alert.id, Kind::Alert, &alert.marks, |this| {
                compile_alert(alert, this.characters)
            })?;
        }
        for string in &file.string {
            self.entry(&string.id, Kind::String, &string.marks, |this| {
                this.string(string)
            })?;
        }
        for list in &file.string_list {
            self.entry(&list.id, Kind::StringList, &list.marks, |this| {
                this.string_list(list)
            })?;
        }
        for bitmap in &file.bitmap {
            self.entry(&bitmap.id, Kind::Bitmap, &bitmap.marks, |this| {
                this.bitmap(&bitmap.pictures, &bitmap.colours, 0)
            })?;
        }
        Ok(())
    }

    fn entry(
        &mut self,
        name: &str,
        kind: Kind,
        marks: &Marks,
        compile: impl FnOnce(&mut Self) -> Result<Vec<u8>>,
    ) -> Result<()> {
        if marks.kept() {
            let data = compile(self).with_context(|| name.to_owned())?;
            ensure!(
                data.len() <= LARGEST_RESOURCE,
                "{name}: it is over {LARGEST_RESOURCE} bytes"
            );
            self.add(resource_type(kind), self.ids.get(name, kind)?, data);
        }
        Ok(())
    }

    fn add(&mut self, kind: [u8; 4], id: u16, mut data: Vec<u8>) {
        // An emulator may run the file in place, where the 68000 needs even addresses.
        data.resize(data.len().next_multiple_of(2), 0);
        self.resources.push(Resource { kind, id, data });
    }

    fn application(&mut self, application: &Application) -> Result<()> {
        let Application {
            name,
            creator,
            version,
            ..
        } = application;
        ensure!(self.name.is_empty(), "there is one already");
        ensure!(
            (1..32).contains(&name.chars().count()),
            "its name must have 1 to 31 characters"
        );
        self.creator = creator
            .as_bytes()
            .try_into()
            .context("its creator must be four ASCII characters")?;
        (self.name, self.version) = (name.clone(), version.clone());
        self.characters = application.characters.unwrap_or(self.characters);

        // The launcher looks for these numbers.
        self.add(*b"tAIN", 1000, self.characters.to_bytes(name)?);
        if let Some(category) = &application.category {
            ensure!(
                (1..16).contains(&category.chars().count()),
                "its category must have 1 to 15 characters"
            );
            self.add(*b"taic", 1000, self.characters.to_bytes(category)?);
        }
        self.resources.push(Resource {
            kind: *b"tver",
            id: 1,
            data: self.characters.to_bytes(version)?,
        });
        for (id, pictures, least_height) in [
            (1000, &application.large_icon, LARGE_ICON_HEIGHT),
            (1001, &application.small_icon, 0),
        ] {
            if !pictures.is_empty() {
                let icon = self.bitmap(pictures, &application.colours, least_height)?;
                self.add(*b"tAIB", id, icon);
            }
        }
        Ok(())
    }

    fn string(&self, string: &source::Text) -> Result<Vec<u8>> {
        let read = |file| anyhow::Ok(read_text(&self.dir.join(file))?.trim().to_owned());
        let mut words = match (&string.text, &string.file) {
            (Some(text), None) => text.clone(),
            (None, Some(file)) => read(file)?,
            _ => bail!("it needs either `text` or `file`"),
        };
        words = string.other_texts.last().cloned().unwrap_or(words);
        for file in &string.further_files {
            words = format!("{words}\n\n{}", read(file)?);
        }
        self.characters
            .to_bytes(&words.replace("{version}", &self.version))
    }

    /// A string that this build leaves out is empty, so that those after it keep their places.
    fn string_list(&self, list: &source::StringList) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        for string in &list.strings {
            if string.marks.kept() {
                out.extend(self.string(string).with_context(|| string.id.clone())?);
            } else {
                out.push(0);
            }
        }
        Ok(out)
    }

    fn bitmap(
        &self,
        pictures: &[Picture],
        colours: &Colours,
        least_height: u16,
    ) -> Result<Vec<u8>> {
        let kept = pictures.iter().filter(|picture| picture.marks.kept());
        art::family(&self.dir, kept.collect(), colours, least_height)
    }
}

pub fn resource_type(kind: Kind) -> [u8; 4] {
    match kind {
        Kind::Form => *b"tFRM",
        Kind::MenuBar => *b"MBAR",
        Kind::Alert => *b"Talt",
        Kind::String | Kind::StringList => *b"tSTR",
        Kind::Bitmap => *b"Tbmp",
        Kind::Object | Kind::MenuItem | Kind::ListEntry | Kind::ColourList => {
            unreachable!("no resource of its own")
        }
    }
}

fn compile_alert(alert: &source::Alert, characters: Characters) -> Result<Vec<u8>> {
    ensure!(
        (1..=4).contains(&alert.buttons.len()),
        "it must have 1 to 4 buttons"
    );
    ensure!(
        usize::from(alert.default) < alert.buttons.len(),
        "it has no button {}, counting from 0",
        alert.default
    );
    let compiled = ui::Alert {
        kind: match alert.kind {
            source::AlertKind::Information => ui::AlertKind::Information,
            source::AlertKind::Confirmation => ui::AlertKind::Confirmation,
            source::AlertKind::Warning => ui::AlertKind::Warning,
            source::AlertKind::Error => ui::AlertKind::Error,
        },
        help: 0,
        default_button: alert.default,
        title: characters.checked(&alert.title)?,
        text: characters.checked(&alert.text)?,
        buttons: alert
            .buttons
            .iter()
            .map(|label| characters.checked(label))
            .collect::<Result<_>>()?,
    };
    Ok(compiled.to_bytes())
}
