//! Unusable cartridges.

use crate::player::{Player, at_menu, cartridge_bytes, levels};
use scope_cartridge::{Cartridge, Error, Kind};
use scope_console::{Console, GameId, RigConfig, Start};
use scope_games::{Buttons as B, TICKS_PER_SECOND};

#[test]
fn each_fault_is_named_and_the_built_in_games_still_play() {
    let faults = [
        (Error::Missing, "MISSING"),
        (Error::CutShort, "CUT SHORT"),
        (Error::Damaged, "DAMAGED"),
        (Error::TooNew { version: 2 }, "TOO NEW"),
    ];
    for (fault, _) in faults {
        let mut console = Console::new(Err(fault));
        console.wait(100 * TICKS_PER_SECOND);
        for (other, words) in faults {
            assert_eq!(console.reads(words), other == fault, "{words}");
        }
        console.tap(&[B::START, B::RIGHT, B::A, B::A]);
        assert_eq!(console.playing().unwrap().game, GameId::Lander);
    }
}

#[test]
fn the_runner_says_when_it_has_no_levels() {
    let mut console = Console::new(Err(Error::Missing));
    console.tap(&[B::START, B::A, B::A]);
    assert!(console.reads("HAS NO LEVELS"));
}

#[test]
fn rig_settings_out_of_range_are_named_and_not_used() {
    let mut rig = RigConfig::default();
    rig.settings.points_per_second = 0;
    let bytes = cartridge_bytes(&[(Kind::Rig, "", rig.encode().as_ref())]);
    let console = Console::new(Cartridge::parse(&bytes));
    assert!(console.reads("RIG.TOML"));
    assert_eq!(*console.settings(), RigConfig::default().settings);
}

#[test]
fn unreadable_entries_are_named_when_they_are_opened() {
    let bytes = cartridge_bytes(&[(Kind::Level, "", &[99]), (Kind::Art, "", &[99])]);
    let mut console = Console::new(Cartridge::parse(&bytes));
    assert!(!console.start(Start::new(GameId::Runner)));
    assert!(console.reads("STAGE") && console.reads("UNREADABLE"));
    console.show_art(0);
    assert!(console.reads("UNREADABLE DRAWING"));
}

#[test]
fn a_stage_past_the_last_does_not_start() {
    for &game in GameId::ALL {
        let mut start = Start::new(game);
        start.stage = game.stage_count(levels());
        assert!(!at_menu().start(start));
    }
}
