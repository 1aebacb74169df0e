//! Chooses which song plays.

use crate::link::Cue;
use crate::sequencer::{Keys, SILENCE, Sequencer};
use crate::song::{Song, SongBytes};

/// The silence between songs when no game is choosing. A cued song repeats with none.
const BETWEEN_SONGS_MS: u16 = 1000;

/// Plays a list of songs: the one that a game cues, over and over, or else each in turn.
///
/// `L` is cloned and walked to find a song, so RAM use does not depend on the songs.
pub struct Jukebox<L: Iterator> {
    songs: L,
    song_count: usize,
    index: usize,
    /// `None` when there is no song at `index`, or it cannot be read.
    song: Option<Song<L::Item>>,
    sequencer: Sequencer,
    since_end_ms: u16,
}

impl<L: Iterator<Item: SongBytes> + Clone> Jukebox<L> {
    /// Starts at the first song.
    pub fn new(songs: L) -> Self {
        let mut jukebox = Self {
            song_count: songs.clone().count(),
            songs,
            index: 0,
            song: None,
            sequencer: Sequencer::default(),
            since_end_ms: 0,
        };
        jukebox.start(0);
        jukebox
    }

    /// The keys to sound for the next millisecond. `cue` is the game's wish, if one is connected.
    pub fn tick(&mut self, cue: Option<Cue>) -> Keys {
        if let Some(cue) = cue {
            let wanted = self.index_for(cue);
            if wanted != self.index {
                self.start(wanted);
            }
            if cue.paused {
                return SILENCE;
            }
        }
        if let Some(keys) = (self.song.as_ref()).and_then(|song| self.sequencer.tick(song)) {
            return keys;
        }
        if cue.is_none() {
            self.since_end_ms += 1;
            if self.since_end_ms >= BETWEEN_SONGS_MS {
                self.skip();
            }
        } else {
            self.sequencer = Sequencer::default();
        }
        SILENCE
    }

    /// Goes on to the next song, or from the last to the first.
    pub fn skip(&mut self) {
        let next = self.index + 1;
        self.start(if next < self.song_count { next } else { 0 });
    }

    /// How much of the present song has been played.
    pub fn position_ms(&self) -> u32 {
        self.sequencer.now_ms
    }

    /// False when there are no songs, or the one whose turn it is cannot be read.
    pub fn has_song(&self) -> bool {
        self.song.is_some()
    }

    fn index_for(&self, cue: Cue) -> usize {
        let stage_song_count = self.song_count.saturating_sub(1);
        usize::from(cue.song)
            .checked_sub(1)
            .and_then(|stage| stage.checked_rem(stage_song_count))
            .map_or(0, |stage_song| stage_song + 1)
    }

    fn start(&mut self, index: usize) {
        self.index = index;
        self.since_end_ms = 0;
        let bytes = self.songs.clone().nth(index);
        self.song = bytes.and_then(|bytes| Song::parse(bytes).ok());
        self.sequencer = Sequencer::default();
    }
}
