//! The event system, and the external interrupt controller as a source of events.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::synchroniser::{ENABLE, Synchroniser};
use crate::chip::Op::{Read, Write};
use crate::chip::{Access, field, only_bits, unknown};
use crate::time::Time;

pub mod generator {
    pub const EXTINT1: u32 = 19;
    pub const TCC0_OVERFLOW: u32 = 41;
    pub const TC5_OVERFLOW: u32 = 88;
}

pub mod user {
    pub const TC0: u32 = 44;
    pub const TC2: u32 = 46;
    pub const ADC0_START: u32 = 55;
    pub const DAC_START_0: u32 = 61;
    pub const DAC_START_1: u32 = 62;
}

const CHANNELS: u32 = 0x020;
const USERS: u32 = 0x120;
const USERS_END: u32 = USERS + 67 * 4;
/// EVGEN, PATH and ONDEMAND.
const KNOWN_CHANNEL_BITS: u32 = 0x837F;
const PATH_ASYNCHRONOUS: u32 = 2;

#[derive(Default)]
pub struct Evsys {
    generators: [u32; 32],
    /// Each user's channel.
    users: HashMap<u32, usize>,
}

impl Evsys {
    pub fn connects(&self, generator: u32, user: u32) -> bool {
        let channel = self.users.get(&user);
        channel.is_some_and(|&channel| self.generators[channel] == generator)
    }

    pub fn access(&mut self, access: Access) -> Result<u32> {
        match (access.address, access.bytes, access.op) {
            (offset @ CHANNELS..USERS, 4, Write(value)) if offset.is_multiple_of(8) => {
                let path = field(only_bits(value, KNOWN_CHANNEL_BITS)?, 8, 2);
                ensure!(
                    path == PATH_ASYNCHRONOUS,
                    "only the asynchronous path is modelled"
                );
                self.generators[(offset - CHANNELS) as usize / 8] = field(value, 0, 7);
            }
            // A user names its channel by that channel's number plus one.
            (offset @ USERS..USERS_END, 4, Write(number @ 1..=32)) => {
                self.users.insert((offset - USERS) / 4, number as usize - 1);
            }
            _ => return Err(unknown()),
        }
        Ok(0)
    }
}

const EIC_CTRLA: u32 = 0x00;
const EIC_SYNCBUSY: u32 = 0x04;
const EIC_EVCTRL: u32 = 0x08;
const EIC_CONFIG0: u32 = 0x1C;
const EXTINTEO1: u32 = 1 << 1;
const SENSE1_HIGH: u32 = 4 << 4;

#[derive(Default)]
pub struct Eic {
    enabled: bool,
    sends_events: bool,
    senses_level: bool,
    sync: Synchroniser,
}

impl Eic {
    pub fn sends_level_of_extint1(&self) -> bool {
        self.enabled && self.sends_events && self.senses_level
    }

    pub fn access(&mut self, access: Access, clock: Time, now: Time) -> Result<u32> {
        self.sync.admit(access, now)?;
        match (access.address, access.bytes, access.op, self.enabled) {
            (EIC_EVCTRL, 4, Write(EXTINTEO1), false) => self.sends_events = true,
            (EIC_CONFIG0, 4, Write(SENSE1_HIGH), false) => self.senses_level = true,
            (EIC_CTRLA, 1, Write(ENABLE), _) => {
                self.enabled = true;
                self.sync = Synchroniser::started(ENABLE, clock, now);
            }
            (EIC_SYNCBUSY, 4, Read, _) => return Ok(self.sync.busy(now)),
            _ => return Err(unknown()),
        }
        Ok(0)
    }
}
