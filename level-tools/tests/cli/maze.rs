//! Mazes go through the same commands as levels.

use crate::desk::{Desk, assert_says};
use scope_cartridge::{Cartridge, Kind};
use scope_console::Replay;
use scope_games::maze::Maze;
use scope_games::{Audio, Game, Input, Outcome};

const MAZE: &str = "#,#,#,#,#\n#,S,,,#\n#,#,#,C,#\n#,#,#,#,#\n";

#[test]
fn the_replay_from_check_wins_the_maze_from_build() {
    let desk = Desk::new();
    desk.save("cellar.csv", MAZE);
    desk.succeed("check cellar.csv --replay way.replay");
    desk.succeed("build cellar.csv level.csv -o both.cart");

    let (cartridge, replay) = (desk.read("both.cart"), desk.read("way.replay"));
    let cartridge = Cartridge::parse(&cartridge).unwrap();
    let counts = [Kind::Maze, Kind::Level].map(|kind| cartridge.entries(kind).count());
    assert_eq!(counts, [1, 1]);

    let mut maze = Maze::start(cartridge, 0, 0).unwrap();
    let mut input = Input::default();
    for controls in Replay::parse(&replay).unwrap().controls() {
        input.advance(controls);
        maze.tick(&input, &mut Audio::default());
    }
    assert_eq!(maze.ending().unwrap().outcome, Outcome::Won);
}

#[test]
fn the_bundled_maze_is_12_by_12_with_five_cigarettes_and_can_be_won() {
    let mut files = scope_levels::FILES.iter();
    let file = files.find(|file| file.name == "back-alleys.csv").unwrap();
    let desk = Desk::new();
    desk.save(file.name, file.bytes);
    let report = desk.succeed("check back-alleys.csv --json");
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let numbers = ["columns", "rows", "cigarettes"].map(|field| report[field].as_u64());
    assert_eq!(numbers, [12, 12, 5].map(Some));
    assert_eq!(report["finishable"], true);
}

#[test]
fn a_fault_names_the_file_and_the_cell() {
    let desk = Desk::new();
    desk.save("cellar.csv", MAZE.replace("#,S", ",S"));
    for command in ["check cellar.csv", "build cellar.csv -o out.cart"] {
        assert_says(&desk.fail(command), "cellar.csv: A2: the border is open");
    }
}
