//! Gives each pin its job.

use atsam3x8e::{PIOB, PIOC, PIOD};
use core::convert::Infallible;
use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
use firmware_common::Pins;

const PB_SDA: u32 = 1 << 12;
const PB_SCL: u32 = 1 << 13;
const PB_D2: u32 = 1 << 25;
const PB_D13: u32 = 1 << 27;
const PC_D8: u32 = 1 << 22;
const PC_D7: u32 = 1 << 23;
const PC_D10: u32 = 1 << 29;
const PD_D11: u32 = 1 << 7;
const PD_D12: u32 = 1 << 8;

type Port = atsam3x8e::piob::RegisterBlock;

/// One line of a parallel I/O controller.
pub struct Pin {
    port: &'static Port,
    mask: u32,
}

pub fn set_up(_: PIOB, _: PIOC, _: PIOD) -> Pins<Pin> {
    let ports = [PIOB::ptr(), PIOC::ptr().cast(), PIOD::ptr().cast()];
    // SAFETY: the three controllers are ours, and their registers are laid out alike.
    let [b, c, d] = ports.map(|port| unsafe { &*port });

    // Function A has TWI1, and function B has TIOA0 and PWML6.
    give_to_peripherals(b, PB_SDA | PB_SCL, PB_D2);
    give_to_peripherals(c, 0, PC_D7);
    Pins {
        pad_latch: Pin::output(d, PD_D12),
        pad_clock: Pin::output(d, PD_D11),
        pad_data: [Pin::input(b, PB_D13), Pin::input(c, PC_D10)],
        music_link: Pin::output(c, PC_D8),
    }
}

fn give_to_peripherals(port: &Port, function_a: u32, function_b: u32) {
    // SAFETY: every bit of the register is a line.
    port.absr()
        .modify(|r, w| unsafe { w.bits(r.bits() & !function_a | function_b) });
    command!(port.pdr(), |w| w.bits(function_a | function_b));
}

impl Pin {
    fn input(port: &'static Port, mask: u32) -> Self {
        command!(port.puer(), |w| w.bits(mask));
        command!(port.per(), |w| w.bits(mask));
        Self { port, mask }
    }

    fn output(port: &'static Port, mask: u32) -> Self {
        command!(port.pudr(), |w| w.bits(mask));
        command!(port.oer(), |w| w.bits(mask));
        command!(port.per(), |w| w.bits(mask));
        Self { port, mask }
    }
}

impl ErrorType for Pin {
    type Error = Infallible;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        command!(self.port.codr(), |w| w.bits(self.mask));
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        command!(self.port.sodr(), |w| w.bits(self.mask));
        Ok(())
    }
}

impl InputPin for Pin {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.port.pdsr().read().bits() & self.mask != 0)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|high| !high)
    }
}
