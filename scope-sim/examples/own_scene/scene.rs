//! A rocket in orbit. The simulator and the Due both run this file.

use scope_gfx::{Align, Angle, Canvas, Point, Shape, TextStyle, Transform, shape};

const ROCKET: Shape = shape![
    [
        (0, 300),
        (100, 100),
        (100, -200),
        (-100, -200),
        (-100, 100),
        (0, 300)
    ],
    [(100, -50), (200, -280), (100, -200)],
    [(-100, -50), (-200, -280), (-100, -200)],
];

/// Draws one frame. There are 60 a second.
pub fn draw(canvas: &mut Canvas<'_>, frame: u32) {
    canvas.circle(Point::CENTER, 800);
    let style = TextStyle::new(220).align(Align::Center);
    canvas.text(
        Point::new(2048, 1940),
        style,
        format_args!("Orbit {}", frame / 360 + 1),
    );

    let turn = Angle::from_degrees((frame % 360) as i32);
    let orbit = Transform::at(Point::CENTER).rotated(turn);
    canvas
        .transformed(orbit.translated(Point::new(1400, 0)))
        .shape(ROCKET);
}
