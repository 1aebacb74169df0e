//! The two DACs, each of which converts its buffered code when its start event comes.

use anyhow::{Context, Result, ensure};

use super::port::{self, Port};
use super::synchroniser::{ENABLE, SWRST, Synchroniser};
use crate::chip::Op::{Read, Write};
use crate::chip::{Access, World, only_bits, unknown};
use crate::time::{MICROSECOND, SECOND, Time};

const CTRLA: u32 = 0x00;
const CTRLB: u32 = 0x01;
const EVCTRL: u32 = 0x02;
const STATUS: u32 = 0x07;
const SYNCBUSY: u32 = 0x08;
const DACCTRL0: u32 = 0x0C;
const DACCTRL1: u32 = 0x0E;
const DATABUF0: u32 = 0x14;

const BOTH: u32 = 0b11;
/// The reset value, VDDANA, misbehaves because of an erratum.
const EXTERNAL_REFERENCE: u32 = 0;
/// ENABLE, and the CCTRL without which large fast steps land on wrong levels.
const ENABLED_FOR_12_MHZ: u32 = 1 << 1 | 2 << 2;
const CODE_BITS: u32 = 0x0FFF_0FFF;

const SHORTEST_CLOCK: Time = SECOND / 12_000_000;
const CONVERSION_CLOCKS: Time = 12;
const POWER_UP_TIME: Time = 10 * MICROSECOND;
const OUTPUTS: [port::Line; 2] = [(port::A, 2), (port::A, 5)];

#[derive(Default)]
pub struct Dac {
    has_reference: bool,
    takes_events: bool,
    enabled: [bool; 2],
    clock: Time,
    ready_at: Option<Time>,
    buffered: Option<[u16; 2]>,
    converted_at: Option<Time>,
    sync: Synchroniser,
}

impl Dac {
    pub fn start_conversions(
        &mut self,
        starts: [bool; 2],
        at: Time,
        port: &Port,
        world: &mut World,
    ) -> Result<()> {
        ensure!(
            starts == [true; 2] && self.takes_events,
            "the DACs are not started in step"
        );
        ensure!(self.is_ready(at), "the DACs are not ready");
        let Some(previous) = self.converted_at else {
            ensure!(
                OUTPUTS.iter().all(|&line| port.is_analog(line)),
                "A0 and A1 are not given to the DACs"
            );
            // Events that come before the first code convert nothing.
            return self.buffered.map_or(Ok(()), |_| self.convert(at, world));
        };
        ensure!(
            at - previous >= CONVERSION_CLOCKS * self.clock,
            "the DACs cannot keep up"
        );
        self.convert(at, world)
    }

    fn convert(&mut self, at: Time, world: &mut World) -> Result<()> {
        let codes = self
            .buffered
            .take()
            .context("DAC underrun: DATABUF is empty")?;
        world.bench.record_point(codes, at);
        self.converted_at = Some(at);
        Ok(())
    }

    fn is_ready(&self, now: Time) -> bool {
        self.ready_at.is_some_and(|ready_at| now >= ready_at)
    }

    pub fn write_by_dma(&mut self, offset: u32, word: u32) -> Result<()> {
        ensure!(offset == DATABUF0, "DMA is not pointed at DATABUF");
        only_bits(word, CODE_BITS)?;
        self.buffered = Some([word as u16, (word >> 16) as u16]);
        Ok(())
    }

    pub fn access(&mut self, access: Access, clock: Time, now: Time) -> Result<u32> {
        self.sync.admit(access, now)?;
        let is_off = self.ready_at.is_none();
        match (access.address, access.bytes, access.op) {
            (CTRLA, 1, Write(SWRST)) => {
                *self = Self::default();
                self.sync = Synchroniser::started(SWRST, clock, now);
            }
            (CTRLB, 1, Write(EXTERNAL_REFERENCE)) if is_off => self.has_reference = true,
            (EVCTRL, 1, Write(BOTH)) if is_off => self.takes_events = true,
            (DACCTRL0, 2, Write(ENABLED_FOR_12_MHZ)) if is_off => self.enabled[0] = true,
            (DACCTRL1, 2, Write(ENABLED_FOR_12_MHZ)) if is_off => self.enabled[1] = true,
            (CTRLA, 1, Write(ENABLE)) if is_off => {
                ensure!(clock >= SHORTEST_CLOCK, "the DACs' clock is over 12 MHz");
                ensure!(
                    self.has_reference,
                    "erratum: VDDANA is not usable as the reference"
                );
                ensure!(self.enabled == [true; 2], "a converter is left off");
                self.clock = clock;
                self.ready_at = Some(now + POWER_UP_TIME);
                self.sync = Synchroniser::started(ENABLE, clock, now);
            }
            (STATUS, 1, Read) => return Ok(if self.is_ready(now) { BOTH } else { 0 }),
            (SYNCBUSY, 4, Read) => return Ok(self.sync.busy(now)),
            _ => return Err(unknown()),
        }
        Ok(0)
    }
}
