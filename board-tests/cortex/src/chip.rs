//! What the emulated core needs from a chip's peripherals.

use std::ops::Range;

use anyhow::{Error, Result, anyhow, ensure};
use unicorn_engine::ArmCpuModel;

use crate::Emulation;
use crate::flash::Flash;
use crate::time::Time;

pub struct Layout {
    pub core: ArmCpuModel,
    /// The flash that a raw image is written to, vector table first.
    pub flash: Range<u32>,
    pub second_bank: u32,
    pub ram: Range<u32>,
    pub registers: &'static [Range<u32>],
    pub priority_bits: u32,
    /// The peripherals as they come out of reset at a given time.
    pub reset: fn(Time) -> Box<dyn Chip>,
}

pub trait Chip {
    /// Runs the peripherals from `from` up to `world.now`.
    fn advance(&mut self, from: Time, world: &mut World) -> Result<()>;
    fn access(&mut self, access: Access, world: &mut World) -> Result<u32>;
    /// When a DMA block next ends or an interrupt may next be raised.
    fn next_event(&self, world: &World) -> Time;
    /// One bit for each interrupt line that is raised.
    fn interrupt_lines(&self) -> u128;
    fn cycle_time(&self) -> Time;
    fn watchdog_expiry(&self) -> Time;
}

/// Everything that a peripheral can see beyond itself.
pub struct World<'a> {
    pub now: Time,
    pub bench: &'a mut Emulation,
    pub ram: &'a mut dyn Ram,
    pub flash: &'a mut Flash,
    pub is_excused: bool,
}

impl World<'_> {
    /// DMA has not been served in time. That fails the run, unless the test has stalled the core.
    pub fn starved(&self, how: &str) -> Result<()> {
        ensure!(self.is_excused, "{how}");
        Ok(())
    }
}

/// Memory as a DMA controller sees it. An address outside SRAM is an error.
pub trait Ram {
    fn read(&self, address: u32, bytes: usize) -> Result<Vec<u8>>;
    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Op {
    Read,
    Write(u32),
}

#[derive(Clone, Copy)]
pub struct Access {
    pub address: u32,
    pub bytes: usize,
    pub op: Op,
}

impl Access {
    /// The same access, addressed from the start of a peripheral.
    pub fn within(self, base: u32) -> Self {
        Self {
            address: self.address - base,
            ..self
        }
    }
}

/// The answer to any access that a model has no rule for.
pub fn unknown() -> Error {
    anyhow!("the model does not know this register, at this width and in this direction")
}

/// Refuses a value that sets bits outside `known`.
pub fn only_bits(value: u32, known: u32) -> Result<u32> {
    let others = value & !known;
    ensure!(others == 0, "the model does not know bits {others:#x}");
    Ok(value)
}

pub fn field(value: u32, position: u32, width: u32) -> u32 {
    (value >> position) & ((1 << width) - 1)
}

/// A buffer that DMA is sending. No word may change between being read and the end of the buffer.
pub struct Outgoing {
    address: u32,
    length: usize,
    /// What has been read so far, which is ahead of what has been sent.
    bytes: Vec<u8>,
    sent: usize,
}

impl Outgoing {
    /// Peripherals are run some microseconds behind the core. Reading further ahead than that
    /// keeps them from seeing words that a real DMA controller would have missed.
    const LEAD_BYTES: usize = 4 * 64;

    pub fn start(address: u32, words: usize, ram: &dyn Ram) -> Result<Self> {
        ensure!(address.is_multiple_of(4), "a DMA buffer is misaligned");
        let length = 4 * words;
        Ok(Self {
            address,
            length,
            bytes: ram.read(address, length.min(Self::LEAD_BYTES))?,
            sent: 0,
        })
    }

    pub fn words_left(&self) -> u64 {
        (self.length - self.sent) as u64 / 4
    }

    pub fn next_word(&mut self, world: &World) -> Result<u32> {
        let ram = &*world.ram;
        let read = self.bytes.len();
        if read < self.length && read - self.sent <= Self::LEAD_BYTES {
            let more = (self.length - read).min(Self::LEAD_BYTES);
            self.bytes
                .extend(ram.read(self.address + read as u32, more)?);
        }
        let word = u32::from_le_bytes(self.bytes[self.sent..][..4].try_into()?);
        self.sent += 4;
        if self.sent == self.length && ram.read(self.address, self.length)? != self.bytes {
            world.starved("DAC underrun: DMA overtook the code that was filling its buffer")?;
        }
        Ok(word)
    }
}
