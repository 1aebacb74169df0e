//! The board-independent game machine: menu, fixed tick, game to samples.

#![no_std]

#[doc(hidden)]
pub mod art;
pub mod inputs;
