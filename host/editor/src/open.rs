//! Turns the files that `level-tools` takes into documents.

use crate::blob::Blob;
use crate::document::Content;
use crate::maze::Maze;
use crate::sheet::Sheet;
use crate::song::Song;
use crate::text::line;
use crate::{Document, Refusal, Result};
use scope_content::editing::{Reading, Tab, tabs, title, unmarked};
use scope_content::{Format, Stages, unpack};
use toml::{Table, Value};

/// What some files held.
#[derive(Debug, Default)]
pub struct Opened {
    /// In the files' order, each with whether it was meant for the cartridge.
    pub documents: Vec<(Document, bool)>,
    /// What was guessed or rounded.
    pub remarks: Vec<String>,
    /// Why a file, or a tab, gave no document.
    pub refusals: Vec<String>,
    /// The cartridge's name, if a `cartridge.toml` gave one.
    pub title: Option<String>,
}

/// Opens `files`, each a name and its bytes. One that cannot be read does not stop the others.
pub fn open(files: &[(&str, &[u8])]) -> Opened {
    let mut opened = Opened::default();
    opened.add_all(files);
    opened
}

/// The files that a user can start from: those of `cartridge`, or else the bundled ones.
pub fn examples(cartridge: Option<&[u8]>) -> Vec<(String, Vec<u8>)> {
    let mut files = match cartridge.and_then(|bytes| unpack(bytes).ok()) {
        Some(unpacked) => unpacked.files,
        None => (scope_levels::FILES
            .iter()
            .map(|it| (it.name.into(), it.bytes.into())))
        .collect(),
    };
    let kinds = [Format::Sheet, Format::Midi, Format::Svg].map(Some);
    let place = |name: &str| kinds.iter().position(|&kind| kind == Format::of(name));
    files.retain(|(name, _)| place(name).is_some());
    files.sort_by_key(|(name, _)| place(name));
    files
}

/// The level or the maze that a tab was read as, called `name` unless it has a title.
pub(crate) fn stage(name: &str, reading: Reading) -> Option<Document> {
    match reading {
        Reading::Level(mut draft) => {
            let title = Some(std::mem::take(&mut draft.title)).filter(|it| !it.is_empty());
            Some(Document::new(
                title.as_deref().unwrap_or(name),
                Content::Level(draft),
            ))
        }
        Reading::Maze { rows, notes } => {
            let notes = line(unmarked(&notes.join("; ")));
            Some(Document::new(name, Content::Maze(Maze { rows, notes })))
        }
        _ => None,
    }
}

impl Opened {
    fn add_all(&mut self, files: &[(&str, &[u8])]) {
        let manifest = files
            .iter()
            .find(|it| Format::of(it.0) == Some(Format::Manifest));
        let manifest = manifest.and_then(|&(name, bytes)| sound_settings(name, bytes));
        for &(name, bytes) in files {
            let before = self.documents.len();
            if let Err(why) = self.add(name, bytes) {
                let why = why.to_string();
                let why = why.strip_prefix(&format!("{name}: ")).unwrap_or(&why);
                self.refusals.push(format!("{name}: {why}"));
            }
            let given = manifest
                .as_ref()
                .and_then(|it| it.get("names")?.get(name)?.as_str());
            if let (Some(given), [(document, _)]) = (given, &mut self.documents[before..]) {
                *document = Document::new(given, document.content.clone());
            }
        }
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let format = Format::of(name).ok_or_else(|| {
            Refusal::new(
                "the page takes levels and mazes (.csv, .tsv, .xlsx, .xlsm, .ods), songs (.mid), \
                 art (.svg, .obj), cartridges (.cart), settings (.toml) and data (.dat)",
            )
        })?;
        if bytes.len() > format.max_bytes() {
            let mib = format.max_bytes() >> 20;
            let why = format_args!("too large; the limit for this kind of file is {mib} MiB");
            return Err(Refusal::new(why));
        }
        let text = || String::from_utf8_lossy(bytes).into_owned();
        let (name, content) = match format {
            Format::Sheet => return self.add_tabs(name, tabs(name, bytes)?),
            Format::Cartridge => {
                let files = unpack(bytes)?.files;
                let files: Vec<_> = files.iter().map(|it| (&*it.0, &*it.1)).collect();
                self.add_all(&files);
                return Ok(());
            }
            Format::Midi => (title(name), Content::Song(Song::of(bytes)?)),
            Format::Svg => (title(name), Content::Drawing(Blob(bytes.into()))),
            Format::Obj => (title(name), Content::Model(Blob(bytes.into()))),
            Format::Rig => ("Rig settings".into(), Content::Rig(text())),
            Format::Manifest => {
                let text = sound_settings(name, bytes).map_or_else(text, |it| self.take_in(it));
                if text.is_empty() {
                    return Ok(());
                }
                ("Cartridge settings".into(), Content::Manifest(text))
            }
            _ => (name.into(), Content::Data(Blob(bytes.into()))),
        };
        self.documents.push((Document::new(&name, content), true));
        Ok(())
    }

    fn add_tabs(&mut self, file: &str, tabs: Vec<Tab>) -> Result<()> {
        if tabs.is_empty() {
            return Err(Refusal::new("it is empty"));
        }
        let is_lone = tabs.len() == 1;
        for tab in tabs {
            let said = |diagnostic: &scope_content::Diagnostic| {
                let sheet = (!is_lone).then_some(&*tab.name);
                diagnostic.clone().in_file(file).on_sheet(sheet).to_string()
            };
            let is_meant = tab.reading != Reading::LeftOut;
            if tab.reading != Reading::Faulty {
                self.remarks.extend(tab.diagnostics.iter().map(said));
            }
            if let Some(document) = stage(&tab.name, tab.reading) {
                self.documents.push((document, true));
            } else if !tab.cells.is_empty() {
                let cells = tab
                    .cells
                    .into_iter()
                    .map(|(at, text)| (at.row, at.column, text));
                match Sheet::try_from(cells.collect::<Vec<_>>()) {
                    Ok(it) => (self.documents)
                        .push((Document::new(&tab.name, Content::Sheet(it)), is_meant)),
                    Err(why) => (self.refusals).extend(
                        tab.diagnostics
                            .first()
                            .map(|it| format!("{} ({why})", said(it))),
                    ),
                }
            }
        }
        Ok(())
    }

    /// Takes out of a `cartridge.toml` what the list of documents now says, and returns the rest.
    fn take_in(&mut self, mut settings: Table) -> String {
        if let Some(Value::String(title)) = settings.remove("title") {
            self.title = Some(title);
        }
        // A drawing now goes by its name in the list, and not by its file's.
        let renamed = || {
            settings
                .get("names")?
                .get(settings.get("drawing")?.as_str()?)
        };
        if let Some(name) = renamed().cloned() {
            settings.insert("drawing".into(), name);
        }
        settings.retain(|key, _| !["names", "bundled", "version"].contains(&key));
        settings.to_string()
    }
}

/// The file's table, unless it has a fault, which the user must then see as it was typed.
pub(crate) fn sound_settings(name: &str, bytes: &[u8]) -> Option<Table> {
    Stages::read(name, bytes).ok()?;
    str::from_utf8(bytes).ok()?.parse().ok()
}
