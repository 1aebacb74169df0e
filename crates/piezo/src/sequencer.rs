//! Plays one song, a millisecond at a time.

use crate::song::{MAX_VOICES, Note, Song, SongBytes, VoiceReader};

/// A piezo has no attack, so only silence parts a note from its repeat. The silence is taken from
/// the end of the first, which keeps every start on time. It outlasts one cycle of the lowest key.
const REPEAT_GAP_MS: u32 = 20;

/// The MIDI key that each voice is sounding.
pub type Keys = [Option<u8>; MAX_VOICES];

pub(crate) const SILENCE: Keys = [None; MAX_VOICES];

#[derive(Clone, Debug)]
pub(crate) struct Sequencer<B> {
    song: Song<B>,
    now_ms: u32,
    voices: [Voice; MAX_VOICES],
}

#[derive(Clone, Copy, Debug, Default)]
struct Voice {
    reader: VoiceReader,
    latest: Note,
    upcoming: Option<Note>,
}

impl<B: SongBytes> Sequencer<B> {
    pub(crate) fn new(song: Song<B>) -> Self {
        let mut voices = [Voice::default(); MAX_VOICES];
        for (index, voice) in voices.iter_mut().enumerate() {
            voice.reader = song.voice_reader(index);
            voice.upcoming = song.next_note(&mut voice.reader);
        }
        Self {
            song,
            now_ms: 0,
            voices,
        }
    }

    /// The keys for the next millisecond, or `None` once the song is over. Reads at most one note
    /// a voice.
    pub(crate) fn tick(&mut self) -> Option<Keys> {
        if self.now_ms >= self.song.duration_ms() {
            return None;
        }
        let mut keys = SILENCE;
        for (key, voice) in keys.iter_mut().zip(&mut self.voices) {
            *key = voice.key_at(self.now_ms, &self.song);
        }
        self.now_ms += 1;
        Some(keys)
    }
}

impl Voice {
    fn key_at(&mut self, now_ms: u32, song: &Song<impl SongBytes>) -> Option<u8> {
        if let Some(mut note) = self.upcoming.filter(|note| note.start_ms <= now_ms) {
            self.upcoming = song.next_note(&mut self.reader);
            if let Some(repeat) = self.upcoming.filter(|next| next.key == note.key) {
                let gap_ms = REPEAT_GAP_MS.min((note.end_ms - note.start_ms) / 2);
                note.end_ms = note.end_ms.min(repeat.start_ms - gap_ms);
            }
            self.latest = note;
        }
        (now_ms < self.latest.end_ms).then_some(self.latest.key)
    }
}
