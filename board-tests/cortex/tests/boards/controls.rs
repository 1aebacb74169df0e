//! Every game gives the host's points, with the pad alone and with its own controls.

use std::f64::consts::TAU;

use anyhow::{Context, Result};
use board_tests_cortex::{Analog, Emulation, Generator, Host, Model, same_points};
use scope_console::inputs::Microphone;
use scope_console::{Console, GameId};
use scope_games::Buttons;

use crate::{MODELS, cartridge, run_beside_host};

const TICKS: usize = 240;
const SCANS_PER_SECOND: f64 = Microphone::SAMPLE_RATE_HZ as f64;

/// Knobs that wander at different speeds, and voices that fall silent, say "ahh", then say "biu".
fn signals(input: Analog, scan: u64) -> u16 {
    let seconds = scan as f64 / SCANS_PER_SECOND;
    let wave = |hz: f64, depth: f64| (2048.0 + depth * (TAU * hz * seconds).sin()) as u16;
    let voice = |low_hz: f64| match seconds % 3.0 {
        1.0..1.9 => wave(low_hz, 900.0),
        2.3..2.7 => wave(low_hz * 1.8, 900.0),
        _ => wave(0.0, 0.0),
    };
    match input {
        Analog::Steering => wave(0.7, 1500.0),
        Analog::Throttle => wave(0.2, 2000.0),
        Analog::Brake => wave(1.3, 2000.0) / 8,
        Analog::FirstMicrophone => voice(110.0),
        Analog::SecondMicrophone => voice(160.0),
    }
}

fn wheel_degrees(reading: u32) -> f64 {
    40.0 * (f64::from(reading) / 20.0).sin()
}

fn start(game: GameId, stage: usize, then: Buttons) -> Emulation {
    let presses = Console::presses_to_start(game, stage).chain([then; TICKS]);
    Emulation::default().with_pad(presses.collect())
}

fn controls_reach_the_game(
    rig: &str,
    xy: &Emulation,
    plug_in: fn(Emulation) -> Emulation,
) -> Result<()> {
    let sweep = &xy.clone().with_generator(Generator::square(60));
    plugging_in_shows(
        rig,
        &[(Model::Due, xy), (Model::Due, sweep), (Model::M4, xy)],
        plug_in,
    )
}

/// Checks each board against the host, and that what `plug_in` adds changes the picture.
fn plugging_in_shows(
    rig: &str,
    cases: &[(Model, &Emulation)],
    plug_in: fn(Emulation) -> Emulation,
) -> Result<()> {
    let cartridge = cartridge(rig)?;
    for &(model, bare) in cases {
        let (board, _) = run_beside_host(model, &cartridge, plug_in(bare.clone()), TICKS)
            .with_context(|| format!("{model:?}"))?;
        let bench = board.bench();
        let mut unplugged = Host::new(model, &cartridge, bare);
        assert!(bench.points() != unplugged.points(bench.points().len()));
    }
    Ok(())
}

#[test]
fn every_game_starts_on_the_m4_within_its_stack() -> Result<()> {
    let cartridge = cartridge("")?;
    for &game in GameId::ALL {
        let (_, host) =
            run_beside_host(Model::M4, &cartridge, start(game, 0, Buttons::empty()), 20)?;
        assert_eq!(host.console().playing().map(|start| start.game), Some(game));
    }
    Ok(())
}

#[test]
fn the_lander_follows_its_thrust_knob() -> Result<()> {
    let bench = start(GameId::Lander, 0, Buttons::empty());
    controls_reach_the_game("throttle = true", &bench, |bench| {
        bench.with_signals(signals)
    })
}

#[test]
fn the_racer_follows_three_knobs() -> Result<()> {
    let rig = "throttle = true\nbrake = true\nsteering = \"potentiometer\"";
    let bench = start(GameId::Racer, 0, Buttons::empty());
    controls_reach_the_game(rig, &bench, |bench| bench.with_signals(signals))
}

#[test]
fn the_racer_follows_the_wheel() -> Result<()> {
    let rig = "throttle = true\nsteering = \"mpu6050\"";
    let bench = start(GameId::Racer, 0, Buttons::empty()).with_signals(signals);
    controls_reach_the_game(rig, &bench, |bench| bench.with_wheel(wheel_degrees))
}

#[test]
fn the_fighter_hears_both_microphones() -> Result<()> {
    let bench = start(GameId::Fighter, 0, Buttons::empty());
    controls_reach_the_game("microphones = 2", &bench, |bench| {
        bench.with_signals(signals)
    })
}

#[test]
fn the_test_screen_shows_every_control_at_once() -> Result<()> {
    let rig = "throttle = true\nbrake = true\nsteering = \"mpu6050\"\nmicrophones = 2";
    let bench = Emulation::default().with_pad(vec![Buttons::empty(), Buttons::SELECT]);
    let bench = bench.with_signals(signals).with_wheel(wheel_degrees);
    let cases = MODELS.map(|model| (model, &bench));
    plugging_in_shows(rig, &cases, |bench| {
        // Held from the press that opens it. Another would adjust a setting, which only a board saves.
        bench.with_second_pad([vec![Buttons::empty()], vec![Buttons::SELECT; TICKS]].concat())
    })
}

#[test]
fn a_wheel_that_is_declared_but_unplugged_does_no_harm() -> Result<()> {
    let cartridge = cartridge("steering = \"mpu6050\"")?;
    for model in MODELS {
        run_beside_host(model, &cartridge, start(GameId::Racer, 0, Buttons::A), 60)?;
    }
    Ok(())
}

#[test]
fn a_sensor_that_holds_the_bus_is_freed() -> Result<()> {
    let cartridge = cartridge("steering = \"mpu6050\"")?;
    let bare = Emulation::default().with_pad(vec![Buttons::empty(), Buttons::SELECT]);
    let stuck = bare.clone().with_wheel(wheel_degrees).with_stuck_bus();
    for model in MODELS {
        let (board, _) = run_beside_host(model, &cartridge, stuck.clone(), 20)?;
        let bench = board.bench();
        let mut unplugged = Host::new(model, &cartridge, &bare);
        assert!(bench.points() != unplugged.points(bench.points().len()));
    }
    Ok(())
}

#[test]
fn push_buttons_do_what_a_pad_does() -> Result<()> {
    // On the test screen, each button has a mark of its own. Start leaves it, so that comes last.
    let others = (Buttons::all() - Buttons::START).iter();
    let presses = [Buttons::SELECT]
        .into_iter()
        .chain(others)
        .chain([Buttons::RIGHT | Buttons::A, Buttons::START]);
    let script: Vec<_> = presses
        .flat_map(|held| [Buttons::empty(), held, held])
        .collect();
    let cartridge = cartridge("")?;
    for model in MODELS {
        let bench = Emulation::default().with_push_buttons(script.clone());
        let (board, _) = run_beside_host(model, &cartridge, bench, script.len() + 3)?;
        let bench = board.bench();
        let mut with_pad = Host::new(
            model,
            &cartridge,
            &Emulation::default().with_pad(script.clone()),
        );
        same_points(bench.points(), with_pad.points(bench.points().len()))?;
    }
    Ok(())
}

#[test]
fn inputs_are_scanned_at_the_microphones_rate() -> Result<()> {
    let cartridge = cartridge("microphones = 1")?;
    for model in MODELS {
        let (board, _) = run_beside_host(model, &cartridge, Emulation::default(), 30)?;
        let bench = board.bench();
        let running = bench.point_time(bench.points().len() - 1) - bench.point_time(0);
        let hz = bench.conversions(Analog::FirstMicrophone) as f64 / running.as_secs_f64();
        assert!(
            (hz / SCANS_PER_SECOND - 1.0).abs() < 0.005,
            "{model:?}: {hz} Hz"
        );
    }
    Ok(())
}
