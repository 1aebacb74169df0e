//! Songs, the jukebox, the wire and the speaker, through the public API.

mod link;
mod playing;
mod reading;

/// Three voices, a table of lengths, both ends of the range and a rest of over a minute. Every
/// later release must read this file.
const VERSION_1: &[u8] = include_bytes!("../samples/version-1.song");
const DURATION_MS: u32 = 70_500;
