//! The main loops: the console, or a scene of your own.

use crate::analog::Analog;
use crate::cartridge;
use crate::{Output, Screen};
use cortex_m::delay::Delay;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::i2c::I2c;
use nes_controller_driver::Controllers;
use scope_cartridge::Cartridge;
use scope_console::inputs::Wheel;
use scope_console::{Console, Scratch, Steering};
use scope_games::{Buttons, Controls};
use scope_gfx::{Canvas, DisplayList, Planner, Settings};
use scope_piezo::link;
use static_cell::ConstStaticCell;

/// The peripherals that the main loop uses.
pub trait Chip {
    /// The DACs.
    type Output: Output;
    /// A digital pin.
    type Pin: InputPin + OutputPin;
    /// The I²C bus.
    type Bus: I2c;

    /// Sounds the effects piezo, or silences it.
    fn set_tone(&mut self, hz: Option<u16>);
    /// Puts off the watchdog's restart.
    fn feed_watchdog(&mut self);
    /// Fills the [`ScanRing`](crate::ScanRing), on the output's clock and starting no later than it.
    fn start_scanning(&mut self);
    /// Sets up the I²C bus. There is only one to take.
    fn take_bus(&mut self) -> Option<Self::Bus>;
}

/// The digital pins, already made inputs with pull-ups or outputs.
pub struct Pins<P> {
    /// D12.
    pub pad_latch: P,
    /// D11.
    pub pad_clock: P,
    /// D13 and D10.
    pub pad_data: [P; 2],
    /// D8.
    pub music_link: P,
}

/// What a scene is told about the frame that it draws.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The frames so far, at 60 a second. It wraps.
    pub frame: u32,
    /// The buttons held on each NES pad.
    pub pads: [Buttons; 2],
}

/// A board with its clocks running, ready to draw.
pub struct Board<C: Chip> {
    chip: C,
    output: C::Output,
    screen: &'static Screen<C::Output>,
    pads: Pads<C::Pin>,
    music_link: C::Pin,
}

struct Pads<P> {
    controllers: Controllers<P, P, P, 2>,
    delay: Delay,
}

impl<P: InputPin + OutputPin> Pads<P> {
    fn read(&mut self) -> [Buttons; 2] {
        let held = self.controllers.read(&mut self.delay).unwrap_or_default();
        held.map(|pad| Buttons::from_bits_retain(pad.bits()))
    }
}

impl<C: Chip> Board<C> {
    /// Gathers a board's parts. Its interrupts must serve `screen`.
    pub fn new(
        chip: C,
        output: C::Output,
        screen: &'static Screen<C::Output>,
        pins: Pins<C::Pin>,
        delay: Delay,
    ) -> Self {
        let controllers = Controllers::new(pins.pad_latch, pins.pad_clock, pins.pad_data);
        Self {
            chip,
            output,
            screen,
            pads: Pads { controllers, delay },
            music_link: pins.music_link,
        }
    }

    /// Shows what `scene` draws, 60 times a second, on either rig.
    pub fn show(
        mut self,
        mut settings: Settings,
        mut scene: impl FnMut(&mut Canvas<'_>, Moment),
    ) -> ! {
        static LIST: ConstStaticCell<DisplayList> = ConstStaticCell::new(DisplayList::new());
        static PLANNER: ConstStaticCell<Planner> = ConstStaticCell::new(Planner::new());
        let (list, planner) = (LIST.take(), PLANNER.take());

        self.screen.start(self.output, &mut settings);
        let mut frame = 0;
        loop {
            let request = self.screen.next_call().request;
            let pads = self.pads.read();
            scene(&mut list.canvas(), Moment { frame, pads });
            planner.plan(list, &settings, request.rig, request.frame);
            self.screen.submit(request.frame);
            self.chip.feed_watchdog();
            frame = frame.wrapping_add(1);
        }
    }

    /// Runs the console, on the cartridge that follows the firmware in flash.
    pub fn play(self) -> ! {
        self.play_with(|_| {})
    }

    /// Runs the console, and lets `overlay` add to each frame.
    pub fn play_with(mut self, mut overlay: impl FnMut(&mut Canvas<'_>)) -> ! {
        static SCRATCH: ConstStaticCell<Scratch> = ConstStaticCell::new(Scratch::new());
        let scratch = SCRATCH.take();

        let mut console = Console::new(Cartridge::parse(cartridge::flash_after_firmware()));
        let mut analog = Analog::new(console.fitted(), C::Output::TIMER_HZ);
        if analog.is_some() {
            self.chip.start_scanning();
        }
        let has_wheel = console.fitted().steering == Some(Steering::Mpu6050);
        let bus = has_wheel.then(|| self.chip.take_bus()).flatten();
        let mut wheel = bus.map(Wheel::new);
        let mut music = link::Sender::new();
        let mut link_level = false;

        self.screen.start(self.output, console.settings_mut());
        loop {
            let mut call = self.screen.next_call();
            // The wire changes here, a tick late, because this moment is regular and a tick's end
            // is not. An output pin has no way to fail.
            let _ = self.music_link.set_state(link_level.into());

            let mut controls = Controls::default();
            controls.pads = self.pads.read();
            controls.steering = wheel.as_mut().and_then(Wheel::read);
            if let Some(analog) = &mut analog {
                analog.read(call.at_ticks, &mut controls);
            }

            let tick = console.tick_with(controls, &mut call.request, scratch, &mut overlay);
            self.screen.submit(call.request.frame);
            self.chip.set_tone(tick.tone_hz);
            link_level = music.tick(tick.cue);
            self.chip.feed_watchdog();
        }
    }
}
