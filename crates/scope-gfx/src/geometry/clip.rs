//! Cohen–Sutherland clipping of one segment.

use super::{Point, Rect, multiply_divide};

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const BELOW: u8 = 4;
const ABOVE: u8 = 8;

/// The part of `from`–`to` inside `window`. Both must be within the coordinate limit.
pub(crate) fn clip_segment(window: &Rect, from: Point, to: Point) -> Option<(Point, Point)> {
    if sides_outside(window, from) & sides_outside(window, to) != 0 {
        return None;
    }
    Some((
        slide_inside(window, from, to)?,
        slide_inside(window, to, from)?,
    ))
}

fn sides_outside(window: &Rect, point: Point) -> u8 {
    (u8::from(point.x < window.min.x) * LEFT)
        | (u8::from(point.x > window.max.x) * RIGHT)
        | (u8::from(point.y < window.min.y) * BELOW)
        | (u8::from(point.y > window.max.y) * ABOVE)
}

/// Moves `end` towards `other` until it meets the window. No side has both beyond it.
fn slide_inside(window: &Rect, end: Point, other: Point) -> Option<Point> {
    let sides = sides_outside(window, end);
    if sides == 0 {
        return Some(end);
    }
    if sides & (LEFT | RIGHT) != 0 {
        let x = if sides & LEFT != 0 {
            window.min.x
        } else {
            window.max.x
        };
        let crossing = Point::new(x, interpolate((end.x, end.y), (other.x, other.y), x));
        if window.contains(crossing) {
            return Some(crossing);
        }
    }
    if sides & (BELOW | ABOVE) == 0 {
        return None;
    }
    let y = if sides & BELOW != 0 {
        window.min.y
    } else {
        window.max.y
    };
    let crossing = Point::new(interpolate((end.y, end.x), (other.y, other.x), y), y);
    window.contains(crossing).then_some(crossing)
}

/// The second coordinate of the line through `a` and `b` where its first is `at`.
pub(crate) fn interpolate(a: (i32, i32), b: (i32, i32), at: i32) -> i32 {
    // Always from the same end, so that a retraced segment is cut at the same point both ways.
    let (a, b) = (a.min(b), a.max(b));
    let difference = |to: i32, from: i32| i64::from(to) - i64::from(from);
    let rise = multiply_divide(
        difference(b.1, a.1),
        difference(at, a.0),
        difference(b.0, a.0),
    );
    (i64::from(a.1) + rise) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clip(from: (i32, i32), to: (i32, i32)) -> Option<[i32; 4]> {
        let window = Rect::new(Point::ZERO, Point::new(100, 100));
        clip_segment(&window, from.into(), to.into()).map(|(a, b)| [a.x, a.y, b.x, b.y])
    }

    #[test]
    fn keeps_the_part_inside() {
        assert_eq!(clip((10, 10), (20, 30)), Some([10, 10, 20, 30]));
        assert_eq!(clip((-100, 0), (200, 150)), Some([0, 50, 100, 100]));
        assert_eq!(clip((-10, -50), (50, 70)), Some([15, 0, 50, 70]));
        assert_eq!(clip((-1 << 29, 7), (1 << 29, 7)), Some([0, 7, 100, 7]));
    }

    #[test]
    fn rejects_a_segment_that_passes_a_corner() {
        assert_eq!(clip((-50, 80), (20, 150)), None);
        assert_eq!(clip((101, 0), (101, 100)), None);
    }
}
