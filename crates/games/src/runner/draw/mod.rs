//! Draws the level around the player.

mod figure;
mod items;
mod terrain;

use super::rules::Player;
use super::rules::tuning::{PLAYER_HEIGHT, QUARTERS, STEPS_PER_COLUMN, column_at};
use super::{Runner, Spark};
use crate::TICKS_PER_SECOND;
use scope_gfx::{Align, Angle, Canvas, Point, Priority, SCREEN_MAX, TextStyle, Transform};

/// Puts twenty columns across the screen.
const UNITS_PER_STEP: i32 = 34;
const COLUMN_WIDTH: i32 = UNITS_PER_STEP * STEPS_PER_COLUMN;
/// Spreads heights 0 to 255 over the whole screen.
const UNITS_PER_QUARTER: i32 = (SCREEN_MAX + 1) / (256 * QUARTERS);
/// Columns to either side of the player's that can show.
const VIEW_COLUMNS: i32 = Point::CENTER.x / COLUMN_WIDTH + 1;
/// The view scrolls up to keep the player's head below this, clear of the timer.
const HEADROOM: i32 = 3800;

const TEXT: TextStyle = TextStyle::new(150);
const TEXT_BASELINE: i32 = 3900;
const TEXT_MARGIN: i32 = 60;
const HINT_AT: Point = Point::new(Point::CENTER.x, 3400);

/// Turns places in the level into places on the screen.
#[derive(Clone, Copy)]
struct View {
    /// The step in the middle of the screen.
    x: i32,
    scrolled_up: i32,
}

impl View {
    fn following(player: &Player) -> Self {
        let head = (player.y + PLAYER_HEIGHT) * UNITS_PER_QUARTER;
        Self {
            x: player.x,
            scrolled_up: (head - HEADROOM).max(0),
        }
    }

    fn column(self) -> i32 {
        column_at(self.x)
    }

    /// The middle of step `x`, at height `y`.
    fn point(self, x: i32, y: i32) -> Point {
        Point::new(
            Point::CENTER.x + (x - self.x) * UNITS_PER_STEP,
            y * UNITS_PER_QUARTER - self.scrolled_up,
        )
    }

    /// The left edge of `column`, at height `y`.
    fn corner(self, column: i32, y: i32) -> Point {
        self.point(column * STEPS_PER_COLUMN, y) - Point::new(UNITS_PER_STEP / 2, 0)
    }
}

pub(super) fn scene(game: &Runner<'_>, canvas: &mut Canvas<'_>) {
    let view = View::following(&game.player);
    terrain::draw(&game.level, view, canvas);
    items::draw(game, view, canvas);
    figure::draw(game, view, &mut canvas.priority(Priority::Player));
    if let Some(spark) = game.spark {
        draw_spark(spark, view, &mut canvas.priority(Priority::Low));
    }
    draw_status(game, canvas);
}

fn draw_spark(spark: Spark, view: View, canvas: &mut Canvas<'_>) {
    const FIRST_RADIUS: i32 = 70;
    const GROWTH_PER_TICK: i32 = 12;
    let radius = FIRST_RADIUS + GROWTH_PER_TICK * i32::from(spark.age_ticks);
    rays(view.point(spark.x, spark.y), 4, radius, canvas);
}

/// Short lines flying out from `center`.
fn rays(center: Point, count: i32, radius: i32, canvas: &mut Canvas<'_>) {
    const LENGTH: i32 = 70;
    for ray in 0..count {
        let angle = Angle::from_degrees((2 * ray + 1) * 180 / count);
        let mut canvas = canvas.transformed(Transform::at(center).rotated(angle));
        canvas.line(Point::new(radius, 0), Point::new(radius + LENGTH, 0));
    }
}

fn draw_status(game: &Runner<'_>, canvas: &mut Canvas<'_>) {
    let seconds = game.ticks / TICKS_PER_SECOND;
    canvas.text(
        Point::new(TEXT_MARGIN, TEXT_BASELINE),
        TEXT,
        format_args!("{}:{:02}", seconds / 60, seconds % 60),
    );
    if game.coins_in_level > 0 {
        canvas.text(
            Point::new(SCREEN_MAX - TEXT_MARGIN, TEXT_BASELINE),
            TEXT.align(Align::Right),
            format_args!("{}/{}", game.coins, game.coins_in_level),
        );
    }
    if game.hint_ticks > 0 {
        let mut canvas = canvas.priority(Priority::Low);
        canvas.text(HINT_AT, TEXT.align(Align::Center), "JUMP TWICE!");
    }
}
