//! What the test screen saves, and what becomes of a cartridge's rig settings.

use crate::support::*;
use link_model::DUE;
use pollster::block_on;
use scope_console::RigConfig;
use scope_console::prelude::*;

fn with_rig(change: fn(&mut RigConfig)) -> Entries {
    let mut rig = RigConfig::default();
    change(&mut rig);
    let entry = (Kind::Rig, "rig".into(), rig.encode().as_ref().to_vec());
    [bundled(), vec![entry]].concat()
}

fn gain(board: &DashEnd<DUE>) -> u16 {
    board.arcade.settings().adder_gain_permille
}

#[test]
fn the_boards_calibration_wins_until_it_is_forgotten() {
    let mut board = flashed::<DUE>(&with_rig(|rig| rig.settings.adder_gain_permille = 1200));
    board.arcade.show_test_screen();
    hold(&mut board, Buttons::UP, 100);
    hold(&mut board, Buttons::empty(), 61);
    let adjusted = gain(&board);
    assert!(adjusted > 1250);
    assert_eq!(board.link.flash().writes.len(), 1);

    let mut board = board.restarted();
    assert_eq!(gain(&board), adjusted);
    let other = with_rig(|rig| rig.settings.adder_gain_permille = 800);
    assert!(send(&mut board, &other).unwrap().calibration_wins);
    assert_eq!([gain(&board), gain(&board.restarted())], [adjusted; 2]);
    let status = block_on(remote(&mut board).status()).unwrap();
    assert_eq!(status.calibration.unwrap().adder_gain_permille, adjusted);

    block_on(remote(&mut board).forget_calibration()).unwrap();
    assert_eq!([gain(&board), gain(&board.restarted())], [800; 2]);
}

#[test]
fn sent_rig_settings_are_not_taken_for_a_calibration() {
    let mut board = flashed::<DUE>(&bundled());
    let sent = send(&mut board, &with_rig(|rig| rig.settings.mirror_y = true)).unwrap();
    assert!(board.arcade.settings().mirror_y && !sent.needs_restart && !sent.calibration_wins);
    hold(&mut board, Buttons::empty(), 200);
    assert_eq!(
        block_on(remote(&mut board).status()).unwrap().calibration,
        None
    );

    let sent = send(&mut board, &with_rig(|rig| rig.fitted.throttle = true)).unwrap();
    assert!(sent.needs_restart && !board.arcade.settings().mirror_y);
}

#[test]
fn a_level_that_is_sent_alone_leaves_the_flashed_rig_settings_in_force() {
    let mut board = flashed::<DUE>(&with_rig(|rig| rig.settings.adder_gain_permille = 1200));
    send(&mut board, &vec![level("mine", 1, 1)]).unwrap();
    assert_eq!([gain(&board), gain(&board.restarted())], [1200; 2]);
}
