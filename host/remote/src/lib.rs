//! The computer's end of the cable to a running Trace Runner board.
//!
//! A [`Remote`] sends content and pictures, and reads what the board says of itself and what it
//! has saved. [`stream`] reads pictures from text.
//!
//! Nothing here opens a port or reads a clock. The caller supplies a [`Serial`], which may be a
//! system's serial port or a browser's.

mod error;
mod exchange;
mod listing;
mod saved;
mod scores;
mod send;
mod show;
mod status;
pub mod stream;

pub use error::Error;
pub use exchange::{PATIENCE, Remote};
pub use saved::Saved;
pub use scope_upload::Serial;
pub use scores::Score;
pub use send::Sent;
pub use show::HOLD_PERIOD;
pub use status::Status;
