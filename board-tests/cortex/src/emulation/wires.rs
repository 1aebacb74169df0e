//! The wires between a board's digital pins and the bench.

use anyhow::{Error, Result, bail, ensure};
use scope_games::Buttons;

use super::Emulation;
use crate::time::{self, Time};

/// What the manual wires to a pin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wire {
    MusicLink,
    PadClock,
    PadLatch,
    /// Of the first or the second pad.
    PadData(usize),
    /// To ground.
    PushButton(Buttons),
    Sda,
    Scl,
    /// With no buffer, so that only an output can raise it.
    Led,
}

/// What a pin does to its wire.
#[derive(Clone, Copy, PartialEq)]
pub enum Drive {
    Low,
    High,
    Off,
}

impl Drive {
    pub fn new(is_output: bool, is_high: bool) -> Self {
        match (is_output, is_high) {
            (false, _) => Self::Off,
            (true, false) => Self::Low,
            (true, true) => Self::High,
        }
    }
}

impl Emulation {
    pub(crate) fn drive(&mut self, wire: Wire, drive: Drive, now: Time) -> Result<()> {
        let (high, now_ns) = (drive == Drive::High, time::to_nanoseconds(now));
        let mut pads = self.pads.iter_mut();
        match (wire, drive) {
            (Wire::Sda, Drive::Low | Drive::Off) => self.i2c.pull_sda(drive == Drive::Low, now)?,
            (Wire::Scl, Drive::Low | Drive::Off) => self.i2c.pull_scl(drive == Drive::Low, now)?,
            (_, Drive::Off) | (Wire::PushButton(_), Drive::Low) | (Wire::Led, _) => {}
            (Wire::MusicLink, _) => self.music_link_is_high = high,
            (Wire::PadClock, _) => pads
                .try_for_each(|pad| pad.drive_clock(high, now_ns))
                .map_err(Error::msg)?,
            (Wire::PadLatch, _) => {
                pads.try_for_each(|pad| pad.drive_latch(high, now_ns))
                    .map_err(Error::msg)?;
                if !std::mem::replace(&mut self.latch_is_high, high) && high {
                    self.start_tick(now);
                }
            }
            _ => bail!("{wire:?} is driven, against whatever is wired to it"),
        }
        Ok(())
    }

    /// The level of an input pin.
    pub(crate) fn sense(&self, wire: Wire, pulled_up: bool, now: Time) -> Result<bool> {
        let level = match wire {
            Wire::PadData(player) if self.pad_scripts[player].is_some() => {
                let level = self.pads[player].data_is_high(time::to_nanoseconds(now));
                return level.map_err(Error::msg);
            }
            Wire::PadData(_) => true,
            // A finger moves between one latch and the next.
            Wire::PushButton(button) => !self.pushed(self.ticks.len()).contains(button),
            Wire::Sda => self.i2c.sda_is_high(now),
            Wire::Scl => self.i2c.scl_is_high(now),
            Wire::Led => bail!("an input is on the pin of an LED, which holds it low"),
            Wire::MusicLink | Wire::PadClock | Wire::PadLatch => false,
        };
        ensure!(pulled_up || !level, "{wire:?} is read while it floats");
        Ok(level)
    }
}
