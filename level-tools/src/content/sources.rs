//! Decides which files go in a cartridge, and in what order.

use super::Error;
use crate::input;
use scope_cartridge::{MAX_ENTRIES, WriteError};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The one TOML file that is taken from a folder.
const RIG_FILE: &str = "rig.toml";

/// The kinds of source file, each with its own importer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Sheet,
    Midi,
    Svg,
    Rig,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" | "tsv" | "xlsx" | "ods" => Some(Self::Sheet),
            "mid" | "midi" | "kar" => Some(Self::Midi),
            "svg" => Some(Self::Svg),
            "toml" => Some(Self::Rig),
            _ => None,
        }
    }
}

/// One file to import.
pub(super) struct Source {
    pub path: PathBuf,
    pub format: Format,
    /// The content of a file that comes with the program.
    pub bundled: Option<&'static [u8]>,
}

impl Source {
    fn on_disk(path: PathBuf) -> Option<Self> {
        Some(Self {
            format: Format::of(&path)?,
            path,
            bundled: None,
        })
    }

    pub fn read(&self, limit_bytes: u64) -> Result<Cow<'static, [u8]>, input::Error> {
        match self.bundled {
            Some(bytes) => Ok(bytes.into()),
            None => input::read(&self.path, limit_bytes).map(Cow::from),
        }
    }

    /// The name for menus: `02-high_road.csv` is "high road".
    pub fn title(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let words = stem.replace('_', " ");
        let unnumbered = words
            .trim_start_matches(|letter: char| letter.is_ascii_digit())
            .strip_prefix(['-', ' '])
            .filter(|rest| rest.starts_with(char::is_alphabetic));
        unnumbered.unwrap_or(&words).replace('-', " ")
    }
}

/// Whether `path` is named like a level, a song, a drawing or a rig file.
#[doc(hidden)]
pub fn is_source(path: &Path) -> bool {
    Format::of(path).is_some()
}

pub(super) fn is_cartridge(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("cart") && !path.is_dir()
}

/// The given files in order, then the bundled ones of each format that was not given.
pub(super) fn gather(paths: &[PathBuf]) -> Result<Vec<Source>, Error> {
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        match expand(path) {
            Ok(found) => sources.extend(found),
            Err(error) => errors.push(error),
        }
    }
    Error::all_of(errors)?;
    if sources.len() > MAX_ENTRIES {
        return Err(Error::TooMuch(WriteError::TooManyEntries));
    }
    let mut rigs = sources.iter().filter(|source| source.format == Format::Rig);
    if let (Some(first), Some(second)) = (rigs.next(), rigs.next()) {
        return Err(Error::TwoRigs(first.path.clone(), second.path.clone()));
    }

    let given: Vec<Format> = sources.iter().map(|source| source.format).collect();
    sources.extend(bundled().filter(|source| !given.contains(&source.format)));
    Ok(sources)
}

fn bundled() -> impl Iterator<Item = Source> {
    scope_levels::FILES.iter().filter_map(|file| {
        Some(Source {
            bundled: Some(file.bytes),
            ..Source::on_disk(file.name.into())?
        })
    })
}

fn expand(path: &Path) -> Result<Vec<Source>, Error> {
    let unreadable = |cause| input::Error::unreadable(path, cause);
    if fs::metadata(path).map_err(unreadable)?.is_dir() {
        let sources = list_folder(path).map_err(unreadable)?;
        if sources.is_empty() {
            return Err(Error::EmptyFolder(path.to_owned()));
        }
        return Ok(sources);
    }
    match Source::on_disk(path.to_owned()) {
        Some(source) => Ok(vec![source]),
        None if is_cartridge(path) => Err(Error::CartridgeNotAlone(path.to_owned())),
        None => Err(Error::UnknownKind(path.to_owned())),
    }
}

/// A folder's source files in a file manager's order, where `level2` comes before `Level10`.
fn list_folder(folder: &Path) -> io::Result<Vec<Source>> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !path.is_dir() {
            sources.extend(Source::on_disk(path).filter(belongs_in_folder));
        }
    }
    sources.sort_by(|a, b| {
        alphanumeric_sort::compare_str(lower_case_name(a), lower_case_name(b))
            .then_with(|| a.path.cmp(&b.path))
    });
    Ok(sources)
}

fn belongs_in_folder(source: &Source) -> bool {
    let name = lower_case_name(source);
    // Excel keeps a `~$` lock file beside an open workbook, and macOS leaves `._` files.
    let hidden = name.starts_with('.') || name.starts_with("~$");
    !hidden && (source.format != Format::Rig || name == RIG_FILE)
}

fn lower_case_name(source: &Source) -> String {
    let name = source.path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}
