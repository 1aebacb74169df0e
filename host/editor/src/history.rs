//! Every change to a document gives back the change that undoes it.

use crate::Document;
use crate::document::Content;
use scope_content::level::{Column, Draft};
use serde::Serialize;
use std::mem::{replace, swap};
use std::ops::Range;

pub(crate) enum Change {
    Name(String),
    Columns(Range<usize>, Vec<Column>),
    /// A level's author, theme and song. Its columns are not used.
    Details(Box<Draft>),
    /// A sheet's cell, by row and column.
    Cell([usize; 2], String),
    Content(Box<Content>),
}

impl Change {
    /// Makes the change, and returns its opposite.
    fn apply(self, document: &mut Document) -> Self {
        match (self, &mut document.content) {
            (Self::Name(name), _) => Self::Name(replace(&mut document.name, name)),
            (Self::Content(new), old) => Self::Content(Box::new(replace(old, *new))),
            (Self::Columns(range, columns), Content::Level(draft)) => {
                let filled = range.start..range.start + columns.len();
                Self::Columns(filled, draft.columns.splice(range, columns).collect())
            }
            (Self::Details(mut details), Content::Level(draft)) => {
                swap(&mut details.author, &mut draft.author);
                swap(&mut details.theme, &mut draft.theme);
                swap(&mut details.song, &mut draft.song);
                Self::Details(details)
            }
            (Self::Cell(at, text), Content::Sheet(sheet)) => Self::Cell(at, sheet.set(at, text)),
            _ => unreachable!("an edit looks at the kind of document before it changes it"),
        }
    }

    /// Roughly how much memory it takes.
    pub fn bytes(&self) -> usize {
        let column_bytes = |it: &Column| size_of::<Column>() + it.items.len() + it.note.len();
        size_of::<Self>()
            + match self {
                Self::Columns(_, columns) => columns.iter().map(column_bytes).sum(),
                Self::Content(content) => match &**content {
                    Content::Rig(text) | Content::Manifest(text) => text.len(),
                    _ => size_of::<Content>(),
                },
                Self::Name(text) | Self::Cell(_, text) => text.len(),
                Self::Details(_) => size_of::<Draft>(),
            }
    }
}

/// Takes back `opposites`, and returns what would take that back.
pub(crate) fn revert(opposites: Vec<Change>, document: &mut Document) -> Vec<Change> {
    let last_first = opposites.into_iter().rev();
    last_first.map(|change| change.apply(document)).collect()
}

/// A document in the middle of an edit.
pub(crate) struct Journal<'d> {
    pub document: &'d mut Document,
    pub opposites: Vec<Change>,
}

impl Journal<'_> {
    pub fn document(&self) -> &Document {
        self.document
    }

    pub fn change(&mut self, change: Change) {
        self.opposites.push(change.apply(self.document));
    }

    pub fn set_content(&mut self, content: Content) {
        if content != self.document.content {
            self.change(Change::Content(Box::new(content)));
        }
    }
}

/// Where an edit ended up, for the cursor to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Landing {
    /// The first and last of a level's columns.
    pub columns: Option<[usize; 2]>,
    /// A piece's place in that column.
    pub piece: Option<usize>,
}
