//! Timer channel 2 triggers scans of A1 to A5, which the PDC stores in the ring.

use crate::clocks::TIMER_HZ;
use atsam3x8e::{ADC, TC0, adc::RegisterBlock};
use core::sync::atomic::{AtomicBool, Ordering};
use firmware_common::{SCANS_PER_SECOND, ScanRing};

/// Channels 2 to 6 are A5 down to A1.
const CHANNELS: u32 = 0b111_1100;
/// MCK / 12 is 7 MHz, slow enough for a 10 kΩ potentiometer to charge the sampling capacitor.
const PRESCALER: u8 = 5;
const LONGEST_TRACKING: u8 = 15;
const SCAN_TICKS: u32 = TIMER_HZ / SCANS_PER_SECOND;
const _: () = assert!(TIMER_HZ.is_multiple_of(SCANS_PER_SECOND));

static IS_SCANNING: AtomicBool = AtomicBool::new(false);

/// The timer itself starts with the DAC's.
pub fn start() {
    let adc = adc();
    command!(adc.cr(), |w| w.swrst().set_bit());
    // SAFETY: each number fits its field, and the ring is static.
    unsafe {
        adc.mr().write(|w| {
            w.trgen().en().trgsel().adc_trig3();
            w.prescal().bits(PRESCALER).startup().sut512();
            w.tracktim().bits(LONGEST_TRACKING).transfer().bits(1)
        });
        adc.rpr().write(|w| w.bits(ScanRing::get().address()));
        adc.rcr().write(|w| w.bits(ScanRing::HALFWORDS.into()));
    }
    command!(adc.cher(), |w| w.bits(CHANNELS));
    adc.ptcr().write(|w| w.rxten().set_bit());

    // SAFETY: channel 2's registers are used here alone, and any count is valid.
    let timers = unsafe {
        let timers = &*TC0::ptr();
        timers.wave_eq_1_cmr2_wave_eq_1().write(|w| {
            w.tcclks().timer_clock1().wave().set_bit().wavsel().up_rc();
            w.acpa().set_().acpc().clear()
        });
        timers.ra2().write(|w| w.bits(1));
        timers.rc2().write(|w| w.bits(SCAN_TICKS));
        timers
    };
    command!(timers.ccr2(), |w| w.clken().set_bit());
    IS_SCANNING.store(true, Ordering::Release);
}

/// The PDC cannot loop, so the ring is queued behind itself. Call at least once a lap.
pub fn keep_going() {
    let adc = adc();
    if IS_SCANNING.load(Ordering::Acquire) && adc.rncr().read().bits() == 0 {
        // SAFETY: the ring is static.
        unsafe {
            adc.rnpr().write(|w| w.bits(ScanRing::get().address()));
            adc.rncr().write(|w| w.bits(ScanRing::HALFWORDS.into()));
        }
    }
}

fn adc() -> &'static RegisterBlock {
    // SAFETY: the ADC is used by this module alone.
    unsafe { &*ADC::ptr() }
}
