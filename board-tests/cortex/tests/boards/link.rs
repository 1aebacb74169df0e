//! The link and the store on the real images. `scope-remote` tests their logic on the host.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use board_tests_cable::{Cable, Device, Fault, Pty};
use board_tests_cortex::{Emulation, Emulator, Generator, Host, Model, winning_presses};
use board_tests_files::{built, cartridge_of};
use pollster::block_on;
use rustix::process::{Pid, Signal, kill_process};
use scope_console::{Console, GameId};
use scope_games::Buttons;
use scope_gfx::{Rig, SCREEN_MAX};
use scope_link::frame::Reader;
use scope_link::message::Request;
use scope_remote::{PATIENCE, Remote, Status, stream};

use crate::plugged::Plugged;
use crate::{MODELS, cartridge, check_stack, ticks};

const SECOND: Duration = Duration::from_secs(1);
/// A low plain and a high one.
const PLAINS: [u16; 2] = [21, 77];

/// Rolling ground, after a plain of this height that fills the first screen.
fn write_level(path: &Path, columns: usize, plain: u16) -> Result<()> {
    let height = |x| if x < 40 { plain } else { plain + x / 8 % 3 * 4 };
    let rows = (0..columns as u16).map(|x| format!("{x},{}\n", height(x)));
    Ok(fs::write(
        path,
        format!("X,Y\n{}", rows.collect::<String>()),
    )?)
}

fn cartridge_with_level(columns: usize, plain: u16) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let level = folder.path().join("mine.csv");
    write_level(&level, columns, plain)?;
    cartridge_of(&[level])
}

/// The code that the ground has for most of the next sweep.
fn ground(board: &mut Emulator) -> u16 {
    board.run_for(ticks(3)).unwrap();
    let start = board.bench().points().len();
    board.run_for(ticks(1)).unwrap();
    commonest_ground(&board.bench().points()[start..])
}

/// The same on the host, with each plain flashed.
fn grounds_of_the_plains() -> [u16; 2] {
    let grounds = PLAINS.map(|plain| {
        let cartridge = cartridge_with_level(60, plain).unwrap();
        let mut host = Host::new(Model::Due, &cartridge, &starting_a_level());
        commonest_ground(&host.points(100_000)[90_000..])
    });
    assert!(grounds[0] < grounds[1]);
    grounds
}

fn commonest_ground(points: &[[u16; 2]]) -> u16 {
    let mut codes: Vec<u16> = points.iter().map(|&[_, dac1]| dac1).collect();
    // With both DACs at the top, the beam is waiting off the screen.
    codes.retain(|&code| i32::from(code) < SCREEN_MAX);
    codes.sort_unstable();
    codes.chunk_by(u16::eq).max_by_key(|run| run.len()).unwrap()[0]
}

fn starting_a_level() -> Emulation {
    Emulation::default()
        .with_generator(Generator::square(60))
        .with_pad(Console::presses_to_start(GameId::Runner, 0).collect())
}

fn running_a_level(model: Model, image: Option<&[u8]>) -> Result<Plugged> {
    let bench = starting_a_level();
    let mut board = match image {
        Some(image) => model.boot_image(image, bench)?,
        None => model.boot(&cartridge("")?, bench)?,
    };
    board.run_to_next_tick()?;
    board.run_for(ticks(8))?;
    Ok(Plugged::new(model, board))
}

fn with_remote<T>(
    plugged: &Plugged,
    job: impl AsyncFnOnce(&mut Remote<Cable<'_>>) -> Result<T, scope_remote::Error>,
) -> Result<T> {
    let mut device = plugged.clone();
    let mut remote = Remote::new(Cable::new(&mut device, Fault::None), PATIENCE);
    Ok(block_on(job(&mut remote))?)
}

fn status(plugged: &Plugged) -> Result<Status> {
    with_remote(plugged, async |remote| remote.status().await)
}

/// How many sends are complete: each ends by asking for the status after its commit.
fn sends_in(bytes: &[u8]) -> usize {
    let mut reader = Reader::default();
    let mut is_commit = |&byte: &u8| {
        let is_whole = reader.push(byte);
        is_whole.then(|| Request::decode(&reader.message()[2..]) == Some(Request::Commit))
    };
    let commits: Vec<bool> = bytes.iter().filter_map(&mut is_commit).collect();
    commits.windows(2).filter(|pair| pair[0]).count()
}

#[test]
fn send_watch_changes_a_running_level_within_a_second() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let level = folder.path().join("mine.csv");
    write_level(&level, 200, PLAINS[0])?;
    let plugged = running_a_level(Model::Due, None)?;
    let bundled = status(&plugged)?.entries;

    let mut pty = Pty::default();
    pty.has_dtr = false;
    let mut command = Command::new(built("debug/level-tools")?);
    command.args(["send", "--watch", "--keep-bundled", "--timeout", "600"]);
    command.arg(&level).arg("--port").arg(pty.port());
    let (mut saved_at, mut changes) = (plugged.board().now(), Vec::new());
    let run = pty.run_watched(&mut plugged.clone(), &mut command, |child, _| {
        if sends_in(&plugged.heard()) > changes.len() {
            let board = &mut *plugged.board();
            changes.push((board.now() - saved_at, ground(board)));
            saved_at = board.now();
            match PLAINS.get(changes.len()) {
                Some(&plain) => write_level(&level, 200, plain).unwrap(),
                // A test run in the background passes on an order to ignore Ctrl-C.
                None => kill_process(Pid::from_child(child), Signal::TERM).unwrap(),
            }
        }
    });
    println!("the first send and the next save took {changes:?}");
    let grounds: Vec<_> = changes.iter().map(|&(_, ground)| ground).collect();
    assert_eq!(grounds, grounds_of_the_plains(), "{}", run.messages);
    assert!(changes.iter().all(|&(time, _)| time < SECOND));
    assert!(run.results.starts_with("The Due has "), "{}", run.results);

    let status = status(&plugged)?;
    println!("{status}");
    assert_eq!(status.entries[0].1, bundled[0].1 + 1);
    assert_eq!(status.entries[1..], bundled[1..]);
    assert_eq!((status.rig, status.underruns), (Rig::Sweep, 0));
    assert!(status.sweep_millihertz.unwrap().abs_diff(60_000) < 50);
    assert!((10..100).contains(&status.load_percent));
    check_stack(&plugged.board(), "due")
}

#[test]
fn the_power_fails_in_each_write_of_an_update_and_the_due_starts_on_whole_content() -> Result<()> {
    let plugged = running_a_level(Model::Due, None)?;
    let [old, new] = PLAINS.map(|plain| cartridge_with_level(60, plain).unwrap());
    let send =
        |bytes: &[u8]| with_remote(&plugged, async |it| it.send(bytes, &mut |_, _| {}).await);
    send(&old)?;
    let (images, before) = (
        Rc::new(RefCell::new(Vec::new())),
        plugged.board().flash_operations(),
    );
    let kept = Rc::clone(&images);
    plugged.on_flash_operation(move |board| kept.borrow_mut().push(board.flash()));
    send(&new)?;

    assert_eq!(
        images.borrow().len(),
        plugged.board().flash_operations() - before
    );
    let ground_of =
        |image: &[u8]| running_a_level(Model::Due, Some(image)).map(|it| ground(&mut it.board()));
    let [old_ground, new_ground] = grounds_of_the_plains();
    for image in images.take() {
        assert_eq!(ground_of(&image)?, old_ground);
    }
    assert_eq!(ground_of(&plugged.board().flash())?, new_ground);
    Ok(())
}

#[test]
fn the_m4_keeps_sent_content_until_even_the_same_file_is_flashed_again() -> Result<()> {
    const UF2_PAYLOAD: std::ops::Range<usize> = 32..288;
    let (plugged, new) = (
        running_a_level(Model::M4, None)?,
        cartridge_with_level(200, PLAINS[1])?,
    );
    let flashed_ground = ground(&mut plugged.board());
    with_remote(&plugged, async |it| it.send(&new, &mut |_, _| {}).await)?;
    let [_, sent_ground] = grounds_of_the_plains();
    assert_eq!(ground(&mut plugged.board()), sent_ground);
    assert_ne!(flashed_ground, sent_ground);
    assert_eq!(status(&plugged)?.underruns, 0);
    check_stack(&plugged.board(), "m4")?;

    let mut flash = plugged.board().flash();
    assert_eq!(
        ground(&mut running_a_level(Model::M4, Some(&flash))?.board()),
        sent_ground
    );
    let image = [board_tests_files::firmware_file("m4.bin")?, cartridge("")?].concat();
    for block in scope_upload::uf2(&image).chunks(scope_upload::UF2_BLOCK_BYTES) {
        let address = u32::from_le_bytes(block[12..16].try_into()?);
        let offset = (address - scope_upload::Board::M4.flash().start) as usize;
        flash[offset..][..UF2_PAYLOAD.len()].copy_from_slice(&block[UF2_PAYLOAD]);
    }
    let again = running_a_level(Model::M4, Some(&flash))?;
    assert_eq!(ground(&mut again.board()), flashed_ground);
    Ok(())
}

#[test]
fn a_record_and_a_calibration_are_saved_with_no_late_frame_and_outlast_a_reset() -> Result<()> {
    let cartridge = cartridge_with_level(8, 40)?;
    let mut presses = winning_presses(&cartridge, GameId::Runner)?;
    let rest = |ticks| vec![Buttons::empty(); ticks];
    presses.extend(rest(31));
    let sign = [Buttons::SELECT, Buttons::UP, Buttons::START];
    let calibrate = [Buttons::B, Buttons::SELECT, Buttons::UP];
    presses.extend((sign.into_iter().chain(calibrate)).flat_map(|it| [it, Buttons::empty()]));
    presses.extend(rest(62));

    let bench = Emulation::default().with_pad(presses.clone());
    let mut plugged = Plugged::new(Model::Due, Model::Due.boot(&cartridge, bench)?);
    plugged.board().run_to_next_tick()?;
    plugged.pass(ticks(presses.len()));
    let status = status(&plugged)?;
    assert_eq!((status.late_frames, status.underruns), (0, 0));

    // Opening the port raises DTR.
    let (status, scores) = with_remote(&plugged, async |remote| {
        Ok((remote.connect().await?, remote.scores().await?))
    })?;
    assert_eq!(status.calibration.unwrap().adder_gain_permille, 1005);
    let [score] = &scores[..] else {
        panic!("{scores:?}")
    };
    assert_eq!(
        [&score.game, &score.name.to_lowercase(), &score.initials()],
        ["runner", "mine", "BAA"]
    );
    check_stack(&plugged.board(), "due")
}

#[test]
fn a_streamed_picture_is_held_at_60_hz_and_the_cable_carries_what_the_manual_says() -> Result<()> {
    const POINTS: usize = 1000;
    let point = |index: usize| format!(" {},{}", 1000 + 2 * index, 1000 + index % 50);
    let text = format!("line{}", (0..POINTS).map(point).collect::<String>());
    let picture = stream::pictures(text.as_bytes()).next().unwrap()?;
    for model in MODELS {
        let mut board = model.boot(&cartridge("")?, Emulation::default())?;
        board.run_to_next_tick()?;
        let plugged = Plugged::new(model, board);
        let show = || with_remote(&plugged, async |remote| remote.show(&picture).await);
        show()?;
        let began = plugged.board().now();
        show()?;
        let rate = POINTS as f64 / (plugged.board().now() - began).as_secs_f64();
        println!("{model:?}: {rate:.0} points a second");
        assert!(rate > 4000.0);

        plugged.board().run_for(ticks(4))?;
        let (before, start) = (status(&plugged)?, plugged.board().bench().points().len());
        plugged.board().run_for(ticks(12))?;
        let after = status(&plugged)?;
        assert_eq!(
            (after.late_frames, after.underruns),
            (before.late_frames, 0)
        );
        let board = plugged.board();
        let is_on_it = |&[x, y]: &[u16; 2]| (1000..3000).contains(&x) && (1000..1050).contains(&y);
        assert!(board.bench().points()[start..].iter().all(is_on_it));
        check_stack(&board, model.name())?;
    }
    Ok(())
}

#[test]
fn noise_at_the_full_rate_of_the_line_costs_no_frame_at_the_top_point_rate() -> Result<()> {
    let mut board = Model::Due.boot(
        &cartridge("points_per_second = 750000")?,
        Emulation::default(),
    )?;
    board.run_to_next_tick()?;
    let mut plugged = Plugged::new(Model::Due, board);
    for count in 0..2500_u32 {
        plugged.pass(plugged.byte_time());
        plugged.receive((count.wrapping_mul(0x9E37_79B9) >> 24) as u8);
    }
    let status = status(&plugged)?;
    assert_eq!((status.late_frames, status.underruns), (0, 0));
    Ok(())
}
