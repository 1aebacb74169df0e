//! The picture of the maze.

use super::grid::Cell;
use super::hand::Pose;
use super::mask::Mask;
use super::sight::{Eye, HALF_WALL, HALF_WIDTH, Panel, Post, Seen};
use super::view::{MOST_WALLS, View, Wall};
use super::walker::Place;
use super::{CLOSING_TICKS, End, Maze, Message, status};
use heapless::Vec;
use scope_gfx::{Angle, Canvas, Fixed, Point, Priority, Rect, Shape, Transform, shape};

const HORIZON: Point = Point::new(2048, 1850);
/// The part of the screen below the meters.
pub(super) const WINDOW: Rect = Rect::new(Point::ZERO, Point::new(4095, 3500));

/// Bricks and floor lines fade in from this height of wall, three and a half cells away.
const DETAIL_HALF_HEIGHT: i32 = 2 * HALF_WALL / 7;
const DETAIL_BRIGHTNESS: i32 = 45;
/// Dimmer than this, a line falls apart into dots.
const FAINTEST: i32 = 24;
/// Brick patterns are in sixteenths of a cell across, and of half a wall up.
const PARTS: i32 = 16;
/// Each is a left end and a lower edge.
const BRICK_PATTERNS: [[(i32, i32); 2]; 4] = [
    [(3, 1), (8, -4)],
    [(8, 1), (3, -4)],
    [(2, 6), (7, -2)],
    [(4, -1), (9, -9)],
];
const BRICK_LENGTH: i32 = 5;
const BRICK_HEIGHT: i32 = 3;

/// Tilted and smoking, so that it cannot be taken for a brick.
#[rustfmt::skip]
const CIGARETTE: Shape = shape![
    [(-20, -4), (-9, -1), (20, 7), (19, 12), (-10, 4), (-21, 1), (-20, -4)],
    [(-9, -1), (-10, 4)],
    [(19, 12), (22, 17), (18, 22), (22, 27), (19, 33)],
];
const CIGARETTE_HALF_WIDTH: i32 = 23;
/// Half a wall's height, in the units of [`CIGARETTE`].
const CIGARETTE_HALF_WALL: i32 = 48;

pub(super) fn scene(maze: &Maze, canvas: &mut Canvas<'_>) {
    let eye = Eye::new(&maze.walker);
    let view = View::new(&maze.walker, &eye, &maze.map.floor);
    let hand = Pose::of(maze);
    let playing = maze.end.is_none();
    let mask = if playing {
        hand.mask(HORIZON)
    } else {
        Mask::NOTHING
    };

    let mut window = canvas.clipped(WINDOW);
    let mut world = window.transformed(camera(maze));
    outline(&view.walls, &mask, &mut world.priority(Priority::High));
    let mut detail = world.priority(Priority::Low);
    for wall in &view.walls {
        bricks(wall, &eye, &mask, &mut detail);
    }
    for line in &view.floor_lines {
        mask.polyline(
            &[line.left, line.right].map(foot),
            &mut detail.brightness(fading(line)),
        );
    }
    if playing {
        for &cell in maze.lying.iter().filter(|&&cell| view.cells.contains(cell)) {
            cigarette(maze, cell, &view, &mut world.priority(Priority::High));
        }
        hand.draw(&mut window);
    }
    status::draw(maze, canvas);
}

fn head(post: Post) -> Point {
    Point::new(post.x, post.half_height)
}

fn foot(post: Post) -> Point {
    Point::new(post.x, -post.half_height)
}

/// The view jolts with a cough, and keels over with death.
fn camera(maze: &Maze) -> Transform {
    const COUGH_TICKS: u32 = 24;
    const COUGH_DEGREES_PER_TICK: i32 = 30;
    const COUGH_JOLT: i32 = 70;
    const FALL_DEGREES: u32 = 80;

    let level = Transform::at(HORIZON);
    match (maze.end, maze.message) {
        (Some((End::Died(_), age)), _) => {
            let degrees = FALL_DEGREES * age * age / CLOSING_TICKS.pow(2);
            level.rotated(Angle::from_degrees(degrees as i32))
        }
        (None, Some((Message::Cough, age @ ..COUGH_TICKS))) => {
            let phase = Angle::from_degrees(age as i32 * COUGH_DEGREES_PER_TICK);
            level.translated(Point::new(0, (phase.sin() * COUGH_JOLT).to_num()))
        }
        _ => level,
    }
}

/// Draws every edge once: the skyline, its mirror image along the floor, and the uprights between.
fn outline(walls: &[Wall], mask: &Mask, canvas: &mut Canvas<'_>) {
    let touch = |left: &Wall, right: &Wall| left.panel.right.x == right.panel.left.x;
    // Only darkness, beyond the range of sight, leaves a gap between walls.
    for group in walls.chunk_by(touch) {
        let mut posts: Vec<Post, { 2 * MOST_WALLS }> = Vec::new();
        for flat in group.chunk_by(Wall::runs_into) {
            posts.extend([flat[0].panel.left, flat[flat.len() - 1].panel.right]);
        }
        canvas.polyline(posts.iter().copied().map(head));
        let feet: Vec<Point, { 2 * MOST_WALLS }> = posts.iter().copied().map(foot).collect();
        mask.polyline(&feet, &mut canvas.ground());

        // Where two walls meet, the outlines' own steps have drawn the rest of the nearer one's edge.
        let edges = posts.chunk_by(|left, right| left.x == right.x);
        for &post in edges.filter_map(|edge| edge.iter().min_by_key(|post| post.half_height)) {
            if post.x.abs() < HALF_WIDTH {
                mask.polyline(&[foot(post), head(post)], canvas);
            }
        }
    }
}

/// The brightness of detail on `panel`, which fades with distance and then is gone.
fn fading(panel: &Panel) -> u8 {
    let half_height = panel.left.half_height.midpoint(panel.right.half_height);
    if half_height < DETAIL_HALF_HEIGHT {
        return 0;
    }
    (FAINTEST * half_height / DETAIL_HALF_HEIGHT).min(DETAIL_BRIGHTNESS) as u8
}

fn bricks(wall: &Wall, eye: &Eye, mask: &Mask, canvas: &mut Canvas<'_>) {
    let brightness = fading(&wall.panel);
    if brightness == 0 {
        return;
    }
    let mut canvas = canvas.brightness(brightness);
    let [left, right] = eye.side_of(wall.cell, wall.side);
    let choice =
        usize::from(wall.cell.column) + 3 * usize::from(wall.cell.row) + wall.side as usize;
    for (start, lower) in BRICK_PATTERNS[choice % BRICK_PATTERNS.len()] {
        let ends = [start, start + BRICK_LENGTH].map(|part| left.towards(right, part, PARTS));
        let shown = Panel::between(ends[0], ends[1])
            .and_then(|whole| whole.cut(wall.panel.left.x, wall.panel.right.x));
        if let Some(shown) = shown {
            brick(&shown, &wall.panel, lower, mask, &mut canvas);
        }
    }
}

/// Draws the part of a brick that is `shown`. An end that reaches the side of `wall` is hidden.
fn brick(shown: &Panel, wall: &Panel, lower: i32, mask: &Mask, canvas: &mut Canvas<'_>) {
    let [[low_left, high_left], [low_right, high_right]] = [shown.left, shown.right].map(|post| {
        [lower, lower + BRICK_HEIGHT]
            .map(|part| Point::new(post.x, post.half_height * part / PARTS))
    });
    let mut draw = |points: &[Point]| mask.polyline(points, canvas);
    match (shown.left.x > wall.left.x, shown.right.x < wall.right.x) {
        (true, true) => draw(&[low_left, high_left, high_right, low_right, low_left]),
        (true, false) => draw(&[low_right, low_left, high_left, high_right]),
        (false, true) => draw(&[low_left, low_right, high_right, high_left]),
        (false, false) => {
            draw(&[low_left, low_right]);
            draw(&[high_left, high_right]);
        }
    }
}

/// A cigarette floats in the middle of its cell, and is cut off where a wall stands before it.
fn cigarette(maze: &Maze, cell: Cell, view: &View, canvas: &mut Canvas<'_>) {
    /// Nearer than this, the player is standing over it.
    const TALLEST: i32 = 3 * HALF_WALL;
    const BOB_DEGREES_PER_TICK: i32 = 4;
    const BOB: i32 = 3;
    const DROP: i32 = 30;

    let seen = Seen::from(maze.walker.bearing(Place::centre_of(cell)));
    let Some(post) = seen.post().filter(|post| post.half_height < TALLEST) else {
        return;
    };
    let scale = Fixed::from_num(post.half_height) / CIGARETTE_HALF_WALL;
    let bob = Angle::from_degrees(maze.ticks as i32 * BOB_DEGREES_PER_TICK).sin() * BOB;
    let height = (scale * (bob - Fixed::from_num(DROP))).to_num();
    let placed = Transform::at(Point::new(post.x, height)).scaled(scale);
    for (left_x, right_x) in view.unhidden(post, (scale * CIGARETTE_HALF_WIDTH).to_num()) {
        let slit = Rect::new(
            Point::new(HORIZON.x + left_x, WINDOW.min.y),
            Point::new(HORIZON.x + right_x, WINDOW.max.y),
        );
        let mut canvas = canvas.clipped(slit);
        canvas.brightness(130).transformed(placed).shape(CIGARETTE);
    }
}
