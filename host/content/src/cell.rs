//! A place in a spreadsheet.

use std::fmt;

/// Where a cell is, counting from 0. Displays as a spreadsheet names it: `B17`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellRef {
    /// 0 is row 1.
    pub row: usize,
    /// 0 is column A.
    pub column: usize,
}

impl CellRef {
    /// The column's letters.
    pub fn column_name(self) -> String {
        const LETTERS: usize = 26;
        let mut name = String::new();
        let mut left = self.column + 1;
        while left > 0 {
            left -= 1;
            name.insert(0, char::from(b'A' + (left % LETTERS) as u8));
            left /= LETTERS;
        }
        name
    }
}

impl fmt::Display for CellRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column_name(), self.row + 1)
    }
}
