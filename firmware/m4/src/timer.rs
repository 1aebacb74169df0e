//! What the four uses of a TC have in common.

use atsamd_hal::pac::tc0::RegisterBlock;

pub fn reset(timer: &RegisterBlock) {
    timer.count16().ctrla().write(|w| w.swrst().set_bit());
    synchronise(timer);
}

/// Readies a timer that has been reset to overflow every `ticks`.
pub fn set_period(timer: &RegisterBlock, ticks: u32) {
    timer.count16().wave().write(|w| w.wavegen().mfrq());
    // SAFETY: any count is valid.
    timer
        .count16()
        .cc(0)
        .write(|w| unsafe { w.bits(top(ticks)) });
    synchronise(timer);
}

/// The count at which a period of `ticks` ends, or the longest period.
pub fn top(ticks: u32) -> u16 {
    ticks.saturating_sub(1).try_into().unwrap_or(u16::MAX)
}

pub fn synchronise(timer: &RegisterBlock) {
    while timer.count16().syncbusy().read().bits() != 0 {}
}
