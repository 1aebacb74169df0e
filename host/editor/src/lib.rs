//! The web page's editor, with no I/O. The page's script only draws it and passes on gestures.
//!
//! A [`Document`] is one piece of work. An [`Editor`] changes one, with undo. [`check()`] says what
//! it makes, and [`Lineup::join`] puts those together. Every rule is `scope-content`'s.

mod blob;
mod cartridge;
mod check;
mod clipboard;
mod document;
mod edit;
mod editor;
mod history;
pub mod level;
mod link;
mod maze;
mod open;
mod report;
mod sheet;
mod sheet_edits;
mod song;
mod stored;
mod stored_level;
mod summary;
#[cfg(test)]
mod tests;
mod text;

pub use cartridge::{Lineup, trial};
pub use check::check;
pub use document::Document;
pub use edit::Edit;
pub use editor::{Editor, Gesture};
pub use link::Link;
pub use open::{Opened, examples, open};
pub use report::Report;
pub use song::{SAMPLE_RATE_HZ, sound};
pub use summary::Summary;

/// Why something was not done, in words for the user. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    fn new(why: impl std::fmt::Display) -> Self {
        Self(why.to_string())
    }
}

impl From<scope_content::Faults> for Refusal {
    fn from(faults: scope_content::Faults) -> Self {
        Self::new(&faults.as_slice()[0])
    }
}

type Result<T> = std::result::Result<T, Refusal>;
