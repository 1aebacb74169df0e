//! The song format, read in place and in a fixed amount of RAM.

mod bits;
pub mod format;

use crate::pitch::{HIGHEST_KEY, LOWEST_KEY};
use bits::{Cursor, byte, word};
use format::{CODEBOOKS_AT, DURATION_AT, ENTRY_BYTES, HEADER_BYTES, SIZE_AT, VOICES_AT};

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
}

/// What is stored of each note, in order. Each has its own codebook.
#[derive(Clone, Copy)]
enum Field {
    RestBefore,
    Interval,
    Length,
}

/// How far one voice has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VoiceReader {
    cursor: Cursor,
    notes_left: u16,
    /// The note that was read last.
    pub note: Note,
}

impl<B: SongBytes> Song<B> {
    /// Checks the header. The notes are read later, and a voice ends at any that makes no sense.
    pub fn parse(bytes: B) -> Result<Self, SongError> {
        let (version, size) = (byte(&bytes, 0), word(&bytes, SIZE_AT));
        if version > format::VERSION {
            return Err(SongError::TooNew);
        }
        let song = Self { bytes };
        let makes_sense = version > 0
            && size >= HEADER_BYTES
            && song.bytes.byte(size - 1).is_some()
            && (1..=MAX_DURATION_MS).contains(&song.duration_ms());
        makes_sense.then_some(song).ok_or(SongError::Damaged)
    }

    /// The song's length, with any silence at its end.
    pub fn duration_ms(&self) -> u32 {
        let (low, high) = (
            word(&self.bytes, DURATION_AT),
            word(&self.bytes, DURATION_AT + 2),
        );
        u32::from(high) << u16::BITS | u32::from(low)
    }

    /// The notes of one voice, in order. A voice that the song does not use has none.
    pub fn notes(&self, voice: usize) -> impl Iterator<Item = Note> {
        let mut reader = self.voice_reader(voice);
        core::iter::from_fn(move || self.read_note(&mut reader).map(|()| reader.note))
    }

    pub(crate) fn voice_reader(&self, voice: usize) -> VoiceReader {
        let mut reader = VoiceReader::default();
        if voice < MAX_VOICES {
            let entry_at = VOICES_AT + voice as u16 * ENTRY_BYTES;
            reader.notes_left = word(&self.bytes, entry_at);
            reader.cursor = Cursor::at(word(&self.bytes, entry_at + 2));
            reader.note.key = format::FIRST_KEY;
        }
        reader
    }

    /// Moves `reader` on to the next note, if the voice has one.
    pub(crate) fn read_note(&self, reader: &mut VoiceReader) -> Option<()> {
        // Left at zero on the way out, so that nothing is read after a bad note.
        let notes_left = core::mem::take(&mut reader.notes_left).checked_sub(1)?;
        let VoiceReader { cursor, note, .. } = reader;
        note.start_ms = note.end_ms + self.read_field(cursor, Field::RestBefore)?;
        note.key = format::key_after(note.key, self.read_field(cursor, Field::Interval)?)?;
        note.end_ms = note.start_ms + self.read_field(cursor, Field::Length)?;
        let is_playable = (LOWEST_KEY..=HIGHEST_KEY).contains(&note.key);
        if !is_playable || note.end_ms == note.start_ms || note.end_ms > self.duration_ms() {
            return None;
        }
        reader.notes_left = notes_left;
        Some(())
    }

    /// The lowest codes stand for the field's commonest values, which are in a table, and the
    /// codes after them for all numbers in order.
    fn read_field(&self, cursor: &mut Cursor, field: Field) -> Option<u32> {
        let codebook_at = CODEBOOKS_AT + field as u16 * ENTRY_BYTES;
        let [order, table_length] = word(&self.bytes, codebook_at).to_le_bytes();
        let code = cursor.code(&self.bytes, order)?;
        Some(code.checked_sub(table_length.into()).unwrap_or_else(|| {
            let table_at = word(&self.bytes, codebook_at + 2);
            word(&self.bytes, table_at.wrapping_add(2 * code as u16)).into()
        }))
    }
}
