//! The board-independent game machine: menu, fixed tick, game to samples.

#![no_std]

pub mod inputs;
