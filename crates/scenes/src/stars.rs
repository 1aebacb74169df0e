//! 150 five-pointed stars, each spinning and circling by itself: 1,500 segments in all.

use scope_gfx::{Angle, Canvas, Point, Transform};

#[rustfmt::skip]
const STAR: [(i32, i32); 10] = [
    (0, 90), (-21, 29), (-86, 28), (-34, -11), (-53, -73),
    (0, -36), (53, -73), (34, -11), (86, 28), (21, 29),
];
const COLUMNS: u16 = 15;
const ROWS: u16 = 10;
const FIRST_HOME: Point = Point::new(228, 1500);
const SPACING: i32 = 260;
const ORBIT: Point = Point::new(40, 0);
const TURN_PER_FRAME: u16 = 400;
const TURN_PER_STAR: u16 = 3000;
const PLACING_INSTRUCTIONS: u32 = 150;

/// Draws one frame over a console, once there has been time to start a game.
///
/// A title screen and the stars together take a Due more than a tick to draw, before any can give way.
pub fn draw_over_game(canvas: &mut Canvas<'_>, frame: u16) {
    const MENU_FRAMES: u16 = 6;
    if frame >= MENU_FRAMES {
        draw(canvas, frame);
    }
}

/// Draws one frame.
pub fn draw(canvas: &mut Canvas<'_>, frame: u16) {
    for star in 0..COLUMNS * ROWS {
        let (column, row) = (i32::from(star % COLUMNS), i32::from(star / COLUMNS));
        let home = FIRST_HOME + Point::new(column * SPACING, row * SPACING);
        let turn = Angle::from_bits(frame.wrapping_mul(TURN_PER_FRAME))
            + Angle::from_bits(star.wrapping_mul(TURN_PER_STAR));
        let place = Transform::at(home).rotated(turn).translated(ORBIT);
        canvas.spend(PLACING_INSTRUCTIONS);
        canvas.transformed(place).polygon(STAR);
    }
}
