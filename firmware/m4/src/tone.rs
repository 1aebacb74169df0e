//! The effects piezo on D7. TC4 toggles the pin, so the core only sets its pitch.

use crate::clocks::TIMER_HZ;
use crate::timer;
use atsamd_hal::pac::Tc4;

/// The 16-bit counter then reaches down to 29 Hz.
const COUNT_HZ: u32 = TIMER_HZ / 16;

pub fn set(tc: &Tc4, hz: Option<u16>) {
    timer::synchronise(tc);
    let Some(hz @ 1..) = hz.map(u32::from) else {
        return timer::reset(tc);
    };
    let half_period = (COUNT_HZ + hz) / (2 * hz);
    let registers = tc.count16();
    if registers.ctrla().read().enable().bit() {
        // SAFETY: any count is valid. The buffer makes the change at the end of a period.
        registers
            .ccbuf(0)
            .write(|w| unsafe { w.bits(timer::top(half_period)) });
    } else {
        timer::set_period(tc, half_period);
        registers
            .ctrla()
            .write(|w| w.prescaler().div16().enable().set_bit());
    }
}
