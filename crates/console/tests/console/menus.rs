//! The way from power-on into a game and back.

use crate::player::{Player, at_menu, cartridge_bytes, levels, machine, playing};
use scope_cartridge::{Cartridge, Kind};
use scope_console::{Console, GameId, art};
use scope_games::{Buttons as B, Controls, Outcome, TICKS_PER_SECOND, Voice};
use scope_gfx::{Pen, Point, Sample, Step};

#[test]
fn every_stage_of_every_game_can_be_reached_from_power_on() {
    for &game in GameId::ALL {
        for stage in 0..game.stage_count(levels()) {
            let mut console = at_menu();
            for buttons in Console::presses_to_start(game, stage) {
                assert_eq!(console.playing(), None);
                console.update(Controls::pad(buttons));
            }
            let start = console.playing().unwrap();
            assert_eq!((start.game, start.stage), (game, stage));
        }
    }
}

#[test]
fn a_title_gives_instructions_and_b_goes_back_to_the_same_game() {
    let mut console = at_menu();
    console.tap(&[B::DOWN, B::A]);
    assert!(console.reads("MIND THE FUEL"));
    console.tap(&[B::B]);
    assert!(console.reads("TRACE RUNNER") && console.reads("LANDER"));
    assert!(!console.reads("MIND THE FUEL"));
}

#[test]
fn a_held_direction_repeats() {
    let mut console = at_menu();
    for _ in 0..25 {
        console.update(Controls::pad(B::RIGHT));
    }
    console.wait(20);
    assert!(console.reads("RACER"));
}

#[test]
fn a_pause_stops_the_game_and_changes_nothing() {
    let (mut paused, mut unpaused) = (playing(GameId::Lander), playing(GameId::Lander));
    paused.wait(29);
    paused.tap(&[B::START]);
    paused.wait(100 * TICKS_PER_SECOND);
    assert!(paused.reads("PAUSED"));
    paused.tap(&[B::START]);
    paused.wait(30);
    unpaused.wait(60);
    assert_eq!(paused.picture(), unpaused.picture());
}

#[test]
fn the_pause_menu_restarts_and_quits() {
    let mut console = playing(GameId::Lander);
    let at_start = console.picture();
    console.wait(60);
    console.tap(&[B::START, B::DOWN, B::A]);
    assert_eq!(console.picture(), at_start);
    console.tap(&[B::START, B::UP, B::A]);
    assert!(console.playing().is_none() && console.reads("MIND THE FUEL"));
}

#[test]
fn results_keep_the_best_and_lead_on() {
    let mut console = playing(GameId::Lander);
    assert_eq!(console.finish(), Outcome::Won);
    assert!(console.reads("NEW BEST!"));
    console.tap(&[B::A]);
    assert!(console.outcome().is_some(), "a late press must not skip it");

    console.wait(TICKS_PER_SECOND);
    console.tap(&[B::DOWN, B::A]);
    assert_eq!(console.playing().unwrap().stage, 0);
    console.finish();
    assert!(console.reads("BEST") && !console.reads("NEW BEST!"));

    console.wait(TICKS_PER_SECOND);
    console.tap(&[B::A]);
    assert_eq!(console.playing().unwrap().stage, 1);
}

#[test]
fn a_loss_offers_no_next_stage() {
    let mut console = playing(GameId::Lander);
    while console.outcome().is_none() {
        console.wait(1);
    }
    assert_eq!(console.outcome(), Some(Outcome::Lost));
    assert!(console.reads("PLAY AGAIN") && !console.reads("NEXT STAGE"));
}

#[test]
fn an_idle_console_shows_each_game_in_silence_until_a_press() {
    let mut console = at_menu();
    for name in ["RUNNER", "LANDER", "RACER", "MAZE", "FIGHTER"] {
        console.wait(20 * TICKS_PER_SECOND + 1);
        assert!(console.reads("DEMO"), "{name}");
        assert!((0..200).all(|_| console.update(Controls::default()).is_none()));
        console.tap(&[B::B]);
        assert!(console.reads("PRESS START") && console.reads(name));
    }
}

#[test]
fn the_music_follows_the_screen() {
    let mut machine = machine(at_menu());
    let mut cue_after = |buttons: &[B]| {
        machine.console_mut().tap(buttons);
        let tick = machine.fill(&mut [Sample::default(); 9000], |_| Controls::default());
        tick.map(|tick| (tick.cue.song, tick.cue.paused)).unwrap()
    };
    assert_eq!(cue_after(&[]), (0, false));
    assert_eq!(cue_after(&[B::A, B::A]), (1, false));
    assert_eq!(cue_after(&[B::START]), (1, true));
    assert_eq!(cue_after(&[B::UP, B::A]), (0, false));
}

#[test]
fn the_menus_work_by_voice() {
    let say = |console: &mut Console, band_percent, ticks| {
        let word = Voice {
            level: 400,
            pitch_hz: 135,
            steady_periods: 10,
            band_percent,
        };
        for (voice, ticks) in [
            (Voice::default(), 40),
            (word, ticks),
            (Voice::default(), 40),
        ] {
            let mut controls = Controls::default();
            controls.voices[0] = Some(voice);
            (0..ticks).for_each(|_| _ = console.update(controls));
        }
    };
    let ahh = |console: &mut Console| say(console, 20, 50);
    let biu = |console: &mut Console| say(console, 95, 12);

    let mut console = at_menu();
    ahh(&mut console);
    assert!(console.reads("LANDER") && console.reads("AHH: NEXT"));
    biu(&mut console);
    for _ in 0..GameId::Lander.stage_count(levels()) {
        assert!(console.reads("MIND THE FUEL"));
        ahh(&mut console);
    }
    assert!(console.reads("TRACE RUNNER"));
    biu(&mut console);
    biu(&mut console);
    assert_eq!(console.playing().unwrap().game, GameId::Lander);
}

#[test]
fn the_gallery_is_offered_with_art_and_pages_through_it() {
    let line = |y| [Step::new(200, y, Pen::Jump), Step::new(900, y, Pen::Draw)];
    let [low, high] = [1000, 3000].map(|y| art::encode(&line(y)).collect::<Vec<u8>>());
    let bytes = cartridge_bytes(&[(Kind::Art, "LOW", &low), (Kind::Art, "HIGH", &high)]);

    let mut console = Console::new(Cartridge::parse(&bytes));
    console.tap(&[B::LEFT, B::LEFT, B::A]);
    assert!(console.reads("LOW"));
    console.wait(2 * TICKS_PER_SECOND);
    assert_eq!(
        console.picture(),
        [[Point::new(200, 1000), Point::new(900, 1000)]]
    );
    console.tap(&[B::RIGHT]);
    assert!(console.reads("HIGH") && console.picture()[0][0].y == 3000);

    let mut without_art = at_menu();
    without_art.tap(&[B::LEFT, B::LEFT]);
    without_art.wait(20);
    assert!(without_art.reads("FIGHTER"));
}
