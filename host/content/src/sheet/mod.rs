//! Reads CSV, TSV, `.xlsx`, `.xlsm` and `.ods` files into sheets of text cells.

mod delimited;
mod merge;
mod ods_survey;
mod workbook;

pub use crate::cell::CellRef;
pub use delimited::separator;

use crate::{Diagnostic, Faults, Place};
use merge::Merge;
use scope_cartridge::Cartridge;
use std::fmt;

/// The largest spreadsheet file.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most that a workbook may hold once unzipped.
const MAX_UNPACKED_BYTES: usize = 64 << 20;
/// The most filled cells in one file.
const MAX_CELLS: usize = 500_000;

/// Spaces that come unseen with text pasted from a web page.
const ZERO_WIDTH: [char; 2] = ['\u{200b}', '\u{feff}'];
/// Stands for a cell that holds a date or a time.
pub(crate) const DATE: &str = "(a date)";
/// What to say of a cell that [`is_formula`].
pub(crate) const UNCALCULATED: &str =
    "has no calculated value; open the file in a spreadsheet program, recalculate and save it";

/// Why a file could not be read as a spreadsheet.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The file is past [`MAX_FILE_BYTES`].
    #[error("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The workbook is too large once unzipped.
    #[error("it unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    /// The file has too many cells.
    #[error("it uses more than the limit of {MAX_CELLS} cells")]
    TooManyCells,
    /// A CSV or TSV file holds something other than text.
    #[error(
        "it is not UTF-8 or UTF-16 text; give a spreadsheet saved as \"CSV UTF-8\", .xlsx or .ods"
    )]
    NotText,
    #[error(
        "a quote (\") opens this cell and is not closed on its row, so it swallows the rows below; \
         close the quote or remove it"
    )]
    OpenQuote(CellRef),
    #[error("it has a password; save a copy without one")]
    Password,
    #[error("it is in Excel's old .xls format, or has a password; save it as .xlsx, without one")]
    OldOrLocked,
    #[error("it is a cartridge, not a spreadsheet; name it .cart")]
    Cartridge,
    /// The file is damaged, or is not what its name says.
    #[error("it cannot be opened as a spreadsheet ({0}); save it again as .xlsx, .ods or .csv")]
    Unreadable(String),
}

impl Error {
    fn unreadable(cause: impl fmt::Display) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl From<Error> for Faults {
    fn from(error: Error) -> Self {
        match error {
            Error::OpenQuote(cell) => Diagnostic::fault(error).at(Place::Cell(cell)).into(),
            _ => Self::of(error),
        }
    }
}

/// Whether a cell holds a formula's text, as it does when no value was saved for it.
pub(crate) fn is_formula(text: &str) -> bool {
    text.strip_prefix('=')
        .is_some_and(|rest| !rest.trim_matches('=').is_empty())
}

/// A row with at least one filled cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    index: usize,
    cells: Vec<(usize, Box<str>)>,
}

impl Row {
    /// Which row this is; 0 is the spreadsheet's row 1.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The trimmed text in `column`; empty for an empty cell.
    pub fn text(&self, column: usize) -> &str {
        self.cells
            .binary_search_by_key(&column, |cell| cell.0)
            .map_or("", |found| &self.cells[found].1)
    }

    /// The filled cells from left to right, each with its column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|(column, text)| (*column, &**text))
    }

    /// Where this row crosses `column`.
    pub fn cell_ref(&self, column: usize) -> CellRef {
        CellRef {
            row: self.index,
            column,
        }
    }
}

/// One table of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sheet {
    /// The tab's name in a workbook; `None` for CSV and TSV.
    pub name: Option<String>,
    /// The rows that are not empty, from the top.
    pub rows: Vec<Row>,
    /// A hidden tab's cells are not read.
    pub hidden: bool,
    merges: Vec<Merge>,
}

impl Sheet {
    /// A sheet of `cells`, which are in reading order.
    pub(crate) fn of_cells<'c>(
        cells: impl Iterator<Item = (CellRef, &'c str)>,
    ) -> Result<Self, Error> {
        let (mut sheet, mut budget) = (Self::default(), Budget::default());
        for (at, text) in cells {
            sheet.push(at, text, &mut budget)?;
        }
        Ok(sheet)
    }

    fn tab(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// Adds a cell. Cells arrive in reading order.
    fn push(&mut self, at: CellRef, text: &str, budget: &mut Budget) -> Result<(), Error> {
        let text = text.trim_matches(|it: char| it.is_whitespace() || ZERO_WIDTH.contains(&it));
        if text.is_empty() {
            return Ok(());
        }
        budget.spend(1, text.len())?;
        let cell = (at.column, text.into());
        match self.rows.last_mut() {
            Some(row) if row.index == at.row => row.cells.push(cell),
            _ => self.rows.push(Row {
                index: at.row,
                cells: vec![cell],
            }),
        }
        Ok(())
    }
}

/// What a file has used of its limits.
#[derive(Default)]
struct Budget {
    cells: usize,
    text_bytes: usize,
}

impl Budget {
    fn spend(&mut self, cells: usize, text_bytes: usize) -> Result<(), Error> {
        self.cells = self.cells.saturating_add(cells);
        self.text_bytes = self.text_bytes.saturating_add(text_bytes);
        if self.cells > MAX_CELLS {
            return Err(Error::TooManyCells);
        }
        if self.text_bytes > MAX_UNPACKED_BYTES {
            return Err(Error::UnpacksTooLarge);
        }
        Ok(())
    }
}

/// Reads the contents of the file called `name`, whose extension gives the format.
///
/// A CSV or TSV file is one sheet. A workbook gives its sheets in order, with each
/// formula's saved value.
pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    if !matches!(
        Cartridge::parse(bytes),
        Err(scope_cartridge::Error::Missing)
    ) && bytes.contains(&0)
    {
        return Err(Error::Cartridge);
    }
    let extension = name.rsplit_once('.').map(|it| it.1.to_ascii_lowercase());
    match extension.as_deref() {
        Some("xlsx" | "xlsm") => workbook::read_xlsx(bytes),
        Some("ods") => workbook::read_ods(bytes),
        _ => Ok(vec![delimited::read(bytes)?]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_named_as_a_spreadsheet_names_them() {
        let names = [(16, 1), (0, 25), (0, 26), (8, 701), (8, 702)]
            .map(|(row, column)| CellRef { row, column }.to_string());
        assert_eq!(names, ["B17", "Z1", "AA1", "ZZ9", "AAA9"]);
    }
}
