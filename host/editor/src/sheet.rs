//! A spreadsheet's tab, cell for cell, kept as it is until its faults are mended.

use crate::{Refusal, Result, clipboard};
use scope_content::editing::Tab;
use scope_content::sheet::CellRef;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Rows and columns. Browsers cannot scroll a much longer table.
const MAX_SIZE: [usize; 2] = [100_000, 256];

/// The filled cells, by row and column.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<StoredCell>", try_from = "Vec<StoredCell>")]
pub(crate) struct Sheet(BTreeMap<[usize; 2], String>);

type StoredCell = (usize, usize, String);

impl From<Sheet> for Vec<StoredCell> {
    fn from(sheet: Sheet) -> Self {
        (sheet
            .0
            .into_iter()
            .map(|([row, column], text)| (row, column, text)))
        .collect()
    }
}

impl TryFrom<Vec<StoredCell>> for Sheet {
    type Error = Refusal;

    fn try_from(cells: Vec<StoredCell>) -> Result<Self> {
        let cell = |(row, column, text)| Ok((within_limits([row, column])?, text));
        Ok(Self(cells.into_iter().map(cell).collect::<Result<_>>()?))
    }
}

pub(crate) fn within_limits(at: [usize; 2]) -> Result<[usize; 2]> {
    let [rows, columns] = MAX_SIZE;
    let why = || format!("the page's table has room for {rows} rows and {columns} columns");
    (at[0] < rows && at[1] < columns)
        .then_some(at)
        .ok_or_else(|| Refusal::new(why()))
}

impl Sheet {
    /// Its rows and columns, with a spare one of each to type in.
    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| {
            let last = self.0.keys().map(|at| at[axis]).max();
            MAX_SIZE[axis].min(last.unwrap_or(0) + 2)
        })
    }

    pub fn filled(&self) -> impl Iterator<Item = [usize; 2]> {
        self.0.keys().copied()
    }

    pub fn get(&self, at: [usize; 2]) -> &str {
        self.0.get(&at).map_or("", String::as_str)
    }

    /// Returns what was there.
    pub fn set(&mut self, at: [usize; 2], text: String) -> String {
        let old = match text.is_empty() {
            true => self.0.remove(&at),
            false => self.0.insert(at, text),
        };
        old.unwrap_or_default()
    }

    pub fn read(&self) -> Result<Tab> {
        let cells = self.0.iter();
        Ok(Tab::of_cells(cells.map(|(&[row, column], text)| {
            (CellRef { row, column }, &**text)
        }))?)
    }

    pub fn to_csv(&self) -> String {
        let row = |row| {
            let last = self.0.range([row, 0]..[row + 1, 0]).next_back();
            let columns = 0..=last.map_or(1, |(at, _)| at[1]);
            columns.map(|it| self.get([row, it]).to_owned()).collect()
        };
        clipboard::write((0..self.size()[0] - 1).map(row), b',')
    }
}
