//! Reads NES controllers over [`embedded_hal`] pins.
//!
//! The waveform is the console's own, which some clone pads insist on: a 12 µs latch pulse, then
//! eight 6 µs low pulses on a clock that idles high. Any number of pads can share the latch and
//! the clock, each with its own data pin.
//!
//! Give each data pin a pull-up, so that an unplugged pad reads as no buttons. With a 3.3 V
//! microcontroller, power the pad from 3.3 V: at 5 V its data line would overdrive the input.
//!
//! ```
//! use embedded_hal::delay::DelayNs;
//! use embedded_hal::digital::{InputPin, OutputPin};
//! use nes_controller_driver::{Buttons, Controllers};
//!
//! fn wait_for_start<E>(
//!     latch: impl OutputPin<Error = E>,
//!     clock: impl OutputPin<Error = E>,
//!     data: impl InputPin<Error = E>,
//!     delay: &mut impl DelayNs,
//! ) -> Result<(), E> {
//!     let mut controllers = Controllers::new(latch, clock, [data]);
//!     loop {
//!         let [held] = controllers.read(delay)?;
//!         if held.contains(Buttons::START) {
//!             return Ok(());
//!         }
//!     }
//! }
//! ```

#![no_std]

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};

// The pad's 4021 shift register has no specified timing at 3.3 V. These are some thirty times
// what it needs at 5 V.
const LATCH_US: u32 = 12;
const HALF_CLOCK_US: u32 = 6;

bitflags::bitflags! {
    /// The buttons of one pad, in the order that it sends them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u8 {
        /// The A button.
        const A = 1 << 0;
        /// The B button.
        const B = 1 << 1;
        /// The Select button.
        const SELECT = 1 << 2;
        /// The Start button.
        const START = 1 << 3;
        /// Up on the cross.
        const UP = 1 << 4;
        /// Down on the cross.
        const DOWN = 1 << 5;
        /// Left on the cross.
        const LEFT = 1 << 6;
        /// Right on the cross.
        const RIGHT = 1 << 7;
    }
}

/// `PADS` controllers on one latch and one clock.
#[derive(Debug)]
pub struct Controllers<Latch, Clock, Data, const PADS: usize> {
    latch: Latch,
    clock: Clock,
    data: [Data; PADS],
}

impl<Latch, Clock, Data, const PADS: usize> Controllers<Latch, Clock, Data, PADS>
where
    Latch: OutputPin,
    Clock: OutputPin<Error = Latch::Error>,
    Data: InputPin<Error = Latch::Error>,
{
    /// Takes the pins, at whatever level they are.
    pub fn new(latch: Latch, clock: Clock, data: [Data; PADS]) -> Self {
        Self { latch, clock, data }
    }

    /// Reads the buttons held on each pad, in 108 µs. Interrupts may stretch it without harm.
    ///
    /// A data line that stays low reads as no buttons: no pad can hold all four directions, but
    /// an unplugged one without a pull-up may seem to.
    pub fn read(&mut self, delay: &mut impl DelayNs) -> Result<[Buttons; PADS], Latch::Error> {
        self.clock.set_high()?;
        self.latch.set_high()?;
        delay.delay_us(LATCH_US);
        self.latch.set_low()?;

        let mut pads = [Buttons::empty(); PADS];
        for button in Buttons::all() {
            delay.delay_us(HALF_CLOCK_US);
            self.clock.set_low()?;
            for (held, data) in pads.iter_mut().zip(&mut self.data) {
                held.set(button, data.is_low()?);
            }
            delay.delay_us(HALF_CLOCK_US);
            self.clock.set_high()?;
        }
        for held in pads.iter_mut().filter(|held| held.is_all()) {
            *held = Buttons::empty();
        }
        Ok(pads)
    }

    /// Gives back the latch, clock and data pins.
    pub fn release(self) -> (Latch, Clock, [Data; PADS]) {
        (self.latch, self.clock, self.data)
    }
}
