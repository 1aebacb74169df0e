//! Items and flags. Shapes have the middle of their base at the origin.

use super::{COLUMN_WIDTH, VIEW_COLUMNS, View};
use crate::runner::Runner;
use crate::runner::rules::tuning::{column_at, middle_of};
use crate::runner::rules::{Area, Item, ItemKind, Level};
use scope_gfx::{Canvas, Point, Priority, Shape, Transform, shape};

const TICKS_PER_FRAME: u8 = 10;
const PLATFORM_DEPTH: i32 = 70;

/// A coin of the given half width. Three of them make it spin.
macro_rules! coin {
    ($wide:expr) => {
        shape![[
            (0, 22),
            ($wide * 7 / 10, 48),
            ($wide, 112),
            ($wide * 7 / 10, 176),
            (0, 202),
            (-$wide * 7 / 10, 176),
            (-$wide, 112),
            (-$wide * 7 / 10, 48),
            (0, 22)
        ]]
    };
}

/// A horned block with a scowl, on legs that are `$spread` apart.
macro_rules! walker {
    ($spread:expr) => {
        shape![
            [
                (-$spread, 0),
                (-50, 65),
                (-110, 65),
                (-110, 256),
                (-55, 200),
                (55, 200),
                (110, 256),
                (110, 65),
                (50, 65),
                ($spread, 0)
            ],
            [(-50, 65), (50, 65)],
            [(-55, 200), (0, 125), (55, 200)],
        ]
    };
}

/// A bat whose wing tips are at height `$tip`.
macro_rules! flyer {
    ($tip:expr) => {
        shape![[
            (0, 30),
            (45, 105),
            (165, $tip),
            (45, 165),
            (35, 225),
            (0, 180),
            (-35, 225),
            (-45, 165),
            (-165, $tip),
            (-45, 105),
            (0, 30)
        ]]
    };
}

const COIN: [Shape; 4] = [coin!(80), coin!(56), coin!(24), coin!(56)];
const WALKER: [Shape; 2] = [walker!(105), walker!(30)];
const FLYER: [Shape; 2] = [flyer!(250), flyer!(50)];
const SPIKES: Shape = shape![[(-102, 0), (-51, 160), (0, 0), (51, 160), (102, 0)]];
/// A coil under an arrowhead.
const SPRING: Shape = shape![
    [(-70, 0), (70, 40), (-70, 80), (70, 120), (0, 160)],
    [(0, 160), (115, 160), (0, 290), (-115, 160), (0, 160)],
];
/// In a badge, so that nobody takes them for a flyer.
const WINGS: Shape = shape![
    [(0, 50), (80, 60), (145, 190), (40, 145), (0, 50)],
    [(0, 50), (-80, 60), (-145, 190), (-40, 145), (0, 50)],
    [
        (0, -80),
        (200, 10),
        (200, 230),
        (0, 320),
        (-200, 230),
        (-200, 10),
        (0, -80)
    ],
];
const CHECKPOINT_AHEAD: Shape = shape![[(0, 0), (0, 460)], [(0, 60), (150, 125), (0, 190)]];
const CHECKPOINT_TAKEN: Shape = shape![[(0, 0), (0, 460), (190, 385), (0, 310)]];
/// It flies to the left, away from the end wall.
const GOAL: [Shape; 2] = [
    shape![[
        (0, 0),
        (0, 900),
        (-190, 930),
        (-380, 890),
        (-380, 640),
        (-190, 680),
        (0, 650)
    ]],
    shape![[
        (0, 0),
        (0, 900),
        (-190, 870),
        (-380, 915),
        (-380, 665),
        (-190, 620),
        (0, 650)
    ]],
];

pub(super) fn draw(game: &Runner<'_>, view: View, canvas: &mut Canvas<'_>) {
    let (level, phase) = (&game.level, game.player.phase);
    let animate =
        |frames: &[Shape<'static>]| frames[usize::from(phase / TICKS_PER_FRAME) % frames.len()];
    for (number, item) in level.items_near(view.column(), VIEW_COLUMNS + Item::REACH_COLUMNS) {
        let area = item.area(level, phase);
        if !is_in_view(area, view) {
            continue;
        }
        let (shape, priority) = match item.kind {
            ItemKind::Platform | ItemKind::Shuttle | ItemKind::Lift => {
                draw_platform(
                    level,
                    item,
                    area,
                    view,
                    &mut canvas.priority(Priority::High),
                );
                continue;
            }
            ItemKind::Coin if game.is_taken(number) => continue,
            ItemKind::Wings if game.player.wings => continue,
            ItemKind::Walker | ItemKind::Flyer if game.player.has_stomped(item) => continue,
            ItemKind::Coin => (animate(&COIN), Priority::Low),
            ItemKind::Walker => (animate(&WALKER), Priority::High),
            ItemKind::Flyer => (animate(&FLYER), Priority::High),
            ItemKind::Spikes => (SPIKES, Priority::High),
            ItemKind::Spring => (SPRING, Priority::High),
            ItemKind::Wings => (WINGS, Priority::Normal),
            ItemKind::Checkpoint if game.respawn.column == i32::from(item.column) => {
                (CHECKPOINT_TAKEN, Priority::Normal)
            }
            ItemKind::Checkpoint => (CHECKPOINT_AHEAD, Priority::Normal),
        };
        stamp(shape, area, view, &mut canvas.priority(priority));
    }

    let goal = level.goal();
    let ground = level.ground(goal).unwrap_or(0);
    let flagpole = Area::columns(goal, goal, ground, ground);
    if is_in_view(flagpole, view) {
        stamp(animate(&GOAL), flagpole, view, canvas);
    }
}

fn is_in_view(area: Area, view: View) -> bool {
    let middle = middle_of(view.column());
    column_at(area.left - middle) <= VIEW_COLUMNS && column_at(middle - area.right) < VIEW_COLUMNS
}

fn stamp(shape: Shape<'_>, area: Area, view: View, canvas: &mut Canvas<'_>) {
    let [left, right] = [area.left, area.right].map(|x| view.point(x, area.bottom));
    let base = Point::new(left.x.midpoint(right.x), left.y);
    canvas.transformed(Transform::at(base)).shape(shape);
}

/// Still platforms side by side are drawn as one slab, by the first of them that is in view.
fn draw_platform(level: &Level<'_>, item: Item, area: Area, view: View, canvas: &mut Canvas<'_>) {
    let column = i32::from(item.column);
    let mut left = view.point(area.left, area.top);
    let mut right = view.point(area.right, area.top);
    // One that moves has a keel, so that it looks afloat.
    let mut taper = COLUMN_WIDTH;
    if item.kind == ItemKind::Platform {
        let continues = |column: i32| {
            let is_alike = |other: Item| (other.kind, other.height) == (item.kind, item.height);
            is_in_view(Area::columns(column, column, 0, 0), view)
                && level
                    .items_near(column, 0)
                    .any(|(_, other)| is_alike(other))
        };
        if continues(column - 1) {
            return;
        }
        let more = (column + 1..)
            .take_while(|&column| continues(column))
            .count();
        left = view.corner(column, area.top);
        right = view.corner(column + 1 + more as i32, area.top);
        taper = PLATFORM_DEPTH / 2;
    }
    let underside = [
        right - Point::new(taper, PLATFORM_DEPTH),
        left + Point::new(taper, -PLATFORM_DEPTH),
    ];
    canvas.polygon([left, right].into_iter().chain(underside));
}
