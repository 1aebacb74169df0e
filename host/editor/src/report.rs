//! What the check found.

use scope_cartridge::Kind;
use scope_content::svg::Travel;
use scope_content::{Diagnostic, Place, Severity, Stages};
use scope_games::TICKS_PER_SECOND;
use serde::Serialize;

/// How a document fares.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// One line about the whole.
    pub(crate) verdict: String,
    /// The gravest first.
    pub(crate) findings: Vec<Finding>,
    /// A cartridge of this document alone, unless it has a fault.
    #[serde(skip)]
    pub cartridge: Option<Vec<u8>>,
    /// A level's way through, or as far as it got: a column and a height for each corner.
    #[serde(skip)]
    pub route: Vec<[f32; 2]>,
    /// The columns of a level's start and goal.
    pub(crate) ends: Option<[i32; 2]>,
    /// A song, as `level-tools midi --json` describes it.
    pub(crate) song: Option<serde_json::Value>,
    /// The key, start and end of each note that no voice plays.
    pub(crate) dropped: Vec<(i16, u32, u32)>,
    /// A drawing's route, or one view of a model: each stretch's kind of travel, and its points.
    pub(crate) tour: Vec<(Travel, Vec<[i16; 2]>)>,
}

/// Something to show in the list, and at its place.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct Finding {
    pub kind: Concern,
    pub message: String,
    /// A row and a column of the table or the grid.
    pub cell: Option<[usize; 2]>,
    /// The first and last of a level's columns.
    pub columns: Option<[i32; 2]>,
    pub height: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Concern {
    /// It cannot be built.
    Fault,
    /// It builds, but cannot be finished.
    Obstacle,
    Trap,
    Coin,
    #[default]
    Warning,
}

impl Finding {
    pub fn new(kind: Concern, message: impl ToString) -> Self {
        Self {
            kind,
            message: message.to_string(),
            ..Self::default()
        }
    }

    pub fn of(diagnostic: &Diagnostic) -> Self {
        let kind = match diagnostic.severity {
            Severity::Fault => Concern::Fault,
            _ => Concern::Warning,
        };
        let place = match (diagnostic.cell(), diagnostic.place) {
            (Some(cell), _) => format!("{cell}: "),
            (_, Some(Place::Line(line))) => format!("line {line}: "),
            _ => String::new(),
        };
        Self {
            cell: diagnostic.cell().map(|it| [it.row, it.column]),
            ..Self::new(kind, place + &diagnostic.message)
        }
    }
}

impl Report {
    pub(crate) fn note(&mut self, diagnostics: &[Diagnostic]) {
        self.findings.extend(diagnostics.iter().map(Finding::of));
    }

    pub(crate) fn warn(&mut self, warnings: &[impl ToString]) {
        let warnings = warnings
            .iter()
            .map(|it| Finding::new(Concern::Warning, it.to_string()));
        self.findings.extend(warnings);
    }

    pub(crate) fn read(&mut self, file: &str, text: &str) -> Option<Stages> {
        let stages = Stages::read(file, text.as_bytes());
        self.note(
            stages
                .as_ref()
                .map_or_else(|it| it.as_slice(), |it| &it.warnings),
        );
        stages.ok()
    }
}

/// A cartridge's entry, less its name.
pub(crate) type Made = Option<(Kind, Vec<u8>)>;

pub(crate) fn seconds(ticks: usize) -> String {
    format!("{:.1} s", ticks as f64 / f64::from(TICKS_PER_SECOND))
}
