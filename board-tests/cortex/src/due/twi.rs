//! The two-wire interface as an I²C master.

use anyhow::{Result, ensure};

use crate::chip::Op::{self, Read, Write};
use crate::chip::{World, field, only_bits, unknown};
use crate::time::{MICROSECOND, SECOND, Time};

const CR: u32 = 0x00;
const MMR: u32 = 0x04;
const IADR: u32 = 0x0C;
const CWGR: u32 = 0x10;
const SR: u32 = 0x20;
const RHR: u32 = 0x30;
const THR: u32 = 0x34;

const START: u32 = 1 << 0;
const STOP: u32 = 1 << 1;
const MSEN: u32 = 1 << 2;
const SVDIS: u32 = 1 << 5;
const SWRST: u32 = 1 << 7;
const MREAD: u32 = 1 << 12;
const KNOWN_MODE_BITS: u32 = 3 << 8 | MREAD | 0x7F << 16;
const TXCOMP: u32 = 1 << 0;
const RXRDY: u32 = 1 << 1;
const TXRDY: u32 = 1 << 2;
const NACK: u32 = 1 << 8;

const SHORTEST_BIT: Time = SECOND / 400_000;
const SHORTEST_LOW: Time = 13 * MICROSECOND / 10;
const BITS_PER_BYTE: Time = 9;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Addressing,
    Sending,
    Receiving,
}

#[derive(Default)]
pub struct Twi {
    is_master: bool,
    mode: u32,
    internal_address: u32,
    bit_time: Time,
    phase: Phase,
    busy_until: Time,
    stopping: bool,
    not_acknowledged: bool,
    to_send: Option<u8>,
    received: Option<u8>,
}

impl Twi {
    pub fn advance(&mut self, world: &mut World) -> Result<()> {
        while self.phase != Phase::Idle && world.now >= self.busy_until {
            match (self.phase, self.to_send, self.received) {
                (Phase::Addressing, ..) => self.finish_addressing(world)?,
                (Phase::Sending, Some(byte), _) => {
                    world.bench.i2c_device()?.write(byte)?;
                    self.to_send = None;
                    self.busy_until = world.now + BITS_PER_BYTE * self.bit_time;
                }
                (Phase::Sending, None, _) if self.stopping => self.phase = Phase::Idle,
                (Phase::Receiving, _, None) => {
                    self.received = Some(world.bench.i2c_device()?.read()?);
                    self.busy_until = world.now + BITS_PER_BYTE * self.bit_time;
                    if self.stopping {
                        self.phase = Phase::Idle;
                    }
                }
                // The clock is held low until the firmware catches up.
                _ => break,
            }
        }
        Ok(())
    }

    fn finish_addressing(&mut self, world: &mut World) -> Result<()> {
        let address = field(self.mode, 16, 7) as u8;
        let internal = &self.internal_address.to_be_bytes()[4 - field(self.mode, 8, 2) as usize..];
        if !world.bench.i2c_start(address, false) {
            (self.phase, self.to_send) = (Phase::Idle, None);
            self.not_acknowledged = true;
            return Ok(());
        }
        for &byte in internal {
            world.bench.i2c_device()?.write(byte)?;
        }
        self.phase = Phase::Sending;
        if self.mode & MREAD != 0 {
            world.bench.i2c_start(address, true);
            self.busy_until += (internal.len() as Time + 2) * BITS_PER_BYTE * self.bit_time;
            self.phase = Phase::Receiving;
        }
        Ok(())
    }

    fn start(&mut self, now: Time) -> Result<()> {
        ensure!(
            self.is_master && self.bit_time > 0,
            "TWI is not set up as a master"
        );
        ensure!(
            self.received.is_none(),
            "a byte of the last transfer was left unread"
        );
        self.phase = Phase::Addressing;
        self.stopping = false;
        self.busy_until = now + BITS_PER_BYTE * self.bit_time;
        Ok(())
    }

    pub fn access(&mut self, offset: u32, op: Op, mck: Time, world: &World) -> Result<u32> {
        let is_idle = self.phase == Phase::Idle;
        match (offset, op) {
            (CR, Write(SWRST)) => *self = Self::default(),
            (CR, Write(command)) => {
                only_bits(command, START | STOP | MSEN | SVDIS)?;
                self.is_master |= command & MSEN != 0;
                if command & START != 0 {
                    ensure!(
                        is_idle && self.mode & MREAD != 0,
                        "START is for beginning a read"
                    );
                    self.start(world.now)?;
                }
                self.stopping |= command & STOP != 0;
            }
            (MMR, Write(mode)) if is_idle => self.mode = only_bits(mode, KNOWN_MODE_BITS)?,
            (IADR, Write(address)) if is_idle => self.internal_address = address,
            (CWGR, Write(value)) => {
                let half = |at| Time::from((field(value, at, 8) << field(value, 16, 3)) + 4) * mck;
                self.bit_time = half(0) + half(8);
                ensure!(
                    self.bit_time >= SHORTEST_BIT && half(0) >= SHORTEST_LOW,
                    "the I²C clock is beyond fast mode"
                );
            }
            (THR, Write(byte)) if self.to_send.is_none() && self.mode & MREAD == 0 => {
                self.to_send = Some(byte as u8);
                if is_idle {
                    self.start(world.now)?;
                }
            }
            (RHR, Read) => return self.received.take().map(u32::from).ok_or_else(unknown),
            (SR, Read) => {
                let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
                return Ok(flag(is_idle, TXCOMP)
                    | flag(self.received.is_some(), RXRDY)
                    | flag(self.to_send.is_none(), TXRDY)
                    | flag(std::mem::take(&mut self.not_acknowledged), NACK));
            }
            _ => return Err(unknown()),
        }
        Ok(0)
    }
}
