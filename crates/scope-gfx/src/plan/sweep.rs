//! Plans the sweep rig: cuts the ink into columns, since the generator decides where X is.

use super::selection::Selection;
use crate::frame::{Column, Columns, FINE_COLUMN_SHIFT, Layout, MAX_COLUMNS, MAX_SPANS, Span};
use crate::geometry::approximate_length;
use crate::{DisplayList, Frame, Pen, Point, SCREEN_MAX, Stroke};

const THINNED_COLUMN_SHIFT: u32 = FINE_COLUMN_SHIFT + 1;
/// A span moves past at most this many others, which bounds the time to sort a crowded column.
const SORT_DEPTH: usize = 12;
/// Ink longer than this within a column earns time at an eighth of the rate, so that a tall line
/// does not leave a gap in every line that it crosses.
const FULL_RATE_UNITS: u32 = 160;
/// Instructions on a Cortex-M3 to draw and plan, and the most for which a frame is quick.
const VERTEX_COST: usize = 150;
const SPAN_COST: usize = 45;
const QUICK_COST: usize = 140_000;

pub(super) fn clear(frame: &mut Frame) {
    frame.columns.fill(Column::EMPTY);
    frame.layout = Layout::EMPTY_SWEEP;
}

pub(super) fn plan(list: &DisplayList, frame: &mut Frame) -> Selection {
    let select = |shift: u32| {
        let spans = |stroke: Stroke<'_>| runs(stroke, shift).map(|run| run.columns as u32).sum();
        Selection::new(list, MAX_SPANS as u32, spans, spans)
    };
    let mut column_shift = FINE_COLUMN_SHIFT;
    let mut selection = select(column_shift);
    let fine_spans = selection.demand as usize;
    if fine_spans > MAX_SPANS {
        column_shift = THINNED_COLUMN_SHIFT;
        selection = select(column_shift);
    }
    clear(frame);
    let mut next_slots = make_room(frame, selection.kept(list), column_shift);
    for stroke in selection.kept(list) {
        for run in runs(stroke, column_shift) {
            add_spans(frame, &mut next_slots, &run, stroke, column_shift);
        }
    }
    let quick = list.vertex_count() * VERTEX_COST + fine_spans * SPAN_COST <= QUICK_COST;
    let has_ground = list.strokes().any(|stroke| stroke.style.ground);
    frame.layout = Layout::Sweep(Columns {
        shift: column_shift,
        has_ground,
        quick,
    });
    if frame.settings.mirror_y {
        turn_upside_down(frame);
    }
    selection
}

/// The sum of the DACs stays in the same range, so the picture turns over where it is.
fn turn_upside_down(frame: &mut Frame) {
    let top = SCREEN_MAX as u32;
    let spans = frame.columns[MAX_COLUMNS].first_span;
    for word in &mut frame.words[..spans.into()] {
        *word ^= Span::new(top, top, 0).0;
    }
    for column in &mut frame.columns {
        column.ground_y ^= top as u16;
    }
}

/// A segment with its ends moved to the nearest column boundaries.
struct Run {
    first_column: usize,
    columns: usize,
    left: Point,
    right: Point,
}

/// Retraced ink is skipped: jumps are unavoidable here, so retracing saves nothing.
#[inline]
fn runs(stroke: Stroke<'_>, shift: u32) -> impl Iterator<Item = Run> {
    let new_ink = stroke
        .segments()
        .filter(|(_, to)| !to.arrives_by(Pen::Retrace));
    new_ink.map(move |(from, to)| {
        let (from, to) = (from.point(), to.point());
        let (left, right) = if from.x <= to.x {
            (from, to)
        } else {
            (to, from)
        };
        let boundary = |x: i32| ((x + (1 << (shift - 1))) >> shift) as usize;
        let (first_column, columns) = match boundary(right.x) - boundary(left.x) {
            0 => (((left.x + right.x) >> (shift + 1)) as usize, 1),
            columns => (boundary(left.x), columns),
        };
        Run {
            first_column,
            columns,
            left,
            right,
        }
    })
}

/// Sets where each column's spans start, and returns those places.
fn make_room<'a>(
    frame: &mut Frame,
    strokes: impl Iterator<Item = Stroke<'a>>,
    shift: u32,
) -> [u16; MAX_COLUMNS + 1] {
    // First the change in the count of spans from each column to the next.
    let mut slots = [0_u16; MAX_COLUMNS + 1];
    for stroke in strokes {
        for run in runs(stroke, shift) {
            let past_last = run.first_column + run.columns;
            slots[run.first_column] = slots[run.first_column].wrapping_add(1);
            slots[past_last] = slots[past_last].wrapping_sub(1);
        }
    }
    let (mut start, mut spans) = (0, 0_u16);
    for (slot, column) in slots.iter_mut().zip(&mut frame.columns) {
        spans = spans.wrapping_add(*slot);
        (*slot, column.first_span) = (start, start);
        start += spans;
    }
    slots
}

#[inline]
fn add_spans(
    frame: &mut Frame,
    next_slots: &mut [u16; MAX_COLUMNS + 1],
    run: &Run,
    stroke: Stroke<'_>,
    shift: u32,
) {
    let climb = ((run.right.y - run.left.y) << 16) / run.columns as i32;
    let length = approximate_length(1 << shift, climb >> 16);
    let earning_length = length.min(FULL_RATE_UNITS) + length.saturating_sub(FULL_RATE_UNITS) / 8;
    let weight = (earning_length * u32::from(stroke.style.brightness_percent) / 200)
        .clamp(1, Span::MAX_WEIGHT);

    let mut y = (run.left.y << 16) + (1 << 15);
    let next_slots = &mut next_slots[run.first_column..][..run.columns];
    for (index, next_slot) in (run.first_column..).zip(next_slots) {
        let (left_y, right_y) = (y as u32 >> 16, (y + climb) as u32 >> 16);
        y += climb;
        let (top, bottom) = (left_y.max(right_y), left_y.min(right_y));
        let past_last = usize::from(frame.columns[index + 1].first_span);
        let column = &mut frame.columns[index];
        column.total_weight += weight;
        if stroke.style.ground {
            column.ground_y = column.ground_y.max(top as u16);
        }
        let (first, mut slot) = (usize::from(column.first_span), usize::from(*next_slot));
        *next_slot += 1;
        if past_last - first == 1 {
            frame.words[slot] = Span::new(left_y, right_y, weight).0;
            continue;
        }
        let span = Span::new(top, bottom, weight).0;
        let deepest = first.max(slot.saturating_sub(SORT_DEPTH));
        while slot > deepest && frame.words[slot - 1] < span {
            frame.words[slot] = frame.words[slot - 1];
            slot -= 1;
        }
        frame.words[slot] = span;
    }
}
