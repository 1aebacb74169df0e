//! Ties the screens together, and turns each tick into a frame and sounds.

use crate::navigation::Navigator;
use crate::screens::{Action, Bench, Notice, Screen, Shared};
use crate::{Fitted, GameId, RigConfig, Start};
use core::ops::DerefMut;
use scope_cartridge::{Cartridge, Kind};
use scope_games::{Audio, Buttons, Controls, Outcome};
use scope_gfx::{Canvas, DisplayList, Frame, FrameReport, FrameRequest, Planner, Settings};
use scope_piezo::EffectPlayer;
use scope_piezo::link::Cue;

/// The memory that drawing a frame needs. It is large, so a board keeps it in a `static`.
#[derive(Debug, Default)]
pub struct Scratch {
    list: DisplayList,
    planner: Planner,
}

impl Scratch {
    /// Room for one frame.
    pub const fn new() -> Self {
        Self {
            list: DisplayList::new(),
            planner: Planner::new(),
        }
    }
}

/// What a tick gives besides its picture.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tick {
    /// What the effects piezo sounds until the next tick.
    pub tone_hz: Option<u16>,
    /// What the music board should play.
    pub cue: Cue,
    /// How the picture fitted its frame.
    pub report: FrameReport,
}

/// The menus and the games. `'c` is the life of the cartridge.
pub struct Console<'c> {
    shared: Shared<'c>,
    screen: Screen<'c>,
    navigator: Navigator,
    effects: EffectPlayer,
    idle_ticks: u32,
    /// Which of [`GameId::ALL`] the next demo shows.
    next_demo: usize,
}

impl<'c> Console<'c> {
    /// Powers up at the menu, given the result of [`Cartridge::parse`].
    ///
    /// When the cartridge is unusable it says why first, and the built-in games can be played.
    pub fn new(cartridge: Result<Cartridge<'c>, scope_cartridge::Error>) -> Self {
        let usable = cartridge.unwrap_or(Cartridge::EMPTY);
        let rig = saved_rig(usable);
        let screen = match (cartridge, rig) {
            (Err(fault), _) => Screen::Notice(Notice::Cartridge(fault)),
            (Ok(_), None) => Screen::Notice(Notice::Rig),
            (Ok(_), Some(_)) => Screen::first(),
        };
        Self {
            shared: Shared::new(usable, rig.unwrap_or_default()),
            screen,
            navigator: Navigator::default(),
            effects: EffectPlayer::new(),
            idle_ticks: 0,
            next_demo: 0,
        }
    }

    /// The settings in force: the cartridge's, as the test screen has adjusted them.
    pub fn settings(&self) -> &Settings {
        &self.shared.rig.settings
    }

    /// The settings, for a board or host to suit to its output before it makes its beam.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.shared.rig.settings
    }

    /// The controls that the cartridge says are wired up.
    pub fn fitted(&self) -> Fitted {
        self.shared.rig.fitted
    }

    /// Goes straight into a game, whose first tick is the next.
    ///
    /// Returns `false`, and says so on the screen, when there is no such stage or place.
    pub fn start(&mut self, start: Start) -> bool {
        self.shared.input = Default::default();
        self.act(Action::Play(start));
        self.screen.play().is_some()
    }

    /// Goes straight to a game's title screen.
    pub fn show_title(&mut self, game: GameId) {
        self.act(Action::Title { game, stage: 0 });
    }

    /// Goes straight to one of the cartridge's drawings, counted from 0.
    pub fn show_art(&mut self, index: usize) {
        self.act(Action::Drawing(index));
    }

    /// Goes straight to the test screen.
    pub fn show_test_screen(&mut self) {
        self.act(Action::Calibrate);
    }

    /// Carries on with an edited cartridge. The runner keeps its place, and other games restart.
    ///
    /// Changed rig settings take effect, but for the point rate, which belongs to the beam.
    pub fn swap_cartridge(&mut self, cartridge: Cartridge<'c>) {
        let earlier_rig = saved_rig(self.shared.cartridge);
        if let Some(mut rig) = saved_rig(cartridge).filter(|&rig| Some(rig) != earlier_rig) {
            rig.settings.points_per_second = self.settings().points_per_second;
            rig.settings.y_lags_x = self.settings().y_lags_x;
            self.shared.rig = rig;
        }
        self.shared.cartridge = cartridge;
        self.shared.records = Default::default();
        self.screen.reload(&self.shared);
    }

    /// Where the run in progress began. `None` in the menus and the demo.
    pub fn playing(&self) -> Option<Start> {
        self.screen.play().map(|play| play.start())
    }

    /// How the game ended, while its results are shown.
    pub fn outcome(&self) -> Option<Outcome> {
        self.screen.play().and_then(|play| play.outcome())
    }

    /// What a good player would do on the next tick. Outside a game, that is nothing.
    pub fn autopilot(&self) -> Controls {
        let play = self.screen.play();
        play.and_then(|play| play.autopilot()).unwrap_or_default()
    }

    /// Advances by one tick and draws into the request's frame.
    pub fn tick<F: DerefMut<Target = Frame>>(
        &mut self,
        controls: Controls,
        request: &mut FrameRequest<F>,
        scratch: &mut Scratch,
    ) -> Tick {
        self.tick_with(controls, request, scratch, |_| {})
    }

    /// Like [`Console::tick`], and lets `overlay` add to the picture.
    pub fn tick_with<F: DerefMut<Target = Frame>>(
        &mut self,
        controls: Controls,
        request: &mut FrameRequest<F>,
        scratch: &mut Scratch,
        overlay: impl FnOnce(&mut Canvas<'_>),
    ) -> Tick {
        self.shared.bench = Bench {
            rig: request.rig,
            trigger_millihertz: request.trigger_millihertz,
        };
        let tone_hz = self.update(controls);

        let Scratch { list, planner } = scratch;
        let mut canvas = list.canvas();
        self.draw(&mut canvas);
        overlay(&mut canvas);
        Tick {
            tone_hz,
            cue: self.screen.cue(),
            report: planner.plan(list, self.settings(), request.rig, &mut request.frame),
        }
    }

    /// The part of a tick that needs no picture. Gives the effects piezo's tone.
    #[doc(hidden)]
    pub fn update(&mut self, controls: Controls) -> Option<u16> {
        self.shared.clock = self.shared.clock.wrapping_add(1);
        self.shared.input.advance(controls);
        if self.screen.is_in_game() {
            // The game has the microphones, and its last word is not meant for the results.
            self.navigator = Navigator::default();
            self.shared.gesture = Default::default();
        } else {
            self.shared.gesture = self.navigator.read(&self.shared.input);
        }

        let mut audio = Audio::default();
        let action = self.screen.tick(&mut self.shared, &mut audio);
        if let Some(action) = action.or_else(|| self.demo_when_idle()) {
            self.act(action);
        }
        if let Some(effect) = audio.effect() {
            self.effects.start(effect);
        }
        self.effects.tick().or(audio.drone_hz())
    }

    /// The part of a tick that draws.
    #[doc(hidden)]
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.screen.draw(&self.shared, canvas);
    }

    /// Sets the count of ticks since power-on, so that a test can cross its wrap.
    #[doc(hidden)]
    pub fn set_clock(&mut self, ticks: u32) {
        self.shared.clock = ticks;
    }

    /// The pad's buttons on each tick from the first menu to the tick before a stage's first.
    #[doc(hidden)]
    pub fn presses_to_start(game: GameId, stage: usize) -> impl Iterator<Item = Buttons> {
        let earlier_games = GameId::ALL.iter().take_while(move |&&other| other != game);
        earlier_games
            .map(|_| Buttons::RIGHT)
            .chain([Buttons::START])
            .chain(core::iter::repeat_n(Buttons::RIGHT, stage))
            .chain([Buttons::START])
            .flat_map(|button| [Buttons::empty(), button])
    }

    fn demo_when_idle(&mut self) -> Option<Action> {
        let patience_ticks = self.screen.patience_ticks();
        if self.shared.gesture.is_any() || patience_ticks.is_none() {
            self.idle_ticks = 0;
        }
        self.idle_ticks += 1;
        if self.idle_ticks < patience_ticks? {
            return None;
        }
        let game = GameId::ALL[self.next_demo];
        self.next_demo = (self.next_demo + 1) % GameId::ALL.len();
        Some(Action::Demo(game))
    }

    fn act(&mut self, action: Action) {
        self.idle_ticks = 0;
        self.screen.act(action, &self.shared);
    }
}

/// The cartridge's rig entry, the defaults when it has none, or `None` when it is unreadable.
fn saved_rig(cartridge: Cartridge<'_>) -> Option<RigConfig> {
    match cartridge.entries(Kind::Rig).next() {
        Some(entry) => RigConfig::decode(entry.data),
        None => Some(RigConfig::default()),
    }
}
