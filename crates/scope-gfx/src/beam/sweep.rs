//! Puts out a sweep frame in step with the generator.
//!
//! While X crosses a column, Y makes one pass over that column's ink, down in one column and up in
//! the next. So it crosses each gap once per column, and too briefly to leave a veil.

use super::Sample;
use super::tracker::Phase;
use crate::frame::Span;
use crate::{Frame, SCREEN_MAX, Settings};

const FRACTION_BITS: u32 = 12;
const ONE: u32 = 1 << FRACTION_BITS;
/// A slow sweep makes several passes in a column, or lines that share it would look dashed.
const LONGEST_PASS_POINTS: u32 = 32;
/// With no trigger, Y runs up and down the screen in this many points each way.
const SEARCH_POINTS: u32 = 1024;
/// 256 over the golden ratio: successive passes then fall evenly between each other's points.
const DITHER_STEP: u8 = 157;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SweepCursor {
    /// `None` while there is no trigger.
    phase: Option<Phase>,
    pass: Pass,
    slopes: u8,
    on_return_slope: bool,
    searching_down: bool,
}

/// One trip over a column's ink.
#[derive(Clone, Copy, Debug, Default)]
struct Pass {
    points_left: u32,
    span_index: usize,
    backward: bool,
    /// How far into the span the beam is, and the change per point, as weight with fraction bits.
    progress: u32,
    progress_per_point: u32,
    weight: u32,
    start_y: i32,
    climb: i32,
    ground_y: i32,
}

impl Pass {
    /// A steady climb from `from_y` to `to_y`, where there are no spans.
    fn without_ink(points: u32, from_y: i32, to_y: i32) -> Self {
        Self {
            points_left: points,
            progress_per_point: ONE / points,
            weight: 1,
            start_y: from_y,
            climb: to_y - from_y,
            ..Self::default()
        }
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

    #[inline]
    fn next_y(&mut self, spans: &[u32]) -> i32 {
        while self.progress >= self.weight << FRACTION_BITS {
            self.progress -= self.weight << FRACTION_BITS;
            self.span_index =
                self.span_index
                    .wrapping_add_signed(if self.backward { -1 } else { 1 });
            self.enter(Span(spans[self.span_index]));
        }
        let fraction = (self.progress / self.weight.max(1)) as i32;
        self.progress += self.progress_per_point;
        self.start_y + ((self.climb * fraction) >> FRACTION_BITS)
    }
}

impl SweepCursor {
    /// Sets the phase of the next point, and starts afresh from its column.
    pub fn resume(&mut self, phase: Option<Phase>) {
        // The search has no columns, and would never reach the top if it kept restarting.
        if phase.is_some() || self.phase.is_some() {
            self.pass.points_left = 0;
        }
        self.phase = phase;
    }

    #[inline]
    pub fn fill<W: From<Sample>>(&mut self, frame: &Frame, column_shift: u32, mut out: &mut [W]) {
        let adder = Adder::new(&frame.settings);
        while !out.is_empty() {
            if self.pass.points_left == 0 {
                self.pass = self.next_pass(frame, column_shift);
            }
            let mut pass = self.pass;
            let (now, later) = out.split_at_mut(out.len().min(pass.points_left as usize));
            pass.points_left -= now.len() as u32;
            for slot in now {
                *slot = W::from(adder.split(pass.next_y(&frame.words), pass.ground_y));
            }
            self.pass = pass;
            out = later;
        }
    }

    #[inline]
    fn next_pass(&mut self, frame: &Frame, column_shift: u32) -> Pass {
        let Some(phase) = &mut self.phase else {
            self.searching_down = !self.searching_down;
            let from_y = if self.searching_down { SCREEN_MAX } else { 0 };
            return Pass::without_ink(SEARCH_POINTS, from_y, SCREEN_MAX - from_y);
        };
        // A period crosses 4,096 units twice, so its 32 bits are 13 of position and 19 to spare.
        let column_bits = 19 + column_shift;
        let on_return_slope = phase.turn >> 31 == 1;
        let leftward = on_return_slope != frame.settings.mirror_x;
        let along_slope = phase.turn << 1 >> 1;
        let from_left = if leftward {
            (u32::MAX >> 1) - along_slope
        } else {
            along_slope
        };
        let index = (from_left >> column_bits) as usize;
        let in_column = along_slope % (1 << column_bits);
        let points = ((1 << column_bits) - in_column).div_ceil(phase.per_point);
        self.slopes = self
            .slopes
            .wrapping_add(u8::from(on_return_slope != self.on_return_slope));
        self.on_return_slope = on_return_slope;

        let column = frame.columns[index];
        let spans =
            usize::from(column.first_span)..usize::from(frame.columns[index + 1].first_span);
        let mut pass = Pass::without_ink(points, 0, 0);
        if spans.len() == 1 {
            // A line that has the column to itself is followed exactly, as X moves.
            let as_progress =
                |turn: u32| (turn * column.total_weight) >> (column_bits - FRACTION_BITS);
            pass.backward = leftward;
            pass.progress = as_progress(in_column);
            pass.progress_per_point = as_progress(phase.per_point.min(1 << column_bits));
        } else if spans.len() > 1 {
            let passes_left = points.div_ceil(LONGEST_PASS_POINTS);
            pass.points_left = points / passes_left;
            // Tied to the column, so that the two slopes show different spans at any one X.
            pass.backward = (index + passes_left as usize) % 2 == 1;
            pass.progress_per_point = (column.total_weight << FRACTION_BITS) / pass.points_left;
            let dither = (passes_left as u8)
                .wrapping_add(self.slopes)
                .wrapping_mul(DITHER_STEP);
            pass.progress = (pass.progress_per_point >> u8::BITS) * u32::from(dither);
        }
        if !spans.is_empty() {
            pass.span_index = if pass.backward {
                spans.end - 1
            } else {
                spans.start
            };
            pass.ground_y = column.ground_y.into();
            pass.enter(Span(frame.words[pass.span_index]));
        }
        phase.turn = phase
            .turn
            .wrapping_add(pass.points_left.wrapping_mul(phase.per_point));
        pass
    }
}

/// Splits a height between the DACs so that the bench's adder puts it back together.
struct Adder {
    /// The input with more gain is scaled down, since the other cannot go past full scale.
    dac0_scale: i32,
    dac1_scale: i32,
    mirror: i32,
}

impl Adder {
    fn new(settings: &Settings) -> Self {
        let gain = i32::from(settings.adder_gain_permille).max(1);
        let one = ONE as i32;
        Self {
            dac0_scale: one.min(one * 1000 / gain),
            dac1_scale: one.min(one * gain / 1000),
            mirror: if settings.mirror_y { SCREEN_MAX } else { 0 },
        }
    }

    #[inline]
    fn split(&self, y: i32, ground_y: i32) -> Sample {
        let terrain = y.min(ground_y);
        Sample {
            dac0: ((((y - terrain) * self.dac0_scale) >> FRACTION_BITS) ^ self.mirror) as u16,
            dac1: (((terrain * self.dac1_scale) >> FRACTION_BITS) ^ self.mirror) as u16,
            blank: false,
        }
    }
}
