//! A simulated oscilloscope that sees only a board's DAC samples.
//!
//! [`Sketch`] shows a drawing of your own in a window, or saves it as a file. The `scope-sim`
//! program plays and records the bundled games, and `run_arcade` is that program for yours.
//!
//! | Feature | Adds | By default |
//! |---|---|---|
//! | `window` | `Sketch::show` | yes |
//! | `sound` | The sound card, for a sketch in a window | yes |
//! | `wav` | Saving a sketch as a WAV file | yes |
//! | `program` | All of those, `run_arcade` and the `scope-sim` program | yes |
//! | `gamepad` | Gamepads on Linux, where they need libudev | no |

#[cfg(feature = "program")]
mod capture;
#[cfg(feature = "program")]
mod cli;
mod easel;
mod error;
mod length;
mod record;
#[cfg(feature = "program")]
mod simulation;
mod sketch;
#[cfg(feature = "window")]
mod sound;
#[cfg(feature = "program")]
mod stream;
#[cfg(feature = "program")]
mod tally;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "program")]
pub use cli::{run_arcade, run_program};
pub use error::Error;
pub use scope_tube::{Adder, Preset};
pub use sketch::{Drawing, Scene, Sketch};
