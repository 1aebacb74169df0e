//! A game playing itself, silently, while nobody is at the controls.

use super::menu::Item;
use super::widgets::{self, SMALL};
use super::{Action, Shared};
use crate::GameId;
use crate::games::AnyGame;
use scope_games::{Audio, Buttons, Input, TICKS_PER_SECOND};
use scope_gfx::Canvas;

const LENGTH_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// Below the games' score lines.
const CAPTION_BASELINE: i32 = 3300;

pub(crate) struct Demo<'c> {
    id: GameId,
    game: AnyGame<'c>,
    input: Input,
    ticks: u32,
}

impl<'c> Demo<'c> {
    pub fn begin(shared: &Shared<'c>, id: GameId) -> Option<Self> {
        Some(Self {
            id,
            game: AnyGame::start(shared.cartridge, shared.fresh_start(id, 0))?,
            input: Input::default(),
            ticks: 0,
        })
    }

    pub fn tick(&mut self, shared: &Shared<'c>) -> Option<Action> {
        if shared.gesture.presses.contains(Buttons::SELECT) {
            return Some(Action::Calibrate);
        }
        self.input.advance(self.game.autopilot());
        self.game.tick(&self.input, &mut Audio::default());
        self.ticks += 1;
        let finished = self.ticks >= LENGTH_TICKS || self.game.ending().is_some();
        (finished || shared.gesture.is_any()).then_some(Action::Menu(Item::Game(self.id)))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.game.draw(canvas);
        let captions = ["DEMO", "PRESS START"];
        let turn = self.ticks / (2 * TICKS_PER_SECOND);
        let caption = captions[turn as usize % captions.len()];
        widgets::centred(canvas, CAPTION_BASELINE, SMALL, caption);
    }
}
