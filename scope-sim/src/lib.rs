//! A simulated oscilloscope that sees only a board's DAC samples.
//!
//! [`Sketch`] shows a drawing of your own in a window, or saves it as a PNG or a GIF. The
//! `scope-sim` program plays and records the games.

mod bench;
mod capture;
#[doc(hidden)]
pub mod cli;
mod error;
mod game;
mod phosphor;
mod picture;
mod ranges;
mod record;
mod scope;
mod sketch;
mod sound;
mod trace;
mod window;

pub use bench::Adder;
pub use error::Error;
pub use sketch::Sketch;

/// The stages of the pipeline, for this project's tests and benchmarks. They may change.
#[doc(hidden)]
pub mod stages {
    pub use crate::bench::{Bench, BenchSetup, Board, Converter};
    pub use crate::game::{Game, Hands, Player, keep};
    pub use crate::phosphor::{Move, Phosphor};
    pub use crate::picture::{Palette, Picture};
    pub use crate::scope::Scope;
    pub use crate::scope::knobs::{Colour, Knobs, Preset, View};
    pub use crate::trace::{Axis, Probe, Trace};
    pub use crate::window::Glass;
}
