use super::*;
use scope_gfx::Angle;

const RATE: u32 = Microphone::SAMPLE_RATE_HZ;
const TICK_SAMPLES: usize = 260;

fn sine(hz: u32, amplitude: i32, n: u32) -> i32 {
    let turn = u64::from(hz) * u64::from(n) * 65_536 / u64::from(RATE);
    (Angle::from_bits(turn as u16).sin() * amplitude).to_num()
}

/// The voices of half a second of `signal` around `bias`.
fn voices(bias: i32, signal: impl Fn(u32) -> i32) -> [Voice; 30] {
    let mut microphone = Microphone::new(RATE);
    let mut samples = (0..).map(|n| (bias + signal(n)) as u16);
    core::array::from_fn(|_| {
        microphone.listen(samples.by_ref().take(TICK_SAMPLES));
        microphone.take_voice()
    })
}

#[test]
fn finds_every_pitch_in_the_band() {
    for hz in (50..=350).step_by(5) {
        let [.., voice] = voices(2048, |n| sine(hz, 300, n));
        let error_hz = u32::from(voice.pitch_hz).abs_diff(hz);
        assert!(error_hz <= 1 + hz / 100, "{hz} Hz: {voice:?}");
        assert!(voice.steady_periods >= 15, "{hz} Hz: {voice:?}");
    }
}

#[test]
fn tones_outside_the_band_have_no_pitch() {
    for hz in [20, 40, 400, 600, 1000, 2100, 4000] {
        for voice in &voices(2048, |n| sine(hz, 300, n))[5..] {
            assert!(voice.steady_periods < 4, "{hz} Hz: {voice:?}");
        }
    }
}

#[test]
fn harmonics_do_not_raise_the_pitch() {
    let sawtooth = |n| (1..=6).map(|k| sine(110 * k, 300 / k as i32, n)).sum();
    let [.., voice] = voices(2048, sawtooth);
    assert!(voice.pitch_hz.abs_diff(110) <= 1, "{voice:?}");
}

#[test]
fn level_is_the_mean_distance_from_any_bias() {
    for bias in [600, 1551, 2048, 3400] {
        // A sine's mean distance is 2/π of its amplitude.
        let [.., voice] = voices(bias, |n| sine(600, 500, n));
        assert!(voice.level.abs_diff(318) <= 6, "{voice:?}");
    }
}

#[test]
fn a_bias_alone_is_silent_from_the_first_tick() {
    for bias in [0, 1551, 4095] {
        assert_eq!(voices(bias, |_| 0), [Voice::default(); 30]);
    }
}

#[test]
fn low_sounds_lie_in_the_band_and_high_ones_do_not() {
    let band_percent = |hz| voices(2048, |n| sine(hz, 300, n))[29].band_percent;
    assert!(band_percent(120) > 90);
    assert!(band_percent(800) < 20);
}

#[test]
fn pitch_ends_with_the_sound() {
    let heard = voices(2048, |n| if n < 3900 { sine(200, 300, n) } else { 0 });
    assert_eq!(heard[14].pitch_hz, 200);
    assert_eq!((heard[18].pitch_hz, heard[18].steady_periods), (0, 0));
}

#[test]
fn any_samples_split_any_way_give_the_same_voice() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut whole, mut pieces) = (Microphone::new(RATE), Microphone::new(RATE));
    for tick in 0..300 {
        // Rail to rail for half of the run, to strain the arithmetic.
        let samples: [u16; TICK_SAMPLES] = core::array::from_fn(|n| match tick % 2 {
            0 => random.u16(..),
            _ => 4095 * (n / 50 % 2) as u16,
        });
        whole.listen(samples);
        for piece in samples.chunks(random.usize(1..40)) {
            pieces.listen(piece.iter().copied());
        }
        assert_eq!(whole.take_voice(), pieces.take_voice());
    }
}
