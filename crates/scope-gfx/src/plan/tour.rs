//! The order and direction in which the XY rig draws its strokes.
//!
//! Each frame starts from the last frame's tour and spends a fixed effort on shortening it, so a
//! steady scene settles and then never changes order.

use super::selection::Selection;
use super::{improve, seed};
use crate::budget::cost;
use crate::geometry::approximate_length;
use crate::work::Work;
use crate::{DisplayList, Stroke};
use heapless::Vec;

const MAX_STROKES: usize = DisplayList::MAX_STROKES;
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

    /// Orders the strokes that `selection` keeps, weighing about `trials` changes.
    #[inline(never)]
    pub fn update(
        &mut self,
        list: &DisplayList,
        selection: &Selection,
        trials: usize,
        work: &mut Work,
    ) -> &[Visit] {
        let has_place = self.carry_over(list, selection);
        self.ends.0.clear();
        self.ends.0.extend(list.strokes().map(Spot::ends_of));

        let kept = (0..self.ends.0.len()).filter(|&index| selection.keeps(index));
        let newcomers = self.ends.0.len() - selection.dropped as usize - self.order.len();
        let visit = |index: usize| 2 * index as Visit;
        if newcomers == 0 {
            let position = &mut self.next_to_improve;
            let made = improve::shorten(&mut self.order, &self.ends, position, trials);
            work.add(made as u32 * cost::SHORTENING_TRIAL);
        } else if newcomers <= self.order.len() {
            let visits = kept.filter(|&index| !has_place[index]).map(visit);
            let made = improve::insert(&mut self.order, &self.ends, visits, newcomers, trials);
            work.add(made as u32 * cost::PLACING_TRIAL + newcomers as u32 * cost::NEWCOMER);
        } else {
            self.order.clear();
            self.order.extend(kept.map(visit));
            seed::arrange(&mut self.order, &self.ends);
            work.add(cost::SEED + self.order.len() as u32 * cost::NEWCOMER);
        }
        &self.order
    }

    /// Gives each stroke the place of its likeness in the last frame, and says which have one.
    fn carry_over(&mut self, list: &DisplayList, selection: &Selection) -> [bool; MAX_STROKES] {
        let mut successors = [UNMATCHED; MAX_STROKES];
        self.find_successors(list, &mut successors);
        let mut has_place = [false; MAX_STROKES];
        self.order.retain_mut(|visit| {
            let index = successors[usize::from(*visit / 2)];
            let survives = index != UNMATCHED && selection.keeps(index.into());
            if survives {
                has_place[usize::from(index)] = true;
                *visit = 2 * index + *visit % 2;
            }
            survives
        });
        has_place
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
}
