//! Content to a running board.

use crate::support::*;
use link_model::{DUE, FarEnd, Nor};
use pollster::block_on;
use scope_console::prelude::*;
use scope_remote::Error;

crate::on_both_boards!(
    content_stays_after_power_off_and_only_what_is_new_crosses_the_cable,
    content_as_large_as_the_room_always_fits_and_larger_is_refused,
    sending_wears_the_flash_evenly
);

fn with_mine(mine: &[(Kind, String, Vec<u8>)]) -> Entries {
    [mine, &bundled()].concat()
}

fn content_stays_after_power_off_and_only_what_is_new_crosses_the_cable<const B: usize>() {
    let mut board = flashed::<B>(&bundled());
    let first = with_mine(&[level("a", 9, 300), level("b", 9, 9000), level("c", 9, 50)]);
    assert!((9350..9450).contains(&send(&mut board, &first).unwrap().cable_bytes));
    assert_eq!(content(&board), first);

    let mut board = board.restarted();
    assert_eq!(content(&board), first);
    let edited = with_mine(&[level("a", 8, 333), level("b", 9, 9000), level("c", 9, 50)]);
    assert!(send(&mut board, &edited).unwrap().cable_bytes < 400);
    assert_eq!(content(&board.restarted()), edited);

    let writes = board.link.flash().writes.len();
    assert_eq!(send(&mut board, &edited).unwrap().cable_bytes, 0);
    assert_eq!(board.link.flash().writes.len(), writes);
}

fn content_as_large_as_the_room_always_fits_and_larger_is_refused<const B: usize>() {
    let mut board = flashed::<B>(&bundled());
    let room_bytes = block_on(remote(&mut board).connect()).unwrap().room_bytes;
    let filling = |name, bytes: usize| vec![level(name, 1, bytes - 26)];
    for entries in [("a", 900), ("b", room_bytes), ("c", 300), ("d", room_bytes)] {
        let entries = filling(entries.0, entries.1);
        send(&mut board, &entries).unwrap();
        assert_eq!(content(&board.restarted()), entries);
    }
    let error = send(&mut board, &filling("e", room_bytes + 1)).unwrap_err();
    assert!(
        matches!(error, Error::DoesNotFit { needed_bytes, .. } if needed_bytes == room_bytes + 1)
    );
    assert_eq!(content(&board.restarted()), filling("d", room_bytes));
}

fn sending_wears_the_flash_evenly<const B: usize>() {
    const SENDS: usize = 200;
    let mut board = flashed::<B>(&bundled());
    let mut remote = remote(&mut board);
    let room_bytes = block_on(remote.connect()).unwrap().room_bytes;
    for edit in 0..SENDS {
        let cartridge = cartridge(&with_mine(&[level("mine", edit as u8, 700)]));
        block_on(remote.send(&cartridge, &mut |_, _| {})).unwrap();
    }
    let places = 2 * (room_bytes / B.max(1024));
    assert!(board.link.flash().most_erases() <= SENDS.div_ceil(places));
}

#[test]
fn the_player_keeps_their_place() {
    let mut board = flashed::<DUE>(&vec![level("mine", 50, 9)]);
    start(&mut board, 0);
    hold(&mut board, Buttons::RIGHT, 20);
    send(&mut board, &vec![level("mine", 22, 9)]).unwrap();
    hold(&mut board, Buttons::RIGHT, 1);
    assert_eq!(board.arcade.outcome(), None);
    hold(&mut board, Buttons::RIGHT, 1);
    assert_eq!(board.arcade.outcome(), Some(Outcome::Won));
}

#[test]
fn flashing_another_image_over_it_drops_sent_content_and_keeps_records() {
    let mut board = flashed::<{ link_model::M4 }>(&bundled());
    win(&mut board, 0, 4);
    send(&mut board, &with_mine(&[level("mine", 9, 99)])).unwrap();
    let (mut flash, other) = (board.link.flash().clone(), vec![level("one", 3, 70)]);
    flash.bytes[..cartridge(&other).len()].copy_from_slice(&cartridge(&other));

    let mut board = FarEnd::power_up(flash);
    assert_eq!(content(&board), other);
    assert_eq!(times(&mut board), [("one".into(), 7)]);
}

#[test]
fn a_board_with_no_cartridge_takes_one_and_a_full_board_says_so() {
    let mut board: DashEnd<DUE> = FarEnd::power_up(Nor::flashed_with(&[]));
    send(&mut board, &bundled()).unwrap();
    assert_eq!(content(&board.restarted()), bundled());

    let huge = vec![level("huge", 3, 100_000)];
    let mut board = flashed::<DUE>(&huge);
    win(&mut board, 0, 0);
    let error = send(&mut board, &bundled()).unwrap_err();
    assert!(matches!(error, Error::DoesNotFit { room_bytes: 0, .. }));
    assert!(board.link.flash().writes.is_empty());
    assert_eq!(content(&board), huge);
}

#[test]
fn a_worn_page_is_reported_and_the_next_try_goes_round_it() {
    let mine = with_mine(&[level("mine", 9, 99)]);
    let mut board = flashed::<DUE>(&bundled());
    send(&mut board, &mine).unwrap();
    let (first_page, _) = board.link.flash().writes[1];

    let mut flash = Nor::flashed_with(&cartridge(&bundled()));
    flash.worn = first_page..first_page + 1;
    let mut board: DashEnd<DUE> = FarEnd::power_up(flash);
    assert!(matches!(send(&mut board, &mine), Err(Error::Worn)));
    assert_eq!(content(&board), bundled());
    send(&mut board, &mine).unwrap();
    assert_eq!(content(&board.restarted()), mine);
}

#[test]
fn the_status_reads_well() {
    let mut board = flashed::<DUE>(&bundled());
    send(&mut board, &with_mine(&[level("mine", 9, 100)])).unwrap();
    let status = block_on(remote(&mut board).connect()).unwrap().to_string();
    let expected = "\
Content      3 levels, 1 song, as sent
Room         162 of 36608 bytes for sent content
Rig          XY, no trigger, 500000 points a second
Calibration  none saved";
    assert!(status.contains(expected), "{status}");
}
