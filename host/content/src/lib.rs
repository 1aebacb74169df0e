//! Compiles spreadsheets, MIDI and SVG into oscilloscope game cartridges.
//!
//! Named bytes go in. A cartridge comes out, or [`Faults`] that each know their file, sheet and
//! cell. [`Stages`] reads levels and mazes to be checked, [`level::Draft`] is one to be edited, and
//! [`unpack()`] turns a cartridge back into files.
//!
//! ```
//! use scope_content::{Options, compile};
//!
//! let level = b"X,Y\n1 to 9,40\n10,high\n";
//! let faults = compile(&[("hill.csv", level)], &Options::default(), &mut |_| {}).unwrap_err();
//! let fault = &faults.as_slice()[0];
//! assert_eq!(fault.file.as_deref(), Some("hill.csv"));
//! assert_eq!(fault.cell().unwrap().to_string(), "B3");
//! ```
//!
//! It uses no file, clock, thread or terminal unless a feature asks for it:
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | `files`, which reads paths and folders and shows a progress bar |
//! | `plot` | `plot`, and charts of levels, songs and drawings |
//! | `clap` | [`midi::Options`] as command-line flags |

mod cell;
mod compile;
mod diagnostic;
pub mod editing;
mod entry;
#[cfg(feature = "files")]
pub mod files;
pub mod level;
mod manifest;
pub mod maze;
pub mod midi;
pub mod obj;
#[cfg(feature = "plot")]
pub mod plot;
pub mod rig;
mod settings;
pub mod sheet;
mod source;
mod stages;
pub mod svg;
mod unpack;
mod workbook;

pub use compile::{Content, Options, Unfinishable, compile};
pub use diagnostic::{Diagnostic, Faults, Place, Severity, printable};
pub use entry::noun;
pub use source::Format;
pub use stages::{Progress, Stage, Stages};
pub use unpack::{Unpacked, unpack};
