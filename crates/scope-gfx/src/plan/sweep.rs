//! Plans the sweep rig: cuts the ink into columns, since the generator decides where X is.

use super::columns;
use super::price::{Census, Price};
use super::selection::{Room, Selection};
use crate::frame::{Column, Columns, FINE_COLUMN_SHIFT, Layout, MAX_COLUMNS, MAX_SPANS, Span};
use crate::geometry::approximate_length;
use crate::pace::Pace;
use crate::work::Work;
use crate::{DisplayList, Frame, Pen, Point, Priority, SCREEN_MAX, Stroke};

const THINNED_COLUMN_SHIFT: u32 = FINE_COLUMN_SHIFT + 1;
/// Ink longer than this within a column earns time at an eighth of the rate, so that a tall line
/// does not leave a gap in every line that it crosses.
const FULL_RATE_UNITS: u32 = 160;

type Slots = [u16; MAX_COLUMNS + 1];

pub(super) fn clear(frame: &mut Frame) {
    frame.columns.fill(Column::EMPTY);
    frame.layout = Layout::EMPTY_SWEEP;
}

pub(super) fn plan(list: &DisplayList, frame: &mut Frame) -> (Selection, Work) {
    let is_steady = Pace::is_steady(frame.slot.expected_millihertz());
    let mut layout = Columns {
        shift: FINE_COLUMN_SHIFT,
        has_ground: false,
        are_halved: frame.settings.halves_columns && is_steady,
        are_skimmed: false,
    };
    // Most scenes fit whole, and making room for them is then all the counting that they need.
    let mut next_slots = [0; _];
    let mut census = make_room(&mut next_slots, list.strokes(), layout.shift);
    let price_whole = |layout| {
        let price = Price::new(list, frame, layout, census, 1);
        (price.wanted(census.spans, list.vertex_count()), price)
    };
    // First the spans' weights give way, then the narrow columns, and then strokes.
    let (mut wanted, mut price) = price_whole(layout);
    if wanted > price.room {
        layout.are_skimmed = true;
        (wanted, price) = price_whole(layout);
    }
    let mut selection = Selection::whole(wanted, price.room);
    if wanted > price.room {
        // Wider columns save nothing on short segments.
        if census.spans as usize > MAX_SPANS.min(2 * list.vertex_count()) {
            layout.shift = THINNED_COLUMN_SHIFT;
        }
        let shift = layout.shift;
        price = Price::new(list, frame, layout, census, 4);
        let room = Room {
            all: price.room,
            player: MAX_SPANS as u32,
        };
        let spans_of = |stroke: Stroke<'_>| runs(stroke, shift).map(|run| run.columns as u32).sum();
        let wanted = |stroke: Stroke<'_>| price.wanted(spans_of(stroke), stroke.vertices.len());
        selection = Selection::new(list, room, wanted, spans_of);
        census = make_room(&mut next_slots, selection.kept(list), shift);
    }

    let (shift, mut vertices) = (layout.shift, 0);
    for column in &mut frame.columns {
        column.ground_y = 0;
    }
    for stroke in selection.kept(list) {
        add_spans(frame, &mut next_slots, stroke, shift);
        layout.has_ground |= stroke.style.ground;
        vertices += stroke.vertices.len();
    }
    let ends = &next_slots[..MAX_COLUMNS >> (shift - FINE_COLUMN_SHIFT)];
    let sorting_steps = columns::arrange(frame, ends, layout.are_halved);
    let players = (selection.kept(list)).filter(|stroke| stroke.priority() == Priority::Player);
    for run in players.flat_map(|stroke| runs(stroke, shift)) {
        for column in run.first_column..run.first_column + run.columns {
            columns::draw_first(frame, column, run.left.y.min(run.right.y));
        }
    }
    frame.layout = Layout::Sweep(layout);
    if frame.settings.mirror_y {
        turn_upside_down(frame, census.spans as usize);
    }
    (selection, price.of(census.spans, vertices, sorting_steps))
}

/// The sum of the DACs stays in the same range, so the picture turns over where it is.
fn turn_upside_down(frame: &mut Frame, spans: usize) {
    for word in &mut frame.words[..spans] {
        *word = Span(*word).upside_down().0;
    }
    for column in &mut frame.columns {
        column.ground_y ^= SCREEN_MAX as u16;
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
        let (left, right) = if from.across_then_up() <= to.across_then_up() {
            (from.point(), to.point())
        } else {
            (to.point(), from.point())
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

/// Sets where each column's spans start in `slots`, and counts them.
///
/// The places mean nothing if there are more than [`MAX_SPANS`].
#[inline(never)]
fn make_room<'a>(
    slots: &mut Slots,
    strokes: impl Iterator<Item = Stroke<'a>>,
    shift: u32,
) -> Census {
    // First the change in the count of spans from each column to the next.
    slots.fill(0);
    let mut climb = 0;
    for stroke in strokes {
        for run in runs(stroke, shift) {
            let past_last = run.first_column + run.columns;
            slots[run.first_column] = slots[run.first_column].wrapping_add(1);
            slots[past_last] = slots[past_last].wrapping_sub(1);
            let rise = run.left.y.abs_diff(run.right.y);
            climb += rise.min(Span::STEEP_UNITS as u32 * run.columns as u32);
        }
    }
    let (mut start, mut squares, mut spans) = (0, 0, 0_u16);
    for slot in slots {
        spans = spans.wrapping_add(*slot);
        *slot = start as u16;
        start += u32::from(spans);
        squares += u32::from(spans).pow(2);
    }
    Census {
        spans: start,
        climb,
        crowding: squares / start.max(1),
    }
}

/// Gives each column that `stroke` crosses its spans.
#[inline(never)] // Leaves the loop all of a Cortex-M's registers.
fn add_spans(frame: &mut Frame, next_slots: &mut Slots, stroke: Stroke<'_>, shift: u32) {
    const FRACTION_BITS: u32 = 16;
    let brightness = u32::from(stroke.style.brightness_percent);
    for run in runs(stroke, shift) {
        let climb = ((run.right.y - run.left.y) << FRACTION_BITS) / run.columns as i32;
        let height = climb.unsigned_abs() >> FRACTION_BITS;
        let length = approximate_length(1 << shift, height as i32);
        let earning = length.min(FULL_RATE_UNITS) + length.saturating_sub(FULL_RATE_UNITS) / 8;
        let weight = (earning * brightness / 200).clamp(1, Span::MAX_WEIGHT);
        let shape = Span::new(0, height, climb > 0, weight).0;

        let first_top = (run.left.y << FRACTION_BITS) + (1 << (FRACTION_BITS - 1)) + climb.max(0);
        let columns = run.first_column..run.first_column + run.columns;
        let mut top = first_top;
        for next_slot in &mut next_slots[columns.clone()] {
            let placed = Span::new(top as u32 >> FRACTION_BITS, 0, false, 0).0;
            frame.words[usize::from(*next_slot)] = placed | shape;
            *next_slot += 1;
            top += climb;
        }
        if stroke.style.ground {
            let mut top = first_top;
            for column in &mut frame.columns[columns] {
                column.ground_y = column.ground_y.max((top >> FRACTION_BITS) as u16);
                top += climb;
            }
        }
    }
}
