//! What the main loop needs of a chip.

use crate::Output;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::i2c::I2c;
use scope_link::{PAGE_BYTES, Page};

/// The peripherals that the main loop uses.
pub trait Chip {
    /// The DACs.
    type Output: Output;
    /// A digital pin.
    type Pin: InputPin + OutputPin;
    /// The I²C bus.
    type Bus: I2c;

    /// What the board calls itself on the link.
    const NAME: &'static str = "board";
    /// The address from which flash can be written while the beam runs. With none, nothing is saved.
    const SECOND_BANK: usize = usize::MAX;
    /// How much of it is erased at once.
    const FLASH_BLOCK_BYTES: usize = PAGE_BYTES;

    /// Sleeps until an interrupt is pending. It is called with interrupts masked.
    fn sleep() {}
    /// Sounds the effects piezo, or silences it.
    fn set_tone(&mut self, hz: Option<u16>);
    /// Puts off the watchdog's restart.
    fn feed_watchdog(&mut self);
    /// Fills the [`ScanRing`](crate::ScanRing), on the output's clock and starting no later than it.
    fn start_scanning(&mut self);
    /// Sets up the I²C bus. There is only one to take.
    fn take_bus(&mut self) -> Option<Self::Bus>;
    /// Sets up the UART, whose interrupts serve the [`wire`](crate::wire).
    fn start_uart(&mut self) {}
    /// Lets the UART's interrupt ask for bytes to send.
    fn start_sending(&mut self) {}
    /// Writes the page at `address`, having erased its block if it is the first there.
    ///
    /// # Safety
    ///
    /// Both must be in the second bank, and hold nothing that is in use.
    unsafe fn write_flash(_address: usize, _page: &Page) {}
}
