//! Each way that flashing fails, and its message. Those that depend on USB ids, which a
//! pseudo-terminal lacks, are tested in `level-tools`.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use board_tests_flash::{Fault, OLD_PROGRAM, Outcome, PluggedBoard};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};

use crate::desk::{DUE_FLASH_START, Desk, SMALL_FIRMWARE_BYTES, fails, succeeds};

const NOBODY: u32 = 65534;
const MIDWAY_BYTES: usize = SMALL_FIRMWARE_BYTES / 2;

/// Runs `attempt` with a Due's port, and checks that the Due keeps its program.
fn harms_nothing(attempt: impl FnOnce(Desk, &Path)) {
    let due = PluggedBoard::due(Fault::None).unwrap();
    attempt(Desk::new(), due.port());
    let flash = due.unplug().unwrap().flash;
    assert!(flash.iter().all(|&byte| byte == OLD_PROGRAM), "erased");
}

fn flash_faulty_due(fault: Fault, cause: &str, remedy: &str) -> Outcome {
    let due = PluggedBoard::due(fault).unwrap();
    fails(&mut Desk::new().flash("due", due.port()), cause, remedy);
    due.unplug().unwrap()
}

#[test]
fn a_missing_uploader() {
    harms_nothing(|desk, port| {
        for (board, cause, remedy) in [
            ("due", "cannot find bossac", "apt install bossa-cli"),
            ("uno", "cannot find avrdude", "apt install avrdude"),
        ] {
            fails(desk.flash(board, port).env("PATH", ""), cause, remedy);
        }
    });
}

#[test]
fn an_uploader_that_does_not_run() {
    harms_nothing(|desk, port| {
        let broken = desk.folder.path().join("bossac");
        desk.write("bossac", "\x7FELF, for another machine");
        fs::set_permissions(&broken, Permissions::from_mode(0o755)).unwrap();
        let mut flash = desk.flash("due", port);
        fails(flash.arg("--uploader").arg(broken), "cannot run", "Install");
    });
}

#[test]
fn missing_firmware() {
    harms_nothing(|desk, port| {
        fs::remove_file(desk.folder.path().join("due.bin")).unwrap();
        let mut flash = desk.flash("due", port);
        fails(&mut flash, "no firmware", "cargo xtask firmware");
    });
}

#[test]
fn a_bad_level() {
    harms_nothing(|desk, port| {
        desk.write("level.csv", "X,Y\n0,40\n1,tall\n");
        fails(&mut desk.flash("due", port), "level.csv", "B3");
    });
}

#[test]
fn content_that_does_not_fit() {
    harms_nothing(|desk, port| {
        desk.write_cortex_firmware("due.bin", DUE_FLASH_START, 512 * 1024 - 16);
        let mut flash = desk.flash("due", port);
        fails(&mut flash, "does not fit the Due", "leave something out");
    });
}

#[test]
fn a_port_that_is_not_there() {
    let desk = Desk::new();
    let mut flash = desk.flash("due", &desk.folder.path().join("ttyACM0"));
    fails(&mut flash, "there is no serial port", "Leave out --port");
}

#[test]
fn a_file_given_as_the_port() {
    let desk = Desk::new();
    let mut flash = desk.flash("due", "level.csv".as_ref());
    fails(&mut flash, "as a serial port", "Leave out --port");
}

#[test]
fn no_permission() {
    harms_nothing(|mut desk, port| {
        fs::set_permissions(port, Permissions::from_mode(0o000)).unwrap();
        // Root may open anything, so it runs the program as a user who may not.
        let is_root = rustix::process::geteuid().is_root();
        if is_root {
            fs::set_permissions(&desk.folder, Permissions::from_mode(0o755)).unwrap();
            let within_reach = desk.folder.path().join("level-tools");
            // A child copies it: a file open for writing here could not be run by any thread.
            let mut copy = Command::new("cp");
            succeeds(copy.arg(&desk.program).arg(&within_reach));
            desk.program = within_reach;
        }
        let mut flash = desk.flash("due", port);
        if is_root {
            flash.uid(NOBODY).gid(NOBODY);
        }
        fails(&mut flash, "no permission to open", "dialout");
    });
}

#[test]
fn a_busy_port() {
    harms_nothing(|desk, port| {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let monitor = File::from(rustix::fs::open(port, flags, Mode::empty()).unwrap());
        monitor.lock().unwrap();
        for board in ["due", "m4", "uno"] {
            fails(&mut desk.flash(board, port), "is busy", "serial monitor");
        }
    });
}

#[test]
fn no_bootloader_on_the_port() {
    for (board, remedy) in [
        ("due", "programming port"),
        ("m4", "reset button twice"),
        ("uno", "D0 and D1"),
    ] {
        let deaf = PluggedBoard::m4(Fault::DeafAfter(0)).unwrap();
        let desk = Desk::new();
        let mut flash = desk.flash(board, deaf.port());
        fails(&mut flash, "no bootloader answered", remedy);
        deaf.unplug().unwrap();
    }
}

#[test]
fn another_chip() {
    flash_faulty_due(Fault::OtherChip, "a different chip", "Check which board");
}

#[test]
fn a_cable_pulled_midway() {
    let fault = Fault::UnpluggedAfter(MIDWAY_BYTES);
    let due = flash_faulty_due(fault, "unplugged during the upload", "flash once more");
    assert!(due.flash.starts_with(&Desk::new().image("due")[..256]));
    assert!(!due.runs_program);
}

#[test]
fn a_cable_pulled_under_avrdude() {
    let uno = PluggedBoard::m4(Fault::UnpluggedAfter(0)).unwrap();
    let desk = Desk::new();
    let mut flash = desk.flash("uno", uno.port());
    fails(&mut flash, "unplugged during the upload", "flash once more");
    uno.unplug().unwrap();
}

#[test]
fn a_board_that_falls_silent_midway() {
    let fault = Fault::DeafAfter(MIDWAY_BYTES);
    flash_faulty_due(fault, "stopped answering", "flash once more");
}

#[test]
fn an_uploader_that_is_silent_past_the_timeout() {
    let uno = PluggedBoard::m4(Fault::DeafAfter(0)).unwrap();
    let desk = Desk::new();
    let mut flash = desk.flash("uno", uno.port());
    let output = flash.args(["--timeout", "1"]).output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(messages.contains("no bootloader answered"), "{messages}");
    // avrdude's own first complaint takes five seconds.
    assert!(!messages.contains("not responding"), "{messages}");
    uno.unplug().unwrap();
}

#[test]
fn ctrl_c_midway() {
    let due = PluggedBoard::due(Fault::DeafAfter(MIDWAY_BYTES)).unwrap();
    let (desk, staging) = (Desk::new(), tempfile::tempdir().unwrap());
    let mut flash = desk.flash("due", due.port());
    flash.env("TMPDIR", staging.path()).stderr(Stdio::piped());
    let mut child = flash.spawn().unwrap();
    let mut stderr = child.stderr.take().unwrap();
    let mut progress = Vec::new();
    while !progress.ends_with(b"bytes to flash") {
        let mut byte = [0];
        stderr.read_exact(&mut byte).unwrap();
        progress.extend(byte);
    }
    assert_eq!(fs::read_dir(&staging).unwrap().count(), 1);

    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let messages = io::read_to_string(stderr).unwrap();
    let expected = "was interrupted\nFlash once more";
    assert!(messages.contains(expected), "{messages}");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(&staging).unwrap().count(), 0);
    due.unplug().unwrap();
}

#[test]
fn flash_that_does_not_verify() {
    let due = flash_faulty_due(Fault::WornByte(1000), "does not hold what", "worn");
    assert!(!due.runs_program);
}
