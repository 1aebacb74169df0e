//! Sound effects: a few tones, timed in the game's ticks.

use crate::pitch;

const REST: u8 = 0;

/// A short run of tones.
///
/// ```
/// use scope_piezo::{Effect, EffectPlayer};
///
/// const BLIP: Effect = Effect::new(&[(69, 2), (0, 1), (81, 1)]);
///
/// let mut player = EffectPlayer::new();
/// player.start(BLIP);
/// let heard = [(); 5].map(|()| player.tick());
/// assert_eq!(heard, [Some(440), Some(440), None, Some(880), None]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    steps: &'static [(u8, u8)],
}

impl Effect {
    /// Each step is a MIDI key (0 for a rest) and how many ticks it lasts.
    pub const fn new(steps: &'static [(u8, u8)]) -> Self {
        Self { steps }
    }
}

/// Plays one [`Effect`] at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct EffectPlayer {
    steps_left: &'static [(u8, u8)],
    ticks_into_step: u8,
}

impl EffectPlayer {
    /// A silent player.
    pub const fn new() -> Self {
        Self {
            steps_left: &[],
            ticks_into_step: 0,
        }
    }

    /// Starts `effect`, cutting short the one that is sounding.
    pub fn start(&mut self, effect: Effect) {
        self.steps_left = effect.steps;
        self.ticks_into_step = 0;
    }

    /// The tone for this tick in hertz, or `None` for silence.
    pub fn tick(&mut self) -> Option<u16> {
        loop {
            let (&(key, ticks), later_steps) = self.steps_left.split_first()?;
            if self.ticks_into_step < ticks {
                self.ticks_into_step += 1;
                return (key != REST).then(|| pitch::hertz(key));
            }
            self.steps_left = later_steps;
            self.ticks_into_step = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_effect_cuts_the_old_one_short_and_empty_steps_take_no_time() {
        let mut player = EffectPlayer::new();
        player.start(Effect::new(&[(69, 255)]));
        assert_eq!(player.tick(), Some(440));
        player.start(Effect::new(&[(60, 0), (57, 1)]));
        assert_eq!([player.tick(), player.tick()], [Some(220), None]);
    }
}
