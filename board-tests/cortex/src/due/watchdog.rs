//! The watchdog, which runs from reset and can be set up only once.

use anyhow::{Result, ensure};

use super::clocks::SLOW_CLOCK_PERIOD;
use crate::chip::Op::{self, Write};
use crate::chip::{field, only_bits, unknown};
use crate::time::{NEVER, Time};

const CR: u32 = 0x0;
const MR: u32 = 0x4;

const FEED: u32 = 0xA500_0001;
const WDV: u32 = 0xFFF;
const WDRSTEN: u32 = 1 << 13;
const WDDIS: u32 = 1 << 15;
const WDD: u32 = 0xFFF << 16;
const WDDBGHLT: u32 = 1 << 28;
const MODE_AT_RESET: u32 = 0x3FFF_2FFF;
const COUNT_PERIOD: Time = 128 * SLOW_CLOCK_PERIOD;

#[derive(Default)]
pub struct Watchdog {
    mode: Option<u32>,
    fed_at: Time,
}

impl Watchdog {
    pub fn new(now: Time) -> Self {
        Self {
            mode: None,
            fed_at: now,
        }
    }

    pub fn expiry(&self) -> Time {
        let mode = self.mode.unwrap_or(MODE_AT_RESET);
        if mode & (WDRSTEN | WDDIS) != WDRSTEN {
            return NEVER;
        }
        self.fed_at + Time::from(mode & WDV) * COUNT_PERIOD
    }

    pub fn access(&mut self, offset: u32, op: Op, now: Time) -> Result<u32> {
        match (offset, op) {
            (CR, Write(value)) => ensure!(value == FEED, "WDT_CR needs its key"),
            (MR, Write(value)) => {
                // Halting in idle is left out: it would stop the count whenever the core sleeps.
                only_bits(value, WDV | WDRSTEN | WDDIS | WDD | WDDBGHLT)?;
                ensure!(self.mode.is_none(), "WDT_MR takes only one write");
                ensure!(
                    field(value, 16, 12) >= value & WDV,
                    "with this window, an early feed resets the chip"
                );
                self.mode = Some(value);
            }
            _ => return Err(unknown()),
        }
        self.fed_at = now;
        Ok(0)
    }
}
