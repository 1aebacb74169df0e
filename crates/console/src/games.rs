//! The list of games, and one type that holds whichever is being played.

use core::fmt;
use core::str::FromStr;
use scope_cartridge::Cartridge;
use scope_games::{Audio, Controls, Ending, Game, Input, Label};
use scope_gfx::Canvas;

/// What the menus need to know of a game before it starts.
pub(crate) struct Listing<'c> {
    pub title: &'static str,
    pub instructions: &'static [&'static str],
    pub stage_count: fn(Cartridge<'c>) -> usize,
    pub stage_name: fn(Cartridge<'c>, usize) -> Label,
}

/// Dispatches by `match`, since a board has no heap to hold a `dyn Game`.
macro_rules! games {
    ($($id:ident: $name:literal => $game:ty,)*) => {
        /// One of the console's games.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum GameId {
            $(#[doc = concat!("The game called `", $name, "`.")] $id,)*
        }

        impl GameId {
            /// Every game, in the menu's order.
            pub const ALL: &[Self] = &[$(Self::$id),*];

            /// Its name on the command line and in replays.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$id => $name,)*
                }
            }

            pub(crate) fn listing<'c>(self) -> Listing<'c> {
                match self {
                    $(Self::$id => Listing {
                        title: <$game>::TITLE,
                        instructions: <$game>::INSTRUCTIONS,
                        stage_count: <$game>::stage_count,
                        stage_name: <$game>::stage_name,
                    },)*
                }
            }
        }

        #[allow(clippy::large_enum_variant, reason = "there is no heap to box one in")]
        pub(crate) enum AnyGame<'c> {
            $($id($game),)*
        }

        impl<'c> AnyGame<'c> {
            fn at_beginning(cartridge: Cartridge<'c>, start: Start) -> Option<Self> {
                match start.game {
                    $(GameId::$id => {
                        <$game>::start(cartridge, start.stage, start.seed).map(Self::$id)
                    })*
                }
            }

            pub fn tick(&mut self, input: &Input, audio: &mut Audio) {
                match self {
                    $(Self::$id(game) => game.tick(input, audio),)*
                }
            }

            pub fn draw(&self, canvas: &mut Canvas<'_>) {
                match self {
                    $(Self::$id(game) => game.draw(canvas),)*
                }
            }

            pub fn autopilot(&self) -> Controls {
                match self {
                    $(Self::$id(game) => game.autopilot(),)*
                }
            }

            pub fn ending(&self) -> Option<Ending> {
                match self {
                    $(Self::$id(game) => game.ending(),)*
                }
            }

            /// Keeps what a player should not have to set up again, such as a voice's calibration.
            pub fn carry_over(&mut self, previous: &Self) {
                match (self, previous) {
                    $((Self::$id(game), Self::$id(previous)) => game.carry_over(previous),)*
                    _ => {}
                }
            }
        }
    };
}

games! {
    Runner: "runner" => scope_games::runner::Runner<'c>,
    Lander: "lander" => scope_games::lander::Lander,
    Racer: "racer" => scope_games::racer::Racer,
    Maze: "maze" => scope_games::maze::Maze,
    Fighter: "fighter" => scope_games::fighter::Fighter,
}

impl<'c> AnyGame<'c> {
    pub fn start(cartridge: Cartridge<'c>, start: Start) -> Option<Self> {
        if start.stage >= start.game.stage_count(cartridge) {
            return None;
        }
        let mut game = Self::at_beginning(cartridge, start)?;
        let placed = match (&mut game, start.from_x) {
            (Self::Runner(runner), Some(x)) => runner.start_at(x),
            (_, from_x) => from_x.is_none(),
        };
        placed.then_some(game)
    }

    /// Puts the player where they were in `previous`, in a game that has places.
    pub fn take_place_of(&mut self, previous: &Self) {
        if let (Self::Runner(runner), Self::Runner(previous)) = (self, previous) {
            runner.resume(previous.place());
        }
    }
}

impl GameId {
    /// How many stages the game has with `cartridge`.
    pub fn stage_count(self, cartridge: Cartridge<'_>) -> usize {
        (self.listing().stage_count)(cartridge)
    }

    /// The name of `stage`, which counts from 0.
    pub fn stage_name(self, cartridge: Cartridge<'_>, stage: usize) -> Label {
        (self.listing().stage_name)(cartridge, stage)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// No game has that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no game has that name")]
#[non_exhaustive]
pub struct UnknownGame;

impl FromStr for GameId {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        let mut games = Self::ALL.iter().copied();
        games
            .find(|game| game.name().eq_ignore_ascii_case(name))
            .ok_or(UnknownGame)
    }
}

/// Where a run begins. With the cartridge and the controls, it decides all that follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The game.
    pub game: GameId,
    /// Its stage, from 0.
    pub stage: usize,
    /// Decides whatever is random.
    pub seed: u32,
    /// In the runner, an X of the spreadsheet to start at.
    pub from_x: Option<i32>,
}

impl Start {
    /// The beginning of `game`'s first stage, with seed 0.
    pub fn new(game: GameId) -> Self {
        Self {
            game,
            stage: 0,
            seed: 0,
            from_x: None,
        }
    }
}
