//! Equal temperament, with A4 (MIDI key 69) at 440 Hz.

/// The lowest key of a song: C2. A piezo only clicks below it.
pub const LOWEST_KEY: u8 = 36;
/// The highest key of a song: C8.
pub const HIGHEST_KEY: u8 = 108;

const KEYS_PER_OCTAVE: u8 = 12;
const HIGHEST_MIDI_KEY: u8 = 127;

/// C9 to B9. Halving the top octave loses less than doubling the bottom one.
const TOP_OCTAVE_MILLIHERTZ: [u32; KEYS_PER_OCTAVE as usize] = [
    8_372_018, 8_869_844, 9_397_273, 9_956_063, 10_548_082, 11_175_303, 11_839_822, 12_543_854,
    13_289_750, 14_080_000, 14_917_240, 15_804_266,
];

/// The frequency of a MIDI key, in thousandths of a hertz. Keys above 127 count as 127.
pub const fn millihertz(key: u8) -> u32 {
    let key = if key < HIGHEST_MIDI_KEY {
        key
    } else {
        HIGHEST_MIDI_KEY
    };
    let octaves_down = HIGHEST_MIDI_KEY / KEYS_PER_OCTAVE - key / KEYS_PER_OCTAVE;
    TOP_OCTAVE_MILLIHERTZ[(key % KEYS_PER_OCTAVE) as usize] >> octaves_down
}

/// The frequency of a MIDI key, to the nearest hertz.
pub(crate) fn hertz(key: u8) -> u16 {
    ((millihertz(key) + 500) / 1000) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn octaves_of_concert_pitch_are_exact() {
        assert_eq!([45, 69, 93].map(millihertz), [110_000, 440_000, 1_760_000]);
    }

    #[test]
    fn every_semitone_is_the_twelfth_root_of_two() {
        for key in LOWEST_KEY..HIGHEST_KEY {
            let ratio_ppm = u64::from(millihertz(key + 1)) * 1_000_000 / u64::from(millihertz(key));
            assert!(ratio_ppm.abs_diff(1_059_463) < 20, "key {key}");
        }
    }
}
