//! The button, the wire from the game and the LED. Each is served once a millisecond.

use avr_device::atmega328p::{PORTB, PORTD};

/// How long the button must hold a new position before it is believed.
const DEBOUNCE_MS: u8 = 10;

pub struct Panel {
    port_b: PORTB,
    port_d: PORTD,
    button_down: bool,
    button_moved_ms: u8,
    blink_ms: u8,
}

impl Panel {
    pub fn new(port_b: PORTB, port_d: PORTD) -> Self {
        // The button gets a pull-up. The wire must not: it would put 5 V on a 3.3 V board's pin.
        port_d.portd.modify(|_, w| w.pd2().set_bit());
        port_b.ddrb.modify(|_, w| w.pb5().set_bit());
        Self {
            port_b,
            port_d,
            button_down: false,
            button_moved_ms: 0,
            blink_ms: 0,
        }
    }

    pub fn link_level(&self) -> bool {
        self.port_b.pinb.read().pb0().bit_is_set()
    }

    /// True once for each press.
    pub fn skip_pressed(&mut self) -> bool {
        let down = self.port_d.pind.read().pd2().bit_is_clear();
        if down == self.button_down {
            self.button_moved_ms = 0;
            return false;
        }
        self.button_moved_ms += 1;
        if self.button_moved_ms < DEBOUNCE_MS {
            return false;
        }
        self.button_moved_ms = 0;
        self.button_down = down;
        down
    }

    /// Blinks the LED four times a second while `fault` holds.
    pub fn show_fault(&mut self, fault: bool) {
        self.blink_ms = self.blink_ms.wrapping_add(1);
        let lit = fault && self.blink_ms > u8::MAX / 2;
        if lit != self.port_b.portb.read().pb5().bit_is_set() {
            // Writing a one to PINB flips that pin alone, so it cannot undo an interrupt's edge.
            self.port_b.pinb.write(|w| w.pb5().set_bit());
        }
    }
}
