//! The part of the console's firmware that is the same on every board, whatever its core.
//!
//! A board supplies its DACs as an [`Output`] and its other peripherals as a [`Chip`]. Its DMA
//! interrupt keeps the beam moving through a [`BeamDriver`], while the main loop in [`Board`] runs
//! one game tick for each frame and sleeps in between.

#![no_std]

mod analog;
mod arcade;
mod board;
mod chip;
mod driver;
mod flash;
mod i2c;
mod mailbox;
mod output;
mod pads;
mod sensors;
mod stack;
mod timeline;
pub mod wire;

pub use analog::{SCANS_PER_SECOND, ScanRing};
pub use board::{Board, Pins};
pub use chip::Chip;
pub use driver::{BeamDriver, BeamDriver as Screen};
pub use i2c::SoftI2c;
pub use output::{Chunk, Output, Word, show_panic_sign};
pub use scope_games::{Buttons, Moment};
pub use scope_gfx::Budget;
pub use scope_link::{BAUD, PAGE_BYTES, Page};

/// How long after the last tick the watchdog restarts the board.
pub const WATCHDOG_SECONDS: u16 = 2;
/// The fastest I²C clock: a little under fast mode's 400 kHz, whose low time a square wave would miss.
pub const I2C_HZ: u32 = 375_000;
/// The DMA interrupt's priority. The trigger's is left at the most urgent, 0, because a capture
/// register holds only one edge.
pub const REFILL_PRIORITY: u8 = 0x80;
/// The UART's is between them: its next byte comes sooner than a refill ends.
pub const UART_PRIORITY: u8 = 0x40;
