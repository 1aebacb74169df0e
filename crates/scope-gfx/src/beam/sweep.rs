//! Puts out a sweep frame in step with the generator.
//!
//! While X creeps on, Y makes passes down and up over the ink in the column that X is in. A pass
//! is never much shorter than 16 points, whatever the sweep frequency, so crossing the gaps takes
//! a small share of the time.

use super::Sample;
use super::pass::{FRACTION_BITS, ONE, Pass};
use super::tracker::Phase;
use crate::frame::{Column, Columns};
use crate::{Frame, SCREEN_MAX, Settings};
use core::ops::Range;

/// A slow sweep fits several passes in a column, and a fast one spreads a pass over several.
const LONGEST_PASS_POINTS: u32 = 32;
const SHORTEST_PASS_POINTS: u32 = 16;
const MOST_COLUMNS_PER_PASS: u32 = 8;
/// With no trigger, Y runs up and down the screen in this many points each way.
const SEARCH_POINTS: u32 = 1024;
/// 256 over the golden ratio: successive passes then fall evenly between each other's points.
const DITHER_STEP: u8 = 157;
/// A period crosses 4,096 units twice, so its 32 bits are 13 of position and these to spare.
const PHASE_BITS_PER_UNIT: u32 = 19;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SweepCursor {
    /// `None` while there is no trigger.
    phase: Option<Phase>,
    pass: Pass,
    slopes: u8,
    on_return_slope: bool,
    searching_down: bool,
}

/// Where X is, and how it is moving.
struct Crossing {
    index: usize,
    leftward: bool,
    /// The phase that a column takes is `1 << column_bits`.
    column_bits: u32,
    phase_in_column: u32,
    phase_per_point: u32,
    points_left: u32,
}

impl Crossing {
    #[inline]
    fn new(phase: Phase, column_shift: u32, mirror_x: bool) -> Self {
        let column_bits = PHASE_BITS_PER_UNIT + column_shift;
        let leftward = phase.is_on_return_slope() != mirror_x;
        let slope_end = u32::MAX >> 1;
        let along_slope = phase.turn & slope_end;
        let from_left = if leftward {
            slope_end - along_slope
        } else {
            along_slope
        };
        let phase_in_column = along_slope % (1 << column_bits);
        Self {
            index: (from_left >> column_bits) as usize,
            leftward,
            column_bits,
            phase_in_column,
            phase_per_point: phase.per_point.min(1 << column_bits),
            points_left: ((1 << column_bits) - phase_in_column).div_ceil(phase.per_point),
        }
    }

    /// A line that has the column to itself is followed exactly, as X moves.
    #[inline]
    fn follow_line(&self, column: Column) -> Pass {
        let as_progress =
            |phase: u32| (phase * column.total_weight) >> (self.column_bits - FRACTION_BITS);
        Pass::over_ink(
            self.points_left,
            self.leftward,
            as_progress(self.phase_in_column),
            as_progress(self.phase_per_point),
        )
    }

    /// Shares the column's time among its spans. `slopes` counts the generator's slopes.
    #[inline]
    fn share(&self, column: Column, slopes: u8) -> Pass {
        let passes_left = self.points_left.div_ceil(LONGEST_PASS_POINTS);
        let points = self.points_left / passes_left;
        let column_points = (1 << self.column_bits) / self.phase_per_point;
        let parts = (SHORTEST_PASS_POINTS / column_points).clamp(1, MOST_COLUMNS_PER_PASS);
        // Along a slope, the parts run down and back up. From slope to slope, a column takes
        // each part in turn.
        let turn = (self.index as u32 + passes_left + 2 * u32::from(slopes)) % (2 * parts);
        let (mut backward, mut part) = (turn >= parts, turn % parts);
        // A whole pass is not turned round, so that the slopes show different spans at any one X.
        if self.leftward && parts > 1 {
            (backward, part) = (!backward, parts - 1 - part);
        }
        let part_progress = (column.total_weight << FRACTION_BITS) / parts;
        let per_point = part_progress / points;
        let dither = (passes_left as u8)
            .wrapping_add(slopes)
            .wrapping_mul(DITHER_STEP);
        let progress = part * part_progress + (per_point >> u8::BITS) * u32::from(dither);
        Pass::over_ink(points, backward, progress, per_point)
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
    pub fn fill<W: From<Sample>>(&mut self, frame: &Frame, columns: Columns, mut out: &mut [W]) {
        let adder = Adder::new(&frame.settings);
        // A copy stays in registers, where `self` would be written back after every point.
        let mut pass = self.pass;
        while !out.is_empty() {
            if pass.points_left == 0 {
                pass = self.next_pass(frame, columns);
            }
            let (now, later) = out.split_at_mut(out.len().min(pass.points_left as usize));
            pass.points_left -= now.len() as u32;
            for slot in now {
                *slot = W::from(adder.split(pass.next_y(&frame.words), pass.ground_y));
            }
            out = later;
        }
        self.pass = pass;
    }

    #[inline]
    fn next_pass(&mut self, frame: &Frame, columns: Columns) -> Pass {
        let Some(phase) = &mut self.phase else {
            self.searching_down = !self.searching_down;
            let from_y = if self.searching_down { SCREEN_MAX } else { 0 };
            return Pass::without_ink(SEARCH_POINTS, from_y, SCREEN_MAX - from_y, 0);
        };
        let turned = phase.is_on_return_slope() != self.on_return_slope;
        self.on_return_slope ^= turned;
        self.slopes = self.slopes.wrapping_add(turned.into());

        let crossing = Crossing::new(*phase, columns.shift, frame.settings.mirror_x);
        let column = frame.columns[crossing.index];
        let spans: Range<usize> =
            column.first_span.into()..frame.columns[crossing.index + 1].first_span.into();
        let ground_y = i32::from(column.ground_y);
        let pass = match spans.len() {
            0 if columns.has_ground => {
                Pass::without_ink(crossing.points_left, ground_y, ground_y, ground_y)
            }
            // Both DACs at full scale hold the beam a whole screen away, as good as blanked.
            0 => Pass::without_ink(
                crossing.points_left,
                2 * SCREEN_MAX,
                2 * SCREEN_MAX,
                SCREEN_MAX,
            ),
            1 => crossing
                .follow_line(column)
                .starting_in(&frame.words, spans, ground_y),
            _ => crossing
                .share(column, self.slopes)
                .starting_in(&frame.words, spans, ground_y),
        };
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
}

impl Adder {
    fn new(settings: &Settings) -> Self {
        let gain = i32::from(settings.adder_gain_permille).max(1);
        let one = ONE as i32;
        Self {
            dac0_scale: one.min(one * 1000 / gain),
            dac1_scale: one.min(one * gain / 1000),
        }
    }

    #[inline]
    fn split(&self, y: i32, ground_y: i32) -> Sample {
        let terrain = y.min(ground_y);
        Sample {
            dac0: (((y - terrain) * self.dac0_scale) >> FRACTION_BITS) as u16,
            dac1: ((terrain * self.dac1_scale) >> FRACTION_BITS) as u16,
            blank: false,
        }
    }
}
