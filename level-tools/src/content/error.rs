//! What can be wrong with a set of source files.

use crate::input;
use std::path::{Path, PathBuf};

/// An importer's own error.
pub(super) type Cause = Box<dyn std::error::Error + Send + Sync>;

const KINDS_READ: &str = "levels (.csv, .tsv, .xlsx, .ods), songs (.mid), art (.svg) or a rig.toml";

/// Why no cartridge was made. The message names each file and says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    Input(#[from] input::Error),
    /// A file's content is wrong.
    #[error("{}", name_each_line(path, cause))]
    Import {
        /// The file.
        path: PathBuf,
        /// Its importer's error.
        cause: Cause,
    },
    /// A file's extension is not one that is read.
    #[error("{}: cannot tell what this is from its name; give {KINDS_READ}", .0.display())]
    UnknownKind(PathBuf),
    /// A folder has no source file directly in it.
    #[error("{}: this folder has no {KINDS_READ}", .0.display())]
    EmptyFolder(PathBuf),
    /// A `.cart` came with other files.
    #[error("{}: a cartridge is used alone; to add to it, build a new one from its source files", .0.display())]
    CartridgeNotAlone(PathBuf),
    /// There are two rig files.
    #[error("{} and {}: a cartridge holds one rig file; leave one out", .0.display(), .1.display())]
    TwoRigs(PathBuf, PathBuf),
    /// A `.cart` is unusable.
    #[error("{}: {cause}; {}", path.display(), cartridge_advice(*cause))]
    Cartridge {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: scope_cartridge::Error,
    },
    /// The files are too many or too large for one cartridge.
    #[error("{0}; split the files between cartridges")]
    TooMuch(scope_cartridge::WriteError),
    /// More than one file is wrong.
    #[error("{} files have faults\n{}", .0.len(), one_per_line(.0))]
    Several(Vec<Error>),
}

impl Error {
    /// Fails with all of `errors`, if there are any.
    pub(super) fn all_of(mut errors: Vec<Self>) -> Result<(), Self> {
        match errors.len() {
            0 => Ok(()),
            1 => Err(errors.remove(0)),
            _ => Err(Self::Several(errors)),
        }
    }
}

/// Puts the file before each fault. An indented line continues the fault above it.
#[doc(hidden)]
pub fn name_each_line(path: &Path, cause: &dyn std::fmt::Display) -> String {
    let name_line = |line: &str| match line.chars().next() {
        None | Some(' ') => line.to_owned(),
        Some(_) => format!("{}: {line}", path.display()),
    };
    let lines: Vec<String> = cause.to_string().lines().map(name_line).collect();
    lines.join("\n")
}

fn one_per_line(errors: &[Error]) -> String {
    let messages: Vec<String> = errors.iter().map(Error::to_string).collect();
    messages.join("\n")
}

fn cartridge_advice(cause: scope_cartridge::Error) -> &'static str {
    match cause {
        scope_cartridge::Error::TooNew { .. } => "use a newer release, or build it with this one",
        _ => "make it again with `level-tools build`",
    }
}
