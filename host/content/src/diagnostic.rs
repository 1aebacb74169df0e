//! What is said about a source file, and where in it.

use crate::Format;
use crate::cell::CellRef;
use std::fmt;

/// How much of a user's text a message repeats.
const QUOTED_CHARS: usize = 40;

/// Whether a [`Diagnostic`] stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used.
    Fault,
    /// The file is used, but something in it was changed, guessed or left out.
    Warning,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Place {
    /// A cell of a table.
    Cell(CellRef),
    /// A cell of a maze's grid.
    Square(CellRef),
    /// A line of text, counting from 1.
    Line(usize),
}

/// One fault or warning. It displays with its place, and with no control character but the line
/// breaks of its message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// The name that the file was given under.
    pub file: Option<String>,
    /// The workbook's tab, or the cartridge's entry.
    pub sheet: Option<String>,
    /// Where, unless it is about the whole.
    pub place: Option<Place>,
    /// What is wrong, and what to do.
    pub message: String,
}

impl Diagnostic {
    /// A fault with no place.
    pub fn fault(message: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Fault,
            file: None,
            sheet: None,
            place: None,
            message: message.to_string(),
        }
    }

    /// A warning with no place.
    pub fn warning(message: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::fault(message)
        }
    }

    /// The same, in the file called `name`.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.file = Some(name.to_owned());
        self
    }

    /// The same, on the tab called `name`.
    #[must_use]
    pub fn on_sheet(mut self, name: Option<&str>) -> Self {
        self.sheet = name.map(str::to_owned);
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.place = Some(place);
        self
    }

    /// The spreadsheet's cell, if it is about one.
    pub fn cell(&self) -> Option<CellRef> {
        match self.place? {
            Place::Cell(cell) | Place::Square(cell) => Some(cell),
            Place::Line(_) => None,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(file))?;
        }
        if let Some(sheet) = &self.sheet {
            let is_entry = self.file.as_deref().and_then(Format::of) == Some(Format::Cartridge);
            write!(f, "{}{sheet:?}: ", if is_entry { "" } else { "sheet " })?;
        }
        match self.place {
            Some(Place::Cell(cell)) => write!(f, "row {}, cell {cell}: ", cell.row + 1)?,
            Some(Place::Square(cell)) => write!(f, "{cell}: ")?,
            Some(Place::Line(line)) => write!(f, "line {line}: ")?,
            None => {}
        }
        let lines: Vec<String> = self.message.lines().map(printable).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// Why nothing was made: one fault or more. Displays one to a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faults(pub(crate) Vec<Diagnostic>);

impl Faults {
    /// Fails with `faults`, if there are any.
    pub(crate) fn unless_empty(faults: Vec<Diagnostic>) -> Result<(), Self> {
        match faults.is_empty() {
            true => Ok(()),
            false => Err(Self(faults)),
        }
    }

    pub(crate) fn of(cause: impl fmt::Display) -> Self {
        Diagnostic::fault(cause).into()
    }

    /// The same, in the file called `name`.
    #[must_use]
    pub fn in_file(self, name: &str) -> Self {
        Self(self.0.into_iter().map(|it| it.in_file(name)).collect())
    }

    /// Each fault, in reading order.
    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Faults {
    fn from(fault: Diagnostic) -> Self {
        Self(vec![fault])
    }
}

impl std::error::Error for Faults {}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(ToString::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// A name with a mark in place of each control character, so that a terminal only shows it.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{FFFD}")
}

/// A user's text, shortened and made safe to print. With `{:#}` its own quotes are not escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quoted(String);

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        match text.char_indices().nth(QUOTED_CHARS) {
            Some((end, _)) => Self(format!("{}…", &text[..end])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.alternate() {
            true => write!(f, "`{}`", printable(&self.0)),
            false => write!(f, "{:?}", self.0),
        }
    }
}
