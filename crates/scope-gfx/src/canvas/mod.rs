//! The drawing interface.

mod curves;
mod plotter;

use crate::budget::cost;
use crate::display_list::{DisplayList, Priority, Style};
use crate::{Pen, Point, Rect, Shape, Step, Transform};
use plotter::Plotter;

/// Draws into a [`DisplayList`].
///
/// [`transformed`](Self::transformed), [`clipped`](Self::clipped) and the style methods return a
/// nested canvas, and the outer one is unchanged when that is dropped. So the transform stack is
/// the call stack: it cannot overflow or be left unbalanced.
///
/// ```
/// use scope_gfx::{DisplayList, Point, Priority, Transform, xy};
///
/// let mut list = DisplayList::new();
/// let mut canvas = list.canvas();
/// canvas.brightness(50).line(xy(0, 500), xy(9000, 500));
/// canvas
///     .priority(Priority::Player)
///     .transformed(Transform::at(Point::CENTER))
///     .circle(Point::ZERO, 200);
///
/// let line: Vec<Point> = list.strokes().next().unwrap().points().collect();
/// assert_eq!(line, [Point::new(0, 500), Point::new(4095, 500)]);
/// ```
#[derive(Debug)]
pub struct Canvas<'a> {
    list: &'a mut DisplayList,
    transform: Transform,
    window: Rect,
    style: Style,
    fade_percent: u8,
}

impl DisplayList {
    /// Empties the list, and returns a canvas that draws the next frame into it.
    pub fn canvas(&mut self) -> Canvas<'_> {
        self.clear();
        Canvas {
            list: self,
            transform: Transform::IDENTITY,
            window: Rect::SCREEN,
            style: Style {
                brightness_percent: 100,
                priority: Priority::Normal,
                ground: false,
                exposure_percent: 100,
            },
            fade_percent: 100,
        }
    }
}

impl Canvas<'_> {
    /// A canvas whose drawing is placed on this one by `transform`.
    #[must_use]
    pub fn transformed(&mut self, transform: Transform) -> Canvas<'_> {
        self.list.spend(cost::TRANSFORM);
        let mut nested = self.nested();
        nested.transform = nested.transform.transformed(transform);
        nested
    }

    /// A canvas whose origin is at `origin` on this one.
    #[must_use]
    pub fn at(&mut self, origin: impl Into<Point>) -> Canvas<'_> {
        let mut nested = self.nested();
        nested.transform = nested.transform.translated(origin.into());
        nested
    }

    /// A canvas that draws only inside `window`, which is in screen units whatever the transform.
    #[must_use]
    pub fn clipped(&mut self, window: Rect) -> Canvas<'_> {
        let mut nested = self.nested();
        nested.window = nested.window.intersection(&window);
        nested
    }

    /// A canvas that draws at `percent` of normal brightness. At 0 it draws nothing.
    ///
    /// Strokes share the beam's time, so dimming one brightens the rest. When all of them are under
    /// 100, the beam spends the rest of its time away from the picture.
    #[must_use]
    pub fn brightness(&mut self, percent: u8) -> Canvas<'_> {
        let mut nested = self.nested();
        nested.style.brightness_percent = share(percent, nested.fade_percent);
        nested.style.exposure_percent = share(percent.min(100), nested.fade_percent);
        nested
    }

    /// A canvas that keeps `percent` of the light of all that is drawn on it, up to 100, whatever
    /// [`brightness`](Self::brightness) is asked for inside.
    #[must_use]
    pub fn faded(&mut self, percent: u8) -> Canvas<'_> {
        let mut nested = self.nested();
        let Style {
            brightness_percent,
            exposure_percent,
            ..
        } = &mut nested.style;
        for level in [
            brightness_percent,
            exposure_percent,
            &mut nested.fade_percent,
        ] {
            *level = share(*level, percent.min(100));
        }
        nested
    }

    /// A canvas whose strokes have `priority`.
    #[must_use]
    pub fn priority(&mut self, priority: Priority) -> Canvas<'_> {
        let mut nested = self.nested();
        nested.style.priority = priority;
        nested
    }

    /// A canvas that draws terrain, which the sweep rig puts out on DAC1.
    #[must_use]
    pub fn ground(&mut self) -> Canvas<'_> {
        let mut nested = self.nested();
        nested.style.ground = true;
        nested
    }

    /// Declares work that the picture does not show, such as a game's rules, in instructions.
    ///
    /// Drawing and planning are counted already, and so is a simple game. More delays a
    /// [`prompt`](crate::Settings::prompt) frame, and leaves less of the core for detail.
    pub fn spend(&mut self, instructions: u32) {
        self.list.spend(instructions);
    }

    /// Draws a dot.
    pub fn dot(&mut self, at: Point) {
        self.line(at, at);
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Point, to: Point) {
        self.begin(from, to);
    }

    /// Draws lines through `points`.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = impl Into<Point>>) {
        let mut points = points.into_iter().map(Into::<Point>::into);
        let Some(first) = points.next() else { return };
        let second = points.next().unwrap_or(first);
        let mut plotter = self.begin(first, second);
        points.for_each(|point| plotter.place(point, Pen::Draw));
    }

    /// Draws lines through `points` and back to the first.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = impl Into<Point>>) {
        let mut points = points.into_iter().map(Into::<Point>::into);
        let Some(first) = points.next() else { return };
        let second = points.next().unwrap_or(first);
        let mut plotter = self.begin(first, second);
        points.for_each(|point| plotter.place(point, Pen::Draw));
        plotter.place(first, Pen::Draw);
    }

    /// Draws the outline of `rect`.
    pub fn rect(&mut self, rect: Rect) {
        self.polygon(rect.corners());
    }

    /// Draws fixed art at the origin. Place it with [`transformed`](Self::transformed).
    pub fn shape(&mut self, shape: Shape<'_>) {
        self.shape_shifted(shape, 0);
    }

    /// Draws a route that was worked out ahead of time. It starts with a jump to its first step.
    pub fn path(&mut self, steps: impl IntoIterator<Item = Step>) {
        self.follow(steps.into_iter().map(|step| (step.point(), step.pen)));
    }

    pub(crate) fn shape_shifted(&mut self, shape: Shape<'_>, shift_x: i32) {
        let shifted = |step: &Step| Point::new(i32::from(step.x) + shift_x, step.y.into());
        self.follow(shape.steps().iter().map(|step| (shifted(step), step.pen)));
    }

    fn follow(&mut self, steps: impl Iterator<Item = (Point, Pen)>) {
        let mut plotter = self.plotter();
        for (index, (point, pen)) in steps.enumerate() {
            if index == 0 || pen == Pen::Jump {
                plotter.lift(point);
            } else {
                plotter.place(point, pen);
            }
        }
    }

    /// Draws a stroke's first segment.
    #[inline]
    fn begin(&mut self, from: Point, to: Point) -> Plotter<'_> {
        let mut plotter = self.plotter();
        plotter.lift(from);
        plotter.place_anywhere(to, Pen::Draw);
        plotter
    }

    /// Counts something that there was no room to draw.
    pub(crate) fn lose_stroke(&mut self) {
        self.list.lose_stroke();
    }

    fn nested(&mut self) -> Canvas<'_> {
        Canvas {
            list: self.list,
            ..*self
        }
    }

    fn plotter(&mut self) -> Plotter<'_> {
        Plotter::new(self.list, &self.transform, &self.window, self.style)
    }
}

/// `percent` of `level`, rounded up, so that only 0 puts a light out.
fn share(level: u8, percent: u8) -> u8 {
    (u32::from(level) * u32::from(percent)).div_ceil(100) as u8
}
