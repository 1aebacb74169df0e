use core::ops::{Add, Neg, Sub};

/// A position or an offset. On the screen both axes run from 0 to 4095, and Y is up.
///
/// Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Distance to the right.
    pub x: i32,
    /// Distance upward.
    pub y: i32,
}

impl Point {
    /// The origin: on the screen, its bottom left corner.
    pub const ZERO: Self = Self::new(0, 0);
    /// The middle of the screen.
    pub const CENTER: Self = Self::new(2048, 2048);

    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(
            self.x.saturating_add(other.x),
            self.y.saturating_add(other.y),
        )
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(
            self.x.saturating_sub(other.x),
            self.y.saturating_sub(other.y),
        )
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// The length of an on-screen offset to within 1.5%, without a square root.
#[inline]
pub(crate) fn approximate_length(dx: i32, dy: i32) -> u32 {
    let (across, up) = (dx.unsigned_abs(), dy.unsigned_abs());
    let (long, short) = (across.max(up), across.min(up));
    // Two tangents to the circle, one near the axis and one near the diagonal.
    (long * 128 + short * 20).max(long * 108 + short * 71) / 128
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_is_close_in_every_direction() {
        for dy in (-4095..=4095).step_by(13) {
            let exact = (4095_u32.pow(2) + (dy * dy) as u32).isqrt();
            let error = approximate_length(-4095, dy).abs_diff(exact);
            assert!(error * 1000 <= exact * 15, "{dy}: out by {error}");
        }
    }
}
