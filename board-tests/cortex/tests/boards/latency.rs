//! Every game answers a press in time, and keeps its speed.

use std::time::Duration;

use anyhow::{Context, Result};
use board_tests_cortex::{
    Emulation, Generator, Model, SLOW_CYCLES_PER_INSTRUCTION, autopilot_presses, missed_ticks,
    pillared_hall, press_latencies, winning_presses,
};
use scope_console::{Console, GameId};
use scope_games::Buttons;

use crate::{cartridge, run_beside_host, ticks};

const XY_LATENCY: Duration = Duration::from_millis(22);
const SWEEP_LATENCY: Duration = Duration::from_millis(30);

fn on_rig(presses: Vec<Buttons>, sweep_hz: Option<u64>) -> Emulation {
    let bench = Emulation::default().with_pad(presses);
    match sweep_hz {
        Some(hz) => bench.with_generator(Generator::square(hz)),
        None => bench,
    }
}

#[test]
fn every_game_gives_the_hosts_points_and_answers_in_time_on_both_rigs() -> Result<()> {
    const TICKS: usize = 240;
    let cartridge = cartridge("")?;
    for &game in GameId::ALL {
        let presses = winning_presses(&cartridge, game)?;
        for (hz, limit) in [(None, XY_LATENCY), (Some(60), SWEEP_LATENCY)] {
            let bench = on_rig(presses.clone(), hz);
            let (board, host) = run_beside_host(Model::Due, &cartridge, bench, TICKS)
                .with_context(|| format!("{game} at {hz:?} Hz"))?;
            assert_eq!(host.console().playing().map(|start| start.game), Some(game));
            let latencies = press_latencies(&board.bench(), &host);
            assert!(latencies.len() > TICKS * 3 / 4);
            let worst = latencies.into_iter().max().unwrap_or_default();
            assert!(
                (ticks(1)..=limit).contains(&worst),
                "{game} at {hz:?} Hz: {worst:?}"
            );
        }
    }
    Ok(())
}

/// The test above takes the host's word for when a picture starts. This one takes only the pins'.
#[test]
fn a_press_changes_the_dacs_in_time() -> Result<()> {
    const PRESS_TICK: usize = 40;
    let cartridge = cartridge("")?;
    for (game, hz, limit) in [
        (GameId::Runner, None, XY_LATENCY),
        (GameId::Runner, Some(60), SWEEP_LATENCY),
        (GameId::Maze, Some(60), SWEEP_LATENCY),
    ] {
        let mut idle: Vec<_> = Console::presses_to_start(game, 0).collect();
        idle.resize(PRESS_TICK, Buttons::empty());
        let run = |held: Buttons| {
            let bench = on_rig([idle.as_slice(), &[held; 3]].concat(), hz);
            run_beside_host(Model::Due, &cartridge, bench, PRESS_TICK + 3).map(|(board, _)| board)
        };
        let (untouched, pressed) = (run(Buttons::empty())?, run(Buttons::RIGHT)?);
        let (untouched, pressed) = (untouched.bench(), pressed.bench());
        let mut pairs = pressed.points().iter().zip(untouched.points());
        let changed = pairs.position(|(a, b)| a != b).context("nothing changed")?;
        // At worst, the button goes down just after the tick before has read the pad.
        let latency = pressed.point_time(changed) - pressed.ticks()[PRESS_TICK - 1].at;
        assert!(
            (ticks(1)..=limit).contains(&latency),
            "{game} at {hz:?} Hz: {latency:?}"
        );
    }
    Ok(())
}

#[test]
fn the_dearest_maze_misses_no_frame_on_any_sweep() -> Result<()> {
    let cartridge = pillared_hall("")?;
    let (presses, _) = autopilot_presses(&cartridge, GameId::Maze, 0)?;
    for hz in [60, 120, 240] {
        run_beside_host(
            Model::Due,
            &cartridge,
            on_rig(presses.clone(), Some(hz)),
            60,
        )
        .with_context(|| format!("at {hz} Hz"))?;
    }
    Ok(())
}

#[test]
fn the_dearest_games_keep_their_speed_on_a_slow_core() -> Result<()> {
    let cartridge = cartridge("")?;
    for game in [GameId::Runner, GameId::Racer, GameId::Maze] {
        let bench = on_rig(winning_presses(&cartridge, game)?, Some(60));
        let mut board = Model::Due.boot(&cartridge, bench)?;
        board.set_cycles_per_instruction(SLOW_CYCLES_PER_INSTRUCTION);
        board.run_to_next_tick()?;
        board.run_for(ticks(120))?;
        assert_eq!(missed_ticks(&board.bench().ticks()[30..]), 0, "{game}");
    }
    Ok(())
}
