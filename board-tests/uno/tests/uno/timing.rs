//! In time, and in little memory.

use crate::support::{BOOT_MS, TICKS_PER_QUARTER, Track, firmware, image, midi, tune};
use board_tests_uno::{Pin, Uno};
use scope_cartridge::{ALIGNMENT, MAX_NAME_BYTES, Writer};

const FLASH_BELOW_OPTIBOOT_BYTES: usize = scope_upload::Board::Uno.flash_bytes();
const SONG_BYTES: usize = 24 * 1024;

/// Three voices that strike together, the most work at once, at a tempo that never settles.
/// Gives the file, its notes' starts and its last note's end.
fn restless_song(length_ms: f64) -> (Vec<u8>, Vec<f64>, f64) {
    let mut random = fastrand::Rng::with_seed(4);
    let mut conductor = Track::default();
    let mut voices = ["Piezo 0", "Piezo 1", "Piezo 2"].map(Track::named);
    let (mut tick, mut now_ms, mut starts_ms, mut end_ms) = (0, 0.0, Vec::new(), 0.0);
    while end_ms < length_ms {
        let us_per_quarter = random.u32(400_000..700_000);
        let ms_per_tick = f64::from(us_per_quarter) / 1000.0 / f64::from(TICKS_PER_QUARTER);
        let (length, rest) = (random.u32(40..400), random.u32(20..100));
        conductor.tempo(tick, us_per_quarter);
        for voice in &mut voices {
            voice.note(random.u8(60..=108), tick, length);
        }
        starts_ms.push(now_ms);
        end_ms = now_ms + f64::from(length) * ms_per_tick;
        tick += length + rest;
        now_ms += f64::from(length + rest) * ms_per_tick;
    }
    (
        midi(voices.into_iter().chain([conductor])),
        starts_ms,
        end_ms,
    )
}

#[test]
#[ignore = "takes minutes; `cargo xtask test soak` runs it"]
fn three_minutes_end_within_5_ms_and_every_note_starts_within_2() {
    assert_keeps_time(180_000.0, 2.0, 5.0);
}

#[test]
fn every_note_of_fifteen_seconds_is_within_a_millisecond() {
    assert_keeps_time(15_000.0, 1.0, 1.0);
}

fn assert_keeps_time(length_ms: f64, start_limit_ms: f64, end_limit_ms: f64) {
    let (song, starts_ms, end_ms) = restless_song(length_ms);
    let mut uno = Uno::new(&image(&[song], &[]));
    uno.run_ms(end_ms + 500.0);

    let voices = [0, 1, 2].map(|voice| uno.take_tones(voice));
    let origin_ms = voices[0][0].start_ms();
    for (voice, tones) in voices.iter().enumerate() {
        assert_eq!(tones.len(), starts_ms.len());
        let errors_ms = (tones.iter().zip(&starts_ms))
            .map(|(tone, start_ms)| (tone.start_ms() - origin_ms - start_ms).abs());
        let worst_ms = errors_ms.fold(0.0, f64::max);
        let end_error_ms = (tones[tones.len() - 1].end_ms() - origin_ms - end_ms).abs();
        println!("voice {voice}: worst start {worst_ms:.2} ms, end {end_error_ms:.2} ms");
        assert!(worst_ms < start_limit_ms && end_error_ms < end_limit_ms);
    }
}

/// The song's later notes make the codes of its 1 ms notes long, and so slow to read.
#[test]
fn neither_a_long_search_for_the_song_nor_flurries_of_notes_upset_the_time() {
    const FLURRY_START_MS: u32 = 100;
    const MARKER_MS: u32 = 400;
    let mut random = fastrand::Rng::with_seed(8);
    let tracks = ["Piezo 0", "Piezo 1", "Piezo 2"].map(|name| {
        let mut track = Track::named(name).run([69, 69], MARKER_MS, 50);
        for burst in 0..10 {
            for ms in 0..6 {
                track.note(random.u8(72..=108), FLURRY_START_MS + burst * 20 + ms, 1);
            }
        }
        for slot in 1..1000 {
            track.note(random.u8(36..=108), slot * 3000, random.u32(1000..2000));
        }
        track
    });
    // The song is found only after many others, which takes several milliseconds.
    let mut songs = vec![midi([Track::default().run([60], 0, 1)]); 100];
    songs.push(midi(tracks));
    let mut uno = Uno::new(&image(&songs, &[]));
    uno.run_ms(600.0);
    for _ in 0..100 {
        uno.drive(Pin::BUTTON, None);
        uno.run_ms(30.0);
        uno.take_tones(0);
        uno.drive(Pin::BUTTON, Some(false));
        uno.run_ms(30.0);
    }
    uno.run_ms(600.0);
    let tones = uno.take_tones(0);
    let elapsed_ms = tones[tones.len() - 1].start_ms() - tones[0].start_ms();
    assert!(
        (elapsed_ms - f64::from(MARKER_MS)).abs() < 0.2,
        "{elapsed_ms}"
    );
}

#[test]
fn the_firmware_leaves_24_kib_for_songs() {
    let firmware_bytes = firmware().len().next_multiple_of(ALIGNMENT);
    let free_bytes = FLASH_BELOW_OPTIBOOT_BYTES - firmware_bytes;
    println!("firmware {firmware_bytes} bytes, {free_bytes} free");
    let entry_bytes = Writer::entry_bytes(&"n".repeat(MAX_NAME_BYTES), &[0; SONG_BYTES]);
    assert!(free_bytes >= Writer::EMPTY_BYTES + entry_bytes);
}

#[test]
fn a_full_flash_plays_in_no_more_ram_than_one_tune() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut songs: Vec<Vec<u8>> = (0..24)
        .map(|_| tune((0..900).map(|_| random.u8(48..96))))
        .collect();
    songs.insert(0, tune([60, 64, 67]));
    let images = [image(&songs[..1], &[]), image(&songs, &[])];
    let song_bytes = images[1].len() - firmware().len();
    assert!(song_bytes > SONG_BYTES, "{song_bytes}");

    let [small, full] = images.map(|image| {
        let mut uno = Uno::new(&image);
        uno.run_ms(BOOT_MS + 3000.0);
        let edges_ms = uno.take_edges_ms(Pin::VOICES[0]);
        let used_bytes = uno.ram_used_bytes();
        println!(
            "{} bytes: RAM {used_bytes}, first note at {:.0} ms",
            image.len(),
            edges_ms[0]
        );
        used_bytes
    });
    // Only where an interrupt happens to fall can differ, by one interrupt's saved registers.
    assert!(full.abs_diff(small) <= 32 && full < 1024);
}
