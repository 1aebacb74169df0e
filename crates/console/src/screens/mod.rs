//! One module for each screen, and the moves between them.

mod calibration;
mod demo;
mod emblems;
mod gallery;
mod menu;
mod notice;
mod pause;
mod play;
mod results;
mod title;
mod widgets;

pub use calibration::RigLines;
pub(crate) use notice::Notice;

use crate::navigation::{Command, Gesture};
use crate::records::Records;
use crate::{GameId, RigConfig, Start};
use demo::Demo;
use gallery::Gallery;
use menu::{Item, Menu};
use play::Play;
use scope_cartridge::Cartridge;
use scope_games::{Audio, Input, TICKS_PER_SECOND};
use scope_gfx::{Canvas, Rig};
use scope_piezo::link::Cue;
use title::Title;

const MENU_PATIENCE_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// Long enough to read the instructions or to admire a result.
const READING_PATIENCE_TICKS: u32 = 60 * TICKS_PER_SECOND;

const TITLE_THEME: Cue = Cue {
    song: 0,
    paused: false,
};

/// What the beam has found out about the bench.
#[derive(Clone, Copy)]
pub(crate) struct Bench {
    pub rig: Rig,
    pub trigger_millihertz: Option<u32>,
}

/// The state that outlasts a screen.
pub(crate) struct Shared<'c> {
    pub cartridge: Cartridge<'c>,
    pub rig: RigConfig,
    pub bench: Bench,
    pub records: Records,
    pub input: Input,
    pub gesture: Gesture,
    /// Ticks since power-on. It wraps.
    pub clock: u32,
}

impl<'c> Shared<'c> {
    pub fn new(cartridge: Cartridge<'c>, rig: RigConfig) -> Self {
        Self {
            cartridge,
            rig,
            bench: Bench {
                rig: Rig::Xy,
                trigger_millihertz: None,
            },
            records: Records::default(),
            input: Input::default(),
            gesture: Gesture::default(),
            clock: 0,
        }
    }

    /// This tick's menu command, with its sound.
    fn command(&self, audio: &mut Audio) -> Option<Command> {
        let command = self.gesture.command?;
        audio.play(command.sound());
        Some(command)
    }

    /// A new run, seeded by the moment that the player chose.
    fn fresh_start(&self, game: GameId, stage: usize) -> Start {
        Start {
            stage,
            seed: self.clock,
            ..Start::new(game)
        }
    }

    fn has_microphone(&self) -> bool {
        self.input.controls().voices.iter().any(Option::is_some)
    }
}

/// A move to another screen.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Menu(Item),
    Title { game: GameId, stage: usize },
    Play(Start),
    Demo(GameId),
    Gallery,
    Drawing(usize),
    Calibrate,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box one in")]
pub(crate) enum Screen<'c> {
    Notice(Notice),
    Menu(Menu),
    Title(Title),
    Play(Play<'c>),
    Demo(Demo<'c>),
    Gallery(Gallery),
    Calibration,
}

impl<'c> Screen<'c> {
    pub fn first() -> Self {
        Self::Menu(Menu::at(Item::FIRST))
    }

    // Never inlined, so that a game's state is on the stack only while one is being made.
    #[inline(never)]
    pub fn act(&mut self, action: Action, shared: &Shared<'c>) {
        *self = match action {
            Action::Menu(item) => Self::Menu(Menu::at(item)),
            Action::Title { game, stage } => Self::Title(Title::new(game, stage)),
            Action::Play(start) => match Play::begin(shared.cartridge, start, self.play()) {
                Some(play) => Self::Play(play),
                None => Self::Notice(Notice::cannot_start(start.game, shared.cartridge)),
            },
            Action::Demo(game) => Demo::begin(shared, game).map_or_else(Self::first, Self::Demo),
            Action::Gallery => Self::Gallery(Gallery::first()),
            Action::Drawing(index) => Self::Gallery(Gallery::at(index)),
            Action::Calibrate => Self::Calibration,
        };
    }

    /// Lets go of everything that was read from an earlier cartridge.
    pub fn reload(&mut self, shared: &Shared<'c>) {
        match self {
            Self::Play(play) => {
                let game = play.start().game;
                if !play.reload(shared.cartridge) {
                    *self = Self::Title(Title::new(game, 0));
                }
            }
            Self::Title(title) => title.reload(shared.cartridge),
            Self::Gallery(gallery) => gallery.reload(shared.cartridge),
            Self::Notice(_) | Self::Menu(_) | Self::Demo(_) => *self = Self::first(),
            Self::Calibration => {}
        }
    }

    pub fn tick(&mut self, shared: &mut Shared<'c>, audio: &mut Audio) -> Option<Action> {
        match self {
            Self::Notice(notice) => notice.tick(shared),
            Self::Menu(menu) => menu.tick(shared, audio),
            Self::Title(title) => title.tick(shared, audio),
            Self::Play(play) => play.tick(shared, audio),
            Self::Demo(demo) => demo.tick(shared),
            Self::Gallery(gallery) => gallery.tick(shared, audio),
            Self::Calibration => calibration::tick(shared, audio),
        }
    }

    pub fn draw(&self, shared: &Shared<'c>, canvas: &mut Canvas<'_>) {
        match self {
            Self::Notice(notice) => notice.draw(canvas),
            Self::Menu(menu) => menu.draw(shared, canvas),
            Self::Title(title) => title.draw(shared, canvas),
            Self::Play(play) => play.draw(shared, canvas),
            Self::Demo(demo) => demo.draw(canvas),
            Self::Gallery(gallery) => gallery.draw(shared, canvas),
            Self::Calibration => calibration::draw(shared, canvas),
        }
    }

    pub fn play(&self) -> Option<&Play<'c>> {
        match self {
            Self::Play(play) => Some(play),
            _ => None,
        }
    }

    /// Whether the controls go to a game rather than to a menu.
    pub fn is_in_game(&self) -> bool {
        self.play().is_some_and(Play::is_running)
    }

    pub fn cue(&self) -> Cue {
        self.play().map_or(TITLE_THEME, Play::cue)
    }

    /// How long this screen waits for a player before it gives way to a demo.
    pub fn patience_ticks(&self) -> Option<u32> {
        match self {
            Self::Menu(_) => Some(MENU_PATIENCE_TICKS),
            Self::Title(_) => Some(READING_PATIENCE_TICKS),
            Self::Play(play) => play.outcome().map(|_| READING_PATIENCE_TICKS),
            _ => None,
        }
    }
}
