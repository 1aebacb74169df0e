mod maps;
mod rules;
mod seeing;

use super::walker::Place;
use super::*;
use scope_gfx::{Angle, DisplayList, Fixed};

/// A map from rows of `#` for wall, `C` for a cigarette and `>` for the player.
fn map(rows: &[&str]) -> Map {
    let mut floor = CellSet::default();
    let mut start = Cell::default();
    let mut cigarettes: Vec<Cell, MAX_CIGARETTES> = Vec::new();
    for (row, text) in (0..).zip(rows) {
        for (column, mark) in (0..).zip(text.chars()) {
            let cell = Cell { column, row };
            match mark {
                '#' => continue,
                'C' => cigarettes.push(cell).unwrap(),
                '>' => start = cell,
                _ => {}
            }
            floor.insert(cell);
        }
    }
    Map::new(floor, start, Some(Direction::East), &cigarettes).unwrap()
}

fn place(east: &str, south: &str) -> Place {
    Place {
        east: Fixed::lit(east),
        south: Fixed::lit(south),
    }
}

struct Table {
    maze: Maze,
    input: Input,
}

impl Table {
    fn new(map: Map) -> Self {
        Self {
            maze: Maze::new(map),
            input: Input::default(),
        }
    }

    fn tick(&mut self, controls: Controls) -> Audio {
        let mut audio = Audio::default();
        self.input.advance(controls);
        self.maze.tick(&self.input, &mut audio);
        audio
    }

    fn hold(&mut self, buttons: Buttons, ticks: u32) {
        for _ in 0..ticks {
            self.tick(Controls::pad(buttons));
        }
    }

    fn wait(&mut self, ticks: u32) {
        self.hold(Buttons::empty(), ticks);
    }

    fn picture(&self) -> DisplayList {
        let mut list = DisplayList::new();
        self.maze.draw(&mut list.canvas());
        list
    }
}
