//! What the console needs from a game.

use crate::{Audio, Buttons, Controls, Ending, Input, Label, Record, emblem, label};
use core::any::Any;
use core::borrow::Borrow;
use scope_cartridge::{Cartridge, Kind};
use scope_gfx::Canvas;

/// Game time is counted in ticks, whatever the display does.
pub const TICKS_PER_SECOND: u32 = scope_gfx::FRAMES_PER_SECOND;

/// A number that tells `bytes` from others, for [`Game::stage_key`].
///
/// It is 32-bit FNV-1a in every release, since saved records are filed under it.
pub fn fingerprint(bytes: impl IntoIterator<Item = impl Borrow<u8>>) -> u32 {
    const OFFSET_BASIS: u32 = 0x811C_9DC5;
    const PRIME: u32 = 0x0100_0193;
    (bytes.into_iter()).fold(OFFSET_BASIS, |hash, byte| {
        (hash ^ u32::from(*byte.borrow())).wrapping_mul(PRIME)
    })
}

/// A game that the console can run. `'c` is the life of the cartridge that it reads.
///
/// A simple game needs only [`TITLE`](Self::TITLE), [`start`](Self::start), [`tick`](Self::tick)
/// and [`draw`](Self::draw). Stages count from 0.
///
/// The same cartridge, stage, seed and inputs must give the same game on every machine.
/// Start and Select belong to the console.
#[expect(unused_variables, reason = "the defaults' parameters document them")]
pub trait Game<'c>: Sized {
    /// The heading of the title screen.
    const TITLE: &'static str;
    /// The name in the menu, on the command line, in replays and in saved records, in any case.
    const NAME: &'static str = Self::TITLE;
    /// The title screen's instructions: up to five lines of up to 28 characters.
    const INSTRUCTIONS: &'static [&'static str] = &[];
    /// The kind of entry that the game cannot start without, so that the console can say so.
    const NEEDS: Option<Kind> = None;
    /// Whether to keep the best run of each stage, for [`tick_ghost`](Self::tick_ghost).
    const HAS_GHOST: bool = false;

    /// Starts `stage`, or returns `None` when the cartridge's data for it is unusable.
    fn start(cartridge: Cartridge<'c>, stage: usize, seed: u32) -> Option<Self>;

    /// Advances the rules by one tick.
    fn tick(&mut self, input: &Input, audio: &mut Audio);

    /// Draws the present state.
    fn draw(&self, canvas: &mut Canvas<'_>);

    /// The result, once the game and its closing animation are over.
    fn ending(&self) -> Option<Ending> {
        None
    }

    /// What a good player would do on the next tick. It plays the demo, and should win stage 0.
    fn autopilot(&self) -> Controls {
        Controls::default()
    }

    /// Draws the game's picture in the menu, within 1100 units across and 750 up of the origin.
    /// `ticks` wraps.
    fn draw_emblem(ticks: u32, canvas: &mut Canvas<'_>) {
        emblem::sine_wave(ticks, canvas);
    }

    /// How many stages (levels, landscapes, modes) the title screen offers. At least one.
    fn stage_count(cartridge: Cartridge<'c>) -> usize {
        1
    }

    /// The name of `stage`.
    fn stage_name(cartridge: Cartridge<'c>, stage: usize) -> Label {
        label(format_args!("STAGE {}", stage + 1))
    }

    /// A line under the stage's name, such as its world or its author.
    fn stage_caption(cartridge: Cartridge<'c>, stage: usize) -> Label {
        Label::new()
    }

    /// The instructions for `stage`, where they are not [`INSTRUCTIONS`](Self::INSTRUCTIONS).
    fn instructions(cartridge: Cartridge<'c>, stage: usize) -> &'static [&'static str] {
        Self::INSTRUCTIONS
    }

    /// What records, ghosts and replays know `stage` by, wherever it is in the list.
    ///
    /// The default goes by its name. A stage that is read from the cartridge should give the
    /// [`fingerprint`] of the bytes that decide how it plays.
    fn stage_key(cartridge: Cartridge<'c>, stage: usize) -> u32 {
        fingerprint(Self::stage_name(cartridge, stage).as_bytes())
    }

    /// What `stage` shows that a cartridge may want hidden, such as `"smoking"`.
    fn topics(cartridge: Cartridge<'c>, stage: usize) -> &'static [&'static str] {
        &[]
    }

    /// The results that earn gold, silver and bronze, in that order. Equalling one is enough.
    fn medals(cartridge: Cartridge<'c>, stage: usize) -> Option<[Record; 3]> {
        None
    }

    /// The stage's own song, by its place among the cartridge's songs. Otherwise they take turns.
    fn song(cartridge: Cartridge<'c>, stage: usize) -> Option<usize> {
        None
    }

    /// Whether winning `stage` leads to [`draw_finale`](Self::draw_finale).
    fn has_finale(cartridge: Cartridge<'c>, stage: usize) -> bool {
        false
    }

    /// Draws the end of the story, `ticks` after it began, above Y 700. It stays until a press.
    fn draw_finale(&self, ticks: u32, canvas: &mut Canvas<'_>) {
        self.draw(canvas);
    }

    /// Advances the ghost by one tick, on which the best run held `pad`.
    ///
    /// It is called once before each [`tick`](Self::tick), for as long as that run lasted. A ghost
    /// is only for show: the rules must not depend on it, and it had a seed of its own.
    fn tick_ghost(&mut self, pad: Buttons) {}

    /// Keeps what should outlast play-again, such as a calibration, from the game just ended.
    fn carry_over(&mut self, previous: &Self) {}

    /// Moves the start of a new game to `x`, and returns whether there is such a place.
    fn start_at(&mut self, x: i32) -> bool {
        false
    }

    /// Passes `keep` whatever should outlast an edit of the cartridge, such as the player's place.
    fn bookmark(&self, keep: &mut dyn FnMut(&dyn Any)) {}

    /// Takes up a [`bookmark`](Self::bookmark), in a new game of the edited stage.
    fn resume_from(&mut self, bookmark: &dyn Any) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fingerprints_are_the_published_values_of_fnv_1a() {
        let found = ["", "a", "foobar"].map(|text| fingerprint(text.as_bytes()));
        assert_eq!(found, [0x811C_9DC5, 0xE40C_292C, 0xBF9C_F968]);
    }
}
