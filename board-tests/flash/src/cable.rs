//! The board's end of a pseudo-terminal.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pty::{self, OpenptFlags};

use crate::Fault;

const POLL_PERIOD: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 10_000_000,
};

/// How a model's run ends when all is well.
#[derive(Debug)]
struct Unplugged;

impl fmt::Display for Unplugged {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("unplugged")
    }
}

impl std::error::Error for Unplugged {}

pub struct Cable {
    board_end: BufReader<File>,
    /// Held open, or the board's end would report a hang-up whenever no program has the port.
    _host_end: OwnedFd,
    fault: Fault,
    bytes_received: usize,
    stop: Arc<AtomicBool>,
}

impl Cable {
    /// Also returns the path of the host's end.
    pub fn new(fault: Fault, stop: Arc<AtomicBool>) -> Result<(Self, PathBuf)> {
        // A copy inherited by another test's child would keep the port from vanishing.
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let board_end = pty::openpt(flags)?;
        pty::grantpt(&board_end)?;
        pty::unlockpt(&board_end)?;
        let path = PathBuf::from(pty::ptsname(&board_end, Vec::new())?.into_string()?);
        let cable = Self {
            _host_end: rustix::fs::open(&path, flags.into(), rustix::fs::Mode::empty())?,
            board_end: BufReader::new(board_end.into()),
            fault,
            bytes_received: 0,
            stop,
        };
        Ok((cable, path))
    }

    /// Runs `model` until the cable is pulled, by the test or by its fault.
    pub fn until_unplugged(&mut self, model: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        match model(self) {
            Err(error) if error.is::<Unplugged>() => Ok(()),
            result => result,
        }
    }

    /// The rate that the host last set.
    pub fn baud(&self) -> Result<u32> {
        Ok(rustix::termios::tcgetattr(self.board_end.get_ref())?.output_speed())
    }

    /// The next byte, if one comes within a few milliseconds.
    pub fn poll_byte(&mut self) -> Result<Option<u8>> {
        let stopping = self.stop.load(Ordering::Relaxed);
        if !self.is_byte_waiting()? {
            return if stopping {
                Err(Unplugged.into())
            } else {
                Ok(None)
            };
        }
        let mut byte = [0];
        self.board_end.read_exact(&mut byte)?;
        self.bytes_received += 1;
        match self.fault {
            Fault::UnpluggedAfter(count) if self.bytes_received > count => Err(Unplugged.into()),
            Fault::DeafAfter(count) if self.bytes_received > count => Ok(None),
            _ => Ok(Some(byte[0])),
        }
    }

    fn is_byte_waiting(&self) -> Result<bool> {
        let mut port = [PollFd::new(self.board_end.get_ref(), PollFlags::IN)];
        let is_buffered = !self.board_end.buffer().is_empty();
        Ok(is_buffered || rustix::io::retry_on_intr(|| poll(&mut port, Some(&POLL_PERIOD)))? > 0)
    }

    pub fn receive_byte(&mut self) -> Result<u8> {
        loop {
            if let Some(byte) = self.poll_byte()? {
                return Ok(byte);
            }
        }
    }

    pub fn receive(&mut self, count: usize) -> Result<Vec<u8>> {
        (0..count).map(|_| self.receive_byte()).collect()
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.board_end.get_mut().write_all(bytes)?)
    }

    /// A board that has left its bootloader, which the host has no more to say to.
    pub fn expect_silence(&mut self) -> Result<()> {
        let byte = self.receive_byte()?;
        anyhow::bail!("byte {byte:#04x} came after the reset")
    }
}
