//! Models of the Due's SAM-BA boot ROM and the Metro M4's bootloader, each behind a
//! pseudo-terminal that the real `bossac` can open. They fail on anything they do not know.
//!
//! A pseudo-terminal has no control lines, so the Due's bridge is taken to erase the chip as soon
//! as the port is set to 1200 baud.

mod cable;
mod due;
mod eefc;
mod m4;
mod monitor;
mod xmodem;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};

use cable::Cable;

/// Every byte of flash before a test, standing for the program that was on the board.
pub const OLD_PROGRAM: u8 = 0x5A;
const ERASED: u8 = 0xFF;
const FLASH_BYTES: usize = 512 * 1024;

/// What is wrong with the board or its cable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    /// The port vanishes once this many bytes have been sent to the board.
    UnpluggedAfter(usize),
    /// The port stays, but the board hears only this many bytes.
    DeafAfter(usize),
    /// The byte at this offset in the Due's flash stays erased.
    WornByte(usize),
    /// The Due's chip gives an id that no Due has.
    OtherChip,
}

/// The board after a test.
pub struct Outcome {
    /// All of flash, from its first address.
    pub flash: Vec<u8>,
    /// Whether the board has been restarted, and would then run the program in flash.
    pub runs_program: bool,
}

/// A board plugged in to a pseudo-terminal.
pub struct PluggedBoard {
    port: PathBuf,
    stop: Arc<AtomicBool>,
    model: JoinHandle<Result<Outcome>>,
}

impl PluggedBoard {
    /// A Due on its programming port, running a program that ignores the port.
    pub fn due(fault: Fault) -> Result<Self> {
        Self::plug(fault, due::run)
    }

    /// A Metro M4 whose reset button has been pressed twice.
    pub fn m4(fault: Fault) -> Result<Self> {
        Self::plug(fault, |cable, _| m4::run(cable))
    }

    fn plug(fault: Fault, model: fn(&mut Cable, Fault) -> Result<Outcome>) -> Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let (mut cable, port) = Cable::new(fault, Arc::clone(&stop))?;
        let model = std::thread::spawn(move || {
            // Shown beside bossac's complaint, which a test meets first.
            model(&mut cable, fault).inspect_err(|error| eprintln!("the model failed: {error}"))
        });
        Ok(Self { port, stop, model })
    }

    /// The path to give to `--port`.
    pub fn port(&self) -> &Path {
        &self.port
    }

    /// Ends the test. An error is something that the model did not expect.
    pub fn unplug(self) -> Result<Outcome> {
        self.stop.store(true, Ordering::Relaxed);
        let result = self.model.join();
        result.map_err(|_| anyhow!("the model panicked"))?
    }
}
