//! The cartridge's levels, as the console's stages.

use super::life::Life;
use super::rules::Level;
use super::{NOTICE_TICKS, Runner, draw, emblem};
use crate::{Audio, Buttons, Controls, Ending, Game, Input, Label, Record, TICKS_PER_SECOND};
use core::any::Any;
use scope_cartridge::{Cartridge, Entry, Kind};
use scope_gfx::Canvas;

/// Gold, silver and bronze take this share of the level's own route, up to a whole second.
const MEDAL_PERCENTS: [u32; 3] = [108, 140, 200];

fn entry(cartridge: Cartridge<'_>, stage: usize) -> Option<Entry<'_>> {
    cartridge.entries(Kind::Level).nth(stage)
}

fn level(cartridge: Cartridge<'_>, stage: usize) -> Option<Level<'_>> {
    Level::parse(entry(cartridge, stage)?.data)
}

fn capitals(text: impl core::fmt::Display) -> Label {
    let mut label = crate::label(text);
    label.make_ascii_uppercase();
    label
}

impl<'c> Game<'c> for Runner<'c> {
    const TITLE: &'static str = "TRACE RUNNER";
    const NAME: &'static str = "RUNNER";
    const NEEDS: Option<Kind> = Some(Kind::Level);
    const HAS_GHOST: bool = true;
    const INSTRUCTIONS: &'static [&'static str] = &[
        "LEFT, RIGHT: RUN",
        "A: JUMP, HOLD FOR MORE",
        "STOMP, FIND THE FLAG",
    ];

    fn start(cartridge: Cartridge<'c>, stage: usize, _seed: u32) -> Option<Self> {
        let entry = entry(cartridge, stage)?;
        let mut game = Self::new(Level::parse(entry.data)?);
        // A later stage may follow straight on from a win, with no title screen to name it.
        if stage > 0 {
            game.notice = (entry.name, NOTICE_TICKS / 2);
        }
        Some(game)
    }

    fn tick(&mut self, input: &Input, audio: &mut Audio) {
        self.play(input.controls().pads[0].into(), audio);
    }

    fn tick_ghost(&mut self, pad: Buttons) {
        let ghost = self.ghost.get_or_insert_with(|| Life::new(&self.level));
        ghost.tick(&self.level, pad.into());
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        draw::scene(self, canvas);
    }

    fn ending(&self) -> Option<Ending> {
        self.result()
    }

    fn autopilot(&self) -> Controls {
        Controls::pad(self.route.clone().next().unwrap_or_default().into())
    }

    fn draw_emblem(ticks: u32, canvas: &mut Canvas<'_>) {
        emblem::draw(ticks, canvas);
    }

    fn stage_count(cartridge: Cartridge<'c>) -> usize {
        cartridge.entries(Kind::Level).count().max(1)
    }

    fn stage_name(cartridge: Cartridge<'c>, stage: usize) -> Label {
        capitals(entry(cartridge, stage).map_or("no levels", |entry| entry.name))
    }

    fn stage_caption(cartridge: Cartridge<'c>, stage: usize) -> Label {
        match level(cartridge, stage).map(|level| (level.author(), level.theme())) {
            None => Label::new(),
            Some(("", theme)) => capitals(format_args!("in the {}", theme.name())),
            Some((author, _)) => capitals(format_args!("by {author}")),
        }
    }

    fn stage_key(cartridge: Cartridge<'c>, stage: usize) -> u32 {
        level(cartridge, stage).map_or(0, |level| level.fingerprint())
    }

    fn medals(cartridge: Cartridge<'c>, stage: usize) -> Option<[Record; 3]> {
        let ticks = level(cartridge, stage)?.route().ticks();
        let time = |percent| (u64::from(ticks) * u64::from(percent) / 100) as u32;
        let whole_seconds = |percent| time(percent).next_multiple_of(TICKS_PER_SECOND);
        (ticks > 0).then(|| MEDAL_PERCENTS.map(whole_seconds).map(Record::Time))
    }

    fn song(cartridge: Cartridge<'c>, stage: usize) -> Option<usize> {
        level(cartridge, stage)?.song_in(cartridge.entries(Kind::Song).map(|song| song.name))
    }

    /// A campaign is one that ends in a boss.
    fn has_finale(cartridge: Cartridge<'c>, stage: usize) -> bool {
        stage + 1 == Self::stage_count(cartridge)
            && level(cartridge, stage).is_some_and(|level| !level.toll().is_empty())
    }

    fn draw_finale(&self, ticks: u32, canvas: &mut Canvas<'_>) {
        draw::finale(ticks, canvas);
    }

    fn start_at(&mut self, x: i32) -> bool {
        Self::start_at(self, x)
    }

    fn bookmark(&self, keep: &mut dyn FnMut(&dyn Any)) {
        if self.ending().is_none() {
            keep(&self.place());
        }
    }

    fn resume_from(&mut self, bookmark: &dyn Any) {
        if let Some(&place) = bookmark.downcast_ref() {
            self.resume(place);
        }
    }
}
