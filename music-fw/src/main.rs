//! Plays the songs of the cartridge that follows this image in an Arduino Uno's flash.
//!
//! | Pin | Use |
//! |---|---|
//! | D4, D9, D10 | piezos for voices 0, 1 and 2 |
//! | D2 | skip button, to ground |
//! | D8 | wire from the game's board |
//! | D13 | the LED, which blinks when there is nothing to play |

#![no_std]
#![no_main]
#![feature(abi_avr_interrupt, asm_experimental_arch)]

mod flash;
mod panel;
mod tones;

use avr_device::atmega328p::{Peripherals, TC0};
use flash::Flash;
use panel::Panel;
use scope_cartridge::{Kind, Reader};
use scope_piezo::Jukebox;
use scope_piezo::link::Receiver;
use tones::Tones;

// Named here so that its `memcpy` and `memset` are linked, which are 500 bytes smaller than Rust's.
#[link(name = "c")]
unsafe extern "C" {}

const CPU_HZ: u32 = 16_000_000;

#[avr_device::entry]
fn main() -> ! {
    // SAFETY: only `tones` takes the peripherals too, and its timers and pins are not used here.
    let chip = unsafe { Peripherals::steal() };
    let mut panel = Panel::new(chip.PORTB, chip.PORTD);
    let mut tones = Tones::start();
    let clock = MillisecondClock::start(chip.TC0);

    let Ok(cartridge) = Reader::open(Flash::after_image()) else {
        loop {
            clock.wait();
            panel.show_fault(true);
        }
    };
    let songs = cartridge.spans(Kind::Song);
    let mut jukebox = Jukebox::new(songs.map(|song| Flash::after_image().part(song.data)));
    play(&mut jukebox, &mut panel, &mut tones, &clock)
}

/// Kept apart from `main`'s large stack frame: an AVR needs much more code to reach past 63 bytes.
#[inline(never)]
fn play(
    jukebox: &mut Jukebox<impl Iterator<Item = Flash> + Clone>,
    panel: &mut Panel,
    tones: &mut Tones,
    clock: &MillisecondClock,
) -> ! {
    let mut link = Receiver::default();
    // The clock has ticked while the cartridge was checked.
    clock.wait();
    loop {
        let cue = link.tick(panel.link_level());
        if panel.skip_pressed() && cue.is_none() {
            jukebox.skip();
        }
        let keys = jukebox.tick(cue);
        panel.show_fault(!jukebox.has_song());

        // The keys are worked out before their millisecond, so the time that takes delays no note.
        clock.wait();
        tones.play(keys);
    }
}

/// Timer 0, polled: an interrupt of its own would delay the tones' edges.
struct MillisecondClock(TC0);

impl MillisecondClock {
    const COUNTS_PER_MS: u32 = CPU_HZ / 64 / 1000;

    fn start(timer: TC0) -> Self {
        timer.tccr0a().write(|w| w.wgm0().ctc());
        timer.tccr0b().write(|w| w.cs0().prescale_64());
        // The counter visits both zero and the compare value.
        let top = (Self::COUNTS_PER_MS - 1) as u8;
        timer.ocr0a().write(|w| w.set(top));
        Self(timer)
    }

    fn wait(&self) {
        while self.0.tifr0().read().ocf0a().bit_is_clear() {}
        // Writing a one clears the flag.
        self.0.tifr0().write(|w| w.ocf0a().set_bit());
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // Silence is better than a stuck note.
    avr_device::interrupt::disable();
    loop {
        avr_device::asm::nop();
    }
}
