//! What is measured.

use anyhow::Result;
use board_tests_cortex::{Emulation, Generator, Model, autopilot_presses, pillared_hall};
use board_tests_files::cartridge_with_rig;
use scope_console::GameId;
use scope_games::Buttons;

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Game(GameId),
    /// The maze, in a hall of 32 by 32 cells that is full of pillars.
    Pillars,
    /// The runner's title screen, which has the most text.
    Title,
    /// 1,500 moving segments.
    Stars,
    StarsOverRunner,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub model: Model,
    pub scene: Scene,
    pub points_per_second: u32,
    pub sweep_hz: Option<u64>,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let due = |scene, points_per_second, sweep_hz| Self {
            model: Model::Due,
            scene,
            points_per_second,
            sweep_hz,
        };
        let [runner, maze] = [GameId::Runner, GameId::Maze].map(Scene::Game);
        let games = GameId::ALL.iter().map(|&game| Scene::Game(game));
        let mut cases = Vec::new();
        for scene in games.chain([Scene::Pillars]) {
            cases.extend([None, Some(60)].map(|hz| due(scene, 500_000, hz)));
        }
        cases.extend([
            due(Scene::Stars, 500_000, None),
            due(Scene::StarsOverRunner, 750_000, None),
            due(maze, 750_000, Some(60)),
            due(Scene::Title, 500_000, Some(60)),
        ]);
        for (scene, rate) in [(runner, 500_000), (maze, 500_000), (maze, 750_000)] {
            cases.extend([120, 240].map(|hz| due(scene, rate, Some(hz))));
        }
        cases.extend([None, Some(60)].map(|hz| Self {
            model: Model::M4,
            ..due(runner, 1_000_000, hz)
        }));
        cases
    }

    pub fn name(self) -> String {
        let scene = match self.scene {
            Scene::Game(game) => game.name(),
            Scene::Pillars => "pillars",
            Scene::Title => "title",
            Scene::Stars => "stars",
            Scene::StarsOverRunner => "stars+runner",
        };
        let rig = self.sweep_hz.map_or("xy".into(), |hz| format!("{hz}Hz"));
        let (board, rate) = (self.model.name(), self.points_per_second);
        format!("{board} {scene} {rig} {rate}")
    }

    pub fn image(self) -> &'static str {
        match self.scene {
            Scene::Stars => "due-stars",
            Scene::StarsOverRunner => "due-stress",
            _ => self.model.name(),
        }
    }

    /// Whether the console on the host draws the same.
    pub fn has_host(self) -> bool {
        self.image() == self.model.name()
    }

    /// The cartridge, the bench, and for how many ticks there is something to measure.
    pub fn set_up(self, stage: usize) -> Result<(Vec<u8>, Emulation, usize)> {
        const PART_TICKS: usize = 640;
        let rig = format!("points_per_second = {}", self.points_per_second);
        let cartridge = match self.scene {
            Scene::Pillars => pillared_hall(&rig)?,
            _ => cartridge_with_rig(&rig)?,
        };
        let presses = match self.scene {
            Scene::Game(game) => autopilot_presses(&cartridge, game, stage)?.0,
            Scene::Pillars => autopilot_presses(&cartridge, GameId::Maze, stage)?.0,
            Scene::StarsOverRunner => autopilot_presses(&cartridge, GameId::Runner, stage)?.0,
            Scene::Title => [
                vec![Buttons::empty(), Buttons::START],
                vec![Buttons::empty(); 98],
            ]
            .concat(),
            Scene::Stars => vec![Default::default(); PART_TICKS],
        };
        let is_whole = matches!(self.scene, Scene::Game(_))
            && self.points_per_second == 500_000
            && self.sweep_hz.is_none_or(|hz| hz == 60);
        let ticks = (presses.len()).min(if is_whole { usize::MAX } else { PART_TICKS });
        let mut bench = Emulation::default().with_pad(presses);
        if let Some(hz) = self.sweep_hz {
            bench = bench.with_generator(Generator::square(hz));
        }
        Ok((cartridge, bench, ticks))
    }
}
