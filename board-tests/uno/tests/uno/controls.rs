//! Playing alone, the skip button, and the wire from the game.

use crate::support::{BOOT_MS, Track, image, keys_heard, midi, tune};
use board_tests_uno::{Pin, Uno};
use scope_piezo::link::{Cue, Sender};

const TICK_MS: f64 = 1000.0 / 60.0;
const LATEST_PIN_MS: f64 = 14.0;

/// Song `n` is key 60 + `n`, over and over for a minute.
fn three_long_songs() -> Uno {
    let songs = [60, 61, 62].map(|key| tune([key; 600]));
    let mut uno = Uno::new(&image(&songs, &[]));
    uno.run_ms(BOOT_MS);
    uno
}

/// The keys heard in the next 300 ms, without repeats.
fn now_playing(uno: &mut Uno, mut run: impl FnMut(&mut Uno, f64)) -> Vec<u8> {
    uno.take_tones(0);
    run(uno, 300.0);
    let tones = uno.take_tones(0);
    let whole = tones
        .iter()
        .filter(|tone| tone.end_ms() - tone.start_ms() > 50.0);
    let mut keys: Vec<u8> = whole.map(|tone| tone.key()).collect();
    keys.dedup();
    keys
}

fn press_with_bounce(uno: &mut Uno, hold_ms: f64) {
    for settled in [Some(false), None] {
        for _ in 0..3 {
            uno.drive(Pin::BUTTON, Some(false));
            uno.run_ms(1.3);
            uno.drive(Pin::BUTTON, None);
            uno.run_ms(1.1);
        }
        uno.drive(Pin::BUTTON, settled);
        uno.run_ms(hold_ms);
    }
}

/// A game's board, which sets the pin at an uneven moment in each tick.
struct GameBoard {
    sender: Sender,
    random: fastrand::Rng,
}

impl GameBoard {
    fn new() -> Self {
        Self {
            sender: Sender::new(),
            random: fastrand::Rng::with_seed(6),
        }
    }

    fn send(&mut self, uno: &mut Uno, song: u8, paused: bool, ms: f64) {
        for _ in 0..(ms / TICK_MS).round() as u32 {
            let late_ms = self.random.f64() * LATEST_PIN_MS;
            uno.run_ms(late_ms);
            uno.drive(Pin::LINK, Some(self.sender.tick(Cue { song, paused })));
            uno.run_ms(TICK_MS - late_ms);
        }
    }

    fn now_playing(&mut self, uno: &mut Uno, song: u8, paused: bool) -> Vec<u8> {
        now_playing(uno, |uno, ms| self.send(uno, song, paused, ms))
    }
}

#[test]
fn alone_it_loops_through_its_songs() {
    let mut uno = Uno::new(&image(&[tune([60, 62]), tune([72])], &[]));
    uno.run_ms(2800.0);
    assert_eq!(keys_heard(&mut uno), [60, 62, 72, 60, 62]);
    assert!(uno.take_edges_ms(Pin::LED).is_empty());
}

#[test]
fn each_press_skips_one_song_however_it_bounces_or_is_held() {
    let mut uno = three_long_songs();
    assert_eq!(now_playing(&mut uno, Uno::run_ms), [60]);
    for (hold_ms, key) in [(40.0, 61), (700.0, 62), (40.0, 60)] {
        press_with_bounce(&mut uno, hold_ms);
        assert_eq!(now_playing(&mut uno, Uno::run_ms), [key]);
    }
}

#[test]
fn the_game_picks_the_song_until_the_wire_is_pulled() {
    let (mut uno, mut game) = (three_long_songs(), GameBoard::new());
    assert!(
        !uno.has_pull_up(Pin::LINK),
        "5 V would reach the game's board"
    );
    game.send(&mut uno, 0, false, 800.0);
    // Numbers past the last song cycle through all but the title theme.
    for (song, key) in [(2, 62), (3, 61), (0, 60), (4, 62)] {
        game.send(&mut uno, song, false, 400.0);
        assert_eq!(game.now_playing(&mut uno, song, false), [key]);
    }
    press_with_bounce(&mut uno, 40.0);
    assert_eq!(game.now_playing(&mut uno, 4, false), [62]);

    game.send(&mut uno, 4, true, 400.0);
    assert!(game.now_playing(&mut uno, 4, true).is_empty());
    uno.drive(Pin::LINK, None);
    uno.run_ms(2100.0);
    assert_eq!(now_playing(&mut uno, Uno::run_ms), [62]);
}

#[test]
fn a_pause_keeps_the_place_and_a_cued_song_repeats() {
    let scale = 60..75;
    let song = midi([Track::default().run(scale.clone(), 100, 70)]);
    let (mut uno, mut game) = (Uno::new(&image(&[song, tune([90])], &[])), GameBoard::new());
    uno.run_ms(1.0);
    game.send(&mut uno, 0, false, 900.0);
    let pressed_ms = uno.now_ms();
    game.send(&mut uno, 0, true, 1000.0);
    let mut tones = uno.take_tones(0);
    let latency_ms = tones[tones.len() - 1].end_ms() - pressed_ms;
    assert!(latency_ms < 350.0, "{latency_ms}");
    game.send(&mut uno, 0, false, 1200.0);

    tones.extend(uno.take_tones(0));
    // The pause may split a note, and the last one runs into the first when the song repeats.
    let whole = tones
        .iter()
        .filter(|tone| (30.0..75.0).contains(&(tone.end_ms() - tone.start_ms())));
    let mut keys: Vec<u8> = whole.map(|tone| tone.key()).collect();
    keys.dedup();
    let expected: Vec<u8> = (scale.start..scale.end - 1).chain([61, 62]).collect();
    assert!(keys.starts_with(&expected), "{keys:?}");
}

#[test]
fn mains_hum_on_a_bare_pin_is_no_game() {
    let mut uno = three_long_songs();
    for half_cycle in 0..300 {
        uno.drive(Pin::LINK, Some(half_cycle % 2 == 0));
        uno.run_ms(if half_cycle % 23 == 0 { 90.0 } else { 10.0 });
    }
    let tones = uno.take_tones(0);
    assert!(tones.len() > 40 && tones[..40].iter().all(|tone| tone.key() == 60));
}
