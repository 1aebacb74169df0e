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
        uploader.adapted_to(&help)
    }

    fn adapted_to(mut self, help: &str) -> Result<Self, Error> {
        if !help.contains("Usage:") {
            return Err(self.cannot_start(io::Error::other(help.trim().to_owned())));
        }
        self.is_old_bossac = help.contains("--force_usb_port");
        if self.board == Board::M4 && self.is_old_bossac {
            return Err(Error::UploaderTooOld(self.program));
        }
        Ok(self)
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

    /// bossac 1.6 and 1.7 read everything back, but report a difference only in the last page.
    pub fn verifies_everything(&self) -> bool {
        !self.is_old_bossac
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

#[cfg(test)]
mod tests {
    use super::*;

    const BOSSAC_1_6: &str = "Usage: bossac\n  -U, --force_usb_port=true/false";
    const BOSSAC_1_9: &str = "Usage: bossac\n  -U, --usb-port[=BOOL]";

    fn flags(board: Board, help: &str) -> Result<String, Error> {
        let uploader = Uploader::assumed(board).adapted_to(help)?;
        let command = uploader.command("/dev/ttyACM0");
        let flags: Vec<_> = command.get_args().collect();
        Ok(flags.join(" ".as_ref()).into_string().unwrap())
    }

    #[test]
    fn each_bossac_gets_its_own_flags() {
        assert_eq!(
            flags(Board::Due, BOSSAC_1_6).unwrap(),
            "--port=ttyACM0 -U false -e -w -v -b due.bin -R"
        );
        assert_eq!(
            flags(Board::Due, BOSSAC_1_9).unwrap(),
            "--port=/dev/ttyACM0 --usb-port=0 -e -w -v -b due.bin -R"
        );
    }

    #[test]
    fn old_bossac_is_not_trusted_to_verify() {
        for (help, expected) in [(BOSSAC_1_6, false), (BOSSAC_1_9, true)] {
            let uploader = Uploader::assumed(Board::Due).adapted_to(help).unwrap();
            assert_eq!(uploader.verifies_everything(), expected);
        }
    }

    #[test]
    fn old_bossac_is_kept_from_the_m4() {
        let result = flags(Board::M4, BOSSAC_1_6);
        assert!(matches!(result, Err(Error::UploaderTooOld(_))));
    }

    #[test]
    fn a_program_that_gives_no_help_is_broken() {
        let result = flags(Board::Due, "error while loading shared libraries");
        assert!(matches!(result, Err(Error::UploaderBroken(..))));
    }
}
