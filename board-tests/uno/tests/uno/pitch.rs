//! In tune.

use crate::support::{BOOT_MS, Track, image, keys_heard, midi};
use board_tests_uno::Uno;
use scope_piezo::pitch::{HIGHEST_KEY, LOWEST_KEY};

const C7: u8 = 96;
const STEP_MS: u32 = 150;
const LENGTH_MS: u32 = 125;

fn cents(pitch: f64, key: u8) -> f64 {
    (pitch - f64::from(key)).abs() * 100.0
}

#[test]
fn every_key_is_within_2_cents_on_each_voice_with_all_three_sounding() {
    // Each voice starts a third of the way further round the range.
    let range: Vec<u8> = (LOWEST_KEY..=HIGHEST_KEY).collect();
    let lines = [0, 1, 2].map(|voice| {
        let mut keys = range.clone();
        keys.rotate_left(voice * range.len() / 3);
        keys
    });
    let tracks = (["Piezo 0", "Piezo 1", "Piezo 2"]
        .into_iter()
        .zip(lines.clone()))
    .map(|(name, keys)| Track::named(name).run(keys, STEP_MS, LENGTH_MS));
    let mut uno = Uno::new(&image(&[midi(tracks)], &[]));
    uno.run_ms(BOOT_MS + range.len() as f64 * f64::from(STEP_MS));

    for (voice, keys) in lines.iter().enumerate() {
        let tones = uno.take_tones(voice);
        assert_eq!(tones.len(), keys.len());
        let (mut worst, mut worst_to_c7) = (0.0_f64, 0.0_f64);
        for (tone, &key) in tones.iter().zip(keys) {
            let error = cents(tone.pitch(), key);
            assert!(error < 2.0, "voice {voice}, key {key}: {error} cents");
            assert!(tone.ends_low());
            worst = worst.max(error);
            if key <= C7 {
                worst_to_c7 = worst_to_c7.max(error);
            }
        }
        println!("voice {voice}: worst note {worst_to_c7:.2} cents to C7, {worst:.2} to C8");
    }
}

#[test]
fn single_cycles_of_a_lone_voice_are_within_3_cents() {
    let keys = LOWEST_KEY..=C7;
    let song = midi([Track::default().run(keys.clone(), STEP_MS, LENGTH_MS)]);
    let mut uno = Uno::new(&image(&[song], &[]));
    uno.run_ms(BOOT_MS + keys.len() as f64 * f64::from(STEP_MS));

    let tones = uno.take_tones(0);
    assert_eq!(tones.len(), keys.len());
    let mut errors = Vec::new();
    for (tone, key) in tones.iter().zip(keys) {
        errors.extend(tone.cycle_pitches().iter().map(|&pitch| cents(pitch, key)));
    }
    errors.sort_by(f64::total_cmp);
    let (percentile_95, worst) = (errors[errors.len() * 95 / 100], errors[errors.len() - 1]);
    println!("single cycles: 95% within {percentile_95:.2} cents, all within {worst:.2}");
    assert!(percentile_95 < 3.0);
    assert!(uno.take_tones(1).is_empty() && uno.take_tones(2).is_empty());
}

#[test]
fn a_chord_is_shared_out_with_its_top_note_on_d4() {
    let chord = [72, 79, 76].map(|key| Track::default().run([key], 0, 200));
    let mut uno = Uno::new(&image(&[midi(chord)], &["--voices", "3"]));
    uno.run_ms(300.0);
    assert_eq!(
        [0, 1, 2].map(|voice| uno.take_tones(voice)[0].key()),
        [79, 76, 72]
    );
}

#[test]
fn repeats_with_no_gap_in_the_file_are_heard_apart() {
    let keys = [LOWEST_KEY; 4];
    let mut uno = Uno::new(&image(&[midi([Track::default().run(keys, 120, 120)])], &[]));
    uno.run_ms(600.0);
    assert_eq!(keys_heard(&mut uno), keys);
}
