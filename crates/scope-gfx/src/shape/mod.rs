//! Fixed art, routed ahead of time and kept in flash.

mod route;

use crate::Point;
pub use route::Route;

/// How the beam gets to a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    /// Across empty screen, as fast as it can.
    Jump,
    /// Along new ink.
    Draw,
    /// Along new ink that will be retraced: at double speed, for half the brightness.
    DrawHalf,
    /// Back along [`DrawHalf`](Self::DrawHalf) ink, adding the other half.
    Retrace,
}

/// One movement of the beam in a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Where it ends, across.
    pub x: i16,
    /// Where it ends, upward.
    pub y: i16,
    /// How it gets there.
    pub pen: Pen,
}

impl Step {
    /// The movement to `x`, `y` with `pen`.
    pub const fn new(x: i16, y: i16, pen: Pen) -> Self {
        Self { x, y, pen }
    }

    pub(crate) fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

/// A routed drawing. Make one with [`shape!`](crate::shape!) or `level-tools svg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape<'a>(&'a [Step]);

impl<'a> Shape<'a> {
    /// The drawing that follows `steps`.
    pub const fn new(steps: &'a [Step]) -> Self {
        Self(steps)
    }

    /// The route.
    pub const fn steps(self) -> &'a [Step] {
        self.0
    }
}

/// Routes polylines into a constant [`Shape`] at compile time.
///
/// Polylines that share a point, or where one has a point on the other, become one stroke: the
/// beam goes back along the ink in place of jumping. A polyline of one point is a dot. A shape
/// holds up to 128 segments.
///
/// ```
/// use scope_gfx::{Pen, Shape, shape};
///
/// const TEE: Shape = shape![[(-5, 10), (5, 10)], [(0, 10), (0, 0)]];
/// let jumps = TEE.steps().iter().filter(|step| step.pen == Pen::Jump);
/// assert_eq!(jumps.count(), 1);
/// ```
#[macro_export]
macro_rules! shape {
    ($([$($point:expr),+ $(,)?]),* $(,)?) => {{
        #[allow(long_running_const_eval)]
        const ROUTE: $crate::Route = $crate::Route::through(&[$(&[$($point),+]),*]);
        const STEPS: [$crate::Step; ROUTE.count()] = ROUTE.to_array();
        $crate::Shape::new(&STEPS)
    }};
}
