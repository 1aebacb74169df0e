//! Uploads that work.

use board_tests_flash::{Fault, OLD_PROGRAM, PluggedBoard};

use crate::desk::{DUE_FLASH_START, Desk, M4_FLASH_START, succeeds};

#[test]
fn an_image_that_spans_both_banks_of_the_due_arrives_whole() {
    let desk = Desk::new();
    desk.write_cortex_firmware("due.bin", DUE_FLASH_START, 260 * 1024);
    let image = desk.image("due");
    let due = PluggedBoard::due(Fault::None).unwrap();

    let (result, progress) = succeeds(&mut desk.flash("due", due.port()));

    let due = due.unplug().unwrap();
    assert!(due.flash.starts_with(&image));
    assert!(due.runs_program);
    assert!(progress.contains("] 100%"));
    let size = image.len();
    assert_eq!(
        result,
        format!("Wrote and verified {size} bytes on the Due\n")
    );
}

#[test]
fn the_m4_gets_its_image_after_its_bootloader() {
    let desk = Desk::new();
    desk.write_cortex_firmware("m4.bin", M4_FLASH_START, 30_000);
    let m4 = PluggedBoard::m4(Fault::None).unwrap();

    succeeds(&mut desk.flash("m4", m4.port()));

    let m4 = m4.unplug().unwrap();
    let (bootloader, program) = m4.flash.split_at(M4_FLASH_START as usize);
    assert!(bootloader.iter().all(|&byte| byte == OLD_PROGRAM));
    assert!(program.starts_with(&desk.image("m4")));
    assert!(m4.runs_program);
}

#[test]
fn a_dry_run_prints_the_command_and_leaves_the_board_alone() {
    let desk = Desk::new();
    let due = PluggedBoard::due(Fault::None).unwrap();
    let link = desk.folder.path().join("usb-Arduino Due");
    std::os::unix::fs::symlink(due.port(), &link).unwrap();

    let (plan, _) = succeeds(desk.flash("due", &link).arg("--dry-run"));

    let port = due.port().display();
    let command = format!("bossac --port={port} --usb-port=0 -e -w -v -b due.bin -R\n");
    assert!(plan.ends_with(&command), "{plan}");
    let flash = due.unplug().unwrap().flash;
    assert!(flash.iter().all(|&byte| byte == OLD_PROGRAM));
}

#[test]
fn a_dry_run_needs_neither_board_nor_uploader() {
    let desk = Desk::new();
    let mut flash = desk.flash("uno", "no such; port".as_ref());

    let (plan, warnings) = succeeds(flash.arg("--dry-run").env("PATH", ""));

    assert!(plan.contains("avrdude -p atmega328p"), "{plan}");
    assert!(plan.contains("-P 'no such; port'"), "{plan}");
    assert!(warnings.contains("warning: cannot find avrdude"));
    assert!(warnings.contains("warning: there is no serial port"));
}
