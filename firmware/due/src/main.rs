//! The console on an Arduino Due.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware_due::board().play()
}
