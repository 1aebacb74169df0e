//! Bytes from the cable: as they are, and cut into messages that are given right checksums.

#![cfg_attr(fuzzing, no_main)]

use link_model::FarEnd;
use scope_cartridge::Cartridge;
use scope_gfx::DisplayList;
use scope_link::message::{Listed, Named, Status, VERSION};
use scope_link::{frame, picture};
use trace_runner_fuzz::fuzz_target;

const FLASHED: &[u8] = include_bytes!("../../crates/console/tests/samples/version-1.cart");
const SEPARATOR: u8 = 0xFE;

fuzz_target!(|bytes: &[u8]| {
    let mut board = FarEnd::due(FLASHED);
    board.exchange(bytes);
    for (tag, body) in (0..=u8::MAX).zip(bytes.split(|&byte| byte == SEPARATOR)) {
        let mut framed = heapless::Vec::<u8, 2048>::new();
        frame::write(&[&[VERSION, tag], body].concat(), &mut framed);
        assert!(board.exchange(&framed).len() <= 128);
    }
    if let Some(shown) = &board.shown {
        picture::draw(shown, &mut DisplayList::new().canvas());
    }
    let content = |board: &FarEnd| Cartridge::bytes(board.arcade.cartridge());
    assert!(!content(&board).is_empty() && content(&board) == content(&board.restarted()));

    // What the computer reads.
    Status::decode(bytes);
    Listed::decode_all(bytes).for_each(drop);
    Named::decode_all(bytes).map(|(_, stages)| stages.count());
    scope_remote::Saved::decode(bytes);
});
