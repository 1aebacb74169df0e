//! One frame's drawing, already transformed and clipped.

use crate::budget::cost;
use crate::{Pen, Point, SCREEN_MAX};
use core::ops::Range;
use heapless::Vec;

/// Which strokes stay when a scene is too much for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Decoration: the first to go.
    Low,
    /// Everything not marked otherwise.
    #[default]
    Normal,
    /// What the player must see, such as the ground and enemies.
    High,
    /// Left out only when strokes of this priority alone are too many to visit.
    Player,
}

impl Priority {
    pub(crate) const LOWEST_FIRST: [Self; 4] = [Self::Low, Self::Normal, Self::High, Self::Player];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub brightness_percent: u8,
    pub priority: Priority,
    pub ground: bool,
    /// How much of the frame it would have lit, were it the brightest stroke. Up to 100.
    pub exposure_percent: u8,
}

/// An on-screen point and the pen that arrives at it, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vertex(u32);

impl Vertex {
    const PEN_SHIFT: u32 = 12;
    const PEN_MASK: u32 = 0b11 << Self::PEN_SHIFT;
    const Y_SHIFT: u32 = 16;

    #[inline]
    pub fn new(point: Point, pen: Pen) -> Self {
        Self(point.x as u32 | (pen as u32) << Self::PEN_SHIFT | (point.y as u32) << Self::Y_SHIFT)
    }

    #[inline]
    pub fn point(self) -> Point {
        Point::new(self.0 as i32 & SCREEN_MAX, (self.0 >> Self::Y_SHIFT) as i32)
    }

    /// X in the low half and Y in the high, as a [`Move`](crate::frame::Move) has them.
    #[inline]
    pub fn place(self) -> u32 {
        self.0 & !Self::PEN_MASK
    }

    /// Orders vertices by X, and then by Y.
    #[inline]
    pub fn across_then_up(self) -> u32 {
        self.place().rotate_left(Self::Y_SHIFT)
    }

    /// Whether it arrives by [`Pen::DrawHalf`] or [`Pen::Retrace`].
    #[inline]
    pub fn is_drawn_twice(self) -> bool {
        self.0 & (Pen::DrawHalf as u32 & Pen::Retrace as u32) << Self::PEN_SHIFT != 0
    }

    #[inline]
    pub fn arrives_by(self, pen: Pen) -> bool {
        self.0 & Self::PEN_MASK == (pen as u32) << Self::PEN_SHIFT
    }
}

/// A stroke ends where the next one starts.
#[derive(Clone, Copy, Debug)]
struct StrokeHeader {
    start: u16,
    style: Style,
}

/// A run of ink that the beam draws without a jump.
#[derive(Clone, Copy, Debug)]
pub struct Stroke<'a> {
    /// At least two. A dot is a segment of no length.
    pub(crate) vertices: &'a [Vertex],
    pub(crate) style: Style,
}

impl<'a> Stroke<'a> {
    /// The points on the screen, in order. A dot has the same point twice.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + Clone + use<'a> {
        self.vertices.iter().map(|vertex| vertex.point())
    }

    /// The priority that it was drawn with.
    pub fn priority(&self) -> Priority {
        self.style.priority
    }

    #[inline]
    pub(crate) fn segments(&self) -> impl Iterator<Item = (Vertex, Vertex)> + use<'a> {
        self.vertices.array_windows().map(|&[from, to]| (from, to))
    }
}

/// The strokes of one frame.
///
/// A full list makes room for a stroke by removing strokes of lower priority. What it removes or
/// cannot take is counted in [`FrameReport::dropped_strokes`](crate::FrameReport).
#[derive(Clone, Debug, Default)]
pub struct DisplayList {
    vertices: Vec<Vertex, { Self::MAX_VERTICES }>,
    headers: Vec<StrokeHeader, { Self::MAX_STROKES }>,
    strokes_by_priority: [u16; Priority::LOWEST_FIRST.len()],
    lost_strokes: u32,
    /// Instructions that the vertices and strokes do not account for.
    spent: u32,
    exposure_percent: u8,
}

impl DisplayList {
    /// How many points the strokes can have in all.
    pub const MAX_VERTICES: usize = 2048;
    /// How many strokes fit.
    pub const MAX_STROKES: usize = 640;
    /// Removing strokes moves the rest, so each removal frees this many vertices if it can.
    const EVICTION_BATCH: usize = 64;

    /// An empty list. It takes about 12 KB, so on a board keep it in a `static`.
    pub const fn new() -> Self {
        Self {
            vertices: Vec::new(),
            headers: Vec::new(),
            strokes_by_priority: [0; Priority::LOWEST_FIRST.len()],
            lost_strokes: 0,
            spent: 0,
            exposure_percent: 0,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.vertices.clear();
        self.headers.clear();
        self.strokes_by_priority.fill(0);
        self.lost_strokes = 0;
        self.spent = 0;
        self.exposure_percent = 0;
    }

    /// What has been drawn, in drawing order.
    pub fn strokes(&self) -> impl ExactSizeIterator<Item = Stroke<'_>> + Clone {
        (0..self.headers.len()).map(|index| self.stroke(index))
    }

    #[inline]
    pub(crate) fn stroke(&self, index: usize) -> Stroke<'_> {
        Stroke {
            vertices: &self.vertices[self.extent(index)],
            style: self.headers[index].style,
        }
    }

    #[inline]
    fn extent(&self, index: usize) -> Range<usize> {
        let next = self.headers.get(index + 1);
        let end = next.map_or(self.vertices.len(), |next| next.start.into());
        self.headers[index].start.into()..end
    }

    /// The index of the first stroke that has `priority`.
    pub(crate) fn first_of(&self, priority: Priority) -> Option<usize> {
        (self.headers.iter()).position(|header| header.style.priority == priority)
    }

    /// The instructions that the tick has taken so far.
    pub(crate) fn work(&self) -> u32 {
        let (vertices, strokes) = (self.vertices.len() as u32, self.headers.len() as u32);
        (self.spent).saturating_add(cost::TICK + vertices * cost::VERTEX + strokes * cost::STROKE)
    }

    #[inline]
    pub(crate) fn spend(&mut self, instructions: u32) {
        self.spent = self.spent.saturating_add(instructions);
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    pub(crate) fn lost_strokes(&self) -> u32 {
        self.lost_strokes
    }

    pub(crate) fn lose_stroke(&mut self) {
        self.lost_strokes = self.lost_strokes.saturating_add(1);
    }

    /// How much of the frame the beam should spend on the ink.
    pub(crate) fn exposure_percent(&self) -> u8 {
        if self.headers.is_empty() {
            100
        } else {
            self.exposure_percent
        }
    }

    /// Opens a stroke with its first segment, or carries on with the last stroke if that ends at
    /// `from`. Returns whether there was room.
    pub(crate) fn begin(&mut self, from: Point, to: Vertex, style: Style) -> bool {
        let ends_here = self
            .vertices
            .last()
            .is_some_and(|last| last.point() == from);
        if ends_here && self.headers.last().is_some_and(|last| last.style == style) {
            self.spend(cost::JOIN);
            return to.point() == from || self.extend(to, style.priority);
        }
        while self.headers.is_full() || self.vertices.len() + 2 > Self::MAX_VERTICES {
            if !self.evict_below(style.priority) {
                return false;
            }
        }
        self.exposure_percent = self.exposure_percent.max(style.exposure_percent);
        let start = self.vertices.len() as u16;
        self.strokes_by_priority[style.priority as usize] += 1;
        self.headers.push(StrokeHeader { start, style }).is_ok()
            && self.vertices.push(Vertex::new(from, Pen::Jump)).is_ok()
            && self.vertices.push(to).is_ok()
    }

    /// Adds a vertex to the open stroke. Returns whether there was room.
    #[inline]
    pub(crate) fn extend(&mut self, vertex: Vertex, priority: Priority) -> bool {
        self.push(vertex) || (self.evict_below(priority) && self.push(vertex))
    }

    /// The same, without making room.
    #[inline(always)]
    pub(crate) fn push(&mut self, vertex: Vertex) -> bool {
        self.vertices.push(vertex).is_ok()
    }

    /// Frees space from the lowest priority under `priority`, last drawn first.
    /// With nothing to free, the stroke that asked is the one lost.
    #[cold]
    fn evict_below(&mut self, priority: Priority) -> bool {
        let victim = Priority::LOWEST_FIRST
            .into_iter()
            .find(|&lower| lower < priority && self.strokes_by_priority[lower as usize] > 0);
        let Some(victim) = victim else {
            self.lose_stroke();
            self.spend(cost::LOST_STROKE);
            return false;
        };
        let (mut first, mut freed) = (self.headers.len(), 0);
        while first > 0 && freed < Self::EVICTION_BATCH {
            first -= 1;
            if self.headers[first].style.priority == victim {
                freed += self.extent(first).len();
            }
        }
        let moved = self.vertices.len() - self.extent(first).start;
        let looked_at = self.headers.len() - first;
        self.spend(freed as u32 * cost::VERTEX + moved as u32 + looked_at as u32 * cost::EVICTION);
        self.remove_from(first, victim);
        true
    }

    fn remove_from(&mut self, first: usize, victim: Priority) {
        let mut kept_strokes = first;
        let mut kept_vertices = self.headers[first].start;
        for index in first..self.headers.len() {
            let header = self.headers[index];
            if header.style.priority == victim {
                self.strokes_by_priority[victim as usize] -= 1;
                self.lose_stroke();
                continue;
            }
            let source = self.extent(index);
            let length = source.len() as u16;
            self.vertices.copy_within(source, kept_vertices.into());
            self.headers[kept_strokes] = StrokeHeader {
                start: kept_vertices,
                ..header
            };
            kept_strokes += 1;
            kept_vertices += length;
        }
        self.headers.truncate(kept_strokes);
        self.vertices.truncate(kept_vertices.into());
    }
}
