//! Platformer levels: reads them from sheets, solves them and plots them.

mod budget;
mod chart;
mod import;
pub mod solver;
mod starter;

pub use budget::{BusiestView, FrameBudget};
pub use chart::Chart;
pub use import::Fault;
pub(crate) use import::holds_level;
pub use starter::starter;

use crate::sheet::{CellRef, Sheet};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use scope_games::runner::rules::{Level, Route};
use solver::Solution;
use std::cell::LazyCell;
use std::fmt;
use std::time::{Duration, Instant};

/// A search shorter than this shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(250);

/// A level as its author laid it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    sheet_name: Option<String>,
    /// The first cell of each column that was not understood.
    unread_columns: Vec<CellRef>,
    /// The payload, less its route.
    payload: Vec<u8>,
}

impl Design {
    /// Its tab's name, if it came from a workbook.
    pub fn sheet_name(&self) -> Option<&str> {
        self.sheet_name.as_deref()
    }

    /// The level, with no route.
    pub fn level(&self) -> Level<'_> {
        Level::parse(&self.payload).expect("importing checked the level")
    }

    /// Searches for a way through, with a progress bar if that takes a while.
    pub fn solve(&self) -> Solution {
        let level = self.level();
        let began = Instant::now();
        let bar = LazyCell::new(|| progress_bar(level.columns() as u64));
        solver::solve(&level, &mut |column| {
            if began.elapsed() > QUIET_TIME {
                bar.set_position(column as u64);
            }
        })
    }

    /// The cartridge's entry, with `solution`'s route for the autopilot.
    pub fn payload(&self, solution: &Solution) -> Vec<u8> {
        let mut payload = self.payload.clone();
        Route::write(&solution.route, &mut payload);
        payload
    }

    /// A line for each column of the sheet that was left out.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.unread_columns.iter().map(|cell| {
            format!(
                "{}column {} is ignored; head it Item to place items, or Notes to silence this",
                self.prefix(),
                cell.column_name()
            )
        })
    }

    /// What someone about to play the level should know.
    pub fn warnings(&self, solution: &Solution) -> impl Iterator<Item = String> {
        let failure = (solution.failure()).map(|why| format!("{}{why}", self.prefix()));
        self.remarks().chain(failure)
    }

    /// What to put before a message about this level, so that it names the tab.
    pub fn prefix(&self) -> String {
        prefix(self.sheet_name())
    }
}

fn progress_bar(columns: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("Searching {wide_bar} column {pos} of {len}, {elapsed}");
    ProgressBar::new(columns)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

pub(crate) fn prefix(sheet_name: Option<&str>) -> String {
    sheet_name.map_or(String::new(), |name| format!("sheet {name:?}: "))
}

/// Everything wrong with a file's levels. Displays one fault a line.
#[derive(Clone, Debug)]
pub struct Faults(Vec<(Option<String>, Fault)>);

impl std::error::Error for Faults {}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.0.iter().take(import::MAX_FAULTS);
        let mut lines: Vec<String> = shown
            .map(|(sheet_name, fault)| format!("{}{fault}", prefix(sheet_name.as_deref())))
            .collect();
        if self.0.len() > lines.len() {
            lines.push(format!("stopped after {} faults", lines.len()));
        }
        f.write_str(&lines.join("\n"))
    }
}

/// The level on each of `sheets`, of which there is at least one. Beside a level, a sheet with no
/// table of X and Y is passed over.
pub fn import(sheets: &[Sheet]) -> Result<Vec<Design>, Faults> {
    let empty = Sheet::default();
    let mut levels: Vec<&Sheet> = sheets.iter().filter(|it| import::holds_level(it)).collect();
    if levels.is_empty() {
        levels.push(sheets.first().unwrap_or(&empty));
    }
    let (mut designs, mut faults) = (Vec::new(), Vec::new());
    for sheet in levels {
        match import::import(sheet) {
            Ok(design) => designs.push(design),
            Err(found) => faults.extend(found.into_iter().map(|it| (sheet.name.clone(), it))),
        }
    }
    if faults.is_empty() {
        Ok(designs)
    } else {
        Err(Faults(faults))
    }
}
