use crate::{DURATION_MS, VERSION_1};
use scope_piezo::link::Cue;
use scope_piezo::{Jukebox, Keys, Speaker};

const OPENING: Keys = [Some(72), Some(36), None];
const SILENCE: Keys = [None; 3];

fn play(songs: &[&[u8]], cue: Option<Cue>, ms: u32) -> Vec<Keys> {
    let mut jukebox = Jukebox::new(songs.iter());
    (0..ms).map(|_| jukebox.tick(cue)).collect()
}

#[test]
fn only_a_repeated_note_is_cut_short_and_its_repeat_starts_on_time() {
    let heard = play(&[VERSION_1], None, 1000);
    let melody = [229, 230, 249, 250, 499, 500].map(|ms| heard[ms][0]);
    assert_eq!(melody, [Some(72), None, None, Some(72), Some(72), Some(76)]);
}

#[test]
fn a_song_comes_round_after_a_second_alone_and_at_once_on_cue() {
    for (cue, gap_ms) in [(None, 1000), (Some(Cue::default()), 1)] {
        let heard = play(&[VERSION_1], cue, DURATION_MS + gap_ms + 1);
        assert!(heard.ends_with(&[SILENCE, OPENING]));
    }
}

#[test]
fn stages_cycle_through_all_but_the_title_theme() {
    let is_heard = |songs: &[&[u8]], song| {
        let paused = false;
        play(songs, Some(Cue { song, paused }), 1) == [OPENING]
    };
    let only_the_second = [0, 1, 2, 3, 4].map(|song| is_heard(&[&[], VERSION_1, &[]], song));
    assert_eq!(only_the_second, [false, true, false, true, false]);
    assert!(is_heard(&[VERSION_1], u8::MAX));
    assert!(!is_heard(&[], 1));
}

#[test]
fn a_pause_holds_the_place() {
    let mut jukebox = Jukebox::new([VERSION_1].into_iter());
    let mut heard = Vec::new();
    for ms in 0..4000 {
        let paused = ms / 100 % 2 == 1;
        let keys = jukebox.tick(Some(Cue { song: 0, paused }));
        match paused {
            true => assert_eq!(keys, SILENCE),
            false => heard.push(keys),
        }
    }
    assert_eq!(heard, play(&[VERSION_1], None, 2000));
}

#[test]
fn the_speaker_adds_the_effect_to_the_music_however_it_is_filled() {
    let record = |songs: &[&[u8]], effect_hz, chunk_length| {
        let mut speaker = Speaker::new(songs.iter(), 44_100);
        speaker.set_effect(effect_hz);
        let mut samples = vec![0; 44_100];
        samples
            .chunks_mut(chunk_length)
            .for_each(|chunk| speaker.fill(chunk));
        samples
    };
    let (music, effect) = (record(&[VERSION_1], None, 735), record(&[], Some(1000), 1));
    let falls = effect.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0);
    assert_eq!(falls.count(), 1000);
    assert!(music.iter().any(|&sample| sample != 0));

    let sum: Vec<i16> = music.iter().zip(&effect).map(|(a, b)| a + b).collect();
    assert_eq!(record(&[VERSION_1], Some(1000), 4096), sum);
}
