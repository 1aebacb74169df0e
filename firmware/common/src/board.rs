//! The main loops: the console, or a scene of your own.

use crate::arcade::MainLoop;
use crate::flash::AfterFirmware;
use crate::pads::Pads;
use crate::sensors::{Sensors, fitted};
use crate::{BeamDriver, Chip, stack};
use embedded_hal::delay::DelayNs;
use nes_controller_driver::Controllers;
use scope_console::{Bundled, Games, Scratch};
use scope_games::{Audio, Buttons, Moment};
use scope_gfx::{Canvas, DisplayList, Planner, Settings};
use scope_link::{Flash, Link};
use scope_piezo::EffectPlayer;
use scope_piezo::link::Sender;
use static_cell::ConstStaticCell;

/// The digital pins, already made inputs with pull-ups or outputs.
pub struct Pins<P> {
    /// D12.
    pub pad_latch: P,
    /// D11.
    pub pad_clock: P,
    /// The first pad's, on a Due's D13 or a Metro M4's D9, and the second's on D10.
    pub pad_data: [P; 2],
    /// D8.
    pub music_link: P,
}

/// A board with its clocks running, ready to draw.
pub struct Board<C: Chip, D> {
    chip: C,
    output: C::Output,
    driver: &'static BeamDriver<C::Output>,
    pads: Pads<C::Pin, D>,
    music_link: C::Pin,
}

impl<C: Chip, D: DelayNs> Board<C, D> {
    /// Gathers a board's parts. Its interrupts must serve `driver`.
    pub fn new(
        chip: C,
        output: C::Output,
        driver: &'static BeamDriver<C::Output>,
        pins: Pins<C::Pin>,
        delay: D,
    ) -> Self {
        let controllers = Controllers::new(pins.pad_latch, pins.pad_clock, pins.pad_data);
        Self {
            chip,
            output,
            driver,
            pads: Pads {
                controllers,
                delay,
                push_buttons: None,
            },
            music_link: pins.music_link,
        }
    }

    /// Adds push buttons to the first pad. Each grounds a pin that is an input with a pull-up.
    pub fn with_push_buttons(mut self, buttons: [(Buttons, C::Pin); 8]) -> Self {
        self.pads.push_buttons = Some(buttons);
        self
    }

    /// Shows what `scene` draws, 60 times a second, on either rig. It may return an [`Audio`].
    ///
    /// Besides the pads, it is given the controls that the cartridge's `rig.toml` has.
    pub fn show<S: Into<Audio>>(
        mut self,
        mut settings: Settings,
        mut scene: impl FnMut(&mut Canvas<'_>, Moment) -> S,
    ) -> ! {
        stack::declare_state_like(&scene);
        static LIST: ConstStaticCell<DisplayList> = ConstStaticCell::new(DisplayList::new());
        static PLANNER: ConstStaticCell<Planner> = ConstStaticCell::new(Planner::new());
        let (list, planner) = (LIST.take(), PLANNER.take());

        let fitted = fitted(AfterFirmware::<C>::new().bytes()).unwrap_or_default();
        let mut sensors = Sensors::start(&mut self.chip, self.pads, fitted);
        let (mut last_moment, mut effects) = (None::<Moment>, EffectPlayer::new());
        self.driver.start(self.output, &mut settings);
        loop {
            let call = self.driver.next_call(C::sleep);
            let controls = sensors.read(call.at_ticks);
            let moment = last_moment.map_or(Moment::first(controls), |last| last.next(controls));
            last_moment = Some(moment);
            let audio = scene(&mut list.canvas(), moment).into();
            planner.plan(list, &settings, call.request.rig, call.request.frame);
            self.driver.submit(call.request.frame);
            if let Some(effect) = audio.effect() {
                effects.start(effect);
            }
            self.chip.set_tone(effects.tick().or(audio.drone_hz()));
            self.chip.feed_watchdog();
        }
    }

    /// Runs the bundled games, on the cartridge that follows the firmware in flash.
    pub fn play(self) -> ! {
        self.play_with(|_| {})
    }

    /// Runs the bundled games, and lets `overlay` add to each frame.
    pub fn play_with(self, overlay: impl FnMut(&mut Canvas<'_>)) -> ! {
        self.run_with::<Bundled<'static>>(overlay)
    }

    /// Runs the console around `G`, which is one game or several in [`scope_console::games!`].
    pub fn run<G: Games<'static>>(self) -> ! {
        self.run_with::<G>(|_| {})
    }

    fn run_with<G: Games<'static>>(mut self, mut overlay: impl FnMut(&mut Canvas<'_>)) -> ! {
        stack::declare_state::<G>();
        static SCRATCH: ConstStaticCell<Scratch> = ConstStaticCell::new(Scratch::new());
        let scratch = SCRATCH.take();

        let mut link = Link::new(C::NAME, AfterFirmware::<C>::new());
        let mut console = link.power_up::<G>();
        let mut sensors = Sensors::start(&mut self.chip, self.pads, console.fitted());
        self.driver.start(self.output, console.settings_mut());
        let main_loop = MainLoop {
            chip: self.chip,
            driver: self.driver,
            console: &mut console,
            link: &mut link,
            scratch,
            read_controls: &mut |at_ticks| sensors.read(at_ticks),
            overlay: &mut overlay,
            music_link: self.music_link,
            music: (Sender::new(), false),
        };
        main_loop.run()
    }
}
