//! The real images on emulated chips. Run `cargo xtask firmware` first.

mod controls;
mod faults;
mod load;
mod models;
mod sound;
#[path = "../../../../firmware/due/examples/stress/stars.rs"]
mod stars;
mod stream;

use std::time::Duration;

use anyhow::{Result, ensure};
use board_tests_cortex::{Bench, Board, Host, Model, same_points};
use scope_games::TICKS_PER_SECOND;

const MODELS: [Model; 2] = [Model::Due, Model::M4];

/// The bundled content, with `rig` as its `rig.toml`.
fn cartridge(rig: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("rig.toml");
    std::fs::write(&path, rig)?;
    Ok(level_tools::content::load(&[path])?.bytes().to_vec())
}

fn ticks(count: usize) -> Duration {
    Duration::from_secs(count as u64) / TICKS_PER_SECOND
}

/// Runs a board for `tick_count` ticks, and checks its every point against the host's.
fn run_beside_host<'c>(
    model: Model,
    cartridge: &'c [u8],
    bench: Bench,
    tick_count: usize,
) -> Result<(Board, Host<'c>)> {
    let mut host = Host::new(model, cartridge, &bench);
    let mut board = model.boot(cartridge, bench)?;
    board.run_to_next_tick()?;
    board.run_for(ticks(tick_count))?;
    {
        let bench = board.bench();
        ensure!(board.restarts() == 0, "the watchdog restarted the board");
        same_points(bench.points(), host.points(bench.points().len()))?;
        ensure!(bench.ticks().len() >= tick_count, "ticks are missing");
    }
    Ok((board, host))
}
