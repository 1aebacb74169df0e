//! The effects piezo and the wire to the music board.

use anyhow::Result;
use board_tests_cortex::{Emulation, Emulator, winning_presses};
use board_tests_files::firmware_file;
use scope_console::GameId;
use scope_games::Buttons;
use scope_piezo::link;

use crate::{MODELS, cartridge, run_beside_host, ticks};

const TICKS: usize = 240;

/// What the music board, which looks at the wire once a millisecond, ends up playing.
fn cue_received(bench: &Emulation) -> Option<link::Cue> {
    let mut receiver = link::Receiver::default();
    let mut cue = None;
    for pair in bench.ticks().windows(2) {
        for _ in pair[0].at.as_millis()..pair[1].at.as_millis() {
            cue = receiver.tick(pair[0].music_link_is_high);
        }
    }
    cue
}

#[test]
fn the_piezo_and_the_music_wire_follow_the_game() -> Result<()> {
    let cartridge = cartridge("")?;
    let bench = Emulation::default().with_pad(winning_presses(&cartridge, GameId::Runner)?);
    for model in MODELS {
        let (board, host) = run_beside_host(model, &cartridge, bench.clone(), TICKS)?;
        let bench = board.bench();
        let mut tones = 0;
        // What a tick asks for is on the pins when the next one starts.
        for (wanted, heard) in host.ticks().iter().zip(&bench.ticks()[1..]) {
            assert_eq!(heard.tone_hz.is_some(), wanted.tone_hz.is_some());
            if let Some((heard, wanted)) = heard.tone_hz.zip(wanted.tone_hz) {
                let cents = 1200.0 * (heard / f64::from(wanted)).log2();
                assert!(
                    cents.abs() < 3.0,
                    "{model:?} sounds {heard} Hz for {wanted}"
                );
                tones += 1;
            }
        }
        assert!(tones > 10);
        assert_eq!(cue_received(&bench), Some(host.ticks()[TICKS - 1].cue));
    }
    Ok(())
}

#[test]
fn a_scene_is_given_the_pad_and_is_heard() -> Result<()> {
    const FIRED_AT: usize = 10;
    // Holding any button takes the tank from its autopilot.
    let presses = [vec![Buttons::DOWN; FIRED_AT], vec![Buttons::A]].concat();
    let bench = Emulation::default().with_pad(presses);
    let mut board = Emulator::due(&firmware_file("due-tanks.bin")?, bench)?;
    board.run_to_next_tick()?;
    board.run_for(ticks(FIRED_AT + 3))?;
    let bench = board.bench();
    let first_tone = bench.ticks().iter().position(|tick| tick.tone_hz.is_some());
    assert_eq!(first_tone, Some(FIRED_AT + 1));
    Ok(())
}
