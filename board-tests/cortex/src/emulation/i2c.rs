//! The two I²C lines, and the sensor's side of what happens on them, by the rules of fast mode.

use anyhow::{Result, ensure};

use super::Mpu6050;
use crate::time::{MICROSECOND, SECOND, Time};

const SHORTEST_PERIOD: Time = SECOND / 400_000;
const SHORTEST_LOW: Time = 13 * MICROSECOND / 10;
/// Also how far a start or a stop must be from an edge of the clock.
const SHORTEST_HIGH: Time = 6 * MICROSECOND / 10;
/// A line that is let go is slow to rise through its pull-up.
const RISE_TIME: Time = 3 * MICROSECOND / 10;

#[derive(Clone, Copy, Default)]
struct Line {
    /// By the board.
    is_pulled_low: bool,
    changed_at: Time,
}

impl Line {
    fn is_high(self, now: Time) -> bool {
        !self.is_pulled_low && now >= self.changed_at + RISE_TIME
    }
}

/// What the sensor does during the present clock.
#[derive(Clone, Copy, Default)]
enum Step {
    #[default]
    Idle,
    Receiving {
        byte: u8,
        bits: u32,
        is_address: bool,
    },
    Acknowledging {
        then_sends: bool,
    },
    /// The present bit is the top one.
    Sending {
        byte: u8,
        bits_left: u32,
    },
    AwaitingAcknowledgement {
        has_come: bool,
    },
}

impl Step {
    fn receiving(is_address: bool) -> Self {
        Self::Receiving {
            byte: 0,
            bits: 0,
            is_address,
        }
    }

    fn sending(byte: u8) -> Self {
        Self::Sending {
            byte,
            bits_left: u8::BITS,
        }
    }

    fn pulls_sda_low(self) -> bool {
        match self {
            Self::Acknowledging { .. } => true,
            Self::Sending { byte, .. } => byte.leading_zeros() > 0,
            _ => false,
        }
    }
}

#[derive(Clone, Default)]
pub struct I2cBus {
    pub sensor: Option<Mpu6050>,
    sda: Line,
    scl: Line,
    rose_at: Time,
    step: Step,
}

impl I2cBus {
    /// Leaves the sensor at the start of sending a byte of zeros.
    pub fn abandon_read(&mut self) {
        self.step = Step::sending(0);
    }

    pub fn sda_is_high(&self, now: Time) -> bool {
        self.sda.is_high(now) && !self.step.pulls_sda_low()
    }

    pub fn scl_is_high(&self, now: Time) -> bool {
        self.scl.is_high(now)
    }

    pub fn pull_sda(&mut self, is_pulled_low: bool, now: Time) -> Result<()> {
        if is_pulled_low == self.sda.is_pulled_low {
            return Ok(());
        }
        self.sda = Line {
            is_pulled_low,
            changed_at: now,
        };
        if !self.scl.is_pulled_low && !self.step.pulls_sda_low() {
            ensure!(
                now >= self.scl.changed_at + RISE_TIME + SHORTEST_HIGH,
                "an I²C start or stop comes too soon after the clock"
            );
            self.step = if is_pulled_low {
                Step::receiving(true)
            } else {
                Step::Idle
            };
        }
        Ok(())
    }

    pub fn pull_scl(&mut self, is_pulled_low: bool, now: Time) -> Result<()> {
        if is_pulled_low == self.scl.is_pulled_low {
            return Ok(());
        }
        let lasted = now - self.scl.changed_at;
        self.scl = Line {
            is_pulled_low,
            changed_at: now,
        };
        let is_slow_enough = if is_pulled_low {
            lasted >= RISE_TIME + SHORTEST_HIGH && now >= self.sda.changed_at + SHORTEST_HIGH
        } else {
            let period = now - std::mem::replace(&mut self.rose_at, now);
            lasted >= SHORTEST_LOW && period >= SHORTEST_PERIOD
        };
        ensure!(is_slow_enough, "the I²C clock is beyond fast mode");
        if is_pulled_low {
            self.step = self.next_step(now)?;
        } else {
            self.sample(self.sda_is_high(now));
        }
        Ok(())
    }

    fn sample(&mut self, is_high: bool) {
        match &mut self.step {
            Step::Receiving { byte, bits, .. } => {
                (*byte, *bits) = (*byte << 1 | u8::from(is_high), *bits + 1);
            }
            Step::AwaitingAcknowledgement { has_come } => *has_come = !is_high,
            _ => {}
        }
    }

    fn next_step(&mut self, now: Time) -> Result<Step> {
        let Some(sensor) = &mut self.sensor else {
            return Ok(Step::Idle);
        };
        Ok(match self.step {
            Step::Receiving {
                byte,
                bits: u8::BITS,
                is_address: true,
            } => {
                let then_sends = byte & 1 == 1;
                if sensor.start(byte >> 1, then_sends) {
                    Step::Acknowledging { then_sends }
                } else {
                    Step::Idle
                }
            }
            Step::Receiving {
                byte,
                bits: u8::BITS,
                ..
            } => {
                sensor.write(byte, now)?;
                Step::Acknowledging { then_sends: false }
            }
            Step::Receiving { .. } => self.step,
            Step::Acknowledging { then_sends: false } => Step::receiving(false),
            Step::Acknowledging { then_sends: true }
            | Step::AwaitingAcknowledgement { has_come: true } => Step::sending(sensor.read(now)?),
            Step::Sending { bits_left: 1, .. } => Step::AwaitingAcknowledgement { has_come: false },
            Step::Sending { byte, bits_left } => Step::Sending {
                byte: byte << 1,
                bits_left: bits_left - 1,
            },
            Step::AwaitingAcknowledgement { has_come: false } | Step::Idle => Step::Idle,
        })
    }
}
