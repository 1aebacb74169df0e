//! The Due's other images: 1,500 segments over a running game, and a newcomer's own scene.

use anyhow::{Context, Result};
use board_tests_cortex::{
    Emulation, Emulator, Generator, missed_ticks, same_points, winning_presses,
};
use board_tests_files::firmware_file;
use scope_cartridge::Cartridge;
use scope_console::{Console, GameId, Scratch};
use scope_games::{Buttons, Controls};
use scope_gfx::{Beam, DisplayList, Frame, FrameRequest, Planner, Sample, Settings};
use scope_scenes::{own, stars, tanks};

use crate::{cartridge, check_stack, ticks};

/// Checks a board's points against a beam on the host, whose frames `plan` makes.
fn check_against_beam(
    board: &Emulator,
    settings: &Settings,
    mut plan: impl FnMut(usize, &mut FrameRequest<Box<Frame>>),
) -> Result<()> {
    let bench = board.bench();
    let mut beam = Beam::new(settings, [Box::new(Frame::new()), Box::new(Frame::new())]);
    let mut samples = vec![Sample::default(); bench.points().len()];
    let mut frames = 0;
    for chunk in samples.chunks_mut(500) {
        beam.fill(chunk);
        if let Some(mut request) = beam.take_request() {
            plan(frames, &mut request);
            beam.submit(request.frame);
            frames += 1;
        }
    }
    let points: Vec<_> = samples.iter().map(|at| [at.dac0, at.dac1]).collect();
    same_points(bench.points(), &points)
}

#[test]
fn the_stress_scene_has_1500_segments() {
    let mut list = DisplayList::new();
    stars::draw(&mut list.canvas(), 77);
    let segments = list.strokes().map(|stroke| stroke.points().count() - 1);
    assert_eq!(segments.sum::<usize>(), 1500);
}

#[test]
fn the_due_sustains_750_000_points_a_second_under_1500_segments() -> Result<()> {
    const TICKS: usize = 100;
    let cartridge = cartridge("points_per_second = 750000")?;
    let presses = winning_presses(&cartridge, GameId::Runner)?;
    let image = [firmware_file("due-stress.bin")?, cartridge.clone()].concat();
    let mut board = Emulator::due(&image, Emulation::default().with_pad(presses.clone()))?;
    board.run_to_next_tick()?;
    board.run_for(ticks(10))?;
    board.take_usage();
    let points_before = board.bench().points().len();
    board.run_for(ticks(TICKS))?;
    // The emulator stops between basic blocks, so a run can end a point late.
    let points = board.bench().points().len() - points_before;
    assert!(points.abs_diff(TICKS * 12_500) <= 1, "{points} points");

    // A late frame would make the streams differ.
    let mut console = Console::new(Cartridge::parse(&cartridge));
    let mut scratch = Box::new(Scratch::new());
    let mut most_dropped = 0;
    check_against_beam(&board, &console.settings().clone(), |frame, request| {
        let controls = Controls::pad(presses[frame]);
        let tick = console.tick_with(controls, request, &mut scratch, |canvas| {
            stars::draw_over_game(canvas, frame as u16);
        });
        most_dropped = most_dropped.max(tick.report.dropped_strokes);
    })?;
    assert!(console.playing().is_some() && console.outcome().is_none());
    println!("at most {most_dropped} strokes gave way");
    assert!(most_dropped < 80);

    let idle = board.take_usage().asleep.div_duration_f64(ticks(TICKS));
    assert!(idle >= 0.05, "the core is idle for {idle:.3} of the time");
    check_stack(&board, "due-stress")
}

#[test]
fn no_scene_and_no_generator_makes_the_beam_run_dry_or_costs_a_tick() -> Result<()> {
    const SCENES: u8 = 8;
    const FRAMES_EACH: usize = 4;
    let script = (0..SCENES).flat_map(|scene| [Buttons::from_bits_retain(scene); FRAMES_EACH]);
    let script: Vec<_> = script.collect();
    for hz in [
        None,
        Some(4),
        Some(45),
        Some(60),
        Some(95),
        Some(120),
        Some(240),
        Some(295),
    ] {
        // A light scene first gives the generator time to be found.
        let lead_in = vec![script[3 * FRAMES_EACH]; if hz == Some(4) { 60 } else { 10 }];
        let script = [lead_in, script.clone()].concat();
        let mut bench = Emulation::default().with_pad(script.clone());
        if let Some(hz) = hz {
            bench = bench.with_generator(Generator::square(hz));
        }
        let mut board = Emulator::due(&firmware_file("due-overload.bin")?, bench)?;
        for buttons in script {
            let run = board.run_to_next_tick();
            run.with_context(|| format!("scene {} at {hz:?} Hz", buttons.bits()))?;
        }
        assert_eq!(missed_ticks(board.bench().ticks()), 0, "at {hz:?} Hz");
        assert_eq!(board.restarts(), 0);
        check_stack(&board, "due-overload")?;
    }
    Ok(())
}

#[test]
fn a_newcomers_scene_runs_on_the_due() -> Result<()> {
    let mut board = Emulator::due(&firmware_file("due-own-scene.bin")?, Emulation::default())?;
    board.run_for(ticks(150))?;
    assert_eq!(board.restarts(), 0);
    check_stack(&board, "due-own-scene")?;

    let (mut list, mut planner) = (DisplayList::new(), Planner::new());
    check_against_beam(&board, &Settings::DEFAULT, |frame, request| {
        own::draw(&mut list.canvas(), frame as u32);
        planner.plan(&list, &Settings::DEFAULT, request.rig, &mut request.frame);
    })
}

#[test]
fn a_game_in_solid_3d_holds_60_hz_on_both_rigs() -> Result<()> {
    const TICKS: usize = 200;
    for generator in [None, Some(Generator::square(60))] {
        let bench = generator.map_or_else(Emulation::default, |it| {
            Emulation::default().with_generator(it)
        });
        let mut board = Emulator::due(&firmware_file("due-tanks.bin")?, bench)?;
        board.run_to_next_tick()?;
        board.take_usage();
        board.run_for(ticks(TICKS))?;
        let idle = board.take_usage().asleep.div_duration_f64(ticks(TICKS));
        println!("idle for {idle:.2} of the time");
        assert!(board.bench().ticks().len() >= TICKS, "a frame was late");
        assert_eq!(board.restarts(), 0);
        check_stack(&board, "due-tanks")?;
        if generator.is_some() {
            continue;
        }
        let (mut scene, mut list, mut planner) =
            (tanks::scene(), DisplayList::new(), Planner::new());
        check_against_beam(&board, &Settings::DEFAULT, |_, request| {
            scene(&mut list.canvas(), Buttons::empty());
            let report = planner.plan(&list, &Settings::DEFAULT, request.rig, &mut request.frame);
            assert_eq!(report.dropped_strokes, 0);
        })?;
    }
    Ok(())
}
