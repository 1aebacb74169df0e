//! SERCOM5 as an I²C master.

use anyhow::{Result, ensure};

use super::synchroniser::{ENABLE, SWRST, Synchroniser};
use crate::chip::Op::{Read, Write};
use crate::chip::{Access, World, field, only_bits, unknown};
use crate::time::{MICROSECOND, Time};

const CTRLA: u32 = 0x00;
const CTRLB: u32 = 0x04;
const BAUD: u32 = 0x0C;
const INTFLAG: u32 = 0x18;
const STATUS: u32 = 0x1A;
const SYNCBUSY: u32 = 0x1C;
const ADDR: u32 = 0x24;
const DATA: u32 = 0x28;

const MODE_I2C_MASTER: u32 = 5 << 2;
/// INACTOUT and LOWTOUTEN.
const TIMEOUTS: u32 = 7 << 28;
const CMD: u32 = 3 << 16;
const CMD_READ: u32 = 2 << 16;
const CMD_STOP: u32 = 3 << 16;
const ACKACT: u32 = 1 << 18;
const MB: u32 = 1 << 0;
const SB: u32 = 1 << 1;
const RXNACK: u32 = 1 << 2;
const BUS_IDLE: u32 = 1 << 4;
const BUS_OWNED: u32 = 2 << 4;

const SHORTEST_LOW: Time = 13 * MICROSECOND / 10;
const BITS_PER_BYTE: Time = 9;

#[derive(Default)]
pub struct I2cMaster {
    control: u32,
    acknowledge_action: u32,
    baud: u32,
    byte_time: Time,
    bus_state: u32,
    not_acknowledged: bool,
    /// Raised once the bus has moved the byte in hand.
    flag: u32,
    flag_at: Time,
    received: u8,
    sync: Synchroniser,
}

impl I2cMaster {
    pub fn access(&mut self, access: Access, clock: Time, world: &mut World) -> Result<u32> {
        let now = world.now;
        self.sync.admit(access, now)?;
        let is_enabled = self.control & ENABLE != 0;
        let flags = if now >= self.flag_at { self.flag } else { 0 };
        match (access.address, access.bytes, access.op) {
            (CTRLA, 4, Write(SWRST)) => {
                *self = Self::default();
                self.sync = Synchroniser::started(SWRST, clock, now);
            }
            (CTRLA, 4, Write(value)) if !is_enabled => self.set_control(value, clock, now)?,
            (BAUD, 4, Write(baud @ 0..256)) if !is_enabled => self.baud = baud,
            (STATUS, 2, Write(BUS_IDLE)) if is_enabled => self.bus_state = BUS_IDLE,
            (INTFLAG, 1, Write(cleared)) => self.flag &= !(cleared & flags),
            (ADDR, 4, Write(address @ 0..256)) if self.bus_state != 0 && now >= self.flag_at => {
                self.start(address, world)?;
            }
            (DATA, 1 | 4, Write(byte)) if flags == MB => {
                world.bench.i2c_device()?.write(byte as u8)?;
                self.flag_at = now + self.byte_time;
            }
            (CTRLB, 4, Write(value)) => self.command(value, flags, world)?,
            (CTRLA, 4, Read) => return Ok(self.control),
            (CTRLB, 4, Read) => return Ok(self.acknowledge_action),
            (BAUD, 4, Read) => return Ok(self.baud),
            (INTFLAG, 1, Read) => return Ok(flags),
            (STATUS, 2, Read) if self.not_acknowledged => return Ok(self.bus_state | RXNACK),
            (STATUS, 2, Read) => return Ok(self.bus_state),
            (SYNCBUSY, 4, Read) => return Ok(self.sync.busy(now)),
            (DATA, 1 | 4, Read) if flags == SB => return Ok(self.received.into()),
            _ => return Err(unknown()),
        }
        Ok(0)
    }

    fn set_control(&mut self, value: u32, clock: Time, now: Time) -> Result<()> {
        self.control = only_bits(value, ENABLE | MODE_I2C_MASTER | TIMEOUTS)?;
        if value & ENABLE != 0 {
            let half_bit = Time::from(self.baud + 5) * clock;
            ensure!(
                !value & MODE_I2C_MASTER == 0,
                "only the I²C master is modelled"
            );
            ensure!(
                half_bit >= SHORTEST_LOW,
                "the I²C clock is beyond fast mode"
            );
            self.byte_time = 2 * half_bit * BITS_PER_BYTE;
            self.sync = Synchroniser::started(ENABLE, clock, now);
        }
        Ok(())
    }

    fn start(&mut self, address: u32, world: &mut World) -> Result<()> {
        let is_reading = address & 1 == 1;
        self.not_acknowledged = !world
            .bench
            .i2c_start(field(address, 1, 7) as u8, is_reading);
        self.bus_state = BUS_OWNED;
        (self.flag, self.flag_at) = (MB, world.now + self.byte_time);
        if is_reading && !self.not_acknowledged {
            self.receive(self.flag_at, world)?;
        }
        Ok(())
    }

    fn receive(&mut self, from: Time, world: &mut World) -> Result<()> {
        self.received = world.bench.i2c_device()?.read()?;
        (self.flag, self.flag_at) = (SB, from + self.byte_time);
        Ok(())
    }

    fn command(&mut self, value: u32, flags: u32, world: &mut World) -> Result<()> {
        self.acknowledge_action = only_bits(value, CMD | ACKACT)? & ACKACT;
        match (value & CMD, flags, value & ACKACT != 0) {
            (0, ..) => {}
            (CMD_READ, SB, false) => self.receive(world.now, world)?,
            // The last byte read must not be acknowledged, or the device keeps the bus.
            (CMD_STOP, MB, _) | (CMD_STOP, SB, true) => (self.flag, self.bus_state) = (0, BUS_IDLE),
            _ => return Err(unknown()),
        }
        Ok(())
    }
}
