//! Keeps the maze's lines from showing through the hand.

use scope_gfx::{Canvas, Pen, Point, Step};

pub(super) const CORNERS: usize = 6;
/// Places along a line are counted in these parts.
const PARTS: i32 = 1024;
/// Areas are scaled down by this, so that they can be multiplied by [`PARTS`] in 32 bits.
const AREA_DIVISOR: i32 = 64;

/// A convex part of the screen in which nothing is drawn.
pub(super) struct Mask {
    corners: [Point; CORNERS],
    left: i32,
    top: i32,
}

impl Mask {
    pub(super) const NOTHING: Self = Self {
        corners: [Point::ZERO; CORNERS],
        left: i32::MAX,
        top: i32::MIN,
    };

    /// The corners run anticlockwise.
    pub(super) fn new(corners: [Point; CORNERS]) -> Self {
        Self {
            corners,
            left: corners.iter().fold(i32::MAX, |left, at| left.min(at.x)),
            top: corners.iter().fold(i32::MIN, |top, at| top.max(at.y)),
        }
    }

    /// Draws lines through `points`, except inside the mask.
    pub(super) fn polyline(&self, points: &[Point], canvas: &mut Canvas<'_>) {
        let Some(&first) = points.first() else { return };
        if self.is_clear_of(points) {
            return canvas.polyline(points.iter().copied());
        }
        let step = |at: Point, pen| Step::new(at.x as i16, at.y as i16, pen);
        let steps = points.array_windows().flat_map(|&[from, to]| {
            let along = |part| {
                let way = to - from;
                from + Point::new(way.x * part / PARTS, way.y * part / PARTS)
            };
            let Some((enters, leaves)) = self.hidden_parts(from, to) else {
                return [None, None, Some(step(to, Pen::Draw))];
            };
            [
                (enters > 0).then(|| step(along(enters), Pen::Draw)),
                Some(step(along(leaves), Pen::Jump)),
                (leaves < PARTS).then(|| step(to, Pen::Draw)),
            ]
        });
        canvas.path([step(first, Pen::Jump)].into_iter().chain(steps.flatten()));
    }

    /// A quick test, since the hand is in the bottom right corner and most lines are not.
    fn is_clear_of(&self, points: &[Point]) -> bool {
        points.iter().all(|at| at.y > self.top) || points.iter().all(|at| at.x < self.left)
    }

    /// Where along the line it goes under the mask, and where it comes out.
    fn hidden_parts(&self, from: Point, to: Point) -> Option<(i32, i32)> {
        if self.is_clear_of(&[from, to]) {
            return None;
        }
        let (mut enters, mut leaves) = (0, PARTS);
        let mut previous = self.corners[CORNERS - 1];
        for corner in self.corners {
            let side = corner - previous;
            previous = corner;
            let [start, end] = [from - corner, to - corner]
                .map(|at| (side.x * at.y - side.y * at.x) / AREA_DIVISOR);
            match (start < 0, end < 0) {
                (true, true) => return None,
                (true, false) => enters = enters.max(PARTS * start / (start - end)),
                (false, true) => leaves = leaves.min(PARTS * start / (start - end)),
                (false, false) => {}
            }
        }
        (enters < leaves).then_some((enters, leaves))
    }
}
