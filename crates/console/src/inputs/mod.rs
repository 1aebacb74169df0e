//! Turns raw ADC and I²C readings into the fields of [`Controls`](scope_games::Controls).

mod microphone;
mod wheel;

pub use microphone::Microphone;
pub use wheel::{Wheel, steering_from_pot};
