//! An author's image. Run `cargo xtask test library` first, which builds it outside the checkout.

use anyhow::Result;
use board_tests_cortex::{Emulation, Host, Model, same_points};
use board_tests_files::firmware_file;
use scope_console::prelude::*;
use scope_scenes::tennis::Tennis;

use crate::ticks;

#[test]
fn the_due_image_of_a_new_game_gives_the_hosts_samples() -> Result<()> {
    const TICKS: usize = 240;
    let image = firmware_file("new-game-due.image")?;
    let firmware = firmware_file("new-game-due.bin")?;
    let power_on = || Arcade::of::<Tennis>(Cartridge::parse(&image[firmware.len()..]));

    let (mut rehearsal, mut presses, mut tones) = (power_on(), Vec::new(), 0);
    for tick in 0..TICKS {
        let is_playing = rehearsal.playing().is_some();
        let mut held = rehearsal.autopilot().pads[0];
        held.set(Buttons::START, !is_playing && tick % 2 == 1);
        let tone = rehearsal.update(Controls::pad(held));
        tones += usize::from(tick > TICKS / 4 && tone.is_some());
        presses.push(held);
    }
    assert!(rehearsal.playing().is_some() && tones > 0, "no rally began");

    let bench = Emulation::default().with_pad(presses);
    let mut host = Host::of(Model::Due, power_on(), &bench);
    let mut board = Model::Due.boot_image(&image, bench)?;
    board.run_to_next_tick()?;
    board.run_for(ticks(TICKS))?;
    let bench = board.bench();
    assert!(bench.ticks().len() >= TICKS);
    same_points(bench.points(), host.points(bench.points().len()))
}
