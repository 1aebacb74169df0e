//! How a game ended, and what to do next.

use super::menu::Item;
use super::widgets::{self, LARGE, MEDIUM, RecordText, SMALL};
use super::{Action, Shared};
use crate::Start;
use crate::navigation::Command;
use scope_games::{Audio, Ending, Outcome, Record, TICKS_PER_SECOND};
use scope_gfx::{Canvas, Priority};

const HEADLINE_BASELINE: i32 = 3400;
const RULE_Y: i32 = 3170;
const DETAIL_BASELINE: i32 = 2750;
const RECORD_BASELINE: i32 = 2200;
const BEST_BASELINE: i32 = 1800;
const CHOICES_BASELINE: i32 = 1150;

/// A player still pressing buttons as the game ends must not skip the results.
const DEAF_TICKS: u32 = TICKS_PER_SECOND / 2;

#[derive(Clone, Copy)]
enum Choice {
    NextStage,
    PlayAgain,
    Menu,
}

const CHOICES: [(Choice, &str); 3] = [
    (Choice::NextStage, "NEXT STAGE"),
    (Choice::PlayAgain, "PLAY AGAIN"),
    (Choice::Menu, "MENU"),
];

pub(super) struct Results {
    ending: Ending,
    new_best: bool,
    choices: &'static [(Choice, &'static str)],
    cursor: usize,
    deaf_ticks: u32,
}

impl Results {
    pub fn new(ending: Ending, new_best: bool, has_next_stage: bool) -> Self {
        let may_go_on = has_next_stage && ending.outcome == Outcome::Won;
        Self {
            ending,
            new_best,
            choices: if may_go_on { &CHOICES } else { &CHOICES[1..] },
            cursor: 0,
            deaf_ticks: DEAF_TICKS,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.ending.outcome
    }

    pub fn tick(&mut self, run: Start, shared: &Shared<'_>, audio: &mut Audio) -> Option<Action> {
        if self.deaf_ticks > 0 {
            self.deaf_ticks -= 1;
            return None;
        }
        let choice = match shared.command(audio)? {
            Command::Choose => self.choices[self.cursor].0,
            Command::Back => Choice::Menu,
            command => {
                self.cursor = command.step(self.cursor, self.choices.len());
                return None;
            }
        };
        Some(match choice {
            Choice::NextStage => Action::Play(shared.fresh_start(run.game, run.stage + 1)),
            Choice::PlayAgain => Action::Play(Start {
                from_x: run.from_x,
                ..shared.fresh_start(run.game, run.stage)
            }),
            Choice::Menu => Action::Menu(Item::Game(run.game)),
        })
    }

    pub fn draw(&self, run: Start, shared: &Shared<'_>, canvas: &mut Canvas<'_>) {
        let mut prominent = canvas.priority(Priority::High);
        widgets::fitted(
            &mut prominent,
            HEADLINE_BASELINE,
            LARGE,
            self.ending.headline,
        );
        match self.ending.outcome {
            Outcome::Won => widgets::heartbeat(canvas, RULE_Y, shared.clock),
            Outcome::Lost => widgets::flat_line(canvas, RULE_Y),
        }
        widgets::fitted(canvas, DETAIL_BASELINE, SMALL, &self.ending.detail);

        if let Some(record) = self.ending.record {
            let label = match record {
                Record::Time(_) => "TIME",
                _ => "SCORE",
            };
            let line = format_args!("{label} {}", RecordText(record));
            widgets::centred(canvas, RECORD_BASELINE, MEDIUM, line);
        }
        if self.new_best {
            let throb = widgets::wave(shared.clock, 1536, 20);
            widgets::centred(canvas, BEST_BASELINE, MEDIUM + throb, "NEW BEST!");
        } else if let Some(best) = shared.records.best(run.game, run.stage) {
            let best = RecordText(best);
            widgets::centred(canvas, BEST_BASELINE, SMALL, format_args!("BEST {best}"));
        }

        let labels = self.choices.iter().map(|&(_, label)| label);
        widgets::list(canvas, CHOICES_BASELINE, labels, self.cursor, shared.clock);
    }
}
