//! The ARMv7-M system control space: interrupt controller, vector table offset and SysTick.

use anyhow::{Result, ensure};

use crate::chip::Op::{Read, Write};
use crate::chip::{Access, only_bits, unknown};
use crate::time::Time;

pub const REGISTERS: std::ops::Range<u32> = 0xE000_E000..0xE000_F000;

const SYST_CSR: u32 = 0x010;
const SYST_RVR: u32 = 0x014;
const SYST_CVR: u32 = 0x018;
const ISER: u32 = 0x100;
const ISER_END: u32 = 0x110;
const IPR: u32 = 0x400;
const IPR_END: u32 = 0x480;
const VTOR: u32 = 0xD08;
const CPACR: u32 = 0xD88;

const SYST_ENABLE: u32 = 1 << 0;
const SYST_CORE_CLOCK: u32 = 1 << 2;
const SYST_COUNTFLAG: u32 = 1 << 16;
const SYST_RELOAD_BITS: u32 = 0x00FF_FFFF;

pub const FIRST_INTERRUPT: u32 = 16;
const LINES: usize = u128::BITS as usize;

pub struct SystemControl {
    pub vector_table: u32,
    enabled: u128,
    pending: u128,
    priorities: [u8; LINES],
    priority_mask: u8,
    /// The exceptions being handled, innermost last.
    pub active: Vec<u32>,
    systick_control: u32,
    systick_reload: u32,
    systick_wraps_at: Time,
}

impl SystemControl {
    pub fn new(priority_bits: u32) -> Self {
        Self {
            vector_table: 0,
            enabled: 0,
            pending: 0,
            priorities: [0; LINES],
            priority_mask: !(u8::MAX >> priority_bits),
            active: Vec::new(),
            systick_control: 0,
            systick_reload: 0,
            systick_wraps_at: 0,
        }
    }

    pub fn access(&mut self, access: Access, now: Time, cycle_time: Time) -> Result<u32> {
        let offset = access.address;
        let systick_period = Time::from(self.systick_reload + 1) * cycle_time;
        match (offset, access.bytes, access.op) {
            (SYST_CSR, 4, Read) => {
                if self.systick_control & SYST_ENABLE == 0 || now < self.systick_wraps_at {
                    return Ok(self.systick_control);
                }
                self.systick_wraps_at += systick_period;
                return Ok(self.systick_control | SYST_COUNTFLAG);
            }
            (SYST_CSR, 4, Write(value)) => {
                let control = only_bits(value & !SYST_COUNTFLAG, SYST_ENABLE | SYST_CORE_CLOCK)?;
                ensure!(
                    control != SYST_ENABLE,
                    "SysTick's other clock is not modelled"
                );
                self.systick_control = control;
                self.systick_wraps_at = now + systick_period;
            }
            (SYST_RVR, 4, Write(value)) => {
                self.systick_reload = only_bits(value, SYST_RELOAD_BITS)?
            }
            (SYST_CVR, 4, Write(_)) => self.systick_wraps_at = now + systick_period,
            (ISER..ISER_END, 4, Write(value)) => {
                self.enabled |= u128::from(value) << ((offset - ISER) * 8);
            }
            (IPR..IPR_END, 1, Write(value)) => {
                self.priorities[(offset - IPR) as usize] = value as u8 & self.priority_mask;
            }
            (VTOR, 4, Write(value)) => self.vector_table = value,
            // Unicorn's floating-point unit is always on.
            (CPACR, 4, _) => {}
            _ => return Err(unknown()),
        }
        Ok(0)
    }

    /// Takes note of the raised lines, and returns the exception that should preempt, if any.
    pub fn preempting(&mut self, lines: u128) -> Option<u32> {
        let mut lines = lines;
        for line in self.active.iter().filter_map(|&active| line_of(active)) {
            lines &= !(1 << line);
        }
        self.pending |= lines;
        let ready = self.pending & self.enabled;
        if ready == 0 {
            return None;
        }
        let running = self.active.last().map(|&active| self.priority(active));
        (0..u128::BITS)
            .filter(|line| ready >> line & 1 == 1)
            .map(|line| line + FIRST_INTERRUPT)
            .min_by_key(|&exception| self.priority(exception))
            .filter(|&exception| running.is_none_or(|running| self.priority(exception) < running))
    }

    pub fn activate(&mut self, exception: u32) {
        if let Some(line) = line_of(exception) {
            self.pending &= !(1 << line);
        }
        self.active.push(exception);
    }

    /// A fault has no priority number, which sorts as more urgent than any.
    fn priority(&self, exception: u32) -> Option<u8> {
        line_of(exception).map(|line| self.priorities[line as usize])
    }
}

fn line_of(exception: u32) -> Option<u32> {
    exception.checked_sub(FIRST_INTERRUPT)
}
