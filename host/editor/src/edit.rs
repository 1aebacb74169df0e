//! Everything that can be done to a document.

use crate::document::Content;
use crate::history::{Change, Journal, Landing};
use crate::level::LevelEdit;
use crate::maze::MazeEdit;
use crate::song::{Arrangement, Song};
use crate::text::line;
use crate::{Document, Refusal, Result, level, sheet_edits};
use scope_content::Format;
use serde::Deserialize;

/// One edit, as the page's script sends it.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// As part of a gesture that replaces, it calls the gesture off.
    Nothing,
    /// Gives it another name.
    Rename(String),
    /// Changes a level.
    Level(LevelEdit),
    /// Changes a maze.
    Maze(MazeEdit),
    /// Types in the cell of a level's table or of a sheet at this row and column.
    Type([usize; 2], String),
    /// Pastes a spreadsheet's cells over those from this row and column on.
    Paste([usize; 2], String),
    /// Empties the cells between two corners, but for a level's X and Y.
    Clear([usize; 2], [usize; 2]),
    /// Turns a sheet that has no fault left into its level or its maze.
    Convert,
    /// Chooses how a song is played.
    Arrange(Arrangement),
    /// Replaces a maze's notes, or a settings file's text.
    Text(String),
}

impl Edit {
    pub(crate) fn apply(self, journal: &mut Journal<'_>) -> Result<Landing> {
        let document = journal.document();
        match (self, &document.content) {
            (Self::Nothing, _) => {}
            (Self::Rename(name), _) => {
                let name = Document::new(&name, Content::Rig(String::new())).name;
                if name != document.name {
                    journal.change(Change::Name(name));
                }
            }
            (Self::Level(edit), Content::Level(_)) => return edit.apply(journal),
            (Self::Type(at, text), Content::Level(_)) => level::type_in(journal, at, &text)?,
            (Self::Paste(at, text), Content::Level(_)) => return level::paste(journal, at, &text),
            (Self::Clear(from, to), Content::Level(_)) => level::clear(journal, from, to),
            (Self::Type(at, text), Content::Sheet(_)) => sheet_edits::type_in(journal, at, &text)?,
            (Self::Paste(at, text), Content::Sheet(_)) => sheet_edits::paste(journal, at, &text)?,
            (Self::Clear(from, to), Content::Sheet(_)) => sheet_edits::clear(journal, from, to),
            (Self::Convert, Content::Sheet(sheet)) => {
                let converted = sheet.convert(&document.name)?;
                journal.change(Change::Name(converted.name));
                journal.set_content(converted.content);
            }
            (Self::Maze(edit), Content::Maze(maze)) => {
                journal.set_content(Content::Maze(maze.edited(edit)?));
            }
            (Self::Text(notes), Content::Maze(maze)) => {
                let mut maze = maze.clone();
                maze.notes = line(&notes);
                journal.set_content(Content::Maze(maze));
            }
            (Self::Arrange(arrangement), Content::Song(song)) => {
                let file = song.file.clone();
                journal.set_content(Content::Song(Song { file, arrangement }));
            }
            (Self::Text(text), _) if text.len() > Format::Rig.max_bytes() => {
                return Err(Refusal::new("a settings file can hold 1 MiB"));
            }
            (Self::Text(text), Content::Rig(_)) => journal.set_content(Content::Rig(text)),
            (Self::Text(text), Content::Manifest(_)) => {
                journal.set_content(Content::Manifest(text));
            }
            _ => return Err(document.is_not("changed in that way")),
        }
        Ok(Landing::default())
    }
}

impl Document {
    /// The cells of a level's table or of a sheet between two corners, row by row.
    pub fn cells(&self, from: [usize; 2], to: [usize; 2]) -> Vec<Vec<String>> {
        let summary = self.summary();
        let cell = |row, column| match &self.content {
            Content::Level(draft) => level::cell(draft, [row, column]),
            Content::Sheet(sheet) => sheet.get([row, column]).to_owned(),
            _ => String::new(),
        };
        let within = |axis: usize, size: usize| from[axis]..size.min(to[axis].saturating_add(1));
        let row = |row| within(1, summary.columns).map(|it| cell(row, it)).collect();
        within(0, summary.rows).map(row).collect()
    }

    /// The same cells as a spreadsheet takes them from the clipboard.
    pub fn copy(&self, from: [usize; 2], to: [usize; 2]) -> String {
        crate::clipboard::write(self.cells(from, to), b'\t')
    }
}
