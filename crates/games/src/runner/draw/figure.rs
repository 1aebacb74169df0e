//! The player. Shapes face right, with the feet at the origin.

use super::{View, rays};
use crate::runner::{Act, Runner};
use scope_gfx::{Angle, Canvas, Fixed, Point, Shape, Transform, shape};

const BRIGHTNESS_PERCENT: u8 = 150;
const TICKS_PER_RUNNING_POSE: u32 = 4;
const TICKS_PER_CHEERING_POSE: u8 = 10;
const LEAN: Angle = Angle::from_degrees(-9);
const CHEST: Point = Point::new(0, 200);
const SHIELD_BRIGHTNESS_PERCENT: u8 = 40;
const SHIELD_RADIUS: i32 = 250;

const SHOULDER: (i16, i16) = (0, 240);
const HIP: (i16, i16) = (0, 135);

/// A head with a peaked cap and a trunk, plus two arms and two legs of a joint and a tip each.
macro_rules! pose {
    (arms: $($elbow:expr, $hand:expr);+, legs: $($knee:expr, $foot:expr);+) => {
        shape![
            [
                (0, 264), (42, 282), (60, 324), (42, 366), (0, 384),
                (-42, 366), (-60, 324), (-42, 282), (0, 264), SHOULDER, HIP
            ],
            [(42, 366), (105, 352)],
            $([SHOULDER, $elbow, $hand],)+
            $([HIP, $knee, $foot],)+
        ]
    };
}

const STANDING: Shape = pose!(
    arms: (-50, 195), (-72, 135); (50, 195), (72, 135),
    legs: (-36, 70), (-56, 0); (40, 70), (56, 0)
);
const RUNNING: [Shape; 4] = [
    pose!(
        arms: (-75, 215), (-105, 155); (60, 190), (120, 230),
        legs: (-55, 75), (-130, 45); (75, 90), (110, 15)
    ),
    pose!(
        arms: (-55, 195), (-50, 135); (40, 180), (100, 185),
        legs: (-25, 70), (-105, 90); (50, 70), (35, 0)
    ),
    pose!(
        arms: (-30, 180), (30, 160); (25, 185), (75, 165),
        legs: (0, 68), (-30, 0); (55, 85), (-20, 55)
    ),
    pose!(
        arms: (-65, 205), (-80, 140); (50, 185), (110, 205),
        legs: (-35, 70), (-90, 0); (80, 115), (55, 45)
    ),
];
const LEAPING: Shape = pose!(
    arms: (-70, 215), (-115, 160); (85, 260), (135, 335),
    legs: (-40, 65), (-100, 0); (85, 135), (65, 55)
);
const FALLING: Shape = pose!(
    arms: (-75, 240), (-130, 290); (75, 240), (130, 290),
    legs: (-50, 75), (-65, 0); (60, 85), (55, 10)
);
const CHEERING: Shape = pose!(
    arms: (-85, 275), (-120, 370); (85, 275), (130, 370),
    legs: (-45, 70), (-80, 0); (45, 70), (80, 0)
);
/// Worn on the back once the double jump is picked up.
const WING: Shape = shape![[
    SHOULDER,
    (-185, 330),
    (-150, 265),
    (-190, 235),
    (-110, 205),
    SHOULDER
]];

pub(super) fn draw(game: &Runner<'_>, view: View, canvas: &mut Canvas<'_>) {
    let feet = view.point(game.player.x, game.player.y);
    let mut canvas = canvas.brightness(BRIGHTNESS_PERCENT);
    let runs = game.keys.way != 0;
    let (pose, leans) = match game.act {
        Act::Dying(ticks) => return draw_death(feet, ticks, &mut canvas),
        Act::Cheering(ticks) if (ticks / TICKS_PER_CHEERING_POSE) % 2 == 1 => (FALLING, false),
        Act::Cheering(_) => (CHEERING, false),
        Act::Playing if !game.player.standing && game.keys.jump => (LEAPING, runs),
        Act::Playing if !game.player.standing => (FALLING, runs),
        Act::Playing if runs => {
            let stride = game.ticks / TICKS_PER_RUNNING_POSE;
            (RUNNING[stride as usize % RUNNING.len()], true)
        }
        Act::Playing => (STANDING, false),
    };
    if game.act == Act::Playing && game.player.grace_ticks > 0 {
        canvas
            .brightness(SHIELD_BRIGHTNESS_PERCENT)
            .circle(feet + CHEST, SHIELD_RADIUS);
    }
    let facing = if game.faces_left {
        -Fixed::ONE
    } else {
        Fixed::ONE
    };
    let lean = if leans { LEAN } else { Angle::ZERO };
    let place = Transform::at(feet)
        .stretched(facing, Fixed::ONE)
        .rotated(lean);
    let mut canvas = canvas.transformed(place);
    canvas.shape(pose);
    if game.player.wings {
        canvas.shape(WING);
    }
}

/// The figure is tossed up, spinning, out of a burst. That brings it back into view from a pit.
fn draw_death(feet: Point, ticks: u8, canvas: &mut Canvas<'_>) {
    const TOSS_SPEED: i32 = 48;
    const SPIN_DEGREES_PER_TICK: i32 = 17;
    const BURST_SPEED: i32 = 16;
    const BURST_TICKS: i32 = 24;
    let ticks = i32::from(ticks);
    let chest = feet + CHEST;
    if ticks < BURST_TICKS {
        rays(chest, 8, SHIELD_RADIUS + BURST_SPEED * ticks, canvas);
    }
    let rise = Point::new(0, (TOSS_SPEED - ticks) * ticks);
    let spin = Angle::from_degrees(SPIN_DEGREES_PER_TICK * ticks);
    let place = Transform::at(chest + rise).rotated(spin).translated(-CHEST);
    canvas.transformed(place).shape(CHEERING);
}
