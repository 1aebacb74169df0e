//! The first screen: a carousel of games.
//!
//! It shows one large item at a time, since the sweep rig cannot draw a tall list cleanly.

use super::widgets::{self, MIDDLE};
use super::{Action, Shared, emblems};
use crate::GameId;
use crate::navigation::Command;
use scope_cartridge::{Cartridge, Kind};
use scope_games::{Audio, Buttons};
use scope_gfx::{Canvas, Point, Priority, Transform};

const LOGO_BASELINE: i32 = 3650;
const LOGO_HEIGHT: i32 = 260;
const EMBLEM_Y: i32 = 2400;
const ARROW_REACH: i32 = 1750;
const NAME_BASELINE: i32 = 950;
const TRACK_Y: i32 = 560;
const TRACK_PITCH: i32 = 440;

/// A new item slides in from this far to the side.
const SLIDE_DISTANCE: i32 = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Item {
    Game(GameId),
    Gallery,
    TestScreen,
}

impl Item {
    pub const FIRST: Self = Self::Game(GameId::ALL[0]);

    fn all(cartridge: Cartridge<'_>) -> impl Iterator<Item = Self> + Clone + use<> {
        let gallery = cartridge.entries(Kind::Art).next().map(|_| Self::Gallery);
        let games = GameId::ALL.iter().copied().map(Self::Game);
        games.chain(gallery).chain([Self::TestScreen])
    }

    fn name(self) -> &'static str {
        match self {
            // Its full title is the heading of this screen already.
            Self::Game(GameId::Runner) => "RUNNER",
            Self::Game(game) => game.listing().title,
            Self::Gallery => "GALLERY",
            Self::TestScreen => "TEST SCREEN",
        }
    }

    fn open(self) -> Action {
        match self {
            Self::Game(game) => Action::Title { game, stage: 0 },
            Self::Gallery => Action::Gallery,
            Self::TestScreen => Action::Calibrate,
        }
    }
}

pub(crate) struct Menu {
    item: Item,
    /// How far the item still is from the middle.
    slide: i32,
}

impl Menu {
    pub fn at(item: Item) -> Self {
        Self { item, slide: 0 }
    }

    pub fn tick(&mut self, shared: &Shared<'_>, audio: &mut Audio) -> Option<Action> {
        self.slide = self.slide * 2 / 3;
        // One press, since a bench that needs the test screen may not show a readable menu.
        if shared.gesture.presses.contains(Buttons::SELECT) {
            return Some(Action::Calibrate);
        }
        let command = shared.command(audio)?;
        self.slide = match command {
            Command::Choose => return Some(self.item.open()),
            Command::Back => return None,
            Command::Previous => -SLIDE_DISTANCE,
            Command::Next => SLIDE_DISTANCE,
        };
        let (index, count) = self.place(shared.cartridge);
        self.item = Item::all(shared.cartridge).nth(command.step(index, count))?;
        None
    }

    pub fn draw(&self, shared: &Shared<'_>, canvas: &mut Canvas<'_>) {
        widgets::centred(canvas, LOGO_BASELINE, LOGO_HEIGHT, "TRACE RUNNER");
        widgets::arrows(canvas, EMBLEM_Y, ARROW_REACH, shared.clock);
        self.draw_track(shared.cartridge, &mut canvas.ground());
        widgets::choice_hint(canvas, shared.has_microphone(), "PRESS START");

        let mut slid = canvas.transformed(Transform::at(Point::new(self.slide, 0)));
        let name = self.item.name();
        let mut prominent = slid.priority(Priority::High);
        widgets::fitted(&mut prominent, NAME_BASELINE, widgets::LARGE, name);
        let place = Transform::at(Point::new(MIDDLE, EMBLEM_Y));
        emblems::draw(self.item, shared.clock, &mut slid.transformed(place));
    }

    /// A scope trace with a pulse for each item, and a taller one for this item.
    fn draw_track(&self, cartridge: Cartridge<'_>, canvas: &mut Canvas<'_>) {
        const HALF_WIDTH: i32 = 70;
        const HEIGHTS: [i32; 2] = [60, 220];
        let (chosen, count) = self.place(cartridge);
        let first_x = MIDDLE - TRACK_PITCH * (count as i32 - 1) / 2;
        let pulses = (0..count).flat_map(|index| {
            let x = first_x + TRACK_PITCH * index as i32;
            let top = TRACK_Y + HEIGHTS[usize::from(index == chosen)];
            [
                (x - HALF_WIDTH, TRACK_Y),
                (x, top),
                (x + HALF_WIDTH, TRACK_Y),
            ]
        });
        let (left, right) = ((0, TRACK_Y), (2 * MIDDLE, TRACK_Y));
        canvas.polyline([left].into_iter().chain(pulses).chain([right]));
    }

    /// This item's index, and the number of items.
    fn place(&self, cartridge: Cartridge<'_>) -> (usize, usize) {
        let items = Item::all(cartridge);
        let index = items.clone().position(|item| item == self.item);
        (index.unwrap_or(0), items.count())
    }
}
