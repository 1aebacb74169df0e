//! The effects piezo on D7. PWM channel 6 makes the square wave, so the core only sets its pitch.

use crate::clocks::MCK_HZ;
use atsam3x8e::PWM;

/// The 16-bit counter then reaches down to 20 Hz.
const COUNT_HZ: u32 = MCK_HZ / 64;
/// An update takes effect at the end of a period, so a short one starts a sound promptly.
const SILENT_PERIOD: u32 = COUNT_HZ / 2000;

pub struct Tone {
    pwm: PWM,
}

impl Tone {
    pub fn new(pwm: PWM) -> Self {
        pwm.cmr6().write(|w| w.cpre().mck_div_64());
        // SAFETY: the period fits the counter.
        pwm.cprd6().write(|w| unsafe { w.bits(SILENT_PERIOD) });
        command!(pwm.ena(), |w| w.chid6().set_bit());
        Self { pwm }
    }

    pub fn set(&mut self, hz: Option<u16>) {
        let Some(hz @ 1..) = hz.map(u32::from) else {
            return Self::silence(&self.pwm);
        };
        let period = ((COUNT_HZ + hz / 2) / hz).min(u16::MAX.into());
        update(&self.pwm, period, period / 2);
    }

    pub fn silence(pwm: &PWM) {
        update(pwm, SILENT_PERIOD, 0);
    }
}

fn update(pwm: &PWM, period: u32, duty: u32) {
    command!(pwm.cprdupd6(), |w| w.bits(period));
    command!(pwm.cdtyupd6(), |w| w.bits(duty));
}
