//! The timers: a TC that divides its clock or stamps events, and a TCC that divides its clock.

use anyhow::Result;
use scope_gfx::Edge;

use super::synchroniser::{ENABLE, SWRST, Synchroniser};
use crate::chip::Op::{Read, Write};
use crate::chip::{Access, field, only_bits, unknown};
use crate::time::{Pulses, SECOND, Time};

const CTRLA: u32 = 0x00;
const EVCTRL: u32 = 0x06;
const INTENCLR: u32 = 0x08;
const INTENSET: u32 = 0x09;
const INTFLAG: u32 = 0x0A;
const WAVE: u32 = 0x0C;
const SYNCBUSY: u32 = 0x10;
const CC0: u32 = 0x1C;
const CCBUF0: u32 = 0x30;

const COUNT32: u32 = 2 << 2;
const PRESCALER: u32 = 7 << 8;
const CAPTEN0: u32 = 1 << 16;
const TCINV: u32 = 1 << 4;
/// TCEI, with the action STAMP.
const STAMP_EVENTS: u32 = 1 << 5 | 4;
const OVFEO: u32 = 1 << 8;
const MC0: u32 = 1 << 4;
const MFRQ: u32 = 1;
const PRESCALERS: [Time; 8] = [1, 2, 4, 8, 16, 64, 256, 1024];

#[derive(Default)]
pub struct Tc {
    control: u32,
    events: u32,
    wave: u32,
    cc0: u32,
    flags: u32,
    interrupts: u32,
    tick: Time,
    started_at: Option<Time>,
    sync: Synchroniser,
}

impl Tc {
    pub fn overflows(&self) -> Option<Pulses> {
        let started_at = self.started_at.filter(|_| self.wave == MFRQ)?;
        Some(overflows(started_at, self.cc0, self.tick))
    }

    pub fn sends_overflow_events(&self) -> bool {
        self.events & OVFEO != 0
    }

    /// The output toggles at each overflow.
    pub fn waveform_hz(&self) -> Option<f64> {
        Some(SECOND as f64 / (2 * self.overflows()?.period) as f64)
    }

    pub fn interrupting(&self) -> bool {
        self.flags & self.interrupts != 0
    }

    pub fn event_input_changed(&mut self, edge: Edge, at: Time) {
        let is_active = (edge == Edge::Falling) == (self.events & TCINV != 0);
        let is_stamping = self.events & !TCINV == STAMP_EVENTS && self.control & CAPTEN0 != 0;
        if let Some(started_at) = self.started_at.filter(|_| is_active && is_stamping) {
            self.cc0 = ((at - started_at) / self.tick) as u32;
            self.flags |= MC0;
        }
    }

    pub fn access(&mut self, access: Access, clock: Time, now: Time) -> Result<u32> {
        self.sync.admit(access, now)?;
        let is_running = self.started_at.is_some();
        let is_wide = self.control & COUNT32 != 0;
        match (access.address, access.bytes, access.op) {
            (CTRLA, 4, Write(SWRST)) => {
                *self = Self::default();
                self.sync = Synchroniser::started(SWRST, clock, now);
            }
            (CTRLA, 4, Write(value)) if !is_running => {
                self.control = only_bits(value, ENABLE | COUNT32 | PRESCALER | CAPTEN0)?;
                self.tick = clock * PRESCALERS[field(value, 8, 3) as usize];
                if value & ENABLE != 0 {
                    self.started_at = Some(now);
                    self.sync = Synchroniser::started(ENABLE, clock, now);
                }
            }
            (EVCTRL, 2, Write(value)) if !is_running => {
                self.events = only_bits(value, STAMP_EVENTS | TCINV | OVFEO)?;
            }
            (WAVE, 1, Write(MFRQ)) if !is_running => self.wave = MFRQ,
            // Lowering CC0 under a running count would cost a whole wrap, which CCBUF0 avoids.
            (CC0, 2, Write(top)) if !is_running && !is_wide => self.cc0 = top,
            (CCBUF0, 2, Write(top)) if is_running && !is_wide => self.cc0 = top,
            (INTENSET, 1, Write(MC0)) => self.interrupts = MC0,
            (INTENCLR, 1, Write(MC0)) => self.interrupts = 0,
            (CTRLA, 4, Read) => return Ok(self.control),
            (INTFLAG, 1, Read) => return Ok(self.flags),
            (SYNCBUSY, 4, Read) => return Ok(self.sync.busy(now)),
            (CC0, 4, Read) if is_wide => {
                self.flags &= !MC0;
                return Ok(self.cc0);
            }
            _ => return Err(unknown()),
        }
        Ok(0)
    }
}

const TCC_SYNCBUSY: u32 = 0x08;
const TCC_EVCTRL: u32 = 0x20;
const TCC_PER: u32 = 0x40;
const TCC_COUNT_BITS: u32 = 0x00FF_FFFF;

#[derive(Default)]
pub struct Tcc {
    top: Option<u32>,
    sends_events: bool,
    overflows: Option<Pulses>,
}

impl Tcc {
    pub fn overflow_events(&self) -> Option<Pulses> {
        self.overflows.filter(|_| self.sends_events)
    }

    pub fn access(&mut self, access: Access, clock: Time, now: Time) -> Result<u32> {
        match (access.address, access.bytes, access.op, self.overflows) {
            (TCC_EVCTRL, 4, Write(OVFEO), None) => self.sends_events = true,
            (TCC_PER, 4, Write(top), None) => self.top = Some(only_bits(top, TCC_COUNT_BITS)?),
            (CTRLA, 4, Write(ENABLE), None) => {
                self.overflows = Some(overflows(now, self.top.unwrap_or(TCC_COUNT_BITS), clock));
            }
            (TCC_SYNCBUSY, 4, Read, _) => {}
            _ => return Err(unknown()),
        }
        Ok(0)
    }
}

/// A counter runs from 0 to `top` inclusive.
fn overflows(started_at: Time, top: u32, tick: Time) -> Pulses {
    let period = (Time::from(top) + 1) * tick;
    Pulses {
        first: started_at + period,
        period,
    }
}
