//! Sound in and out.

mod card;
mod microphones;
mod xy;

pub use card::{Gap, SoundCard};
pub use microphones::Microphones;
pub use xy::XyAudio;
