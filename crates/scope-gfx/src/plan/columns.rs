//! Puts each sweep column's spans in order, and divides them between the sweep's two slopes.
//!
//! The beam never crosses the gap between the halves, so that is best a wide one. A column that
//! is not divided is drawn on one slope only, which keeps a lone line from outshining the rest.

use crate::Frame;
use crate::frame::Span;

/// A column's later spans stay as they were drawn, which bounds the time to sort it.
pub(super) const MOST_SORTED: usize = 32;
/// A span that weighs less than this would be too bright if it had a half to itself.
const DIM_WEIGHT: u32 = 4;
/// A column with more than this cannot spare both slopes for a tall span.
const UNCROWDED_SPANS: usize = 9;
/// A slope has this many points in a column on the usual sweep, so no more spans can each have one.
const FULL_HALF: usize = 16;

/// `ends` has where each column's spans end. Returns how many steps the sorting took.
#[inline(never)]
pub(super) fn arrange(frame: &mut Frame, ends: &[u16], halved: bool) -> u32 {
    let (mut start, mut steps) = (0, 0);
    for (column, &end) in frame.columns.iter_mut().zip(ends) {
        let (upper_end, lower_start) = match &mut frame.words[start.into()..end.into()] {
            [] => (0, 0),
            [lone] => (1, usize::from(halved && !Span(*lone).is_tall())),
            // The commonest crowds are quicker when the compiler knows their length.
            spans @ [_, _] => divide(spans, halved, &mut steps),
            spans @ [_, _, _] => divide(spans, halved, &mut steps),
            spans @ [_, _, _, _] => divide(spans, halved, &mut steps),
            spans => divide(spans, halved, &mut steps),
        };
        column.slopes = [
            [start, start + upper_end as u16],
            [start + lower_start as u16, end],
        ];
        start = end;
    }
    steps
}

/// Gives where the upper half ends, and where the lower starts.
#[inline(always)]
fn divide(spans: &mut [u32], halved: bool, steps: &mut u32) -> (usize, usize) {
    match sort(spans, steps) {
        _ if !halved => (spans.len(), 0),
        true if spans.len() <= UNCROWDED_SPANS => share_tallest(spans),
        _ => halve(spans),
    }
}

/// Has the first slope draw the lower half of a column, if that holds the height `y`.
pub(super) fn draw_first(frame: &mut Frame, index: usize, y: i32) {
    let slopes = &mut frame.columns[index].slopes;
    let [[first_start, _], [start, end]] = *slopes;
    if first_start < start && start < end && y <= Span(frame.words[usize::from(start)]).top() {
        slopes.reverse();
    }
}

/// The halves part at the widest gap that leaves neither too dim nor too crowded, or of like gaps
/// at the one nearest the middle.
#[inline(always)]
fn halve(spans: &[u32]) -> (usize, usize) {
    let count = spans.len();
    let overflow = count.saturating_sub(FULL_HALF).min(count / 2);
    let least_in_half = (count * 5 / 16).max(overflow);
    let least = |outermost: u32| least_in_half.max(1 + usize::from(is_dim(outermost)));
    let (first, last) = (least(spans[0]), count - least(spans[count - 1]));
    let (mut best, mut widest) = (count, i32::MIN);
    let pairs = spans
        .get(first - 1..last + 1)
        .unwrap_or_default()
        .array_windows();
    for (index, &[upper, lower]) in (first..).zip(pairs) {
        let gap = Span(upper).bottom() - Span(lower).top() + index.min(count - index) as i32;
        if gap > widest {
            (best, widest) = (index, gap);
        }
    }
    (best, best)
}

#[inline(always)]
fn is_dim(span: u32) -> bool {
    Span(span).weight() < DIM_WEIGHT
}

/// Gives the bounds of two halves that both have the tallest span.
#[cold]
fn share_tallest(spans: &[u32]) -> (usize, usize) {
    let tallest = (0..spans.len()).max_by_key(|&index| Span(spans[index]).height());
    tallest.map_or((0, 0), |index| (index + 1, index))
}

/// Puts spans in order from the top, and says whether any is tall.
#[inline(always)]
fn sort(spans: &mut [u32], steps: &mut u32) -> bool {
    let mut all_bits = spans[0];
    for next in 1..spans.len().min(MOST_SORTED) {
        let (sorted, unsorted) = spans.split_at_mut(next);
        let (span, mut hole) = (unsorted[0], &mut unsorted[0]);
        all_bits |= span;
        for earlier in sorted.iter_mut().rev().take_while(|it| **it < span) {
            *hole = *earlier;
            hole = earlier;
            *steps += 1;
        }
        *hole = span;
    }
    Span(all_bits).is_tall()
}
