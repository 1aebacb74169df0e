//! What the console needs from a game.

use crate::{Audio, Controls, Input};
use scope_cartridge::Cartridge;
use scope_gfx::Canvas;

/// Game time is counted in ticks, whatever the display does.
pub const TICKS_PER_SECOND: u32 = scope_gfx::FRAMES_PER_SECOND;

/// One line of text on the screen.
pub type Label = heapless::String<32>;

/// How a game ended, for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal was reached.
    Won,
    /// It was not.
    Lost,
}

/// A result worth keeping as a best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A time in ticks: lower is better.
    Time(u32),
    /// A score: higher is better.
    Score(u32),
}

/// What the results screen says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Won or lost.
    pub outcome: Outcome,
    /// A word or two in large letters.
    pub headline: &'static str,
    /// One more line, such as the cause or the coins collected.
    pub detail: Label,
    /// The result to compare with the best so far.
    pub record: Option<Record>,
}

/// A game that the console can run. `'c` is the life of the cartridge that it reads.
///
/// The same cartridge, stage, seed and inputs must give the same game on every machine.
/// Start and Select belong to the console.
pub trait Game<'c>: Sized {
    /// The name in the menu.
    const TITLE: &'static str;
    /// The title screen's instructions: up to five lines of up to 28 characters.
    const INSTRUCTIONS: &'static [&'static str];

    /// How many stages (levels, landscapes, modes) the title screen offers. At least one.
    fn stage_count(cartridge: Cartridge<'c>) -> usize;

    /// The name of `stage`, which counts from 0.
    fn stage_name(cartridge: Cartridge<'c>, stage: usize) -> Label;

    /// Starts `stage`, or returns `None` when the cartridge's data for it is unusable.
    fn start(cartridge: Cartridge<'c>, stage: usize, seed: u32) -> Option<Self>;

    /// Keeps what should outlast play-again, such as a calibration, from the game just ended.
    fn carry_over(&mut self, _previous: &Self) {}

    /// Advances the rules by one tick.
    fn tick(&mut self, input: &Input, audio: &mut Audio);

    /// Draws the present state.
    fn draw(&self, canvas: &mut Canvas<'_>);

    /// What a good player would do on the next tick. The autopilot wins stage 0.
    fn autopilot(&self) -> Controls;

    /// The result, once the game and its closing animation are over.
    fn ending(&self) -> Option<Ending>;
}
