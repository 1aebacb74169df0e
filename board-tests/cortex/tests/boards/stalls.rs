//! The core stops for a while, as it does for a flash write, and the picture comes right again.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use board_tests_cortex::{Analog, Emulation, Emulator, Generator, Host, Model, Signals};
use scope_console::inputs::Microphone;
use scope_console::{Console, GameId};
use scope_games::Buttons;

use crate::{MODELS, cartridge, check_stack, ticks};

/// Around one chunk and two, around a tick, and beyond the ADC's ring and a lost trigger.
const STALLS_US: [u64; 7] = [200, 600, 1_000, 4_000, 17_000, 45_000, 100_000];
const PATIENCE: Duration = Duration::from_millis(500);
/// At the default rate.
const POINT: Duration = Duration::from_micros(2);
const FRAME_POINTS: usize = 8333;

fn standing_in_a_level() -> Emulation {
    Emulation::default().with_pad(Console::presses_to_start(GameId::Runner, 0).collect())
}

fn on_the_test_screen() -> Emulation {
    Emulation::default().with_pad(vec![Buttons::empty(), Buttons::SELECT])
}

/// Stalls a board for each time in turn, and calls `check` half a second after each.
fn after_each_stall(
    model: Model,
    bench: &Emulation,
    lead_in: Duration,
    check: impl Fn(&Emulation, &mut Host) -> Result<()>,
) -> Result<()> {
    let cartridge = cartridge("")?;
    let mut host = Host::new(model, &cartridge, bench);
    let mut board = model.boot(&cartridge, bench.clone())?;
    board.run_to_next_tick()?;
    board.run_for(lead_in)?;
    for stall in STALLS_US.map(Duration::from_micros) {
        board.stall(stall)?;
        board
            .run_for(PATIENCE)
            .and_then(|()| check(&board.bench(), &mut host))
            .with_context(|| format!("{model:?} after a stall of {stall:?}"))?;
    }
    assert_eq!(board.restarts(), 0);
    check_stack(&board, model.name())
}

fn time_of(bench: &Emulation, point: usize) -> Duration {
    bench.point_time(point) - bench.point_time(0)
}

/// Whether the board's last two frames are, point for point, among the host's last second.
fn ends_like(bench: &Emulation, host: &mut Host) -> bool {
    let count = bench.points().len();
    let latest = &bench.points()[count - 2 * FRAME_POINTS..];
    let expected = host.points(count + 4 * FRAME_POINTS);
    let mut windows = expected.windows(latest.len()).rev().take(60 * FRAME_POINTS);
    windows.any(|window| window == latest)
}

#[test]
fn the_xy_picture_is_right_again_after_any_stall() -> Result<()> {
    for model in MODELS {
        after_each_stall(model, &standing_in_a_level(), ticks(10), |bench, host| {
            ensure!(ends_like(bench, host), "the points are not the host's");
            Ok(())
        })?;
    }
    Ok(())
}

/// The squares of the screen that a sweep lights, with X where the generator really has it.
fn ink(
    generator: Generator,
    points: impl Iterator<Item = (Duration, [u16; 2])>,
) -> HashSet<[u16; 2]> {
    const SQUARES_ACROSS: f64 = 256.0;
    const SQUARE_CODES: u16 = 32;
    let square = |(at, [dac0, dac1]): (Duration, [u16; 2])| {
        [
            (generator.x(at) * SQUARES_ACROSS) as u16,
            (dac0 + dac1) / SQUARE_CODES,
        ]
    };
    points.map(square).collect()
}

/// The board's last sweep must fit the host's picture better where it is than one column away.
fn check_sweep(hz: u64, bench: &Emulation, host: &mut Host) -> Result<()> {
    const LEAST_FIT: f64 = 0.9;
    let (generator, period) = (Generator::square(hz), Duration::from_secs(1) / hz as u32);
    let column = period / 512;
    let sweep_points = period.div_duration_f64(POINT) as usize;
    let last = bench.points().len() - 1;
    let host_count = time_of(bench, last).div_duration_f64(POINT) as usize;
    let expected = (0..)
        .zip(host.points(host_count))
        .skip(host_count - 4 * sweep_points);
    let expected = ink(
        generator,
        expected.map(|(index, &point)| (POINT * index, point)),
    );

    let [early, placed, late] = [period - column, period, period + column].map(|shift| {
        let sweep =
            (last - sweep_points..last).map(|at| (time_of(bench, at) + shift, bench.points()[at]));
        let lit = ink(generator, sweep);
        lit.intersection(&expected).count() as f64 / lit.len() as f64
    });
    ensure!(
        placed >= LEAST_FIT && placed > early.max(late),
        "{placed:.3} of the ink is in place, and a column to each side {early:.3} and {late:.3}"
    );
    Ok(())
}

fn sweep_recovers(hz: u64, lead_in: Duration) -> Result<()> {
    let bench = standing_in_a_level().with_generator(Generator::square(hz));
    for model in MODELS {
        after_each_stall(model, &bench, lead_in, |bench, host| {
            check_sweep(hz, bench, host)
        })?;
    }
    Ok(())
}

#[test]
fn a_60_hz_sweep_is_right_again_after_any_stall() -> Result<()> {
    sweep_recovers(60, ticks(10))
}

#[test]
fn a_4_hz_sweep_is_right_again_after_any_stall() -> Result<()> {
    sweep_recovers(4, ticks(50))
}

/// After the first point.
#[test]
fn the_test_screen_counts_the_stalls_that_ran_the_dacs_dry() -> Result<()> {
    const SQUARE_CODES: u16 = 32;
    let last_frame = |points: &[[u16; 2]]| -> HashSet<_> {
        let squares = points
            .iter()
            .map(|point| point.map(|code| code / SQUARE_CODES));
        squares.rev().take(FRAME_POINTS).collect()
    };
    let cartridge = cartridge("")?;
    for model in MODELS {
        let mut board = model.boot(&cartridge, on_the_test_screen())?;
        board.run_to_next_tick()?;
        for stall_us in [1_000, 200, 30_000, 4_000] {
            board.run_for(ticks(3))?;
            board.stall(Duration::from_micros(stall_us))?;
        }
        board.run_for(ticks(5))?;

        let shown = last_frame(board.bench().points());
        let likest = (0..6).min_by_key(|&underruns| {
            let mut host = Host::new(model, &cartridge, &on_the_test_screen());
            (0..underruns).for_each(|_| host.note_underrun());
            last_frame(host.points(8 * FRAME_POINTS))
                .symmetric_difference(&shown)
                .count()
        });
        assert_eq!(likest, Some(3), "{model:?}");
    }
    Ok(())
}

const OPENED_AT: Duration = Duration::from_millis(300);
const OPENED_AT_SCAN: u64 = OPENED_AT.as_millis() as u64 * Microphone::SAMPLE_RATE_HZ as u64 / 1000;

fn resting_knobs(input: Analog, _: u64) -> u16 {
    500 + 700 * input as u16
}

fn opening_throttle(input: Analog, scan: u64) -> u16 {
    match (input, scan) {
        (Analog::Throttle, OPENED_AT_SCAN..) => 4000,
        _ => resting_knobs(input, scan),
    }
}

#[test]
fn the_knobs_keep_their_places_and_their_promptness_after_a_long_stall() -> Result<()> {
    let cartridge = cartridge("throttle = true\nbrake = true")?;
    for (model, stall_ms) in [
        (Model::Due, 100),
        (Model::Due, 120),
        (Model::Due, 140),
        (Model::M4, 100),
    ] {
        let run = |signals: Signals| -> Result<Emulator> {
            let mut board = model.boot(&cartridge, on_the_test_screen().with_signals(signals))?;
            board.run_to_next_tick()?;
            board.run_for(ticks(5))?;
            board.stall(Duration::from_millis(stall_ms))?;
            board.run_for(ticks(13))?;
            Ok(board)
        };
        let (resting, opened) = (run(resting_knobs)?, run(opening_throttle)?);
        let (resting, opened) = (resting.bench(), opened.bench());
        let mut pairs = resting.points().iter().zip(opened.points());
        let changed = pairs
            .position(|(a, b)| a != b)
            .context("the gauge did not move")?;
        // Up to a tick to be read, a tick to be planned, and up to a tick to be drawn.
        let shown = time_of(&opened, changed);
        assert!(
            (OPENED_AT + ticks(1)..OPENED_AT + ticks(3)).contains(&shown),
            "{model:?} after {stall_ms} ms: {shown:?}"
        );
    }
    Ok(())
}
