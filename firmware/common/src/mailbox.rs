//! Passes ownership of a value between an interrupt and the main loop.

use core::cell::Cell;
use cortex_m::interrupt::{self, Mutex};

pub struct Mailbox<T>(Mutex<Cell<Option<T>>>);

impl<T> Mailbox<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Cell::new(None)))
    }

    pub fn put(&self, value: T) {
        interrupt::free(|section| self.0.borrow(section).set(Some(value)));
    }

    pub fn take(&self) -> Option<T> {
        interrupt::free(|section| self.0.borrow(section).take())
    }

    /// Sleeps until there is a value.
    pub fn wait(&self) -> T {
        loop {
            // A masked interrupt still ends the sleep, so none can slip in after the look.
            let found = interrupt::free(|_| {
                let found = self.take();
                if found.is_none() {
                    cortex_m::asm::wfi();
                }
                found
            });
            if let Some(value) = found {
                return value;
            }
        }
    }
}
