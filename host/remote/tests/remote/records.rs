//! Records and ghosts on a board, and reading them from the computer.

use crate::support::*;
use link_model::{DUE, FarEnd, Nor};
use pollster::block_on;
use scope_console::prelude::*;
use scope_remote::Saved;

crate::on_both_boards!(a_full_store_keeps_the_latest_and_wears_evenly);

fn signed_board() -> DashEnd<DUE> {
    let mut board = flashed(&bundled());
    win(&mut board, 1, 145);
    hold(&mut board, Buttons::empty(), 30);
    for button in [Buttons::SELECT, Buttons::UP, Buttons::START] {
        hold(&mut board, button, 1);
        hold(&mut board, Buttons::empty(), 1);
    }
    board
}

fn assert_has_the_signed_record(board: &mut DashEnd<DUE>) {
    let [score] = &block_on(remote(board).scores()).unwrap()[..] else {
        panic!("there is not one record");
    };
    assert_eq!(
        (&*score.game, score.stage, &*score.name),
        ("dash", Some(1), "two")
    );
    assert_eq!([score.record_text(), score.initials()], ["0:02.50", "BAA"]);
    assert!(score.best.won);
    assert_eq!(ghost_dawdles(board, 1), Some(145));
}

#[test]
fn a_signed_record_and_its_ghost_outlast_the_power_until_they_are_cleared() {
    let mut board = signed_board().restarted();
    assert_has_the_signed_record(&mut board);

    block_on(remote(&mut board).clear_scores()).unwrap();
    assert_eq!(ghost_dawdles(&mut board, 1), None);
    assert_eq!(times(&mut board.restarted()), []);
    win(&mut board, 1, 200);
    assert_eq!(times(&mut board.restarted()), [("two".into(), 205)]);
}

#[test]
fn a_record_whose_stage_has_gone_is_still_listed() {
    let mut board = signed_board();
    send(&mut board, &vec![level("other", 1, 1)]).unwrap();
    assert_eq!(times(&mut board), [(String::new(), 150)]);
}

#[test]
fn no_tick_writes_more_than_a_page() {
    let mut board = flashed::<DUE>(&bundled());
    start(&mut board, 0);
    for tick in 0..330 {
        let (before, pad) = (board.link.flash().writes.len(), tick % 2);
        let running = [Buttons::A, Buttons::empty(), Buttons::RIGHT];
        hold(&mut board, running[if tick < 310 { pad } else { 2 }], 1);
        assert!(board.link.flash().writes.len() <= before + 1);
    }
    assert_eq!(board.link.flash().writes.len(), 4);
}

#[test]
fn what_is_saved_is_carried_over_a_flashing_by_a_file_of_version_1() {
    let file = include_bytes!("../samples/version-1.saved");
    let saved = block_on(remote(&mut signed_board()).saved()).unwrap();
    assert_eq!(saved.encode(), file);
    assert_eq!(saved.to_string(), "1 record");

    let mut board = flashed(&bundled());
    block_on(remote(&mut board).restore(&Saved::decode(file).unwrap())).unwrap();
    assert_has_the_signed_record(&mut board.restarted());
    assert_eq!(Saved::decode(&file[..file.len() - 1]), None);
}

/// A Metro M4 keeps its sheets when it is flashed, so later firmware must read these.
#[test]
fn pages_of_version_1_are_read() {
    let pages = include_bytes!("../samples/version-1.pages");
    let mut flash = Nor::flashed_with(&cartridge(&bundled()));
    let start = flash.bytes.len() - 32 * 1024;
    flash.bytes[start..][..pages.len()].copy_from_slice(pages);
    assert_has_the_signed_record(&mut FarEnd::power_up(flash));
}

fn a_full_store_keeps_the_latest_and_wears_evenly<const B: usize>() {
    const STAGES: usize = 300;
    let stages = (0..STAGES).map(|stage| level(&stage.to_string(), 1, 1));
    let mut board = flashed::<B>(&stages.collect());
    (0..STAGES).for_each(|stage| win(&mut board, stage, 300));
    // At this rate, 10,000 erases last for the 100,000 records that the manual states.
    assert!(board.link.flash().most_erases() <= STAGES / 10);

    let mut board = board.restarted();
    let kept = times(&mut board);
    assert_eq!(kept.len(), 272);
    assert!((272..STAGES).all(|stage| kept.contains(&(stage.to_string(), 301))));
    assert_eq!(ghost_dawdles(&mut board, STAGES - 12), Some(300));
    assert_eq!(ghost_dawdles(&mut board, STAGES - 13), None);
}
