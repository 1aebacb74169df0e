//! A user's folder, with a level and firmware in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use board_tests_files::built;
use tempfile::TempDir;

pub const DUE_FLASH_START: u32 = 0x8_0000;
pub const M4_FLASH_START: u32 = 0x4000;
pub const SMALL_FIRMWARE_BYTES: usize = 8000;
const STACK_TOP: u32 = 0x2001_0000;
const AVR_JUMP: [u8; 4] = [0x0C, 0x94, 0x34, 0x00];

pub struct Desk {
    pub folder: TempDir,
    pub program: PathBuf,
}

impl Desk {
    /// With a flat level, and firmware that only looks right, which is quick to upload.
    pub fn new() -> Self {
        let desk = Self {
            folder: TempDir::new().unwrap(),
            program: built("debug/level-tools").unwrap(),
        };
        desk.write_level(&[40; 40]);
        desk.write_cortex_firmware("due.bin", DUE_FLASH_START, SMALL_FIRMWARE_BYTES);
        desk.write_cortex_firmware("m4.bin", M4_FLASH_START, SMALL_FIRMWARE_BYTES);
        desk.write("uno.bin", AVR_JUMP.repeat(64));
        desk
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    pub fn write_level(&self, heights: &[u8]) {
        let rows = heights.iter().enumerate();
        let rows: String = rows.map(|(x, y)| format!("{x},{y}\n")).collect();
        self.write("level.csv", format!("X,Y\n{rows}"));
    }

    /// A vector table, and then a count, so that no two pages are alike.
    pub fn write_cortex_firmware(&self, name: &str, flash_start: u32, size_bytes: usize) {
        let words = [STACK_TOP, flash_start + 0x101].into_iter().chain(0..);
        let bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).take(size_bytes).collect();
        self.write(name, bytes);
    }

    fn command(&self, subcommand: &str, board: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder);
        command.args([subcommand, board, "level.csv", "--firmware", "."]);
        command
    }

    pub fn flash(&self, board: &str, port: &Path) -> Command {
        let mut command = self.command("flash", board);
        command.arg("--port").arg(port);
        command
    }

    /// What `flash` ought to write.
    pub fn image(&self, board: &str) -> Vec<u8> {
        succeeds(self.command("image", board).args(["-o", "image.bin"]));
        fs::read(self.folder.path().join("image.bin")).unwrap()
    }
}

/// Returns standard output and standard error.
#[track_caller]
pub fn succeeds(command: &mut Command) -> (String, String) {
    finishes_with(command, 0)
}

/// Checks that the error gives the cause, and then the remedy.
#[track_caller]
pub fn fails(command: &mut Command, cause: &str, remedy: &str) {
    let (results, messages) = finishes_with(command, 1);
    assert_eq!(results, "");
    let (_, error) = messages.rsplit_once("error: ").expect(&messages);
    let (_, rest) = error.split_once(cause).expect(&messages);
    assert!(rest.contains(remedy), "{messages}");
}

#[track_caller]
fn finishes_with(command: &mut Command, code: i32) -> (String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let messages = String::from_utf8(stderr).unwrap();
    assert_eq!(status.code(), Some(code), "{messages}");
    (String::from_utf8(stdout).unwrap(), messages)
}
