//! A small moving picture for each item of the menu, within 1100 units across and 750 up of the
//! origin.

use super::menu::Item;
use super::widgets::{scale, turning, wave};
use crate::GameId;
use scope_gfx::{Angle, Canvas, Point, Rect, Shape, Transform, shape};

const HALF_WIDTH: i32 = 1100;
const HALF_HEIGHT: i32 = 700;

pub(super) fn draw(item: Item, clock: u32, canvas: &mut Canvas<'_>) {
    match item {
        Item::Game(GameId::Runner) => runner(clock, canvas),
        Item::Game(GameId::Lander) => lander(clock, canvas),
        Item::Game(GameId::Racer) => racer(clock, canvas),
        Item::Game(GameId::Maze) => maze(clock, canvas),
        Item::Game(GameId::Fighter) => fighter(clock, canvas),
        Item::Gallery => lissajous(clock, canvas),
        Item::TestScreen => test_card(clock, canvas),
    }
}

/// A figure in mid stride.
fn runner(clock: u32, canvas: &mut Canvas<'_>) {
    const HIP: Point = Point::new(0, -80);
    const SHOULDER: Point = Point::new(90, 300);
    const HEAD: Point = Point::new(140, 490);
    const HEAD_RADIUS: i32 = 160;
    const THIGH: i32 = 320;
    const UPPER_ARM: i32 = 240;
    const STRIDE_SPEED: u16 = 1536;

    canvas.line(
        Point::new(-HALF_WIDTH, -HALF_HEIGHT),
        Point::new(HALF_WIDTH, -HALF_HEIGHT),
    );
    let bounce = wave(clock, 2 * STRIDE_SPEED, 30);
    let mut figure = canvas.transformed(Transform::at(Point::new(0, bounce)));
    figure.circle(HEAD, HEAD_RADIUS);
    figure.line(HIP, SHOULDER);
    for half_turns in [0, 180] {
        let phase = turning(clock, STRIDE_SPEED) + Angle::from_degrees(half_turns);
        let swing = scale(phase.sin(), 50);
        let knee_bend = -45 - scale(phase.cos(), 40);
        figure.polyline(limb(HIP, THIGH, swing + 15, knee_bend));
        figure.polyline(limb(SHOULDER, UPPER_ARM, -swing - 15, 85));
    }
}

/// Two bones from `root`. Degrees are forward from straight down.
fn limb(root: Point, bone: i32, swing_degrees: i32, bend_degrees: i32) -> [Point; 3] {
    let reach = |degrees| {
        let angle = Angle::from_degrees(degrees);
        Point::new(scale(angle.sin(), bone), -scale(angle.cos(), bone))
    };
    let joint = root + reach(swing_degrees);
    [root, joint, joint + reach(swing_degrees + bend_degrees)]
}

/// A craft hovering over its pad.
fn lander(clock: u32, canvas: &mut Canvas<'_>) {
    const CRAFT: Shape = shape![
        [
            (-240, 0),
            (-240, 200),
            (-110, 340),
            (110, 340),
            (240, 200),
            (240, 0),
            (-240, 0)
        ],
        [(-240, 0), (-380, -260), (-470, -260)],
        [(240, 0), (380, -260), (470, -260)],
    ];
    const HILLS: [(i32, i32); 6] = [
        (-HALF_WIDTH, -500),
        (-800, -300),
        (-500, -HALF_HEIGHT),
        (500, -HALF_HEIGHT),
        (850, -200),
        (HALF_WIDTH, -450),
    ];
    canvas.polyline(HILLS);
    let hover = Point::new(0, 200 + wave(clock, 384, 120));
    let tilt = Angle::from_degrees(wave(clock, 256, 10));
    let mut craft = canvas.transformed(Transform::at(hover).rotated(tilt));
    craft.shape(CRAFT);
    craft.polyline([(-100, 0), (0, -400 + wave(clock, 14_000, 70)), (100, 0)]);
}

/// A winding road.
fn racer(clock: u32, canvas: &mut Canvas<'_>) {
    const HORIZON: i32 = 300;
    const DEPTH: i32 = HORIZON + HALF_HEIGHT;
    const DASH_PITCH: i32 = 256;
    const DASH_SPEED: u32 = 8;

    let bend = wave(clock, 256, 600);
    // `near` runs from 0 at the horizon to DEPTH at the foot.
    let on_road = |side: i32, near: i32| {
        let far = DEPTH - near;
        let x = bend * far / DEPTH * far / DEPTH + side * HALF_WIDTH * near / DEPTH;
        (x, HORIZON - near)
    };
    canvas.polyline([(-HALF_WIDTH, HORIZON), (HALF_WIDTH, HORIZON)]);
    canvas.arc(
        Point::new(-bend, HORIZON),
        300,
        Angle::ZERO,
        Angle::from_degrees(180),
    );
    for side in [-1, 1] {
        canvas.polyline((0..=5).map(|step| on_road(side, step * DEPTH / 5)));
    }
    let travelled = (clock.wrapping_mul(DASH_SPEED) % DASH_PITCH as u32) as i32;
    for start in (travelled..DEPTH).step_by(DASH_PITCH as usize) {
        let ends = [start, (start + DASH_PITCH / 2).min(DEPTH)];
        canvas.polyline(ends.map(|along| on_road(0, along * along / DEPTH)));
    }
}

/// A walk down a corridor.
fn maze(clock: u32, canvas: &mut Canvas<'_>) {
    const NEAREST: i32 = 128;
    const ARCH_PITCH: i32 = 128;
    const END: i32 = NEAREST + 3 * ARCH_PITCH;

    let corners = |distance: i32| {
        let corner = Point::new(
            HALF_WIDTH * NEAREST / distance,
            HALF_HEIGHT * NEAREST / distance,
        );
        Rect::new(-corner, corner).corners()
    };
    canvas.polygon(corners(END));
    for (near, far) in corners(NEAREST).into_iter().zip(corners(END)) {
        canvas.line(near, far);
    }
    let walked = (clock.wrapping_mul(2) % ARCH_PITCH as u32) as i32;
    for joint in 1..=2 {
        let [left_foot, right_foot, right_top, left_top] =
            corners(NEAREST + joint * ARCH_PITCH - walked);
        canvas.line(left_foot, left_top);
        canvas.line(right_foot, right_top);
    }
}

/// A jet that fires sound waves.
fn fighter(clock: u32, canvas: &mut Canvas<'_>) {
    const JET: Shape = shape![
        [
            (500, 0),
            (200, 130),
            (-300, 110),
            (-480, 340),
            (-580, 340),
            (-520, -90),
            (200, -90),
            (500, 0)
        ],
        [(120, -90), (-220, -380), (-340, -380), (-220, -90)],
    ];
    const NOSE: Point = Point::new(450, 0);
    const WAVE_PITCH: u32 = 256;

    let place = Point::new(-500, wave(clock, 384, 250));
    let mut jet = canvas.transformed(Transform::at(place));
    jet.shape(JET);
    let spread = Angle::from_degrees(25);
    for ring in 1..4 {
        let radius = ring * WAVE_PITCH + clock.wrapping_mul(8) % WAVE_PITCH;
        jet.arc(NOSE, radius as i32, -spread, spread);
    }
}

/// The figure that everyone draws first on a scope.
fn lissajous(clock: u32, canvas: &mut Canvas<'_>) {
    const SEGMENTS: u16 = 64;
    const STEP: u16 = u16::MAX / SEGMENTS + 1;
    canvas.polygon((0..u32::from(SEGMENTS)).map(|index| {
        let across = turning(index, STEP) + turning(clock, 128);
        let x = scale(across.sin(), HALF_WIDTH * 3 / 4);
        (x, wave(index, 2 * STEP, HALF_HEIGHT))
    }));
}

/// A dial in a frame.
fn test_card(clock: u32, canvas: &mut Canvas<'_>) {
    const RADIUS: i32 = HALF_HEIGHT * 3 / 4;
    let corner = Point::new(HALF_WIDTH * 3 / 4, HALF_HEIGHT);
    canvas.rect(Rect::new(-corner, corner));
    canvas.circle(Point::ZERO, RADIUS);
    let needle = Transform::IDENTITY.rotated(Angle::from_degrees(wave(clock, 384, 60)));
    canvas.line(Point::ZERO, needle.apply(Point::new(0, RADIUS)));
}
