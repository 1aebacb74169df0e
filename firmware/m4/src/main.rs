//! The console on an Adafruit Metro M4.
//!
//! The pins are the Due's, except that A0 and A1 are the DACs, so the steering potentiometer goes
//! to SDA. It is never fitted together with the wheel, which is the only use of I²C.

#![no_std]
#![no_main]

mod adc;
mod clocks;
mod dacs;
mod dma;
mod events;
mod timer;
mod tone;
mod trigger;

use atsamd_hal::gpio::{self, AlternateB, AlternateD, AlternateE, DynPin, PB02, PB03, Pin};
use atsamd_hal::pac::{self, Interrupt, interrupt};
use atsamd_hal::sercom::{Sercom5, i2c};
use atsamd_hal::time::Hertz;
use cortex_m::delay::Delay;
use cortex_m::peripheral::NVIC;
use dacs::Dacs;
use firmware_common::{Board, Chip, I2C_HZ, Pins, REFILL_PRIORITY, Screen, WATCHDOG_SECONDS};

static SCREEN: Screen<Dacs> = Screen::new();

type BusPads = i2c::Pads<Sercom5, Pin<PB02, AlternateD>, Pin<PB03, AlternateD>>;
/// SDA starts as the steering potentiometer's input.
type SpareBus = (Sercom5, Pin<PB02, AlternateB>, Pin<PB03, gpio::Reset>);

struct Samd51 {
    mclk: pac::Mclk,
    watchdog: pac::Wdt,
    tone_timer: pac::Tc4,
    adc: pac::Adc0,
    scan_timer: pac::Tcc0,
    bus: Option<SpareBus>,
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut core = cortex_m::Peripherals::take().expect("main runs once");
    let mut chip = pac::Peripherals::take().expect("main runs once");

    start_watchdog(&chip.wdt);
    clocks::start(
        chip.gclk,
        &mut chip.mclk,
        &mut chip.osc32kctrl,
        &mut chip.oscctrl,
        &mut chip.nvmctrl,
    );
    chip.cmcc.ctrl().write(|w| w.cen().set_bit());
    events::connect(&chip.evsys);
    dma::enable(&chip.dmac);
    trigger::set_up(&chip.eic);
    // SAFETY: the handlers reach shared state only through critical sections.
    unsafe {
        core.NVIC.set_priority(Interrupt::DMAC_2, REFILL_PRIORITY);
        NVIC::unmask(Interrupt::DMAC_2);
        NVIC::unmask(Interrupt::TC0);
        NVIC::unmask(Interrupt::TC2);
    }

    let (pins, sda, scl) = set_up_pins(gpio::Pins::new(chip.port));
    let samd51 = Samd51 {
        mclk: chip.mclk,
        watchdog: chip.wdt,
        tone_timer: chip.tc4,
        adc: chip.adc0,
        scan_timer: chip.tcc0,
        bus: Some((chip.sercom5, sda, scl)),
    };
    let dacs = Dacs::new(chip.dac, chip.tc5);
    let delay = Delay::new(core.SYST, clocks::CPU_HZ);
    Board::new(samd51, dacs, &SCREEN, pins, delay).play()
}

/// Returns the digital pins, SDA and SCL.
fn set_up_pins(port: gpio::Pins) -> (Pins<DynPin>, Pin<PB02, AlternateB>, Pin<PB03, gpio::Reset>) {
    // The DACs on A0 and A1, their reference, then A2 to A5.
    port.pa02.into_mode::<AlternateB>();
    port.pa05.into_mode::<AlternateB>();
    port.pa03.into_mode::<AlternateB>();
    port.pa06.into_mode::<AlternateB>();
    port.pa04.into_mode::<AlternateB>();
    port.pb08.into_mode::<AlternateB>();
    port.pb09.into_mode::<AlternateB>();
    // The trigger on D2, and the piezo on D7.
    port.pb17.into_pull_down_interrupt();
    port.pb12.into_mode::<AlternateE>();
    let pins = Pins {
        pad_latch: port.pa17.into_push_pull_output().into(),
        pad_clock: port.pa19.into_push_pull_output().into(),
        pad_data: [
            port.pa16.into_pull_up_input().into(),
            port.pa18.into_pull_up_input().into(),
        ],
        music_link: port.pa21.into_push_pull_output().into(),
    };
    (pins, port.pb02.into_mode(), port.pb03)
}

fn start_watchdog(watchdog: &pac::Wdt) {
    const { assert!(WATCHDOG_SECONDS == 2, "2,048 cycles of 1,024 Hz") };
    watchdog.config().write(|w| w.per().cyc2048());
    watchdog.ctrla().write(|w| w.enable().set_bit());
}

impl Chip for Samd51 {
    type Output = Dacs;
    type Pin = DynPin;
    type Bus = i2c::I2c<i2c::Config<BusPads>>;

    fn set_tone(&mut self, hz: Option<u16>) {
        tone::set(&self.tone_timer, hz);
    }

    fn feed_watchdog(&mut self) {
        // A feed takes milliseconds to reach the slow clock, and one during that time is an error.
        if self.watchdog.syncbusy().read().bits() == 0 {
            self.watchdog.clear().write(|w| w.clear().key());
        }
    }

    fn start_scanning(&mut self) {
        adc::start(&self.adc, &self.scan_timer);
    }

    fn take_bus(&mut self) -> Option<Self::Bus> {
        let (sercom, sda, scl) = self.bus.take()?;
        // The board has no pull-ups, and the HAL waits for ever on a bus that floats low. The HAL
        // turns a pin's pull off as it hands the pin over, but leaves its direction of pull.
        let pads = i2c::Pads::new(sda.into_pull_up_input(), scl.into_pull_up_input());
        // SAFETY: only the configuration of the two pins just taken is changed.
        let group = unsafe { &*pac::Port::ptr() }.group(1);
        for line in [2, 3] {
            group.pincfg(line).modify(|_, w| w.pullen().set_bit());
        }
        let config = i2c::Config::new(&self.mclk, sercom, pads, Hertz::Hz(clocks::TIMER_HZ))
            .baud(Hertz::Hz(I2C_HZ))
            .low_timeout(true)
            .inactive_timeout(i2c::InactiveTimeout::Us205);
        Some(config.enable())
    }
}

#[interrupt]
fn DMAC_2() {
    SCREEN.refill();
    trigger::listen();
}

#[interrupt]
fn TC0() {
    note_edges();
}

#[interrupt]
fn TC2() {
    note_edges();
}

fn note_edges() {
    let [rising, falling] = trigger::take_edges();
    if !SCREEN.note_edges(rising, falling) {
        trigger::ignore();
    }
}

#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    panic!()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: their owners never run again.
    let chip = unsafe { pac::Peripherals::steal() };
    tone::set(&chip.tc4, None);
    firmware_common::show_panic_sign(Dacs::new(chip.dac, chip.tc5))
}
