//! The watchdog, which is off at reset and counts at 1,024 Hz.

use anyhow::Result;

use super::synchroniser::{ENABLE, Synchroniser};
use crate::chip::Op::{Read, Write};
use crate::chip::{Access, unknown};
use crate::time::{NEVER, SECOND, Time};

const CTRLA: u32 = 0x0;
const CONFIG: u32 = 0x1;
const SYNCBUSY: u32 = 0x8;
const CLEAR: u32 = 0xC;

const CLEAR_KEY: u32 = 0xA5;
const CLEAR_IS_BUSY: u32 = 1 << 4;
const LONGEST_PERIOD_CODE: u32 = 11;
const CLOCK: Time = SECOND / 1024;

#[derive(Default)]
pub struct Watchdog {
    period_code: Option<u32>,
    fed_at: Option<Time>,
    sync: Synchroniser,
}

impl Watchdog {
    pub fn expiry(&self) -> Time {
        let timeout = (8 * CLOCK) << self.period_code.unwrap_or(LONGEST_PERIOD_CODE);
        self.fed_at.map_or(NEVER, |fed_at| fed_at + timeout)
    }

    pub fn access(&mut self, access: Access, now: Time) -> Result<u32> {
        self.sync.admit(access, now)?;
        let busy_flag = match (access.address, access.bytes, access.op, self.fed_at) {
            (SYNCBUSY, 4, Read, _) => return Ok(self.sync.busy(now)),
            (CONFIG, 1, Write(config), None) if config & 0xF <= LONGEST_PERIOD_CODE => {
                self.period_code = Some(config & 0xF);
                return Ok(0);
            }
            (CTRLA, 1, Write(ENABLE), None) => ENABLE,
            (CLEAR, 1, Write(CLEAR_KEY), Some(_)) => CLEAR_IS_BUSY,
            _ => return Err(unknown()),
        };
        self.fed_at = Some(now);
        self.sync = Synchroniser::started(busy_flag, CLOCK, now);
        Ok(0)
    }
}
