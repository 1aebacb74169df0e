//! The real images on emulated chips. Run `cargo xtask firmware` first.

mod campaign;
mod controls;
mod faults;
mod latency;
mod link;
mod load;
mod models;
mod new_game;
mod plugged;
mod sound;
mod stalls;
mod stream;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use board_tests_cortex::{Emulation, Emulator, Host, Model, Symbols, same_points};
use board_tests_files::cartridge_with_rig as cartridge;
use scope_games::TICKS_PER_SECOND;

const MODELS: [Model; 2] = [Model::Due, Model::M4];

fn ticks(count: usize) -> Duration {
    Duration::from_secs(count as u64) / TICKS_PER_SECOND
}

/// Runs a board for `tick_count` ticks, and checks its every point against the host's.
fn run_beside_host<'c>(
    model: Model,
    cartridge: &'c [u8],
    bench: Emulation,
    tick_count: usize,
) -> Result<(Emulator, Host<'c>)> {
    let mut host = Host::new(model, cartridge, &bench);
    let mut board = model.boot(cartridge, bench)?;
    board.run_to_next_tick()?;
    board.run_for(ticks(tick_count))?;
    {
        let bench = board.bench();
        ensure!(board.restarts() == 0, "the watchdog restarted the board");
        same_points(bench.points(), host.points(bench.points().len())).with_context(|| {
            let ticks = bench.ticks().iter().zip(host.ticks()).zip(host.pictures());
            let costs = (ticks.enumerate())
                .filter(|(_, (_, picture))| picture.is_of_a_game)
                .map(|(at, ((real, host), _))| (at, real.instructions, host.report.instructions))
                .skip(1);
            let worst = costs.max_by_key(|&(_, real, counted)| real.saturating_sub(counted.into()));
            format!(
                "the tick of play that most outran its count (number, real, counted): {worst:?}"
            )
        })?;
        // In a game, a tick is called late, and on a sweep it waits for the trough.
        ensure!(bench.ticks().len() + 1 >= tick_count, "ticks are missing");
    }
    check_stack(&board, model.name())?;
    Ok((board, host))
}

/// The build holds an image's variables and this allowance to the chip's RAM.
fn check_stack(board: &Emulator, image: &str) -> Result<()> {
    let symbols = Symbols::of(image)?;
    let (used, allowed) = (
        board.stack_bytes(symbols.statics.end)?,
        symbols.stack_allowance_bytes,
    );
    ensure!(
        used <= allowed,
        "{image}'s stack took {used} bytes, and its memory.x allows {allowed}"
    );
    Ok(())
}
