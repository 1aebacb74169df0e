//! A lineup, a best, a ghost and a level's entry, in a console that then plays that level.

#![cfg_attr(fuzzing, no_main)]

use scope_cartridge::{Cartridge, Kind, Writer};
use scope_console::{Arcade, Bundled, Start, Storage, StorageKey};
use scope_games::{Buttons, Controls};
use scope_gfx::DisplayList;
use trace_runner_fuzz::fuzz_target;

const SEPARATOR: u8 = 0xFE;
const PLAYED_TICKS: usize = 60;

struct Kept<'b> {
    best: &'b [u8],
    ghost: &'b [u8],
}

impl Storage for Kept<'_> {
    fn load(&mut self, key: StorageKey, buffer: &mut [u8]) -> usize {
        let value = match key {
            StorageKey::Best(_) => self.best,
            _ => self.ghost,
        };
        let length = value.len().min(buffer.len());
        buffer[..length].copy_from_slice(&value[..length]);
        length
    }

    fn save(&mut self, _: StorageKey, value: &[u8]) {
        assert!(value.len() <= StorageKey::MAX_VALUE_BYTES);
    }
}

fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(4, |&byte| byte == SEPARATOR);
    let [lineup, best, ghost, level] = [(); 4].map(|()| parts.next().unwrap_or_default());
    let mut buffer = vec![0; bytes.len() + 256];
    let mut writer = Writer::new(&mut buffer).expect("there is room");
    for (kind, data) in [(Kind::Lineup, lineup), (Kind::Level, level)] {
        _ = writer.push(kind, "fuzzed", data);
    }
    let mut arcade = Arcade::of::<Bundled>(Cartridge::parse(writer.finish()));
    let mut storage = Kept { best, ghost };
    let mut play = |arcade: &mut Arcade<'_>, ticks| {
        for _ in 0..ticks {
            arcade.sync(&mut storage);
            arcade.update(Controls::pad(Buttons::RIGHT));
        }
        arcade.draw(&mut DisplayList::new().canvas());
    };
    play(&mut arcade, 1);
    arcade.show_title("runner");
    play(&mut arcade, 1);
    arcade.start(Start::named("runner"));
    play(&mut arcade, PLAYED_TICKS);
});
