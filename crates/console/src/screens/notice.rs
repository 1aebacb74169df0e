//! Says on the scope what is wrong with the content, and what to do.

use super::menu::Item;
use super::widgets::{self, LARGE, MEDIUM};
use super::{Action, Shared};
use crate::GameId;
use scope_cartridge::{Cartridge, Error, Kind};
use scope_games::Buttons;
use scope_gfx::Canvas;

const SUBJECT_BASELINE: i32 = 3000;
const FAULT_BASELINE: i32 = 2300;
const RULE_Y: i32 = 1950;
const REMEDY_BASELINE: i32 = 1400;

#[derive(Clone, Copy)]
pub(crate) enum Notice {
    Cartridge(Error),
    Rig,
    NoLevels,
    Stage(GameId),
}

impl Notice {
    /// Why a stage of `game` did not start.
    pub fn cannot_start(game: GameId, cartridge: Cartridge<'_>) -> Self {
        if game == GameId::Runner && cartridge.entries(Kind::Level).next().is_none() {
            Self::NoLevels
        } else {
            Self::Stage(game)
        }
    }

    pub fn tick(self, shared: &Shared<'_>) -> Option<Action> {
        let action = match self {
            _ if shared.gesture.presses.contains(Buttons::SELECT) => Action::Calibrate,
            Self::Stage(game) => Action::Menu(Item::Game(game)),
            Self::Cartridge(_) | Self::Rig | Self::NoLevels => Action::Menu(Item::FIRST),
        };
        shared.gesture.is_any().then_some(action)
    }

    pub fn draw(self, canvas: &mut Canvas<'_>) {
        let [subject, fault, remedy] = self.lines();
        widgets::fitted(canvas, SUBJECT_BASELINE, LARGE, subject);
        widgets::fitted(canvas, FAULT_BASELINE, LARGE, fault);
        widgets::flat_line(canvas, RULE_Y);
        widgets::fitted(canvas, REMEDY_BASELINE, MEDIUM, remedy);
        widgets::hint(canvas, "PRESS START TO GO ON");
    }

    fn lines(self) -> [&'static str; 3] {
        match self {
            Self::Cartridge(Error::Missing) => ["CARTRIDGE", "MISSING", "RUN LEVEL-TOOLS FLASH"],
            Self::Cartridge(Error::CutShort) => ["CARTRIDGE", "CUT SHORT", "FLASH IT AGAIN"],
            Self::Cartridge(Error::TooNew { .. }) => {
                ["CARTRIDGE", "TOO NEW", "UPDATE THE FIRMWARE"]
            }
            Self::Cartridge(_) => ["CARTRIDGE", "DAMAGED", "FLASH IT AGAIN"],
            Self::Rig => ["RIG.TOML", "UNREADABLE", "USING THE DEFAULTS"],
            Self::NoLevels => ["CARTRIDGE", "HAS NO LEVELS", "THE OTHER GAMES WORK"],
            Self::Stage(_) => ["STAGE", "UNREADABLE", "BUILD IT AGAIN"],
        }
    }
}
