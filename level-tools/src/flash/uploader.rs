//! The programs that talk to the bootloaders: their flags, and what their output means.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::Error;
use super::supervise::{self, Ending};
use crate::image::Board;

const HELP_PATIENCE: Duration = Duration::from_secs(10);

/// `bossac` or `avrdude`, set up for one board.
#[derive(Debug)]
pub struct Uploader {
    board: Board,
    program: PathBuf,
    /// bossac 1.6 and 1.7, which come with the Arduino IDE, take other flags than later ones.
    is_old_bossac: bool,
}

impl Uploader {
    /// A current uploader for `board` by its usual name, whether it is installed or not.
    pub fn assumed(board: Board) -> Self {
        let program = match board {
            Board::Due | Board::M4 => "bossac",
            Board::Uno => "avrdude",
        };
        Self {
            board,
            program: program.into(),
            is_old_bossac: false,
        }
    }

    /// The uploader at `path`, or else on the search path, once it is seen to run.
    pub fn find(board: Board, path: Option<&Path>) -> Result<Self, Error> {
        let mut uploader = Self::assumed(board);
        let wanted = path.unwrap_or(&uploader.program);
        uploader.program = which::which(wanted).map_err(|_| Error::NoUploader(wanted.into()))?;

        // Builds of bossac name their versions in many ways, so go by the flags it lists.
        let mut help = Command::new(&uploader.program);
        help.arg(if board == Board::Uno { "-?" } else { "--help" });
        let (_, help) = supervise::run(help, HELP_PATIENCE, &mut io::sink(), |_| false)
            .map_err(|source| uploader.cannot_start(source))?;
        if !help.contains("Usage:") {
            return Err(uploader.cannot_start(io::Error::other(help.trim().to_owned())));
        }
        uploader.is_old_bossac = help.contains("--force_usb_port");
        if board == Board::M4 && uploader.is_old_bossac {
            return Err(Error::UploaderTooOld(uploader.program));
        }
        Ok(uploader)
    }

    /// The file that [`Self::command`] reads from its working folder.
    pub fn image_name(&self) -> &'static str {
        self.board.firmware_name()
    }

    /// The command that writes the image through `port`, verifies it and starts it.
    pub fn command(&self, port: &str) -> Command {
        let mut command = Command::new(&self.program);
        let image = self.image_name();
        match self.board {
            Board::Uno => command
                .args(["-p", "atmega328p", "-c", "arduino", "-b", "115200", "-D"])
                .args(["-P", port, "-U", &format!("flash:w:{image}:r")]),
            // The offset spares the bootloader.
            Board::M4 => command.arg(format!("--port={port}")).args([
                "--usb-port=1",
                "--offset=0x4000",
                "-w",
                "-v",
                image,
                "-R",
            ]),
            Board::Due => {
                // The programming port is a UART to the chip, though it looks like USB to bossac.
                let (port, not_usb): (&str, &[&str]) = if self.is_old_bossac {
                    (port.trim_start_matches("/dev/"), &["-U", "false"])
                } else {
                    (port, &["--usb-port=0"])
                };
                // Without -b the board would stay in its boot ROM.
                command
                    .arg(format!("--port={port}"))
                    .args(not_usb)
                    .args(["-e", "-w", "-v", "-b", image, "-R"])
            }
        };
        command
    }

    pub(super) fn board(&self) -> Board {
        self.board
    }

    pub(super) fn cannot_start(&self, source: io::Error) -> Error {
        Error::UploaderBroken(self.program.clone(), source)
    }

    /// avrdude would go on for most of a minute, though a board that misses two tries misses all.
    pub(super) fn has_tried_enough(&self, transcript: &str) -> bool {
        transcript.matches("programmer is not responding").count() >= 2
    }

    pub(super) fn diagnose(&self, transcript: &str, ending: Ending, port: &str) -> Error {
        let transcript = transcript.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| transcript.contains(phrase));
        let port = port.to_owned();
        let connected = says(&[
            "erase flash",
            "bytes to flash",
            "device signature",
            "writing",
        ]);
        if says(&[
            "expected signature",
            "device unsupported",
            "is not supported",
        ]) {
            Error::OtherChip(port)
        } else if says(&["not responding", "sam-ba operation failed"]) || ending == Ending::Stopped
        {
            if connected {
                Error::Stalled(port)
            } else {
                Error::NoAnswer(port)
            }
        } else if says(&["verify failed", "mismatch"]) {
            Error::Mismatch(port)
        } else if says(&["no device found", "not in sync"]) {
            Error::NoAnswer(port)
        } else {
            Error::UploaderFailed(self.program.clone())
        }
    }
}
