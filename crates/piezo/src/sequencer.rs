//! Plays one song, a millisecond at a time.

use crate::song::{MAX_VOICES, Song, SongBytes, VoiceReader};

/// A piezo has no attack, so only silence parts a note from its repeat. The silence is taken from
/// the end of the first, which keeps every start on time. It outlasts one cycle of the lowest key.
const REPEAT_GAP_MS: u32 = 20;

/// The MIDI key that each voice is sounding.
pub type Keys = [Option<u8>; MAX_VOICES];

pub(crate) const SILENCE: Keys = [None; MAX_VOICES];

/// A place in a song. The default is the start of any song.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sequencer {
    pub now_ms: u32,
    voices: [Voice; MAX_VOICES],
}

#[derive(Clone, Copy, Debug, Default)]
struct Voice {
    reader: VoiceReader,
    /// Whether the reader holds a note that has yet to start.
    has_upcoming: bool,
    key: u8,
    stop_ms: u32,
}

impl Sequencer {
    /// The keys for the next millisecond, or `None` once the song is over.
    pub(crate) fn tick(&mut self, song: &Song<impl SongBytes>) -> Option<Keys> {
        if self.now_ms >= song.duration_ms() {
            return None;
        }
        let mut keys = SILENCE;
        for (index, (key, voice)) in keys.iter_mut().zip(&mut self.voices).enumerate() {
            if self.now_ms == 0 {
                voice.reader = song.voice_reader(index);
                voice.has_upcoming = song.read_note(&mut voice.reader).is_some();
            }
            *key = voice.key_at(self.now_ms, song);
        }
        self.now_ms += 1;
        Some(keys)
    }
}

impl Voice {
    fn key_at(&mut self, now_ms: u32, song: &Song<impl SongBytes>) -> Option<u8> {
        let note = self.reader.note;
        if self.has_upcoming && note.start_ms == now_ms {
            (self.key, self.stop_ms) = (note.key, note.end_ms);
            let gap_ms = REPEAT_GAP_MS.min((note.end_ms - note.start_ms) / 2);
            self.has_upcoming = song.read_note(&mut self.reader).is_some();
            if self.has_upcoming && self.reader.note.key == self.key {
                self.stop_ms = self.stop_ms.min(self.reader.note.start_ms - gap_ms);
            }
        }
        (now_ms < self.stop_ms).then_some(self.key)
    }
}
