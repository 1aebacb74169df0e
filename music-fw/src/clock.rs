//! The sequencer's beat.

use crate::CPU_HZ;
use avr_device::atmega328p::TC0;

const PRESCALER: u32 = 1024;
/// In 256ths of a count, which holds its 15.625 counts exactly.
const MILLISECOND: u16 = (CPU_HZ / 1000 * 256 / PRESCALER) as u16;

/// Timer 0, running free and polled: an interrupt of its own would delay the tones' edges.
pub struct MillisecondClock {
    timer: TC0,
    /// In 256ths of a count, so it wraps with the timer.
    last_due: u16,
}

impl MillisecondClock {
    pub fn start(timer: TC0) -> Self {
        timer.tccr0b.write(|w| w.cs0().prescale_1024());
        Self { timer, last_due: 0 }
    }

    /// Counts the next millisecond from now.
    pub fn restart(&mut self) {
        self.last_due = self.now();
    }

    /// Waits for the next millisecond. Work that overran is made up, to half the timer's lap: 8 ms.
    pub fn wait(&mut self) {
        self.last_due = self.last_due.wrapping_add(MILLISECOND);
        while self.now().wrapping_sub(self.last_due).cast_signed() < 0 {}
    }

    fn now(&self) -> u16 {
        u16::from(self.timer.tcnt0.read().bits()) << u8::BITS
    }
}
