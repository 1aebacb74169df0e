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

mod clock;
mod flash;
mod panel;
mod tones;

use avr_device::atmega328p::Peripherals;
use clock::MillisecondClock;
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
    let mut clock = MillisecondClock::start(chip.TC0);

    let Ok(cartridge) = Reader::open(Flash::after_image()) else {
        loop {
            clock.wait();
            panel.show_fault(true);
        }
    };
    let songs = cartridge.spans(Kind::Song);
    let mut jukebox = Jukebox::new(songs.map(|song| Flash::after_image().part(song.data)));
    play(&mut jukebox, &mut panel, &mut tones, &mut clock)
}

/// Kept apart from `main`'s large stack frame: an AVR needs much more code to reach past 63 bytes.
#[inline(never)]
fn play(
    jukebox: &mut Jukebox<impl Iterator<Item = Flash> + Clone>,
    panel: &mut Panel,
    tones: &mut Tones,
    clock: &mut MillisecondClock,
) -> ! {
    let mut link = Receiver::default();
    loop {
        let cue = link.tick(panel.link_level());
        if panel.skip_pressed() && cue.is_none() {
            jukebox.skip();
        }
        let position_before_ms = jukebox.position_ms();
        let keys = jukebox.tick(cue);
        if jukebox.position_ms() == 1 && position_before_ms != 1 {
            // Finding a song takes a while, which must not be made up by hurrying its first notes.
            clock.restart();
        }
        panel.show_fault(!jukebox.has_song());

        // The keys are worked out before their millisecond, so the time that takes delays no note.
        clock.wait();
        tones.play(keys);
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
