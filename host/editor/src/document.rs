//! One piece of work, and the file that it is downloaded as.

use crate::blob::Blob;
use crate::maze::Maze;
use crate::sheet::Sheet;
use crate::song::Song;
use crate::text::short_line;
use crate::{Refusal, Result};
use scope_content::level::{Column, Draft};
use serde::{Deserialize, Serialize};

/// Runs of columns in a new level: how many, their height, and the first one's items.
const NEW_LEVEL: [(usize, u8, &str); 7] = [
    (8, 40, ""),
    (4, 40, "coin"),
    (4, 0, ""),
    (5, 40, ""),
    (5, 40, "enemy"),
    (3, 80, ""),
    (7, 80, "coin +40"),
];

/// A level, a maze, a song or any other file of a cartridge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub(crate) name: String,
    pub(crate) content: Content,
}

/// The names of the variants and of their fields are the stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Content {
    /// Its `title` is not used: the document's name is the title.
    Level(#[serde(with = "crate::stored_level")] Draft),
    Maze(Maze),
    /// Cells that do not read as a level or a maze yet.
    Sheet(Sheet),
    Song(Song),
    Drawing(Blob),
    Model(Blob),
    Rig(String),
    Manifest(String),
    Data(Blob),
}

impl Document {
    pub(crate) fn new(name: &str, content: Content) -> Self {
        let name = Some(short_line(name)).filter(|it| !it.is_empty());
        Self {
            name: name.unwrap_or_else(|| "Untitled".into()),
            content,
        }
    }

    /// A short level that can be finished.
    pub fn new_level(name: &str) -> Self {
        let mut draft = Draft::default();
        for (count, height, items) in NEW_LEVEL {
            let first = draft.columns.len();
            draft.columns.resize(first + count, Column::new(height));
            draft.columns[first].items = items.into();
        }
        Self::new(name, Content::Level(draft))
    }

    /// A small maze that can be won.
    pub fn new_maze(name: &str) -> Self {
        Self::new(name, Content::Maze(Maze::starter()))
    }

    /// What menus call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its columns, if it is a level.
    pub fn level(&self) -> Result<&Draft> {
        match &self.content {
            Content::Level(draft) => Ok(draft),
            _ => Err(self.is_not("a level")),
        }
    }

    pub(crate) fn is_not(&self, what: &str) -> Refusal {
        Refusal::new(format_args!("{:?} is not {what}", self.name))
    }

    /// A name and the bytes for a file that `level-tools` reads as the same content.
    pub fn file(&self) -> Result<(String, Vec<u8>)> {
        let (extension, bytes) = match &self.content {
            Content::Level(draft) => {
                let mut titled = draft.clone();
                titled.title.clone_from(&self.name);
                ("csv", titled.to_csv().into())
            }
            Content::Maze(maze) => ("csv", maze.to_csv().into()),
            Content::Sheet(sheet) => ("csv", sheet.to_csv().into()),
            Content::Song(song) => ("mid", song.to_midi()?),
            Content::Drawing(file) => ("svg", file.to_vec()),
            Content::Model(file) => ("obj", file.to_vec()),
            Content::Rig(text) => return Ok(("rig.toml".into(), text.clone().into())),
            Content::Manifest(text) => return Ok(("cartridge.toml".into(), text.clone().into())),
            Content::Data(file) => ("dat", file.to_vec()),
        };
        let name = self.name.strip_suffix(".dat").unwrap_or(&self.name);
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let stem = Some(words.join("-")).filter(|it| !it.is_empty());
        Ok((
            format!("{}.{extension}", stem.as_deref().unwrap_or("untitled")),
            bytes,
        ))
    }
}
