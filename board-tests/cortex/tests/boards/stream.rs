//! The DAC stream equals the host's, on both rigs and at every kind of rate.

use anyhow::{Context, Result};
use board_tests_cortex::{Emulation, Generator, Model, winning_presses};
use scope_console::GameId;
use scope_games::Outcome;

use crate::{MODELS, cartridge, run_beside_host};

/// Plays the first bundled level to its end, from the pad.
fn finishes_the_first_level(model: Model, rig: &str, bench: Emulation) -> Result<()> {
    let cartridge = cartridge(rig)?;
    let presses = winning_presses(&cartridge, GameId::Runner)?;
    let tick_count = presses.len() + 2;
    let (_, host) = run_beside_host(model, &cartridge, bench.with_pad(presses), tick_count)?;
    assert_eq!(host.console().outcome(), Some(Outcome::Won));
    Ok(())
}

fn sweep(hz: u64) -> Emulation {
    Emulation::default().with_generator(Generator::square(hz))
}

#[test]
fn the_due_finishes_a_level_on_a_4_hz_sweep() -> Result<()> {
    finishes_the_first_level(Model::Due, "", sweep(4))
}

#[test]
fn the_due_finishes_a_level_on_a_60_hz_sweep() -> Result<()> {
    finishes_the_first_level(Model::Due, "", sweep(60))
}

#[test]
fn the_due_finishes_a_level_on_the_xy_rig() -> Result<()> {
    finishes_the_first_level(Model::Due, "", Emulation::default())
}

#[test]
fn the_m4_finishes_a_level_on_a_60_hz_sweep() -> Result<()> {
    finishes_the_first_level(Model::M4, "", sweep(60))
}

#[test]
fn each_board_runs_at_the_nearest_rate_that_it_can_make() -> Result<()> {
    let cases = [
        (Model::Due, 100_000, 100_000),
        (Model::Due, 640_000, 636_364),
        (Model::Due, 1_000_000, 750_000),
        (Model::M4, 100_000, 100_000),
        (Model::M4, 640_000, 638_298),
        (Model::M4, 1_000_000, 1_000_000),
    ];
    for (model, wanted, expected) in cases {
        let cartridge = cartridge(&format!("points_per_second = {wanted}"))?;
        let bench = Emulation::default().with_pad(winning_presses(&cartridge, GameId::Runner)?);
        let (board, _) = run_beside_host(model, &cartridge, bench, 30)
            .with_context(|| format!("{model:?} at {wanted}"))?;
        let bench = board.bench();
        let last = bench.points().len() - 1;
        let seconds = (bench.point_time(last) - bench.point_time(0)).as_secs_f64();
        assert_eq!((last as f64 / seconds).round(), f64::from(expected));
    }
    Ok(())
}

#[test]
fn either_edge_of_a_100_ns_pulse_is_placed_exactly() -> Result<()> {
    for model in MODELS {
        for edge in ["rising", "falling"] {
            let rig = format!("trigger_edge = \"{edge}\"");
            let bench = Emulation::default().with_generator(Generator::narrow_pulses(60));
            run_beside_host(model, &cartridge(&rig)?, bench, 20)
                .with_context(|| format!("{model:?}, {edge}"))?;
        }
    }
    Ok(())
}
