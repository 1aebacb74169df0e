//! What a panel shows of a document.

use crate::Document;
use crate::document::Content;
use crate::song::Arrangement;
use serde::Serialize;

/// What a panel shows of a document, besides a level's columns and a sheet's cells.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'d> {
    name: &'d str,
    kind: &'static str,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    first_x: i32,
    author: &'d str,
    theme: &'static str,
    song: &'d str,
    /// A maze's notes, or a settings file.
    text: &'d str,
    grid: &'d [String],
    arrangement: Option<&'d Arrangement>,
    is_manifest: bool,
}

impl Document {
    /// Its name, its kind and its size.
    pub fn summary(&self) -> Summary<'_> {
        let mut summary = Summary {
            name: &self.name,
            is_manifest: matches!(self.content, Content::Manifest(_)),
            ..Summary::default()
        };
        summary.kind = match &self.content {
            Content::Level(draft) => {
                (summary.rows, summary.first_x) = (draft.columns.len(), draft.first_x);
                summary.columns = crate::level::HEADINGS.len();
                (summary.author, summary.song) = (&draft.author, &draft.song);
                summary.theme = draft.theme.name();
                "level"
            }
            Content::Maze(maze) => {
                (summary.grid, summary.text) = (&maze.rows, &maze.notes);
                "maze"
            }
            Content::Sheet(sheet) => {
                [summary.rows, summary.columns] = sheet.size();
                "sheet"
            }
            Content::Song(song) => {
                summary.arrangement = Some(&song.arrangement);
                "song"
            }
            Content::Drawing(_) | Content::Model(_) => "drawing",
            Content::Rig(text) | Content::Manifest(text) => {
                summary.text = text;
                "settings"
            }
            Content::Data(_) => "data",
        };
        summary
    }
}
