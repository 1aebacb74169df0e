//! The Due and Metro M4 images on emulated chips with strict peripheral models.
//!
//! An [`Emulator`] runs a raw image against a [`Emulation`]. A [`Host`] runs the same console against the
//! same bench with no firmware in between, and the two must give the same points.

mod chip;
mod cpu;
mod due;
mod emulation;
mod flash;
mod host;
mod latency;
mod m4;
mod model;
mod plays;
mod symbols;
mod time;
mod uart;

pub use cpu::{Emulator, Usage};
pub use emulation::{Analog, Emulation, Generator, Signals, Tick};
pub use host::{Host, Picture, host_points, same_points};
pub use latency::{missed_ticks, press_latencies};
pub use model::Model;
pub use plays::{autopilot_presses, pillared_hall, winning_presses};
pub use symbols::Symbols;

/// What each instruction is charged, flash wait states and bus contention included.
pub const CYCLES_PER_INSTRUCTION: f64 = 2.0;
/// What code that branches as much as CoreMark takes on a real Due.
pub const SLOW_CYCLES_PER_INSTRUCTION: f64 = 2.7;
