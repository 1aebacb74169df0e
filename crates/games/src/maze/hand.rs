//! The player's hand, and the cigarette in it.

use super::mask::{CORNERS, Mask};
use super::{Hand, Maze, REACHING_TICKS, SMOKING_TICKS};
use scope_gfx::{Angle, Canvas, Fixed, Point, Priority, Shape, Transform, shape};

const SCALE: Fixed = Fixed::lit("19");
const TILT: Angle = Angle::from_degrees(20);
/// Where the wrist is.
const AT_REST: Point = Point::new(3500, -220);
const AT_FULL_STRETCH: Point = Point::new(2750, 480);
const AT_LIPS: Point = Point::new(2750, 60);
/// How long the hand takes between rest and the lips.
const RAISING_TICKS: u32 = 16;

#[rustfmt::skip]
const TWO_FINGERS: Shape = shape![[
    (-10, -32), (-9, 0), (-17, 9), (-21, 19), (-17, 21), (-11, 15),
    (-11, 43), (-8, 46), (-5, 43), (-4, 27), (-3, 46), (0, 49), (3, 46), (3, 27),
    (5, 32), (8, 32), (10, 26), (12, 29), (15, 26), (14, 10), (9, 0), (10, -32),
]];

#[rustfmt::skip]
const OPEN: Shape = shape![[
    (-10, -32), (-9, 0), (-17, 8), (-26, 19), (-22, 22), (-11, 15),
    (-16, 42), (-13, 45), (-10, 43), (-5, 26), (-4, 47), (-1, 50), (2, 47), (2, 26),
    (7, 44), (10, 46), (13, 43), (9, 24), (17, 36), (20, 37), (21, 33), (14, 12), (9, 0), (10, -32),
]];

/// The convex outline of each, for what it hides.
type Hull = [(i32, i32); CORNERS];
const TWO_FINGERS_HULL: Hull = [
    (-10, -32),
    (10, -32),
    (16, 28),
    (1, 51),
    (-12, 45),
    (-21, 19),
];
const OPEN_HULL: Hull = [
    (-10, -32),
    (10, -32),
    (22, 39),
    (1, 53),
    (-16, 46),
    (-26, 19),
];

/// In the hand's units: where a cigarette leaves the fingers, and its sizes.
const GRIP: Point = Point::new(-11, 37);
const HALF_THICKNESS: i32 = 2;
const NEW_LENGTH: i32 = 30;
const STUB_LENGTH: i32 = 9;

/// The hand at one moment of its animation.
pub(super) struct Pose {
    transform: Transform,
    is_open: bool,
    cigarette_length: Option<i32>,
    ticks_alight: Option<u32>,
}

impl Pose {
    pub(super) fn of(maze: &Maze) -> Self {
        let at = |wrist| Self {
            transform: Transform::at(wrist).rotated(TILT).scaled(SCALE),
            is_open: false,
            cigarette_length: (maze.held > 0).then_some(NEW_LENGTH),
            ticks_alight: None,
        };
        match maze.hand {
            Hand::Resting => at(AT_REST),
            Hand::Reaching { ticks, found } => {
                let half = REACHING_TICKS / 2;
                let holding = found && ticks > half;
                let stretch = half - ticks.abs_diff(half);
                Self {
                    is_open: !holding,
                    cigarette_length: holding.then_some(NEW_LENGTH),
                    ..at(between(AT_REST, AT_FULL_STRETCH, stretch, half))
                }
            }
            Hand::Smoking { ticks } => {
                let raised = ticks.min(SMOKING_TICKS - ticks).min(RAISING_TICKS);
                let burnt = (NEW_LENGTH - STUB_LENGTH) * ticks as i32 / SMOKING_TICKS as i32;
                Self {
                    cigarette_length: Some(NEW_LENGTH - burnt),
                    ticks_alight: Some(ticks),
                    ..at(between(AT_REST, AT_LIPS, raised, RAISING_TICKS))
                }
            }
        }
    }

    /// What the hand hides, measured from `origin` on the screen.
    pub(super) fn mask(&self, origin: Point) -> Mask {
        let hull = if self.is_open {
            OPEN_HULL
        } else {
            TWO_FINGERS_HULL
        };
        Mask::new(hull.map(|corner| self.transform.apply(corner.into()) - origin))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let mut canvas = canvas.priority(Priority::Player);
        let mut hand = canvas.transformed(self.transform);
        hand.shape(if self.is_open { OPEN } else { TWO_FINGERS });

        let Some(length) = self.cigarette_length else {
            return;
        };
        let tip = GRIP - Point::new(length, 0);
        let edge = Point::new(0, HALF_THICKNESS);
        hand.polyline([GRIP + edge, tip + edge, tip - edge, GRIP - edge]);
        if let Some(ticks) = self.ticks_alight {
            smoke(self.transform.apply(tip), ticks, &mut canvas);
        }
    }
}

fn between(from: Point, to: Point, part: u32, whole: u32) -> Point {
    let mix = |from: i32, to: i32| from + (to - from) * part as i32 / whole as i32;
    Point::new(mix(from.x, to.x), mix(from.y, to.y))
}

/// A glowing tip, and a wisp that grows from it and waves more widely as it rises.
fn smoke(tip: Point, ticks: u32, canvas: &mut Canvas<'_>) {
    const EMBER_RADIUS: i32 = 30;
    const LINKS: u32 = 20;
    const LINK_HEIGHT: i32 = 55;
    const SWAY_PER_LINK: i32 = 8;
    const DEGREES_PER_LINK: i32 = 36;
    const DEGREES_PER_TICK: i32 = 7;

    canvas.circle(tip, EMBER_RADIUS);
    let wisp = (0..=(ticks / 2).min(LINKS) as i32).map(|link| {
        let phase = Angle::from_degrees(link * DEGREES_PER_LINK - ticks as i32 * DEGREES_PER_TICK);
        let sway = (phase.sin() * SWAY_PER_LINK * link).to_num();
        tip + Point::new(sway, EMBER_RADIUS + link * LINK_HEIGHT)
    });
    canvas.polyline(wisp);
}
