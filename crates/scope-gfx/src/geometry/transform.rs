use super::{Angle, Fixed, Point, round_product, saturate};

/// A mapping from a drawing's own coordinates to its parent's.
///
/// Each step in a chain acts on the drawing before the steps written to its left, so a chain
/// reads "go there, turn, then draw at this size".
///
/// ```
/// use scope_gfx::{Angle, Fixed, Point, Transform};
///
/// let ship = Transform::at(Point::new(1000, 1000))
///     .rotated(Angle::from_degrees(90))
///     .scaled(Fixed::from_num(10));
/// assert_eq!(ship.apply(Point::new(5, 0)), Point::new(1000, 1050));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// Where one unit along X goes, in the bits of a [`Fixed`].
    x_axis: Point,
    y_axis: Point,
    origin: Point,
}

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self::at(Point::ZERO);

    /// Puts the drawing's origin at `origin`.
    pub const fn at(origin: Point) -> Self {
        Self {
            x_axis: Point::new(Fixed::ONE.to_bits(), 0),
            y_axis: Point::new(0, Fixed::ONE.to_bits()),
            origin,
        }
    }

    /// Moves the drawing by `offset`, measured in its present units.
    #[must_use]
    pub fn translated(self, offset: Point) -> Self {
        Self {
            origin: self.apply(offset),
            ..self
        }
    }

    /// Turns the drawing anticlockwise about its origin.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        let (sin, cos) = (angle.sin().to_bits(), angle.cos().to_bits());
        self.with_axes(Point::new(cos, sin), Point::new(-sin, cos))
    }

    /// Enlarges the drawing about its origin.
    #[must_use]
    pub fn scaled(self, factor: Fixed) -> Self {
        self.stretched(factor, factor)
    }

    /// Enlarges each axis by its own factor. A negative factor mirrors.
    #[must_use]
    pub fn stretched(self, x: Fixed, y: Fixed) -> Self {
        self.with_axes(Point::new(x.to_bits(), 0), Point::new(0, y.to_bits()))
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let (x, y) = self.turn(point);
        Point::new(
            saturate(x + i64::from(self.origin.x)),
            saturate(y + i64::from(self.origin.y)),
        )
    }

    /// Where `offset` points, which does not depend on the origin.
    pub(crate) fn apply_to_offset(&self, offset: Point) -> Point {
        let (x, y) = self.turn(offset);
        Point::new(saturate(x), saturate(y))
    }

    /// The transform that applies `inner`, then this one.
    pub(crate) fn around(self, inner: &Self) -> Self {
        self.translated(inner.origin)
            .with_axes(inner.x_axis, inner.y_axis)
    }

    fn with_axes(self, x_axis: Point, y_axis: Point) -> Self {
        Self {
            x_axis: self.apply_to_offset(x_axis),
            y_axis: self.apply_to_offset(y_axis),
            origin: self.origin,
        }
    }

    #[inline]
    fn turn(&self, point: Point) -> (i64, i64) {
        let mix = |from_x: i32, from_y: i32| {
            round_product(
                i64::from(from_x) * i64::from(point.x) + i64::from(from_y) * i64::from(point.y),
            )
        };
        (
            mix(self.x_axis.x, self.y_axis.x),
            mix(self.x_axis.y, self.y_axis.y),
        )
    }
}
