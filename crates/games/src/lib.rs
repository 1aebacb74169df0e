//! Vector games for an oscilloscope.
//!
//! A game is a [`Game`]: rules that advance one tick at a time, and a drawing of their state.
//! The console supplies everything around it: menu, title, pause, results and demo.

#![no_std]

mod audio;
mod controls;
mod countdown;
mod emblem;
mod ending;
pub mod fighter;
mod game;
mod label;
pub mod lander;
mod mask;
pub mod maze;
mod moment;
mod particles;
#[cfg(test)]
mod playtest;
pub mod racer;
mod random;
pub mod runner;
pub mod voice;

pub use audio::Audio;
pub use controls::{Buttons, Controls, Input, Voice};
pub use ending::{Ending, Outcome, Record};
pub use game::{Game, TICKS_PER_SECOND, fingerprint};
pub use label::{Label, label};
pub use moment::Moment;
pub use particles::Particles;
pub use random::Random;
