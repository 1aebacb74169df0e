//! From a spreadsheet, through the boot ROM with no other program, to the Due's DACs.

use std::time::Duration;

use board_tests_cable::Fault;
use board_tests_cortex::{Emulation, Generator, Model};
use board_tests_files::firmware_file;
use board_tests_flash::{Due, Flaw};
use scope_console::{Console, GameId};

use crate::desk::{Desk, PATIENT, assert_runs};

const SWEEP_HZ: u64 = 60;
/// Where the camera puts height 0, and each height above it.
const FLOOR_CODE: u16 = 280;
const CODES_PER_HEIGHT: u16 = 14;
/// Where the beam waits when it has nothing to draw.
const OFF_SCREEN_CODE: u16 = 4095;
/// About a fifth of a column.
const POINTS_PER_SLICE: usize = 40;
const SLICES_PER_LEDGE: usize = 5;
const SLICES_PER_SWEEP: usize = 208;

/// The heights of the level stretches of ground in the last two sweeps, in the order they were drawn.
fn ledges(points: &[[u16; 2]]) -> Vec<u16> {
    // DAC1 is the ground, except while the beam draws an upright or something under it.
    let ground = |slice: &[[u16; 2]]| {
        let codes = slice.iter().map(|[_, dac1]| *dac1);
        let codes = codes.filter(|&code| code != OFF_SCREEN_CODE);
        (codes.clone()).max_by_key(|&code| codes.clone().filter(|&other| other == code).count())
    };
    let last_sweeps = &points[points.len() - 2 * SLICES_PER_SWEEP * POINTS_PER_SLICE..];
    let slices: Vec<u16> = last_sweeps
        .chunks(POINTS_PER_SLICE)
        .flat_map(ground)
        .collect();
    slices
        .chunk_by(|a, b| a == b)
        .filter(|run| run.len() >= SLICES_PER_LEDGE)
        .map(|run| run[0].saturating_sub(FLOOR_CODE) / CODES_PER_HEIGHT)
        .collect()
}

#[test]
fn a_flashed_due_boots_and_shows_the_level() {
    let desk = Desk::new();
    desk.write("due.bin", firmware_file("due.bin").unwrap());
    desk.write_level(&[&[40; 6][..], &[100; 2], &[0; 2], &[70; 30]].concat());
    let mut due = Due::new(Flaw::None);
    let run = desk.flash_device("due", &mut due, Fault::None, PATIENT);
    run.succeeded();
    assert_runs(&due, &desk.image("due"));

    let bench = Emulation::default()
        .with_generator(Generator::square(SWEEP_HZ))
        .with_pad(Console::presses_to_start(GameId::Runner, 0).collect());
    let mut board = Model::Due.boot_image(due.flash(), bench).unwrap();
    board.run_for(Duration::from_millis(400)).unwrap();

    // Lone lines are drawn on one slope only, and two sweeps hold a whole one.
    let ledges = ledges(board.bench().points());
    let is_the_level = |run: &[u16]| run == [40, 100, 0, 70] || run == [70, 0, 100, 40];
    assert!(ledges.windows(4).any(is_the_level), "{ledges:?}");
}
