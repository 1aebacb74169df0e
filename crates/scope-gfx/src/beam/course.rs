//! X's way over a sweep frame's columns, and which spans each pass takes.
//!
//! While X creeps on, Y makes passes over the ink in the column that X is in. Every gap that Y
//! crosses leaves a faint streak, so where the sweep is quick enough not to flicker, each visit to
//! a column draws only a part of it.
//!
//! This runs in a board's DMA interrupt, which must keep up whatever the scene and the generator
//! do. So a pass over more spans than the board's [`Budget`](crate::Budget) pays for only skims them.

use super::Sample;
use super::pass::{AWAY, Adder, PART_BITS, Place};
use super::tracker::Phase;
use crate::Frame;
use crate::frame::{Column, Columns, Span};
use crate::pace::{LONGEST_PASS_POINTS, Pace};

/// About 0.41 of a turn, and no simple fraction. So a period's two slopes fall about half way
/// between each other's points, and later periods evenly between those.
const DITHER_STEP: u32 = 0x6A09;
/// A period crosses 4,096 units twice, so its 32 bits are 13 of position and these to spare.
const PHASE_BITS_PER_UNIT: u32 = 19;
/// What an empty column shows where there is terrain.
const PIT: Span = Span::new(0, 0, false, 1);

#[derive(Clone, Debug)]
pub(super) struct Course {
    /// The phase of the point after the last pass.
    turn: u32,
    turn_per_point: u32,
    /// The phase that a column takes is `1 << column_bits`.
    column_bits: u8,
    part_per_point: u32,
    mirror_x: bool,
    mirror_y: bool,
    has_ground: bool,
    adder: Adder,
    pace: Pace,
    pub slope: Slope,
}

/// What holds from one turn of the triangle to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Slope {
    /// Odd on a return.
    pub count: u32,
    /// All ones while X goes left, and otherwise 0.
    flips: u32,
    shows_pits: bool,
    /// Where the spans whose turn it is start and end, as parts of their number.
    group: [usize; 2],
}

pub(super) struct Pass {
    pub points: usize,
    /// How many more there are in this column.
    later: u32,
}

impl Course {
    /// `slopes` is the count of slopes so far.
    pub fn new(frame: &Frame, columns: Columns, phase: Phase, slopes: u32) -> Self {
        let settings = &frame.settings;
        let millihertz = phase.millihertz(settings.point_rate());
        let column_bits = PHASE_BITS_PER_UNIT + columns.shift;
        let mut course = Self {
            turn: phase.turn,
            turn_per_point: phase.per_point.max(1),
            column_bits: column_bits as u8,
            part_per_point: (phase.per_point >> (column_bits - PART_BITS)).min(1 << PART_BITS),
            mirror_x: settings.mirror_x,
            mirror_y: settings.mirror_y,
            has_ground: columns.has_ground,
            adder: Adder::new(settings),
            pace: Pace::new(settings, millihertz, columns),
            slope: Slope {
                count: slopes,
                ..Slope::default()
            },
        };
        course.start_slope();
        course
    }

    #[inline(always)]
    fn is_returning(&self) -> bool {
        self.turn > u32::MAX / 2
    }

    #[inline(always)]
    fn has_turned(&self) -> bool {
        (self.slope.count ^ self.turn >> 31) & 1 == 1
    }

    #[cold]
    fn start_slope(&mut self) {
        let count = self.slope.count.wrapping_add(self.has_turned().into());
        let groups = self.pace.visits_in_tick;
        let group = count as usize / 2 % groups;
        self.slope = Slope {
            count,
            flips: u32::from(self.is_returning() != self.mirror_x).wrapping_neg(),
            shows_pits: self.has_ground && !(self.pace.halves_columns && self.is_returning()),
            group: [group, group + 1].map(|boundary| (boundary << PART_BITS).div_ceil(groups)),
        };
    }

    /// Makes as many whole passes as fit, and returns the rest of `out`.
    #[inline(never)]
    pub fn fill<'a, W: From<Sample>>(
        &mut self,
        frame: &Frame,
        mut out: &'a mut [W],
    ) -> &'a mut [W] {
        loop {
            let Pass { points, later } = self.next_pass();
            let Some(now) = out.split_off_mut(..points) else {
                return out;
            };
            if self.has_turned() {
                self.start_slope();
            }
            self.draw(frame, later, now);
            self.turn = (self.turn).wrapping_add(self.turn_per_point.wrapping_mul(points as u32));
        }
    }

    #[inline(always)]
    pub fn next_pass(&self) -> Pass {
        let points = (!self.turn % (1 << self.column_bits)) / self.turn_per_point + 1;
        let later = (points - 1) / LONGEST_PASS_POINTS;
        Pass {
            points: (points / (later + 1)) as usize,
            later,
        }
    }

    #[inline(always)]
    fn draw<W: From<Sample>>(&self, frame: &Frame, later_passes: u32, out: &mut [W]) {
        let from_left = (self.turn ^ self.slope.flips) & (u32::MAX / 2);
        // A byte holds every column's number, which spares the check on the index.
        let index = (from_left >> self.column_bits) as u8;
        let column = &frame.columns[usize::from(index)];
        let spans = column.spans(self.is_returning());
        let Some(count @ 1..) = spans.end.checked_sub(spans.start) else {
            return match self.slope.shows_pits {
                true => self.follow(PIT, column, out),
                false => out.fill_with(|| AWAY.into()),
            };
        };
        let [start, end] =
            (self.slope.group).map(|part| spans.start + ((count * part) >> PART_BITS));
        let first = Span(frame.words[start]);
        if end <= start + 1 && !first.is_tall() {
            self.follow(first, column, out);
        } else {
            let passes = u32::from(index) * self.pace.passes_in_column + later_passes;
            let spans = &frame.words[start..end.max(start + 1)];
            self.share(spans, column, later_passes, passes, out);
        }
    }

    #[inline(always)]
    fn follow<W: From<Sample>>(&self, span: Span, column: &Column, out: &mut [W]) {
        (self.adder).follow(span, self.place(), column.ground_y.into(), out);
    }

    /// `passes` differs by an odd number from one pass to the next.
    #[inline(never)]
    fn share<W: From<Sample>>(
        &self,
        spans: &[u32],
        column: &Column,
        later_passes: u32,
        passes: u32,
        out: &mut [W],
    ) {
        let dither = (self.slope.count.wrapping_add(later_passes)).wrapping_mul(DITHER_STEP);
        let ground_y = column.ground_y.into();
        // Going up and down by turns crosses each gap half as often, but puts a line's dashes in
        // pairs. That shows unless the other slope fills in, or one line has most of the time.
        let is_half = self.pace.halves_columns && !column.spans(true).is_empty();
        // A jump up past the ground would rest at a wrong height, between one DAC and the other.
        let upward = if is_half {
            !self.mirror_y
        } else {
            passes.is_multiple_of(2)
        };
        if spans.len() > self.pace.most_spans {
            (self.adder).skim(spans, upward, ground_y, dither as u16, out);
        } else {
            (self.adder).share(spans, upward, self.place(), ground_y, dither as u16, out);
        }
    }

    #[inline(always)]
    fn place(&self) -> Place {
        Place {
            along: (self.turn >> (u32::from(self.column_bits) - PART_BITS)) % (1 << PART_BITS),
            per_point: self.part_per_point,
            leftward: self.slope.flips != 0,
        }
    }
}
