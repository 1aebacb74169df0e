//! Turns pen movements into clipped strokes.

use crate::display_list::{DisplayList, Style, Vertex};
use crate::geometry::clip::clip_segment;
use crate::{Pen, Point, Rect};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Lifted,
    /// The list's last stroke ends at the pen, inside the window.
    Down,
    /// The list had no room, so the rest of this stroke is ignored.
    Overflowed,
}

/// A pen in screen coordinates, which must be within the coordinate limit.
pub(crate) struct Plotter<'a> {
    list: &'a mut DisplayList,
    window: Rect,
    style: Style,
    position: Point,
    state: State,
}

impl<'a> Plotter<'a> {
    pub fn new(list: &'a mut DisplayList, window: Rect, style: Style) -> Self {
        Self {
            list,
            window,
            style,
            position: Point::ZERO,
            state: State::Lifted,
        }
    }

    #[inline]
    pub fn jump(&mut self, to: Point) {
        self.position = to;
        self.state = State::Lifted;
    }

    #[inline]
    pub fn draw(&mut self, to: Point, pen: Pen) {
        let from = core::mem::replace(&mut self.position, to);
        if self.state != State::Down || !self.window.contains(to) {
            self.draw_clipped(from, to, pen);
        } else if from != to && !self.list.extend(Vertex::new(to, pen), self.style.priority) {
            self.state = State::Overflowed;
        }
    }

    /// Draws lines through `points`. A single point is a dot.
    pub fn trace(&mut self, points: impl IntoIterator<Item = Point>) {
        let mut points = points.into_iter();
        let Some(first) = points.next() else { return };
        self.jump(first);
        self.draw(points.next().unwrap_or(first), Pen::Draw);
        points.for_each(|point| self.draw(point, Pen::Draw));
    }

    fn draw_clipped(&mut self, from: Point, to: Point, pen: Pen) {
        if self.state == State::Overflowed || self.style.brightness_percent == 0 {
            return;
        }
        let visible = if self.window.contains(from) && self.window.contains(to) {
            Some((from, to))
        } else {
            // A segment that only touches the window would leave a stray dot on its edge.
            clip_segment(&self.window, from, to).filter(|(start, end)| start != end)
        };
        let Some((start, end)) = visible else {
            self.state = State::Lifted;
            return;
        };
        let vertex = Vertex::new(end, pen);
        let had_room = match self.state {
            State::Down => self.list.extend(vertex, self.style.priority),
            _ => self.list.begin(start, vertex, self.style),
        };
        self.state = match had_room {
            true if end == to => State::Down,
            true => State::Lifted,
            false => State::Overflowed,
        };
    }
}
