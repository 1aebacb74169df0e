//! A game's name, instructions and choice of stage.

use super::menu::Item;
use super::widgets::{self, LARGE, MEDIUM, RecordText, SMALL};
use super::{Action, Shared};
use crate::GameId;
use crate::navigation::Command;
use scope_cartridge::Cartridge;
use scope_games::Audio;
use scope_gfx::{Canvas, Priority};

const NAME_BASELINE: i32 = 3550;
const RULE_Y: i32 = 3300;
const INSTRUCTIONS_BASELINE: i32 = 2830;
const INSTRUCTIONS_PITCH: i32 = 310;
const STAGE_BASELINE: i32 = 960;
const BEST_BASELINE: i32 = 580;

pub(crate) struct Title {
    game: GameId,
    stage: usize,
}

impl Title {
    pub fn new(game: GameId, stage: usize) -> Self {
        Self { game, stage }
    }

    pub fn reload(&mut self, cartridge: Cartridge<'_>) {
        if self.stage >= self.game.stage_count(cartridge) {
            self.stage = 0;
        }
    }

    pub fn tick(&mut self, shared: &Shared<'_>, audio: &mut Audio) -> Option<Action> {
        let back = Some(Action::Menu(Item::Game(self.game)));
        match shared.command(audio)? {
            Command::Choose => Some(Action::Play(shared.fresh_start(self.game, self.stage))),
            Command::Back => back,
            command => {
                self.stage = command.step(self.stage, self.game.stage_count(shared.cartridge));
                // A voice has no word for "back", so it leaves by going past the last stage.
                let spoken = shared.gesture.presses.is_empty();
                back.filter(|_| spoken && self.stage == 0)
            }
        }
    }

    pub fn draw(&self, shared: &Shared<'_>, canvas: &mut Canvas<'_>) {
        let listing = self.game.listing();
        let mut prominent = canvas.priority(Priority::High);
        widgets::fitted(&mut prominent, NAME_BASELINE, LARGE, listing.title);
        self.draw_stage(shared, &mut prominent);
        widgets::heartbeat(canvas, RULE_Y, shared.clock);

        for (row, line) in (0..).zip(listing.instructions) {
            let baseline = INSTRUCTIONS_BASELINE - row * INSTRUCTIONS_PITCH;
            widgets::fitted(canvas, baseline, SMALL, line);
        }
        if let Some(best) = shared.records.best(self.game, self.stage) {
            let best = RecordText(best);
            widgets::centred(canvas, BEST_BASELINE, SMALL, format_args!("BEST {best}"));
        }
        widgets::choice_hint(canvas, shared.has_microphone(), "A: PLAY  B: BACK");
    }

    fn draw_stage(&self, shared: &Shared<'_>, canvas: &mut Canvas<'_>) {
        let mut name = self.game.stage_name(shared.cartridge, self.stage);
        name.make_ascii_uppercase();
        if self.game.stage_count(shared.cartridge) > 1 {
            widgets::selector(canvas, STAGE_BASELINE, MEDIUM, &name, shared.clock);
        } else {
            widgets::fitted(canvas, STAGE_BASELINE, MEDIUM, &name);
        }
    }
}
