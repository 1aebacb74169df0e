//! The scenes that the examples draw, on a board and in the simulator.

#![no_std]

pub mod own;
pub mod stars;
pub mod tanks;
// The game that `level-tools new-game` writes, for the board tests to compare with its image.
#[path = "../../../level-tools/template/src/game/mod.rs"]
#[allow(missing_docs)]
#[rustfmt::skip]
pub mod tennis;
