//! The ground: one outline for each stretch between pits.

use super::{VIEW_COLUMNS, View};
use crate::runner::rules::Level;
use crate::runner::rules::tuning::QUARTERS;
use scope_gfx::{Canvas, Point, Priority};

/// Steps up to this high are drawn as a slope, which is smoother and costs fewer corners.
const SLOPE_STEP: i32 = 2 * QUARTERS;
const COLUMNS_PER_MARK: i32 = 4;
const MARK_BRIGHTNESS_PERCENT: u8 = 45;
const MARK: [Point; 2] = [Point::new(150, -110), Point::new(60, -200)];

pub(super) fn draw(level: &Level<'_>, view: View, canvas: &mut Canvas<'_>) {
    draw_outline(level, view, &mut canvas.priority(Priority::High).ground());
    draw_marks(level, view, &mut canvas.priority(Priority::Low));
}

/// Marks under the surface show which side is solid, and that level ground is going by.
fn draw_marks(level: &Level<'_>, view: View, canvas: &mut Canvas<'_>) {
    let mut canvas = canvas.brightness(MARK_BRIGHTNESS_PERCENT);
    let in_view = view.column() - VIEW_COLUMNS..=view.column() + VIEW_COLUMNS;
    for column in in_view.filter(|column| column % COLUMNS_PER_MARK == 0) {
        if let Some(ground) = level.ground(column) {
            canvas.polyline(MARK.map(|end| view.corner(column, ground) + end));
        }
    }
}

fn draw_outline(level: &Level<'_>, view: View, canvas: &mut Canvas<'_>) {
    let last_in_view = view.column() + VIEW_COLUMNS;
    let mut first = view.column() - VIEW_COLUMNS;
    while first <= last_in_view {
        let solid = (first..=last_in_view).take_while(|&column| level.ground(column).is_some());
        let end = first + solid.count() as i32;
        if end > first {
            canvas.polyline((first..=end).flat_map(|column| corners(level, column, view)));
        }
        first = end + 1;
    }
}

/// The outline's corners where `column` meets the one before it.
fn corners(level: &Level<'_>, column: i32, view: View) -> impl Iterator<Item = Point> {
    let grounds = [column - 1, column].map(|column| level.ground(column));
    let [before, after] = grounds.map(|ground| ground.unwrap_or(0));
    let beside_pit = grounds.contains(&None);
    let (heights, count) = if beside_pit || (before - after).abs() > SLOPE_STEP {
        ([before, after], 2)
    } else {
        // A level stretch needs corners only at its ends and at the edges of the view.
        let is_level = (column - 2..=column + 1).all(|it| level.ground(it) == Some(after));
        let at_edge = (column - view.column()).abs() >= VIEW_COLUMNS;
        ([before.max(after); 2], usize::from(at_edge || !is_level))
    };
    (heights.into_iter().take(count)).map(move |y| view.corner(column, y))
}
