//! The platformer's busiest view and its longest level, on the slower board.

use anyhow::{Context, Result};
use board_tests_cortex::{Emulation, Generator, Model, winning_presses};
use board_tests_files::{cartridge_from_checkpoint, cartridge_of};
use scope_console::{Console, GameId};

use crate::{run_beside_host, ticks};

/// A late frame would make the board's points differ from the host's.
#[test]
fn the_busiest_level_holds_60_hz_on_both_rigs_with_nothing_dropped() -> Result<()> {
    // Of the bundled levels' views, `level-tools check` finds this one's tunnel the busiest.
    const TICKS_TO_PASS_IT: usize = 200;
    let cartridge = cartridge_from_checkpoint("21-electron-gun.csv", 166)?;
    let xy = Emulation::default().with_pad(winning_presses(&cartridge, GameId::Runner)?);
    let sweep = xy.clone().with_generator(Generator::square(60));
    for (rig, bench) in [("XY", xy), ("sweep", sweep)] {
        let (mut board, host) = run_beside_host(Model::Due, &cartridge, bench, TICKS_TO_PASS_IT)
            .with_context(|| format!("on the {rig} rig"))?;
        let idle = (board.take_usage().asleep).div_duration_f64(ticks(TICKS_TO_PASS_IT));
        println!("{rig}: idle for {idle:.2} of the time");
        assert!(host.console().playing().is_some());
        let dropped = host.ticks().iter().map(|tick| tick.report.dropped_strokes);
        assert_eq!(dropped.max(), Some(0), "on the {rig} rig");
    }
    Ok(())
}

#[test]
fn opening_a_level_of_any_length_gives_the_hosts_points() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let sheet = folder.path().join("long.csv");
    for columns in [400, 3000] {
        let rows = (0..columns).map(|x| format!("{x},{}\n", 40 + x % 20));
        std::fs::write(&sheet, String::from_iter(rows))?;
        let cartridge = cartridge_of(std::slice::from_ref(&sheet))?;
        let presses = Console::presses_to_start(GameId::Runner, 0).collect();
        let sweep = Emulation::default().with_generator(Generator::square(60));
        let (_, host) = run_beside_host(Model::Due, &cartridge, sweep.with_pad(presses), 30)
            .with_context(|| format!("with {columns} columns"))?;
        assert!(host.console().playing().is_some());
    }
    Ok(())
}
