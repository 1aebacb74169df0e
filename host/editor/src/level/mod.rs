//! A platformer level: its edits, its table, its picture and its check.
//!
//! The truth is the text of each Item cell. The picture and the tools read it as pieces and write
//! it back, and leave alone a cell that they cannot read, so nothing that was typed is lost.

mod columns;
mod formula;
mod icons;
mod inspect;
mod pieces;
mod scene;
mod table;
mod terrain;
mod verdict;

pub use inspect::{Palette, inspect};
pub use scene::{profile, scene};
pub(crate) use table::{HEADINGS, cell, clear, paste, type_in};
pub(crate) use verdict::check;

use crate::history::Landing;
use crate::history::{Change, Journal};
use crate::text::short_line;
use crate::{Refusal, Result};
use columns::Columns;
use pieces::Adjustment;
use scope_content::level::Draft;
use scope_games::runner::rules::{Level, Theme};
use serde::Deserialize;

/// As far from 0 as a sheet's X can be.
const LARGEST_X: i64 = 1_000_000_000;

/// A column, counted from 0, and a height.
pub type Spot = (usize, u8);
/// The first and the last of some columns.
pub type Span = [usize; 2];
/// A column, and a piece's place in its Item cell.
pub type PieceAt = [usize; 2];

/// A change to a level. What is drawn past the last column makes the level longer.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum LevelEdit {
    /// Lays ground along a line, smooth or not.
    Ground(Spot, Spot, bool),
    /// Digs the ground away, and what stood on it.
    Pit(Span),
    /// Puts the thing with this name in each column along a line.
    Place(String, Spot, Spot),
    /// Takes away what is near a line.
    Erase(Spot, Spot),
    /// Moves a piece.
    Move(PieceAt, Spot),
    /// Sets a piece up.
    Adjust(PieceAt, Adjustment),
    /// Takes a piece away.
    Remove(PieceAt),
    /// Inserts as many bare columns as these, before them.
    Insert(Span),
    /// Inserts copied columns before this one, or in place of these.
    InsertCopied(std::ops::Range<usize>, String),
    /// Deletes columns.
    Delete(Span),
    /// Moves ground, and what is over it, up or down.
    Raise(Span, i16),
    /// Makes columns smooth, or stepped if all are smooth.
    Smooth(Span),
    /// Takes heights from a formula, smooth or not.
    Formula(Span, String, bool),
    /// Sets the author, the theme and the song.
    Details(String, String, String),
}

impl LevelEdit {
    pub(crate) fn apply(self, journal: &mut Journal<'_>) -> Result<Landing> {
        let level = &mut Columns(journal);
        match self {
            Self::Ground(from, to, is_smooth) => terrain::lay(level, along(from, to), is_smooth)?,
            Self::Pit(span) => terrain::dig(level, span)?,
            Self::Place(name, from, to) => return pieces::place(level, &name, along(from, to)),
            Self::Erase(from, to) => pieces::erase(level, along(from, to)),
            Self::Move(piece, to) => return pieces::carry(level, piece, to),
            Self::Adjust(piece, adjustment) => pieces::adjust(level, piece, adjustment)?,
            Self::Remove(piece) => drop(pieces::take(level, piece)?),
            Self::Insert(span) => return terrain::insert(level, span),
            Self::InsertCopied(range, text) => return table::insert_copied(level, range, &text),
            Self::Delete(span) => level.splice(level.range(span), Vec::new())?,
            Self::Raise(span, rise) => terrain::raise(level, span, rise),
            Self::Smooth(span) => terrain::toggle_smooth(level, span),
            Self::Formula(span, text, is_smooth) => {
                level.reach(span[1])?;
                let heights = formula::heights(&text, level.draft(), level.range(span))?;
                terrain::lay(level, (span[0]..).zip(heights), is_smooth)?;
            }
            Self::Details(author, theme, song) => {
                let (old, mut new) = (level.draft(), Draft::default());
                (new.author, new.song) = (short_line(&author), short_line(&song));
                new.theme = theme_named(&theme)?;
                if (&new.author, new.theme, &new.song) != (&old.author, old.theme, &old.song) {
                    journal.change(Change::Details(Box::new(new)));
                }
            }
        }
        Ok(Landing::default())
    }
}

/// A spot for each column of a line, from left to right. In one column, the later end counts.
fn along(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let length = to.0 as f64 - from.0 as f64;
    let columns = from.0.min(to.0)..=from.0.max(to.0).min(Level::MAX_COLUMNS);
    columns.map(move |column| {
        let left_to_go = (to.0 as f64 - column as f64) / if length == 0.0 { 1.0 } else { length };
        let height = f64::from(to.1) + (f64::from(from.1) - f64::from(to.1)) * left_to_go;
        (column, height.round() as u8)
    })
}

pub(crate) fn theme_named(name: &str) -> Result<Theme> {
    let theme = Theme::ALL
        .iter()
        .copied()
        .find(|theme| theme.name() == name);
    theme.ok_or_else(|| Refusal::new(format_args!("there is no theme {name:?}")))
}

pub(crate) fn within_limits(first_x: i32, columns: usize) -> Result<()> {
    const MOST: usize = Level::MAX_COLUMNS;
    match columns {
        0 => Err(Refusal::new("a level needs a column at least")),
        1..=MOST if i64::from(first_x).abs() <= LARGEST_X => Ok(()),
        1..=MOST => Err(Refusal::new("X is out of range")),
        _ => Err(Refusal::new(format_args!(
            "a level can have {MOST} columns"
        ))),
    }
}
