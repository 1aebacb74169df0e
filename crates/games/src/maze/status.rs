//! The meters, the count and the messages.

use super::draw::WINDOW;
use super::health::{FATAL, is_alarming};
use super::{Maze, Message};
use scope_gfx::{Align, Canvas, Point, TextStyle};

const LABEL: TextStyle = TextStyle::new(130);
const CENTRED: TextStyle = LABEL.align(Align::Center);
const MESSAGE: TextStyle = TextStyle::new(190).align(Align::Center);
const MESSAGE_AT: Point = Point::new(Point::CENTER.x, WINDOW.max.y - 400);
const UPPER_Y: i32 = 3900;
const LOWER_Y: i32 = 3660;
const STRESS_X: i32 = 60;
const LUNGS_X: i32 = 2830;
const BAR_LENGTH: i32 = 1200;
const BAR_HEIGHT: i32 = 130;
const FLASH_TICKS: u32 = 12;

pub(super) fn draw(maze: &Maze, canvas: &mut Canvas<'_>) {
    let flash_is_dark = maze.end.is_none() && maze.ticks / FLASH_TICKS % 2 == 1;
    for (x, name, value) in [
        (STRESS_X, "STRESS", maze.health.stress),
        (LUNGS_X, "LUNGS", maze.health.lungs),
    ] {
        canvas.text(Point::new(x, UPPER_Y), LABEL, name);
        if !(is_alarming(value) && flash_is_dark) {
            bar(x, value, canvas);
        }
    }

    let (smoked, total) = (maze.smoked, maze.map.cigarettes.len());
    let x = Point::CENTER.x;
    canvas.text(
        Point::new(x, UPPER_Y),
        CENTRED,
        format_args!("{smoked}/{total}"),
    );
    if maze.held > 0 {
        canvas.text(
            Point::new(x, LOWER_Y),
            CENTRED,
            format_args!("HAVE {}", maze.held),
        );
    }

    if let Some((message, _)) = maze.message {
        let words = match message {
            Message::NothingHere => "NOTHING HERE",
            Message::NothingToSmoke => "NONE TO SMOKE",
            Message::Cough => "COUGH!",
        };
        canvas.text(MESSAGE_AT, MESSAGE, words);
    }
}

/// One stroke: a box as long as `value`, on a base line that ends at the fatal mark.
fn bar(left: i32, value: u32, canvas: &mut Canvas<'_>) {
    let level = left + BAR_LENGTH * value.min(FATAL) as i32 / FATAL as i32;
    let (right, top) = (left + BAR_LENGTH, LOWER_Y + BAR_HEIGHT);
    canvas.polyline([
        (level, LOWER_Y),
        (level, top),
        (left, top),
        (left, LOWER_Y),
        (right, LOWER_Y),
        (right, top),
    ]);
}
