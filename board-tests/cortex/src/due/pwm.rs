//! PWM channel 6, which drives the effects piezo.

use anyhow::{Result, ensure};

use crate::chip::Op::{self, Write};
use crate::chip::{only_bits, unknown};
use crate::time::{SECOND, Time};

const ENA: u32 = 0x04;
const CMR6: u32 = 0x2C0;
const CDTY6: u32 = 0x2C4;
const CDTYUPD6: u32 = 0x2C8;
const CPRD6: u32 = 0x2CC;
const CPRDUPD6: u32 = 0x2D0;

const CHID6: u32 = 1 << 6;
const LARGEST_PRESCALER_SHIFT: u32 = 10;
/// The registers have 24 bits, but the counter only 16.
const COUNTER_BITS: u32 = 0xFFFF;

#[derive(Default)]
pub struct Pwm {
    enabled: bool,
    tick: Time,
    period: u32,
    duty: u32,
}

impl Pwm {
    pub fn tone_hz(&self) -> Option<f64> {
        let is_sounding = self.enabled && (1..self.period).contains(&self.duty);
        is_sounding.then(|| SECOND as f64 / (self.tick * Time::from(self.period)) as f64)
    }

    pub fn access(&mut self, offset: u32, op: Op, mck: Time) -> Result<u32> {
        // A running channel may be changed only through its update registers.
        match (offset, op, self.enabled) {
            (CMR6, Write(shift @ 0..=LARGEST_PRESCALER_SHIFT), false) => self.tick = mck << shift,
            (CPRD6, Write(period), false) | (CPRDUPD6, Write(period), true) => {
                self.period = only_bits(period, COUNTER_BITS)?;
            }
            (CDTY6, Write(duty), false) | (CDTYUPD6, Write(duty), true) => {
                ensure!(duty <= self.period, "the duty cycle is over the period");
                self.duty = duty;
            }
            (ENA, Write(CHID6), _) => {
                ensure!(self.period > 0, "with no period, updates never take effect");
                self.enabled = true;
            }
            _ => return Err(unknown()),
        }
        Ok(0)
    }
}
