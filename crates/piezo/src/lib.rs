//! Song encoding and sequencer for piezo buzzers.

#![no_std]

mod effect;
pub mod link;
pub mod pitch;

pub use effect::{Effect, EffectPlayer};
