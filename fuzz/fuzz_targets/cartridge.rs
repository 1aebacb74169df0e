//! A cartridge as it is, then with its checksums put right, played as a board would.

#![cfg_attr(fuzzing, no_main)]

use crc::{CRC_32_ISO_HDLC, Crc};
use scope_cartridge::Cartridge;
use scope_console::{Console, GameId, Start};
use scope_games::{Buttons, Controls};
use scope_gfx::{DisplayList, Frame, Planner, Rig};
use trace_runner_fuzz::fuzz_target;

const VERSION_AT: usize = 4;
const HEADER_BYTES: usize = 18;

fuzz_target!(|bytes: &[u8]| {
    let _ = Cartridge::parse(bytes);
    let resealed = reseal(bytes);
    let Ok(cartridge) = Cartridge::parse(&resealed) else {
        return;
    };
    let mut console = Console::new(Ok(cartridge));
    for game in [GameId::Runner, GameId::Maze] {
        let mut start = Start::new(game);
        start.stage = game.stage_count(cartridge) - 1;
        game.stage_name(cartridge, start.stage);
        if console.start(start) {
            play(&mut console);
        }
    }
    console.show_art(0);
    for rig in [Rig::Xy, Rig::Sweep] {
        Planner::new().plan(&draw(&console), console.settings(), rig, &mut Frame::new());
    }
});

/// Gives the body a correct header, since no fuzzer would hit on its checksums.
fn reseal(bytes: &[u8]) -> Vec<u8> {
    const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let body = bytes.get(HEADER_BYTES..).unwrap_or_default();
    let length = (HEADER_BYTES + body.len()) as u32;
    let fields = [
        &[
            bytes.get(VERSION_AT).map_or(1, |version| 2 - version % 2),
            0,
        ][..],
        &length.to_le_bytes(),
        &CRC.checksum(body).to_le_bytes(),
    ]
    .concat();
    [
        b"TRCT",
        &fields[..],
        &CRC.checksum(&fields).to_le_bytes(),
        body,
    ]
    .concat()
}

fn play(console: &mut Console<'_>) {
    for buttons in [Buttons::RIGHT | Buttons::A, Buttons::LEFT | Buttons::UP] {
        (0..30).for_each(|_| _ = console.update(console.autopilot()));
        (0..30).for_each(|_| _ = console.update(Controls::pad(buttons)));
        draw(console);
    }
}

fn draw(console: &Console<'_>) -> DisplayList {
    let mut list = DisplayList::new();
    console.draw(&mut list.canvas());
    list
}
