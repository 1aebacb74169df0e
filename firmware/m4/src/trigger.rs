//! D2's level goes as an event to two 32-bit counters: TC0 stamps its rises, and TC2 its falls.

use crate::timer;
use atsamd_hal::pac::{Eic, Tc0, Tc2, tc0::RegisterBlock};

const EXTINT1: u16 = 1 << 1;

pub fn set_up(eic: &Eic) {
    eic.config(0).write(|w| w.sense1().high());
    // SAFETY: every bit of the field is an input.
    eic.evctrl()
        .write(|w| unsafe { w.extinteo().bits(EXTINT1) });
    eic.ctrla().write(|w| w.enable().set_bit());
    while eic.syncbusy().read().enable().bit() {}
}

/// Zeroes the counters and starts them, and has `start_with` run within a few cycles of that.
pub fn start_counting(start_with: impl FnOnce()) {
    for (counter, is_inverted) in counters().into_iter().zip([false, true]) {
        timer::reset(counter);
        let events = counter.count32().evctrl();
        events.write(|w| w.tcei().set_bit().tcinv().bit(is_inverted).evact().stamp());
    }
    listen();
    for counter in counters() {
        let control = counter.count32().ctrla();
        control.write(|w| w.mode().count32().capten0().set_bit().enable().set_bit());
    }
    start_with();
}

/// The counts at the rising and the falling edge caught since the last call.
pub fn take_edges() -> [Option<u32>; 2] {
    counters().map(|counter| {
        let counter = counter.count32();
        // Reading the count clears the flag.
        let is_caught = counter.intflag().read().mc0().bit();
        is_caught.then(|| counter.cc(0).read().bits())
    })
}

pub fn listen() {
    for counter in counters() {
        counter.count32().intenset().write(|w| w.mc0().set_bit());
    }
}

pub fn ignore() {
    for counter in counters() {
        counter.count32().intenclr().write(|w| w.mc0().set_bit());
    }
}

fn counters() -> [&'static RegisterBlock; 2] {
    // SAFETY: these timers are used by this module alone.
    unsafe { [&*Tc0::ptr(), &*Tc2::ptr()] }
}
