//! Puts out a sweep frame when X crosses a column in too few points for a pass over its ink.
//!
//! Y then follows a triangle wave of its own, down and up over the spans of whichever column X is
//! in. Each point looks at one span, so it costs the same in any scene. The price is that spans
//! get equal time, whatever their length and brightness.

use super::Sample;
use super::pass::Adder;
use super::tracker::Phase;
use crate::frame::{Columns, Span};
use crate::{Frame, SCREEN_MAX};

/// About 21 points each way, and no simple fraction of a turn, so that slopes fill each other's gaps.
const WAVE_PER_POINT: u32 = 0x061C_8865;
const FRACTION_BITS: u32 = 16;

/// Folds a 32-bit turn into a triangle that rises to the top of 32 bits and falls again.
#[inline(always)]
fn triangle(turn: u32) -> u32 {
    (turn << 1) ^ (turn.cast_signed() >> 31).cast_unsigned()
}

/// The height `along` a span, which is a fraction in its low 16 bits.
#[inline(always)]
fn height(span: u32, along: u32) -> i32 {
    let (from_y, to_y) = Span(span).ends(false);
    from_y + (((to_y - from_y) * i32::from(along as u16)) >> FRACTION_BITS)
}

/// Fills `out`, and moves `phase` and `wave` on.
#[inline(never)]
pub(super) fn fill<W: From<Sample>>(
    frame: &Frame,
    columns: Columns,
    phase: &mut Phase,
    wave: &mut u32,
    mut out: &mut [W],
) {
    const HALF_TURN: u32 = 1 << 31;
    let adder = Adder::new(&frame.settings);
    let column_bits = u32::BITS - SCREEN_MAX.count_ones() + columns.shift;
    let last_in_column = (1 << (column_bits - 1)) - 1;
    let mirror = u32::from(frame.settings.mirror_x) * HALF_TURN;
    let (mut turn, per_point) = (phase.turn ^ mirror, phase.per_point.max(1));
    while !out.is_empty() {
        let points = (!turn & last_in_column) / per_point + 1;
        let (now, later) = out.split_at_mut(out.len().min(points as usize));
        // A byte holds every column's number, which spares the check on the index.
        let index = usize::from((triangle(turn) >> column_bits) as u8);
        let column = &frame.columns[index];
        let ground_y = i32::from(column.ground_y);
        let mut point_turn = turn;
        turn = turn.wrapping_add(per_point.wrapping_mul(now.len() as u32));
        match &frame.words[column.first_span.into()..frame.columns[index + 1].first_span.into()] {
            [] if columns.has_ground => now.fill_with(|| adder.split(ground_y, ground_y).into()),
            [] => now.fill_with(|| adder.split(2 * SCREEN_MAX, SCREEN_MAX).into()),
            &[span] => now.fill_with(|| {
                let along = triangle(point_turn) >> (column_bits - FRACTION_BITS);
                point_turn = point_turn.wrapping_add(per_point);
                adder.split(height(span, along), ground_y).into()
            }),
            spans => *wave = follow_wave(spans, *wave, adder, ground_y, now),
        }
        out = later;
    }
    phase.turn = turn ^ mirror;
}

/// Returns where the wave has got to.
#[inline(always)]
fn follow_wave<W: From<Sample>>(
    spans: &[u32],
    mut wave: u32,
    adder: Adder,
    ground_y: i32,
    out: &mut [W],
) -> u32 {
    for slot in out {
        let place = (triangle(wave) >> FRACTION_BITS) * spans.len() as u32;
        let span = spans[(place >> FRACTION_BITS) as usize];
        *slot = adder.split(height(span, place), ground_y).into();
        wave = wave.wrapping_add(WAVE_PER_POINT);
    }
    wave
}
