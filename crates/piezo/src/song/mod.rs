//! The song format, read in place and in a fixed amount of RAM.

mod bits;
pub mod format;

use crate::pitch::{HIGHEST_KEY, LOWEST_KEY};
use bits::{Codebook, Cursor};

/// The most notes that sound at once: one a piezo.
pub const MAX_VOICES: usize = 3;
/// The longest song: an hour.
pub const MAX_DURATION_MS: u32 = 3_600_000;

/// Where a song is kept. Any slice will do; an AVR's flash, which cannot be borrowed, needs its own.
pub trait SongBytes {
    /// The byte at `offset`, or `None` past the end.
    fn byte(&self, offset: u16) -> Option<u8>;
}

impl<T: AsRef<[u8]>> SongBytes for T {
    fn byte(&self, offset: u16) -> Option<u8> {
        self.as_ref().get(usize::from(offset)).copied()
    }
}

/// Why bytes cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SongError {
    /// A later release made the song.
    #[error("the song is in a newer format than this release reads")]
    TooNew,
    /// The header makes no sense, or promises more bytes than there are.
    #[error("the song is damaged")]
    Damaged,
}

/// One tone of one voice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// The MIDI key, from [`LOWEST_KEY`] to [`HIGHEST_KEY`].
    pub key: u8,
    /// When it starts, from the start of the song.
    pub start_ms: u32,
    /// When it ends, from the start of the song.
    pub end_ms: u32,
}

/// An encoded song.
#[derive(Clone, Debug)]
pub struct Song<B> {
    bytes: B,
    duration_ms: u32,
    rests: Codebook,
    intervals: Codebook,
    lengths: Codebook,
    voices: [VoiceReader; MAX_VOICES],
}

/// How far one voice has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VoiceReader {
    cursor: Cursor,
    notes_left: u16,
    last_key: u8,
    last_end_ms: u32,
}

impl<B: SongBytes> Song<B> {
    /// Checks the header. The notes are read later, and a voice ends at any that makes no sense.
    pub fn parse(bytes: B) -> Result<Self, SongError> {
        let mut header = Cursor::default();
        match header.byte(&bytes) {
            Some(format::VERSION) => Self::parse_header(header, bytes).ok_or(SongError::Damaged),
            None | Some(0) => Err(SongError::Damaged),
            Some(_) => Err(SongError::TooNew),
        }
    }

    fn parse_header(mut header: Cursor, bytes: B) -> Option<Self> {
        let voice_count = usize::from(header.byte(&bytes)?);
        let (low, high) = (header.word(&bytes)?, header.word(&bytes)?);
        let duration_ms = u32::from(high) << u16::BITS | u32::from(low);
        let rests = Codebook::parse(&mut header, &bytes)?;
        let intervals = Codebook::parse(&mut header, &bytes)?;
        let lengths = Codebook::parse(&mut header, &bytes)?;

        let mut voices = [VoiceReader::default(); MAX_VOICES];
        for voice in voices.get_mut(..voice_count)? {
            voice.notes_left = header.word(&bytes)?;
            let byte_count = header.word(&bytes)?;
            voice.cursor = header;
            voice.last_key = format::FIRST_KEY;
            header.skip(byte_count)?;
        }
        let makes_sense = (1..=MAX_DURATION_MS).contains(&duration_ms) && header.is_within(&bytes);
        makes_sense.then_some(Self {
            bytes,
            duration_ms,
            rests,
            intervals,
            lengths,
            voices,
        })
    }

    /// The song's length, with any silence at its end.
    pub fn duration_ms(&self) -> u32 {
        self.duration_ms
    }

    /// The notes of one voice, in order. A voice that the song does not use has none.
    pub fn notes(&self, voice: usize) -> impl Iterator<Item = Note> {
        let mut reader = self.voice_reader(voice);
        core::iter::from_fn(move || self.next_note(&mut reader))
    }

    pub(crate) fn voice_reader(&self, voice: usize) -> VoiceReader {
        self.voices.get(voice).copied().unwrap_or_default()
    }

    pub(crate) fn next_note(&self, reader: &mut VoiceReader) -> Option<Note> {
        // Left at zero on the way out, so that nothing is read after a bad note.
        let notes_left = core::mem::take(&mut reader.notes_left).checked_sub(1)?;
        let start_ms = reader.last_end_ms + self.rests.read(&mut reader.cursor, &self.bytes)?;
        let interval = self.intervals.read(&mut reader.cursor, &self.bytes)?;
        let end_ms = start_ms + self.lengths.read(&mut reader.cursor, &self.bytes)?;
        let key = format::key_after(reader.last_key, interval)?;
        let is_playable = (LOWEST_KEY..=HIGHEST_KEY).contains(&key);
        if !is_playable || end_ms == start_ms || end_ms > self.duration_ms {
            return None;
        }
        reader.notes_left = notes_left;
        reader.last_key = key;
        reader.last_end_ms = end_ms;
        Some(Note {
            key,
            start_ms,
            end_ms,
        })
    }
}
