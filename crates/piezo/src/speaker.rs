//! What the piezos sound like, as audio samples.

use crate::link::Cue;
use crate::song::{MAX_VOICES, SongBytes};
use crate::{Jukebox, pitch};

/// Every voice and an effect together stay inside 16 bits.
const AMPLITUDE: i64 = 6000;
const MS_PER_SECOND: u64 = 1000;
const MILLIHERTZ_PER_HZ: u32 = 1000;

/// Mixes the music piezos, played by the same [`Jukebox`] as on the board, with the effects piezo.
pub struct Speaker<L: Iterator> {
    jukebox: Jukebox<L>,
    cue: Option<Cue>,
    sample_rate_hz: u32,
    samples_made: u64,
    ms_played: u64,
    music: [SquareWave; MAX_VOICES],
    effect: SquareWave,
}

impl<L: Iterator<Item: SongBytes> + Clone> Speaker<L> {
    /// Plays `songs` in turn until it is given a cue.
    pub fn new(songs: L, sample_rate_hz: u32) -> Self {
        Self {
            jukebox: Jukebox::new(songs),
            cue: None,
            sample_rate_hz: sample_rate_hz.max(1),
            samples_made: 0,
            ms_played: 0,
            music: Default::default(),
            effect: SquareWave::default(),
        }
    }

    /// Follows `cue` from now on.
    pub fn follow(&mut self, cue: Cue) {
        self.cue = Some(cue);
    }

    /// Holds the effects piezo at a tone, or silent, from now on.
    pub fn set_effect(&mut self, hz: Option<u16>) {
        let millihertz = hz.map_or(0, |hz| u32::from(hz) * MILLIHERTZ_PER_HZ);
        self.effect.tune(millihertz, self.sample_rate_hz);
    }

    /// Makes the next mono samples. They do not depend on how the calls divide them.
    pub fn fill(&mut self, samples: &mut [i16]) {
        for sample in samples {
            let now_ms = self.samples_made * MS_PER_SECOND / u64::from(self.sample_rate_hz);
            while self.ms_played <= now_ms {
                self.play_millisecond();
            }
            let waves = self.music.iter_mut().chain([&mut self.effect]);
            *sample = waves.map(SquareWave::next_sample).sum();
            self.samples_made += 1;
        }
    }

    fn play_millisecond(&mut self) {
        for (wave, key) in self.music.iter_mut().zip(self.jukebox.tick(self.cue)) {
            wave.tune(key.map_or(0, pitch::millihertz), self.sample_rate_hz);
        }
        self.ms_played += 1;
    }
}

/// One cycle is the whole range of a `u32`.
#[derive(Clone, Copy, Debug, Default)]
struct SquareWave {
    phase: u32,
    phase_per_sample: u32,
}

impl SquareWave {
    /// Zero is silence, and so is a tone too high for the sample rate to hold.
    fn tune(&mut self, millihertz: u32, sample_rate_hz: u32) {
        let rate_millihertz = u64::from(sample_rate_hz) * u64::from(MILLIHERTZ_PER_HZ);
        let step = (u64::from(millihertz) << u32::BITS) / rate_millihertz;
        self.phase_per_sample = i32::try_from(step).map_or(0, i32::cast_unsigned);
    }

    /// The wave's mean over the sample: edges that fall between samples would otherwise add
    /// out-of-tune aliases.
    fn next_sample(&mut self) -> i16 {
        if self.phase_per_sample == 0 {
            self.phase = 0;
            return 0;
        }
        let integral = |phase: u32| i64::from(phase.cast_signed().unsigned_abs());
        let before = integral(self.phase);
        self.phase = self.phase.wrapping_add(self.phase_per_sample);
        (AMPLITUDE * (integral(self.phase) - before) / i64::from(self.phase_per_sample)) as i16
    }
}
