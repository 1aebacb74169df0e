//! Ties the screens together, and turns each tick into a frame and sounds.

use crate::navigation::Navigator;
use crate::screens::{Action, Notice, Page, Sensed, Shared};
use crate::set::Slot;
use crate::shelf::Shelf;
use crate::{Fitted, Games, Lineup, RigConfig, Scratch, Stage, Start, Storage, Tick};
use core::ops::{Deref, DerefMut};
use scope_cartridge::{Cartridge, Error, Kind};
use scope_games::{Audio, Controls, Outcome};
use scope_gfx::{Canvas, Frame, FrameRequest, Settings};
use scope_piezo::EffectPlayer;

/// The menus around any set of games. `'c` is the life of the cartridge.
///
/// [`Arcade::of`] makes one that holds its games in place, with no heap. That dereferences and
/// coerces to a plain `Arcade<'c>`, which is the same type for every set. So a shell that takes a
/// `&mut Arcade` or a `Box<Arcade>` is written, and compiled, once.
///
/// ```
/// use scope_console::prelude::*;
/// use scope_console::Start;
///
/// struct Ball(i32);
///
/// impl Game<'_> for Ball {
///     const TITLE: &'static str = "BALL";
///
///     fn start(_: Cartridge, _stage: usize, _seed: u32) -> Option<Self> {
///         Some(Self(0))
///     }
///
///     fn tick(&mut self, input: &Input, _: &mut Audio) {
///         self.0 += 20 * i32::from(input.held(Buttons::RIGHT));
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.circle(Point::new(self.0, 2000), 100);
///     }
/// }
///
/// let mut arcade: Box<Arcade> = Box::new(Arcade::of::<Ball>(Ok(Cartridge::EMPTY)));
/// assert!(arcade.start(Start::named("ball")));
/// arcade.update(Controls::pad(Buttons::RIGHT));
/// ```
pub struct Arcade<'c, S: ?Sized = dyn Slot<'c> + 'c> {
    page: Page,
    navigator: Navigator,
    effects: EffectPlayer,
    idle_ticks: u32,
    has_changed_page: bool,
    /// Which game of the menu the next demo shows.
    next_demo: usize,
    pub(crate) shared: Shared<'c, S>,
}

impl<'c, G: Games<'c>> Deref for Arcade<'c, Option<G>> {
    type Target = Arcade<'c>;

    fn deref(&self) -> &Self::Target {
        self
    }
}

impl<'c, G: Games<'c>> DerefMut for Arcade<'c, Option<G>> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self
    }
}

impl<'c> Arcade<'c> {
    /// Powers up at the menu of the games `G`, given the result of [`Cartridge::parse`].
    ///
    /// When the cartridge is unusable it says why first, and games that need none can be played.
    pub fn of<G: Games<'c>>(cartridge: Result<Cartridge<'c>, Error>) -> Arcade<'c, Option<G>> {
        let usable = cartridge.unwrap_or(Cartridge::EMPTY);
        let rig = saved(usable, Kind::Rig, RigConfig::decode);
        let lineup = saved(usable, Kind::Lineup, Lineup::decode);
        let shelf = Shelf {
            cartridge: usable,
            lineup: lineup.unwrap_or_default(),
            game_count: G::COUNT,
            listings: G::listing,
            is_version_1: false,
        };
        Arcade {
            page: match (cartridge, rig, lineup) {
                (Err(fault), ..) => Page::Notice(Notice::Cartridge(fault)),
                (_, _, None) => Page::Notice(Notice::Lineup),
                (_, None, _) => Page::Notice(Notice::Rig),
                _ => Page::first(shelf),
            },
            navigator: Navigator::default(),
            effects: EffectPlayer::new(),
            idle_ticks: 0,
            has_changed_page: false,
            next_demo: 0,
            shared: Shared::new(shelf, rig.unwrap_or_default()),
        }
    }

    /// The cartridge that it reads.
    pub fn cartridge(&self) -> Cartridge<'c> {
        self.shared.cartridge
    }

    /// The names of the games on the menu, in order.
    pub fn games(&self) -> impl Iterator<Item = &'static str> + Clone + use<'c> {
        let shelf = self.shared.shelf();
        shelf.games().map(move |game| shelf.listing(game).name)
    }

    /// The names of all of its games, even those that the cartridge hides or has no stage for.
    pub fn all_games(&self) -> impl Iterator<Item = &'static str> + Clone + use<'c> {
        let shelf = self.shared.shelf();
        (0..shelf.game_count).map(move |game| shelf.listing(game).name)
    }

    /// The stages of the game called `name`, but for those that the cartridge hides.
    pub fn stages(&self, name: &str) -> impl Iterator<Item = Stage> + Clone + use<'c> {
        let shelf = Shelf {
            is_version_1: false,
            ..self.shared.shelf()
        };
        let stages = move |game| (shelf.stages(game)).map(move |stage| shelf.describe(game, stage));
        shelf.find(name).into_iter().flat_map(stages)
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
    /// Returns `false`, and says so on the screen, when there is no such game, stage or place.
    pub fn start(&mut self, start: Start<&str>) -> bool {
        self.shared.input = Default::default();
        self.open(start.game, |game| Action::Play(start.in_game(game)));
        self.page.play().is_some()
    }

    /// Goes straight to where power-on leads.
    pub fn show_menu(&mut self) {
        self.act(Action::First);
    }

    /// Goes straight to the title screen of the game called `name`.
    pub fn show_title(&mut self, name: &str) {
        self.open(name, |game| Action::Title { game, stage: 0 });
    }

    /// Goes straight to one of the cartridge's drawings, counted from 0.
    pub fn show_art(&mut self, index: usize) {
        self.act(Action::Drawing(index));
    }

    /// Goes straight to the test screen.
    pub fn show_test_screen(&mut self) {
        self.act(Action::Calibrate);
    }

    /// Carries on from `earlier`, an arcade of the same games on a cartridge that was since edited.
    ///
    /// A game that keeps a [bookmark](scope_games::Game::bookmark) keeps its place, and others
    /// restart. Changed rig settings take effect, but for the point rate, which belongs to the beam.
    pub fn take_over(&mut self, earlier: &Arcade<'_>) {
        let edited_rig = saved(self.cartridge(), Kind::Rig, RigConfig::decode)
            .filter(|&rig| Some(rig) != saved(earlier.cartridge(), Kind::Rig, RigConfig::decode));
        self.shared.take_over(&earlier.shared);
        if let Some(rig) = edited_rig {
            self.shared.rig = rig;
            self.settings_mut().points_per_second = earlier.settings().points_per_second;
            self.settings_mut().y_lags_x = earlier.settings().y_lags_x;
            self.settings_mut().budget = earlier.settings().budget;
        }
        self.navigator.clone_from(&earlier.navigator);
        (self.effects, self.next_demo) = (earlier.effects, earlier.next_demo);
        if self.shared.shelf().game_count == earlier.shared.shelf().game_count {
            self.page
                .take_over(&earlier.page, &mut self.shared, &earlier.shared);
        }
    }

    /// Saves new bests and ghosts to `storage`, and fetches those that the screen needs.
    ///
    /// Call it between ticks, about once a tick. It touches `storage` only when a run has ended or
    /// another stage has been chosen. Without it, bests last until power-off.
    pub fn sync(&mut self, storage: &mut dyn Storage) {
        self.shared.memory.sync(storage, self.page.wanted());
    }

    /// Drops the bests and the ghost that it holds, after its storage was changed from outside.
    pub fn forget_records(&mut self) {
        self.shared.memory.forget();
    }

    /// Where the run in progress began. `None` in the menus and the demo.
    pub fn playing(&self) -> Option<Start<&'static str>> {
        let run = self.page.play()?.run();
        Some(run.in_game(self.shared.shelf().listing(run.game).name))
    }

    /// The key of the stage in progress.
    pub(crate) fn playing_key(&self) -> Option<u32> {
        self.page.play().map(|play| play.key())
    }

    /// How the game ended, while its results are shown.
    pub fn outcome(&self) -> Option<Outcome> {
        self.page.play().and_then(|play| play.outcome())
    }

    /// What a good player would do on the next tick. Outside a game, that is nothing.
    pub fn autopilot(&self) -> Controls {
        let game = self.shared.slot.game().filter(|_| self.page.is_in_game());
        game.map(|game| game.autopilot()).unwrap_or_default()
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

    /// Like [`Arcade::tick`], and lets `overlay` add to the picture.
    pub fn tick_with<F: DerefMut<Target = Frame>>(
        &mut self,
        controls: Controls,
        request: &mut FrameRequest<F>,
        scratch: &mut Scratch,
        overlay: impl FnOnce(&mut Canvas<'_>),
    ) -> Tick {
        self.shared.sensed = Sensed {
            rig: request.rig,
            trigger_millihertz: request.trigger_millihertz,
            underruns: request.underruns,
        };
        let was_running = self.page.is_in_game();
        self.has_changed_page = false;
        let tone_hz = self.update(controls);
        // Starting and ending a game take long, and nothing waits on a menu.
        let settings = (self.settings())
            .with_prompt(was_running && self.page.is_in_game())
            .with_halved_columns(self.settings().halves_columns && !self.page.is_test_screen());

        let Scratch { list, planner } = scratch;
        let mut canvas = list.canvas();
        canvas.spend(self.fitted().instructions());
        self.draw(&mut canvas);
        overlay(&mut canvas);
        let report = planner.plan(list, &settings, request.rig, &mut request.frame);
        let may_have_changed_stage =
            matches!(self.page, Page::Title(_)) && self.shared.gesture.is_any();
        if self.has_changed_page || may_have_changed_stage {
            request
                .frame
                .spend_once(opening_instructions(self.cartridge()));
        }
        Tick {
            tone_hz,
            cue: self.page.cue(),
            report,
        }
    }

    /// Advances by one tick with no picture, as a test would. Gives the effects piezo's tone.
    pub fn update(&mut self, controls: Controls) -> Option<u16> {
        self.shared.clock = self.shared.clock.wrapping_add(1);
        self.shared.input.advance(controls);
        if self.page.is_in_game() {
            // The game has the microphones, and its last word is not meant for the results.
            self.navigator = Navigator::default();
            self.shared.gesture = Default::default();
        } else {
            self.shared.gesture = self.navigator.read(&self.shared.input);
        }

        let mut audio = Audio::default();
        let action = self.page.tick(&mut self.shared, &mut audio);
        if let Some(action) = action.or_else(|| self.demo_when_idle()) {
            self.act(action);
        }
        if let Some(effect) = audio.effect() {
            self.effects.start(effect);
        }
        self.effects.tick().or(audio.drone_hz())
    }

    /// Draws the present picture.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.page.draw(&self.shared, canvas);
    }

    fn demo_when_idle(&mut self) -> Option<Action> {
        let patience_ticks = (self.page.patience_ticks()).filter(|_| self.shared.lineup.demo);
        if self.shared.gesture.is_any() || patience_ticks.is_none() {
            self.idle_ticks = 0;
        }
        self.idle_ticks += 1;
        if self.idle_ticks < patience_ticks? {
            return None;
        }
        self.idle_ticks = 0;
        let mut games = self.shared.shelf().games();
        let turn = self.next_demo.checked_rem(games.clone().count())?;
        self.next_demo = turn + 1;
        games.nth(turn).map(Action::Demo)
    }

    fn open(&mut self, name: &str, action: impl FnOnce(usize) -> Action) {
        let game = self.shared.shelf().find(name);
        self.act(game.map_or(Action::Notice(Notice::Hidden), action));
    }

    fn act(&mut self, action: Action) {
        (self.idle_ticks, self.has_changed_page) = (0, true);
        self.page.act(action, &mut self.shared);
    }
}

/// More than a board takes to change screens or stages, for which it may read a whole stage.
fn opening_instructions(cartridge: Cartridge<'_>) -> u32 {
    const FIXED: u32 = 120_000;
    const PER_BYTE: u32 = 60;
    let stages = [Kind::Level, Kind::Maze]
        .into_iter()
        .flat_map(|kind| cartridge.entries(kind));
    let most_bytes = stages.map(|entry| entry.data.len()).max().unwrap_or(0);
    FIXED.saturating_add(PER_BYTE.saturating_mul(most_bytes as u32))
}

/// The cartridge's entry of `kind`, the default when it has none, or `None` when it is unreadable.
fn saved<'c, T: Default>(
    cartridge: Cartridge<'c>,
    kind: Kind,
    decode: fn(&'c [u8]) -> Option<T>,
) -> Option<T> {
    let entry = cartridge.entries(kind).next();
    entry.map_or(Some(T::default()), |entry| decode(entry.data))
}

#[cfg(test)]
mod tests {
    use super::*;
    use scope_games::Buttons;
    use scope_gfx::DisplayList;

    #[test]
    fn every_item_of_the_menu_is_drawn_across_the_wrap_of_the_clock() {
        let mut console = crate::Console::new(Ok(Cartridge::EMPTY));
        let mut list = DisplayList::new();
        for _ in 0..=crate::GameId::ALL.len() {
            console.shared.clock = u32::MAX - 50;
            for tick in 0..100 {
                let held = [Buttons::empty(), Buttons::RIGHT][usize::from(tick == 0)];
                console.update(Controls::pad(held));
                console.draw(&mut list.canvas());
                assert_ne!(list.strokes().len(), 0);
            }
        }
    }
}
