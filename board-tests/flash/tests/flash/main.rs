//! `level-tools flash`, as a user runs it, with the real bossac and avrdude.
//!
//! Run by `cargo xtask test boards`, which first builds the program. Every test names a port of
//! its own, so none can touch a real board.

mod boot;
mod desk;
mod failures;
mod uploads;
