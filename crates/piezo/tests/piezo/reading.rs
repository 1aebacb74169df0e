use crate::{DURATION_MS, VERSION_1};
use scope_piezo::pitch::{HIGHEST_KEY, LOWEST_KEY};
use scope_piezo::{Jukebox, MAX_VOICES, Song, SongError};

#[test]
fn version_1_is_read() {
    let song = Song::parse(VERSION_1).unwrap();
    let notes = |voice| -> Vec<_> {
        let notes = song.notes(voice);
        notes
            .map(|note| (note.key, note.start_ms, note.end_ms))
            .collect()
    };
    let keys = [72, 72, 76, 79, 84, 79, 76, 72];
    let melody: Vec<_> = (0..)
        .zip(keys)
        .map(|(n, key)| (key, n * 250, n * 250 + 250))
        .collect();
    assert_eq!(song.duration_ms(), DURATION_MS);
    assert_eq!(notes(0), melody);
    assert_eq!(notes(1), [(36, 0, 1000), (108, 1500, 1503)]);
    assert_eq!(notes(2), [(64, 70_000, 70_250)]);
    assert_eq!(notes(MAX_VOICES), []);
}

#[test]
fn newer_and_cut_songs_are_refused() {
    let newer = [&[2], &VERSION_1[1..]].concat();
    assert_eq!(Song::parse(newer).unwrap_err(), SongError::TooNew);
    for length in 0..VERSION_1.len() {
        assert_eq!(
            Song::parse(&VERSION_1[..length]).unwrap_err(),
            SongError::Damaged
        );
    }
}

#[test]
fn nonsense_gives_only_playable_notes_in_order() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut note_count = 0;
    for _ in 0..5000 {
        let mut bytes = VERSION_1.to_vec();
        for _ in 0..random.u8(1..6) {
            let index = random.usize(..bytes.len());
            bytes[index] = [0, u8::MAX, random.u8(..)][random.usize(..3)];
        }
        let mut jukebox = Jukebox::new([&bytes].into_iter());
        for key in (0..300).flat_map(|_| jukebox.tick(None)).flatten() {
            assert!((LOWEST_KEY..=HIGHEST_KEY).contains(&key));
        }
        let Ok(song) = Song::parse(&bytes) else {
            continue;
        };
        for voice in 0..MAX_VOICES {
            let mut last_end_ms = 0;
            for note in song.notes(voice) {
                assert!(last_end_ms <= note.start_ms && note.start_ms < note.end_ms);
                last_end_ms = note.end_ms;
                note_count += 1;
            }
            assert!(last_end_ms <= song.duration_ms());
        }
    }
    assert!(note_count > 5000);
}
