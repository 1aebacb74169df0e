//! Draws walls and floor, about the middle of the horizon.
//!
//! A wall is a bright outline on a dim plinth of stones, and the floor is a lattice of studs. On
//! the sweep rig a line costs by its width, so the studs and the stones' joints are nearly free.

use super::sight::{Eye, HALF_WALL, HALF_WIDTH, Panel, Post};
use super::view::{MOST_WALLS, View, Wall};
use crate::mask::Mask;
use heapless::Vec;
use scope_gfx::{Canvas, Point, Priority};

/// Joints and studs show from this height of wall, three and a half cells away.
const DETAIL_HALF_HEIGHT: i32 = 2 * HALF_WALL / 7;
const DETAIL_BRIGHTNESS: u8 = 50;
/// In a hall, only the nearest this many cells have studs.
const STUDDED_CELLS: usize = 10;

pub(super) fn draw(view: &View, eye: &Eye, mask: &Mask, canvas: &mut Canvas<'_>) {
    let touch = |left: &Wall, right: &Wall| left.panel.right.x == right.panel.left.x;
    // Filled in place, since a board takes long to move them.
    let mut posts = Vec::<Post, { 2 * MOST_WALLS }>::new();
    let mut feet = Vec::<Point, { 2 * MOST_WALLS }>::new();
    // Only darkness, beyond the range of sight, leaves a gap between walls.
    for group in view.walls.chunk_by(touch) {
        let faces = || group.chunk_by(Wall::runs_into);
        posts.clear();
        posts.extend(faces().flat_map(ends));
        let mut bright = canvas.priority(Priority::High);
        bright.polyline(posts.iter().copied().map(head));
        uprights(&posts, mask, &mut bright);
        let mut detail = bright.priority(Priority::Low);
        let mut dim = detail.brightness(DETAIL_BRIGHTNESS);
        faces().for_each(|face| plinth(face, eye, mask, &mut dim));
        feet.clear();
        feet.extend(posts.iter().copied().map(foot));
        mask.polyline(&feet, &mut bright);
    }
    studs(view, eye, mask, &mut canvas.priority(Priority::Low));
}

fn head(post: Post) -> Point {
    Point::new(post.x, post.half_height)
}

fn foot(post: Post) -> Point {
    Point::new(post.x, -post.half_height)
}

fn plinth_top(post: Post) -> Point {
    Point::new(post.x, -post.half_height * 5 / 8)
}

fn is_near(post: &Post) -> bool {
    post.half_height >= DETAIL_HALF_HEIGHT
}

/// The two ends of walls that run on in one plane.
fn ends(face: &[Wall]) -> [Post; 2] {
    [face[0].panel.left, face[face.len() - 1].panel.right]
}

/// Where two walls meet, the steps in the heads and feet draw the rest of the nearer one's edge.
fn uprights(posts: &[Post], mask: &Mask, canvas: &mut Canvas<'_>) {
    let edges = posts.chunk_by(|left, right| left.x == right.x);
    for &post in edges.filter_map(|edge| edge.iter().min_by_key(|post| post.half_height)) {
        if post.x.abs() < HALF_WIDTH {
            mask.polyline(&[foot(post), head(post)], canvas);
        }
    }
}

/// Two stones to a cell.
fn plinth(face: &[Wall], eye: &Eye, mask: &Mask, canvas: &mut Canvas<'_>) {
    let [start, end] = ends(face);
    if !is_near(&start) && !is_near(&end) {
        return;
    }
    mask.polyline(&[start, end].map(plinth_top), canvas);
    for wall in face {
        let Panel { left, right } = wall.panel;
        let [left_corner, right_corner] = eye.side_of(wall.cell, wall.side);
        let middle = left_corner.towards(right_corner, 1, 2).post();
        let middle = middle.filter(|post| (left.x..right.x).contains(&post.x));
        let seam = (left.x > start.x).then_some(left);
        for joint in [seam, middle].into_iter().flatten().filter(is_near) {
            mask.polyline(&[foot(joint), plinth_top(joint)], canvas);
        }
    }
}

fn studs(view: &View, eye: &Eye, mask: &Mask, canvas: &mut Canvas<'_>) {
    for &cell in view.nearest_first.iter().take(STUDDED_CELLS) {
        let posts = eye
            .studs_of(cell)
            .into_iter()
            .filter_map(|stud| stud.post());
        for post in posts.filter(|post| is_near(post) && view.shows(*post)) {
            if !mask.hides(foot(post)) {
                canvas.dot(foot(post));
            }
        }
    }
}
