//! An empty folder to work in, with the program at hand.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_level-tools");

/// A flat level that takes no time to solve.
pub const LEVEL: &str = "X,Y\n0,200\n1,40\n2,40\n3,40\n4,40\n5,40\n6,40\n7,40\n8,40\n9,200\n";
pub const DRAWING: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H9V9Z" stroke="red"/></svg>"#;
/// A MIDI file of one middle C.
pub const SONG: &[u8] =
    b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0C\0\x90\x3C\x40\x60\x80\x3C\0\0\xFF\x2F\0";

pub struct Desk(TempDir);

impl Desk {
    /// A folder with `level.csv`, `song.mid` and `art.svg`.
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.save("level.csv", LEVEL);
        desk.save("song.mid", SONG);
        desk.save("art.svg", DRAWING);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The program, with `arguments` split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path());
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs a command that must succeed, and gives its standard output.
    pub fn succeed(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs a command that must fail with status 1 and leave no new file, and gives its message.
    pub fn fail(&self, arguments: &str) -> String {
        self.fail_with(self.command(arguments))
    }

    pub fn fail_with(&self, mut command: Command) -> String {
        let names_before = self.names();
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
        assert_eq!(self.names(), names_before);
        stderr(&output)
    }
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
pub fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "no {words:?} in:\n{message}");
}
