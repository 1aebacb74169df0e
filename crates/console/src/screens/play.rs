//! A run of one game, from its first tick through pauses to its results.

use super::pause::{self, Pause};
use super::results::Results;
use super::{Action, Shared};
use crate::games::AnyGame;
use crate::{Start, sounds};
use scope_cartridge::Cartridge;
use scope_games::{Audio, Buttons, Controls, Outcome};
use scope_gfx::Canvas;
use scope_piezo::link::Cue;

enum Phase {
    Running,
    Paused(Pause),
    Over(Results),
}

pub(crate) struct Play<'c> {
    start: Start,
    game: AnyGame<'c>,
    phase: Phase,
    /// A run that began part of the way along, or whose level was edited, sets no best.
    counts_for_best: bool,
}

impl<'c> Play<'c> {
    pub fn begin(cartridge: Cartridge<'c>, start: Start, previous: Option<&Self>) -> Option<Self> {
        let mut game = AnyGame::start(cartridge, start)?;
        if let Some(previous) = previous {
            game.carry_over(&previous.game);
        }
        Some(Self {
            start,
            game,
            phase: Phase::Running,
            counts_for_best: start.from_x.is_none(),
        })
    }

    /// Moves to the same stage of `cartridge`. Returns `false` if it is no longer there.
    pub fn reload(&mut self, cartridge: Cartridge<'c>) -> bool {
        let from_the_top = Start {
            from_x: None,
            ..self.start
        };
        let mut starts = [self.start, from_the_top].into_iter();
        let Some(mut game) = starts.find_map(|start| AnyGame::start(cartridge, start)) else {
            return false;
        };
        game.carry_over(&self.game);
        match self.phase {
            Phase::Over(_) => self.phase = Phase::Running,
            Phase::Running | Phase::Paused(_) => game.take_place_of(&self.game),
        }
        self.game = game;
        self.counts_for_best = false;
        true
    }

    pub fn tick(&mut self, shared: &mut Shared<'c>, audio: &mut Audio) -> Option<Action> {
        match &mut self.phase {
            Phase::Running => self.run(shared, audio),
            Phase::Paused(pause) => match pause.tick(shared, audio)? {
                pause::Choice::Resume => self.phase = Phase::Running,
                pause::Choice::Restart => return Some(Action::Play(self.start)),
                pause::Choice::Quit => {
                    let Start { game, stage, .. } = self.start;
                    return Some(Action::Title { game, stage });
                }
            },
            Phase::Over(results) => return results.tick(self.start, shared, audio),
        }
        None
    }

    fn run(&mut self, shared: &mut Shared<'c>, audio: &mut Audio) {
        let [first, second] = shared.input.presses();
        if (first | second).intersects(Buttons::START | Buttons::SELECT) {
            audio.play(sounds::PAUSE);
            self.phase = Phase::Paused(Pause::default());
            return;
        }
        self.game.tick(&shared.input, audio);
        if let Some(ending) = self.game.ending() {
            let Start { game, stage, .. } = self.start;
            let record = ending.record.filter(|_| self.counts_for_best);
            let new_best = record.is_some_and(|record| shared.records.offer(game, stage, record));
            if new_best {
                audio.play(sounds::NEW_BEST);
            }
            let has_next_stage = stage + 1 < game.stage_count(shared.cartridge);
            self.phase = Phase::Over(Results::new(ending, new_best, has_next_stage));
        }
    }

    pub fn draw(&self, shared: &Shared<'c>, canvas: &mut Canvas<'_>) {
        match &self.phase {
            Phase::Running => self.game.draw(canvas),
            Phase::Paused(pause) => pause.draw(shared, &self.game, canvas),
            Phase::Over(results) => results.draw(self.start, shared, canvas),
        }
    }

    pub fn start(&self) -> Start {
        self.start
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running)
    }

    pub fn autopilot(&self) -> Option<Controls> {
        self.is_running().then(|| self.game.autopilot())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match &self.phase {
            Phase::Over(results) => Some(results.outcome()),
            Phase::Running | Phase::Paused(_) => None,
        }
    }

    /// Song 0 is the title theme. Each game starts one song further on, for variety.
    pub fn cue(&self) -> Cue {
        let theme = (self.start.game as usize + self.start.stage) % usize::from(u8::MAX);
        Cue {
            song: 1 + theme as u8,
            paused: !self.is_running(),
        }
    }
}
