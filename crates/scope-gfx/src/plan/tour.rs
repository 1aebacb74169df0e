//! The order and direction in which the XY rig draws its strokes.
//!
//! Each frame starts from the last frame's tour and spends a fixed effort on shortening it, so a
//! steady scene settles and then never changes order.

use super::seed;
use super::selection::Selection;
use crate::geometry::approximate_length;
use crate::{DisplayList, Stroke};
use heapless::Vec;

const MAX_STROKES: usize = DisplayList::MAX_STROKES;
/// How many changes to the tour are weighed in a frame.
const TRIALS_PER_FRAME: usize = MAX_STROKES;
/// A change must save this much, so that near ties in a moving scene do not flip to and fro.
const LEAST_GAIN: i32 = 128;
/// How far a stroke's two ends can move in all, and still be taken for last frame's.
const MOST_MOVEMENT: i32 = 400;
/// How many strokes in a row can vanish without the rest losing their places.
const LOOKAHEAD: usize = 6;
const UNMATCHED: u16 = u16::MAX;

/// A stroke's index times two, plus one if it is drawn backward. So it also numbers the stroke's
/// end where the beam enters, and with its last bit flipped the end where it leaves.
pub(super) type Visit = u16;
pub(super) type Order = Vec<Visit, MAX_STROKES>;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub x: u16,
    pub y: u16,
}

impl Spot {
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        let difference = |a: u16, b: u16| i32::from(a) - i32::from(b);
        approximate_length(difference(self.x, other.x), difference(self.y, other.y)) as i32
    }

    #[inline]
    fn ends_of(stroke: Stroke<'_>) -> [Self; 2] {
        let spot = |index: usize| {
            let point = stroke.vertices[index].point();
            Self {
                x: point.x as u16,
                y: point.y as u16,
            }
        };
        [spot(0), spot(stroke.vertices.len() - 1)]
    }
}

/// The first and last point of every stroke in the display list.
#[derive(Clone, Debug, Default)]
pub(super) struct Ends(Vec<[Spot; 2], MAX_STROKES>);

impl Ends {
    #[inline]
    pub fn entry(&self, visit: Visit) -> Spot {
        self.0.as_flattened()[usize::from(visit)]
    }

    #[inline]
    pub fn exit(&self, visit: Visit) -> Spot {
        self.entry(visit ^ 1)
    }

    fn resembles(&self, index: usize, ends: [Spot; 2]) -> bool {
        let moved = |a: Spot, b: Spot| i32::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y));
        let old = self.0.get(index);
        old.is_some_and(|old| moved(old[0], ends[0]) + moved(old[1], ends[1]) <= MOST_MOVEMENT)
    }
}

enum Change {
    /// Draw everything up to this position in the opposite order and direction.
    Reverse(usize),
    /// Draw the stroke after this position instead, as this visit.
    Relocate(usize, Visit),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tour {
    ends: Ends,
    order: Order,
    next_to_improve: usize,
}

impl Tour {
    pub const fn new() -> Self {
        Self {
            ends: Ends(Vec::new()),
            order: Vec::new(),
            next_to_improve: 0,
        }
    }

    /// Orders the strokes that `selection` keeps.
    pub fn update(&mut self, list: &DisplayList, selection: &Selection) -> &[Visit] {
        let carried_over = self.carry_over(list, selection);
        self.ends.0.clear();
        self.ends.0.extend(list.strokes().map(Spot::ends_of));
        if carried_over {
            self.improve();
        } else {
            self.order.clear();
            let kept = (0..self.ends.0.len()).filter(|&index| selection.keeps(index));
            self.order.extend(kept.map(|index| 2 * index as Visit));
            seed::arrange(&mut self.order, &self.ends);
        }
        &self.order
    }

    /// Gives each stroke the place of its likeness in the last frame, and puts a new stroke after
    /// the one drawn before it. Returns false when the scene is mostly new.
    fn carry_over(&mut self, list: &DisplayList, selection: &Selection) -> bool {
        let count = list.strokes().len();
        let mut successors = [UNMATCHED; MAX_STROKES];
        self.find_successors(list, &mut successors);
        let mut has_place = [false; MAX_STROKES];
        let mut survivors = Order::new();
        for &visit in &self.order {
            let index = successors[usize::from(visit / 2)];
            if index != UNMATCHED && selection.keeps(index.into()) {
                has_place[usize::from(index)] = true;
                survivors.extend([2 * index + visit % 2]);
            }
        }
        let kept = count - selection.dropped as usize;
        if survivors.len() == kept {
            self.order = survivors;
            return true;
        }
        if 2 * survivors.len() < kept {
            return false;
        }
        let newcomers_from = |first: usize| {
            let unplaced = (first..count).take_while(|&index| !has_place[index]);
            unplaced
                .filter(|&index| selection.keeps(index))
                .map(|index| 2 * index as Visit)
        };
        self.order.clear();
        for &visit in &survivors {
            self.order.extend([visit]);
            self.order
                .extend(newcomers_from(usize::from(visit / 2) + 1));
        }
        self.order.extend(newcomers_from(0));
        true
    }

    /// Pairs last frame's strokes with this frame's, relying on a scene being drawn in the same
    /// order each time.
    fn find_successors(&self, list: &DisplayList, successors: &mut [u16; MAX_STROKES]) {
        let (old_count, new_count) = (self.ends.0.len(), list.strokes().len());
        let mut next_old = 0;
        for (index, stroke) in list.strokes().enumerate() {
            let ends = Spot::ends_of(stroke);
            let resembles = |old: &usize| self.ends.resembles(*old, ends);
            let counted_from_end = (index + old_count).checked_sub(new_count);
            let found = (next_old..next_old + LOOKAHEAD)
                .find(resembles)
                .or_else(|| counted_from_end.filter(|old| *old >= next_old && resembles(old)));
            if let Some(old) = found {
                successors[old] = index as u16;
                next_old = old + 1;
            }
        }
    }

    fn improve(&mut self) {
        let count = self.order.len();
        if count < 2 {
            return;
        }
        let mut trials = 0;
        for _ in 0..count {
            if trials + count > TRIALS_PER_FRAME {
                break;
            }
            self.next_to_improve = (self.next_to_improve + 1) % count;
            let position = self.next_to_improve;
            let before = self.order[(position + count - 1) % count];
            let (from, to) = (
                self.ends.exit(before),
                self.ends.entry(self.order[position]),
            );
            if from.distance(to) <= LEAST_GAIN {
                trials += 1;
                continue;
            }
            trials += count;
            if let Some(change) = self.best_change(position, from) {
                self.apply(position, change);
            }
        }
    }

    /// The best way to shorten the jump from `from` to the stroke at `position`.
    fn best_change(&self, position: usize, from: Spot) -> Option<Change> {
        let (ends, count) = (&self.ends, self.order.len());
        let visit = self.order[position];
        let (entry, exit) = (ends.entry(visit), ends.exit(visit));
        let onward = ends.entry(self.order[(position + 1) % count]);
        let jump = from.distance(entry);
        let removal_gain = jump + exit.distance(onward) - from.distance(onward);
        let (mut best, mut best_gain) = (None, LEAST_GAIN);
        let mut consider = |gain: i32, change: Change| {
            if gain > best_gain {
                (best, best_gain) = (Some(change), gain);
            }
        };
        for other in 0..count {
            let next = if other + 1 == count { 0 } else { other + 1 };
            if next == position {
                continue;
            }
            let (start, end) = (ends.exit(self.order[other]), ends.entry(self.order[next]));
            let (gap, entry_to_end) = (start.distance(end), entry.distance(end));
            // Whichever way round, both changes join the entry to one side of this gap.
            if entry_to_end >= jump.max(removal_gain) + gap {
                continue;
            }
            consider(
                jump + gap - from.distance(start) - entry_to_end,
                Change::Reverse(other),
            );
            if other != position {
                let forward = start.distance(entry) + exit.distance(end);
                let backward = start.distance(exit) + entry_to_end;
                let placed = visit ^ u16::from(backward < forward);
                consider(
                    removal_gain + gap - forward.min(backward),
                    Change::Relocate(other, placed),
                );
            }
        }
        best
    }

    fn apply(&mut self, position: usize, change: Change) {
        match change {
            Change::Reverse(other) => {
                // On a closed tour, reversing one side of the two gaps equals reversing the other.
                let side = if other >= position {
                    position..other + 1
                } else {
                    other + 1..position
                };
                self.order[side.clone()].reverse();
                self.order[side].iter_mut().for_each(|visit| *visit ^= 1);
            }
            Change::Relocate(other, visit) if other > position => {
                self.order.copy_within(position + 1..=other, position);
                self.order[other] = visit;
            }
            Change::Relocate(other, visit) => {
                self.order.copy_within(other + 1..position, other + 2);
                self.order[other + 1] = visit;
            }
        }
    }
}
