//! Draws the road, what stands on and beside it, the car and the instruments.

use scope_gfx::{Align, Angle, Canvas, Fixed, Point, Priority, Shape, TextStyle, shape};

use super::course::{DASH_METRES, HALF_WIDTH, LENGTH, Size};
use super::driver::Driver;
use super::perspective::{FURTHEST, NEAREST, Perspective};
use super::race::{CAR_HALF_WIDTH, PENALTY_SECONDS, Race, Sky};
use crate::TICKS_PER_SECOND;

// Sprites have 20 units to the metre, and are as wide as the rules take them to be.
#[rustfmt::skip]
const CAR: Shape = shape![
    [(-18, 3), (18, 3), (18, 11), (14, 13), (-14, 13), (-18, 11), (-18, 3)],
    [(-14, 13), (-10, 22), (10, 22), (14, 13)],
    [(-17, 3), (-17, -1), (-10, -1), (-10, 3)], [(17, 3), (17, -1), (10, -1), (10, 3)],
    [(-18, 8), (-10, 8)], [(18, 8), (10, 8)],
];
#[rustfmt::skip]
const CONE: Shape = shape![
    [(-10, 0), (-7, 0), (7, 0), (10, 0)], [(-7, 0), (-4, 12), (-1, 24), (1, 24), (4, 12), (7, 0)],
    [(-4, 12), (4, 12)],
];
const CRATE: Shape = shape![[(-18, 0), (18, 0), (18, 32), (-18, 32), (-18, 0), (18, 32)]];
#[rustfmt::skip]
const BARRIER: Shape = shape![
    [(-32, 0), (-32, 20), (-32, 38), (32, 38), (32, 20), (32, 0)],
    [(-32, 20), (32, 20)], [(-32, 20), (-16, 38), (0, 20), (16, 38), (32, 20)],
];
#[rustfmt::skip]
const TREE: Shape = shape![
    [(0, 0), (0, 16), (-22, 16), (-7, 46), (-15, 46), (0, 84), (15, 46), (7, 46), (22, 16), (0, 16)],
];
#[rustfmt::skip]
const FINISH_GATE: Shape = shape![
    [(-104, 0), (-104, 90), (-104, 112), (104, 112), (104, 90), (104, 0)], [(-104, 90), (104, 90)],
    [(-104, 90), (-78, 112), (-52, 90), (-26, 112), (0, 90), (26, 112), (52, 90), (78, 112), (104, 90)],
];

const DASH_PAINT_METRES: i32 = 10;
const DASH_HALF_WIDTH: Fixed = Fixed::lit("0.15");
/// Beyond this, a dash's two sides are too close to tell apart.
const DASH_OUTLINE_RANGE: Fixed = Fixed::lit("40");
/// The car's roof covers the road up to this far ahead.
const HIDDEN_BY_CAR: Fixed = Fixed::lit("3.4");
const TREE_SPACING_METRES: i32 = 21;
const TREE_ACROSS: Fixed = Fixed::lit("8.5");
/// Beyond this, a sprite would be a smudge among the others.
const SPRITE_RANGE: Fixed = Fixed::lit("100");
const FULL_LOCK_LEAN_DEGREES: i32 = 5;

const PANEL_TEXT: TextStyle = TextStyle::new(170);
const CLOCK_AT: Point = Point::new(120, 3820);
const PERCENT_AT: Point = Point::new(3975, 3820);
const NEWS_TEXT: TextStyle = TextStyle::new(300).align(Align::Center);
const NEWS_AT: Point = Point::new(2048, 3690);

pub(super) fn scene(race: &Race, driver: &Driver, canvas: &mut Canvas<'_>) {
    let view = Perspective::at(race.distance);
    let daylight = if race.sky() == Sky::Night { 55 } else { 90 };
    road(race, &view, &mut canvas.brightness(daylight));
    trees(
        race,
        &view,
        &mut canvas.brightness(daylight).priority(Priority::Low),
    );
    obstacles(race, &view, &mut canvas.priority(Priority::High));
    car(race, driver, &view, canvas);
    instruments(race, canvas);
}

fn road(race: &Race, view: &Perspective, canvas: &mut Canvas<'_>) {
    for side in [-HALF_WIDTH, HALF_WIDTH] {
        let edge = Perspective::corners().map(|ahead| view.point(ahead, side));
        let to_horizon = edge.chain([view.vanishing_point()]);
        canvas.priority(Priority::High).polyline(to_horizon);
    }
    dashes(race, view, canvas);
    let to_finish = LENGTH - race.distance;
    if to_finish < FURTHEST {
        let gate = view.stand(to_finish, Fixed::ZERO);
        canvas.transformed(gate).shape(FINISH_GATE);
    }
}

fn dashes(race: &Race, view: &Perspective, canvas: &mut Canvas<'_>) {
    let is_astride = race.across.abs() < CAR_HALF_WIDTH;
    let nearest = if is_astride { HIDDEN_BY_CAR } else { NEAREST };
    for (_, start) in every(DASH_METRES, race) {
        let near = start.max(nearest);
        let far = (start + Fixed::from_num(DASH_PAINT_METRES)).min(FURTHEST);
        let corners = [(near, -1), (far, -1), (far, 1), (near, 1)]
            .map(|(ahead, side)| view.point(ahead, DASH_HALF_WIDTH * side));
        if near > DASH_OUTLINE_RANGE {
            canvas.line(corners[0], corners[2]);
        } else if near < far {
            canvas.polygon(corners);
        }
    }
}

fn trees(race: &Race, view: &Perspective, canvas: &mut Canvas<'_>) {
    for (number, ahead) in every(TREE_SPACING_METRES, race) {
        if (NEAREST..SPRITE_RANGE).contains(&ahead) {
            let side = if number % 2 == 0 { -1 } else { 1 };
            let place = view.stand(ahead, TREE_ACROSS * side);
            canvas.transformed(place).shape(TREE);
        }
    }
}

/// The number and distance ahead of things that are `metres` apart, from the last one passed.
fn every(metres: i32, race: &Race) -> impl Iterator<Item = (i32, Fixed)> {
    (race.distance.to_num::<i32>() / metres..)
        .map(move |number| (number, Fixed::from_num(number * metres) - race.distance))
        .take_while(|&(_, ahead)| ahead < FURTHEST)
}

fn obstacles(race: &Race, view: &Perspective, canvas: &mut Canvas<'_>) {
    for obstacle in &race.obstacles {
        let ahead = obstacle.distance - race.distance;
        if ahead > SPRITE_RANGE {
            break;
        }
        let place = view.stand(ahead, obstacle.across);
        canvas.transformed(place).shape(match obstacle.size {
            Size::Cone => CONE,
            Size::Crate => CRATE,
            Size::Barrier => BARRIER,
        });
    }
}

fn car(race: &Race, driver: &Driver, view: &Perspective, canvas: &mut Canvas<'_>) {
    let lean = (-driver.steering * FULL_LOCK_LEAN_DEGREES).round().to_num();
    let place = view.stand(Fixed::ZERO, race.across);
    canvas
        .priority(Priority::Player)
        .transformed(place.rotated(Angle::from_degrees(lean)))
        .shape(CAR);
}

fn instruments(race: &Race, canvas: &mut Canvas<'_>) {
    let tenths = race.ticks / (TICKS_PER_SECOND / 10);
    let time = format_args!("{}.{}", tenths / 10, tenths % 10);
    canvas.text(CLOCK_AT, PANEL_TEXT, time);
    let percent = format_args!("{}%", race.percent());
    canvas.text(PERCENT_AT, PANEL_TEXT.align(Align::Right), percent);
    if race.is_finished() {
        canvas.text(NEWS_AT, NEWS_TEXT, "FINISH");
    } else if race.recovery_ticks > 0 {
        canvas.text(NEWS_AT, NEWS_TEXT, format_args!("+{PENALTY_SECONDS}"));
    }
}
