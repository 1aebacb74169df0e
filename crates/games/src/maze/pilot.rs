//! Collects the cigarettes by the shortest ways, and smokes each as soon as it is safe.

use super::walker::Place;
use super::{Hand, Maze, PICK_UP_BUTTON, SMOKE_BUTTON};
use crate::{Buttons, TICKS_PER_SECOND};

/// While it waits for its lungs, the autopilot strolls to another place this often.
const STROLL_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// It turns when its goal is more than 1 in 24 off its line, which is more than half a turning step.
const AIM_SLOPE: i32 = 24;

pub(super) fn buttons(maze: &Maze) -> Buttons {
    steer(maze) | act(maze)
}

fn act(maze: &Maze) -> Buttons {
    if maze.hand != Hand::Resting {
        Buttons::empty()
    } else if maze.cigarette_in_reach().is_some() {
        PICK_UP_BUTTON
    } else if maze.held > 0 && maze.health.can_take_a_cigarette() {
        SMOKE_BUTTON
    } else {
        Buttons::empty()
    }
}

fn steer(maze: &Maze) -> Buttons {
    let sights = &maze.map.cigarettes;
    let sight = (maze.ticks / STROLL_TICKS) as usize % sights.len();
    let goals = if maze.lying.is_empty() {
        &sights[sight..=sight]
    } else {
        &maze.lying[..]
    };
    let here = maze.walker.place.cell();
    let next = maze.map.floor.step_towards(here, goals.iter().copied());
    let Some(next) = next.filter(|&next| next != here) else {
        // It has arrived, and looks around.
        return Buttons::LEFT;
    };
    let goal = maze.walker.bearing(Place::centre_of(next));

    let mut buttons = Buttons::empty();
    if goal.right.abs() * AIM_SLOPE > goal.ahead {
        buttons = if goal.right > 0 {
            Buttons::RIGHT
        } else {
            Buttons::LEFT
        };
    }
    buttons.set(Buttons::UP, goal.ahead > goal.right.abs());
    buttons
}
