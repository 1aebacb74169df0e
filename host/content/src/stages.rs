//! The levels and mazes of one file, and whether they can be finished.

use crate::entry::Entry;
use crate::level::Design;
use crate::level::solver::{self, Solution};
use crate::maze::Maze;
use crate::workbook::Workbook;
use crate::{Diagnostic, Faults, entry, source};
use scope_cartridge::Kind;

/// How far a search for a way through has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The level's name.
    pub name: &'a str,
    /// The furthest column reached.
    pub column: i32,
    /// The level's length.
    pub columns: i32,
}

/// A level or a maze, as one of a file's stages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage<T> {
    /// What menus call it.
    pub name: String,
    /// What tells it from the file's others: its tab, or its name in a cartridge.
    pub label: Option<String>,
    /// The level or the maze.
    pub design: T,
}

impl<T> Stage<T> {
    /// A warning or a fault about this stage.
    pub fn about(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.on_sheet(self.label.as_deref())
    }
}

impl Stage<Design> {
    /// Searches for a way through, now and then telling `progress`.
    pub fn solve(&self, progress: &mut dyn FnMut(Progress<'_>)) -> Solution {
        let level = self.design.level();
        solver::solve(&level, &mut |column| {
            progress(Progress {
                name: &self.name,
                column,
                columns: level.columns(),
            });
        })
    }
}

/// The stages of a spreadsheet or a cartridge, in order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stages {
    /// The platformer's.
    pub levels: Vec<Stage<Design>>,
    /// The maze game's.
    pub mazes: Vec<Stage<Maze>>,
    /// What was guessed, rounded or left out.
    pub warnings: Vec<Diagnostic>,
}

impl Stages {
    /// A cartridge of these stages alone, with no routes for the autopilot.
    pub fn to_cartridge(&self) -> Result<Vec<u8>, Faults> {
        let levels = (self.levels.iter())
            .map(|it| Entry::new(Kind::Level, &it.name, it.design.payload_with(&[])));
        let mazes =
            (self.mazes.iter()).map(|it| Entry::new(Kind::Maze, &it.name, it.design.payload()));
        entry::pack(&levels.chain(mazes).collect::<Vec<_>>()).map_err(Faults::of)
    }

    pub(crate) fn of_workbook(file: &str, book: Workbook) -> Self {
        // A lone tab is likely still called "Sheet1".
        let is_lone = book.levels.len() + book.mazes.len() == 1;
        let names = |tab: Option<&str>| {
            let name =
                (tab.filter(|_| !is_lone)).map_or_else(|| source::title(file), str::to_owned);
            (name, tab.map(str::to_owned))
        };
        let mut stages = Self {
            warnings: book.warnings,
            ..Self::default()
        };
        for design in book.levels {
            stages.warnings.extend_from_slice(design.warnings());
            let (name, label) = names(design.sheet_name());
            let name = design.title().map_or(name, str::to_owned);
            stages.levels.push(stage((name, label), design));
        }
        for maze in book.mazes {
            stages.warnings.extend_from_slice(&maze.warnings);
            stages
                .mazes
                .push(stage(names(maze.sheet_name.as_deref()), maze));
        }
        stages
    }

    pub(crate) fn of_cartridge(bytes: &[u8]) -> Result<Self, Faults> {
        let (mut stages, mut faults) = (Self::default(), Vec::new());
        for entry in entry::known(bytes).map_err(entry::unusable)? {
            let names = (entry.name.clone(), Some(entry.name.clone()));
            let read = match entry.kind {
                Kind::Level => Design::from_payload(&entry.data)
                    .map(|design| stages.levels.push(stage(names, design))),
                Kind::Maze => Maze::from_payload(&entry.data)
                    .map(|maze| stages.mazes.push(stage(names, maze))),
                _ => continue,
            };
            if read.is_none() {
                faults.push(unreadable(entry.kind, &entry.name));
            }
        }
        Faults::unless_empty(faults).map(|()| stages)
    }
}

fn stage<T>((name, label): (String, Option<String>), design: T) -> Stage<T> {
    Stage {
        name,
        label,
        design,
    }
}

pub(crate) fn unreadable(kind: Kind, name: &str) -> Diagnostic {
    Diagnostic::fault(format_args!(
        "the {} {name:?} is damaged, or needs a newer release",
        entry::noun(kind)
    ))
}
