//! One trip of Y over the spans of a sweep column.

use crate::frame::Span;
use core::ops::Range;

pub(super) const FRACTION_BITS: u32 = 12;
pub(super) const ONE: u32 = 1 << FRACTION_BITS;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pass {
    pub points_left: u32,
    pub ground_y: i32,
    span_index: usize,
    backward: bool,
    /// How far into the span the beam is, and the change per point, as weight with fraction bits.
    progress: u32,
    progress_per_point: u32,
    weight: u32,
    start_y: i32,
    climb: i32,
}

impl Pass {
    /// A steady climb from `from_y` to `to_y`, where there are no spans.
    #[inline]
    pub fn without_ink(points: u32, from_y: i32, to_y: i32, ground_y: i32) -> Self {
        Self {
            ground_y,
            weight: 1,
            start_y: from_y,
            climb: to_y - from_y,
            ..Self::over_ink(points, false, 0, ONE / points)
        }
    }

    /// Its last point must fall short of the column's total weight.
    #[inline]
    pub fn over_ink(points: u32, backward: bool, progress: u32, progress_per_point: u32) -> Self {
        Self {
            points_left: points,
            backward,
            progress,
            progress_per_point,
            ..Self::default()
        }
    }

    #[inline]
    pub fn starting_in(mut self, words: &[u32], spans: Range<usize>, ground_y: i32) -> Self {
        self.span_index = if self.backward {
            spans.end - 1
        } else {
            spans.start
        };
        self.ground_y = ground_y;
        self.enter(Span(words[self.span_index]));
        self
    }

    #[inline]
    pub fn next_y(&mut self, words: &[u32]) -> i32 {
        if self.progress >= self.weight << FRACTION_BITS {
            self.skip_spans(words);
        }
        let fraction = (self.progress / self.weight.max(1)) as i32;
        self.progress += self.progress_per_point;
        self.start_y + ((self.climb * fraction) >> FRACTION_BITS)
    }

    #[inline]
    fn skip_spans(&mut self, words: &[u32]) {
        let stride = if self.backward { -1 } else { 1 };
        let mut weight = self.weight;
        let span = loop {
            self.progress -= weight << FRACTION_BITS;
            self.span_index = self.span_index.wrapping_add_signed(stride);
            let span = Span(words[self.span_index]);
            weight = span.weight();
            if self.progress < weight << FRACTION_BITS {
                break span;
            }
        };
        self.enter(span);
    }

    #[inline]
    fn enter(&mut self, span: Span) {
        let (from_y, to_y) = if self.backward {
            (span.last_y(), span.first_y())
        } else {
            (span.first_y(), span.last_y())
        };
        (self.weight, self.start_y, self.climb) = (span.weight(), from_y, to_y - from_y);
    }
}
