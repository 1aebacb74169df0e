//! Three square waves.
//!
//! D4 has no timer output, so interrupts make the edges. The timers run free at 2 MHz, and each
//! interrupt moves its compare value on from the last one. A late interrupt therefore shifts one
//! edge, and never the pitch. Voice 0 alone causes no other interrupt that could make it late.

use crate::CPU_HZ;
use avr_device::atmega328p::Peripherals;
use avr_device::interrupt::{self, CriticalSection, Mutex};
use core::cell::Cell;
use scope_piezo::pitch::{self, HIGHEST_KEY, LOWEST_KEY};
use scope_piezo::{Keys, MAX_VOICES};

const COUNTS_PER_SECOND: u32 = CPU_HZ / 8;
/// From starting a note to its first edge: longer than it takes to set the timer up.
const LEAD_COUNTS: u8 = 64;
/// Timer 2 has eight bits.
const TIMER_2_LAP: u16 = 256;

const KEY_COUNT: usize = (HIGHEST_KEY - LOWEST_KEY + 1) as usize;
/// A table is an eighth the size of the routine that would divide.
static PERIOD_COUNTS: [u16; KEY_COUNT] = {
    let mut periods = [0; KEY_COUNT];
    let mut index = 0;
    while index < KEY_COUNT {
        let millihertz = pitch::millihertz(LOWEST_KEY + index as u8);
        periods[index] = ((COUNTS_PER_SECOND * 1000 + millihertz / 2) / millihertz) as u16;
        index += 1;
    }
    periods
};

/// Each voice's next half cycle and the one after it, in counts. They differ by one when the
/// period is odd, which halves the error in pitch.
static HALF_CYCLES: [Mutex<Cell<(u16, u16)>>; MAX_VOICES] =
    [const { Mutex::new(Cell::new((0, 0))) }; MAX_VOICES];
/// From timer 2's next interrupt to voice 2's next edge, which may be several laps away.
static VOICE_2_COUNTS_LEFT: Mutex<Cell<u16>> = Mutex::new(Cell::new(0));

/// The owner of timers 1 and 2 and of the piezos' pins.
pub struct Tones {
    sounding: Keys,
}

impl Tones {
    pub fn start() -> Self {
        let chip = chip();
        chip.PORTD.ddrd.modify(|_, w| w.pd4().set_bit());
        chip.PORTB
            .ddrb
            .modify(|_, w| w.pb1().set_bit().pb2().set_bit());
        chip.TC1.tccr1b.write(|w| w.cs1().prescale_8());
        chip.TC2.tccr2b.write(|w| w.cs2().prescale_8());
        // SAFETY: this is not inside a critical section.
        unsafe { interrupt::enable() };
        Self {
            sounding: Keys::default(),
        }
    }

    /// Changes the voices whose keys have changed, and leaves the others' cycles undisturbed.
    pub fn play(&mut self, keys: Keys) {
        for (voice, (sounding, key)) in self.sounding.iter_mut().zip(keys).enumerate() {
            if *sounding != key {
                *sounding = key;
                change(voice, key);
            }
        }
    }
}

fn change(voice: usize, key: Option<u8>) {
    interrupt::free(|_| stop(voice));
    if let Some(period) = key.and_then(period_counts) {
        interrupt::free(|section| start(section, voice, period));
    }
}

fn period_counts(key: u8) -> Option<u16> {
    let index = key.checked_sub(LOWEST_KEY)?;
    PERIOD_COUNTS.get(usize::from(index)).copied()
}

/// Leaves the pin low, so that no voltage stands across a silent piezo.
fn stop(voice: usize) {
    let chip = chip();
    match voice {
        0 => {
            chip.TC1.timsk1.modify(|_, w| w.ocie1a().clear_bit());
            chip.PORTD.portd.modify(|_, w| w.pd4().clear_bit());
        }
        1 => {
            chip.TC1.timsk1.modify(|_, w| w.ocie1b().clear_bit());
            chip.PORTB.portb.modify(|_, w| w.pb1().clear_bit());
        }
        _ => {
            chip.TC2.timsk2.modify(|_, w| w.ocie2a().clear_bit());
            chip.PORTB.portb.modify(|_, w| w.pb2().clear_bit());
        }
    }
}

/// Compare flags are set even while their interrupts are off, so each is cleared (by a one) first.
fn start(section: CriticalSection, voice: usize, period_counts: u16) {
    let half = period_counts / 2;
    let half_cycles = (half, period_counts - half);
    HALF_CYCLES[voice].borrow(section).set(half_cycles);

    let chip = chip();
    let timer_1_edge = chip
        .TC1
        .tcnt1
        .read()
        .bits()
        .wrapping_add(LEAD_COUNTS.into());
    match voice {
        0 => {
            chip.TC1.ocr1a.write(|w| w.bits(timer_1_edge));
            chip.TC1.tifr1.write(|w| w.ocf1a().set_bit());
            chip.TC1.timsk1.modify(|_, w| w.ocie1a().set_bit());
        }
        1 => {
            chip.TC1.ocr1b.write(|w| w.bits(timer_1_edge));
            chip.TC1.tifr1.write(|w| w.ocf1b().set_bit());
            chip.TC1.timsk1.modify(|_, w| w.ocie1b().set_bit());
        }
        _ => {
            VOICE_2_COUNTS_LEFT.borrow(section).set(0);
            let timer_2_edge = chip.TC2.tcnt2.read().bits().wrapping_add(LEAD_COUNTS);
            chip.TC2.ocr2a.write(|w| w.bits(timer_2_edge));
            chip.TC2.tifr2.write(|w| w.ocf2a().set_bit());
            chip.TC2.timsk2.modify(|_, w| w.ocie2a().set_bit());
        }
    }
}

// Writing a one to a PIN register flips that pin.

#[avr_device::interrupt(atmega328p)]
fn TIMER1_COMPA() {
    let chip = chip();
    chip.PORTD.pind.write(|w| w.pd4().set_bit());
    let counts = interrupt::free(|section| next_half_cycle(section, 0));
    chip.TC1
        .ocr1a
        .modify(|r, w| w.bits(r.bits().wrapping_add(counts)));
}

#[avr_device::interrupt(atmega328p)]
fn TIMER1_COMPB() {
    let chip = chip();
    chip.PORTB.pinb.write(|w| w.pb1().set_bit());
    let counts = interrupt::free(|section| next_half_cycle(section, 1));
    chip.TC1
        .ocr1b
        .modify(|r, w| w.bits(r.bits().wrapping_add(counts)));
}

#[avr_device::interrupt(atmega328p)]
fn TIMER2_COMPA() {
    let chip = chip();
    interrupt::free(|section| {
        let counts_left = VOICE_2_COUNTS_LEFT.borrow(section);
        if counts_left.get() == 0 {
            chip.PORTB.pinb.write(|w| w.pb2().set_bit());
            counts_left.set(next_half_cycle(section, 2));
        }
        let step = timer_2_step(counts_left.get());
        counts_left.set(counts_left.get() - step);
        // A whole lap adds zero.
        chip.TC2
            .ocr2a
            .modify(|r, w| w.bits(r.bits().wrapping_add(step as u8)));
    });
}

/// At most a lap, and never leaving under half a lap, which a late interrupt could overrun.
fn timer_2_step(counts_left: u16) -> u16 {
    const HALF_LAP: u16 = TIMER_2_LAP / 2;
    if counts_left <= TIMER_2_LAP {
        counts_left
    } else if counts_left < TIMER_2_LAP + HALF_LAP {
        HALF_LAP
    } else {
        TIMER_2_LAP
    }
}

/// Inlined, since a call would make the interrupt save every register.
#[inline(always)]
fn next_half_cycle(section: CriticalSection, voice: usize) -> u16 {
    let half_cycles = HALF_CYCLES[voice].borrow(section);
    let (next, after) = half_cycles.get();
    half_cycles.set((after, next));
    next
}

fn chip() -> Peripherals {
    // SAFETY: once interrupts are on, this module touches registers only while they are held off,
    // and the rest of the program changes the ports only by single writes to PIN registers.
    unsafe { Peripherals::steal() }
}
