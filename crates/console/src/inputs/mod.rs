//! Turns raw ADC and I²C readings into the fields of [`Controls`](scope_games::Controls).

mod microphone;

pub use microphone::Microphone;
