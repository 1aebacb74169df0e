//! A first tour for a new scene, in time proportional to its strokes.

use super::tour::{Ends, Order, Spot, Visit};
use crate::SCREEN_MAX;

const GRID: usize = 16;
const CELL_UNITS: usize = (SCREEN_MAX as usize + 1) / GRID;

/// Each cell's place along a Hilbert curve, which keeps neighbours near each other in the order.
static HILBERT_RANKS: [[u8; GRID]; GRID] = {
    let mut ranks = [[0; GRID]; GRID];
    let mut rank = 0;
    while rank < GRID * GRID {
        let (mut x, mut y, mut side) = (0, 0, 1);
        while side < GRID {
            (x, y) = match rank / (side * side) % 4 {
                0 => (y, x),
                1 => (x, y + side),
                2 => (x + side, y + side),
                _ => (2 * side - 1 - y, side - 1 - x),
            };
            side *= 2;
        }
        ranks[y][x] = rank as u8;
        rank += 1;
    }
    ranks
};

/// Keeps the drawing order in `order`, which suits text, or sorts it by place if that is shorter.
pub(super) fn arrange(order: &mut Order, ends: &Ends) {
    let mut by_place = sorted_by_place(order, ends);
    if orient(&mut by_place, ends) < orient(order, ends) {
        *order = by_place;
    }
}

fn sorted_by_place(order: &Order, ends: &Ends) -> Order {
    let rank = |visit: Visit| {
        let spot = ends.entry(visit);
        usize::from(
            HILBERT_RANKS[usize::from(spot.y) / CELL_UNITS][usize::from(spot.x) / CELL_UNITS],
        )
    };
    let mut next_slot = [0_u16; GRID * GRID + 1];
    for &visit in order {
        next_slot[rank(visit) + 1] += 1;
    }
    for cell in 1..next_slot.len() {
        next_slot[cell] += next_slot[cell - 1];
    }
    let mut sorted = order.clone();
    for &visit in order {
        let slot = &mut next_slot[rank(visit)];
        sorted[usize::from(*slot)] = visit;
        *slot += 1;
    }
    sorted
}

/// Enters each stroke at its nearer end, and returns the length of all the jumps.
fn orient(order: &mut [Visit], ends: &Ends) -> i32 {
    let mut beam = order
        .first()
        .map_or(Spot::default(), |&first| ends.entry(first));
    let mut total = 0;
    for visit in order {
        let (forward, backward) = (
            beam.distance(ends.entry(*visit)),
            beam.distance(ends.exit(*visit)),
        );
        *visit ^= u16::from(backward < forward);
        total += forward.min(backward);
        beam = ends.exit(*visit);
    }
    total
}
