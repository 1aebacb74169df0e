//! Shares a frame's points among its weighted moves, so that the beam keeps one speed.

use crate::frame::{Layout, Move};
use crate::work::STRETCH_PARTS;
use crate::{Frame, Point, Rect, SCREEN_MAX, Settings};
use core::cell::Cell;

/// The weight of one unit of ink at normal brightness.
pub(super) const WEIGHT_PER_UNIT: u32 = 25;
/// Less ink than this would crawl and burn, so it does not get the whole frame.
const LEAST_INK_UNITS: u32 = 1024;
/// No spot gets more than a frame over this.
const SPOT_SHARE: u32 = 8;
/// A dwell is a whole number of points, up to 2.5 µs. Slower outputs have none.
const DWELLS_PER_SECOND: u32 = 400_000;
const DWELLS_FROM_PERCENT: u32 = 50;
/// Above this rate one point is too short for both DACs to slew across the screen.
const SINGLE_POINT_JUMP_RATE: u32 = 600_000;

/// What the moves in a frame ask for, while their steps still hold weights.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub moves: usize,
    pub jumps: u32,
    pub dwells: u32,
    pub weight: u32,
    pub hottest_spot_weight: u32,
    /// What they take with the beam at its top speed.
    pub fewest_points: u32,
}

pub(super) fn jump_points(settings: &Settings) -> u32 {
    settings.point_rate().div_ceil(SINGLE_POINT_JUMP_RATE)
}

/// Turns weights into steps that fill the frame exactly. `spare` points can go to dwells.
pub(super) fn share_out(frame: &mut Frame, demand: &Demand, spare: u32) {
    let frame_points = frame.settings.points_per_frame();
    let frame_points = frame_points - frame.slot.short_points.min(frame_points / STRETCH_PARTS);
    let jump_points = jump_points(&frame.settings);
    let full_dwell = frame.settings.point_rate() / DWELLS_PER_SECOND;
    let affordable = demand.dwells * full_dwell <= spare.min(frame_points / 3);
    let lit_percent = 100 - u32::from(frame.dark_percent);
    // Dwells would leave the corners of a faded picture as bright as ever.
    let dwell_points = if affordable && lit_percent > DWELLS_FROM_PERCENT {
        full_dwell
    } else {
        0
    };
    let free_points = frame_points - demand.jumps * jump_points - demand.dwells * dwell_points;
    let ink_points =
        safe_ink_points(demand, free_points, frame_points, lit_percent) * lit_percent / 100;

    let moves = frame.words.as_chunks_mut().0;
    let mut count = time_moves(
        &mut moves[..demand.moves],
        demand,
        ink_points,
        jump_points,
        dwell_points,
    );
    if frame.settings.mirror_x || frame.settings.mirror_y {
        let flip = |is_mirrored: bool| if is_mirrored { SCREEN_MAX } else { 0 };
        let flips = Point::new(flip(frame.settings.mirror_x), flip(frame.settings.mirror_y));
        for words in &mut moves[..count] {
            *words = Move(*words).mirrored(flips).0;
        }
    }
    count += circle_border(&mut moves[count..], free_points - ink_points);
    let points = moves[..count]
        .iter()
        .map(|&words| Move(words).steps() + Move(words).dwell());
    debug_assert_eq!(
        points.sum::<u32>(),
        frame_points,
        "the moves fill the frame"
    );
    frame.layout = Layout::Xy { moves: count };
}

/// Returns how many moves are left. A vertex with no points is thinned away, and the next move
/// cuts its corner.
#[inline(never)] // Leaves the loop all of a Cortex-M's registers.
fn time_moves(
    moves: &mut [[u32; 2]],
    demand: &Demand,
    ink_points: u32,
    jump_points: u32,
    dwell_points: u32,
) -> usize {
    let mut shares = Shares::new(demand, ink_points);
    let moves = Cell::from_mut(moves).as_slice_of_cells();
    let mut free = moves.iter();
    for weighted in moves.iter().map(|words| Move(words.get())) {
        let steps = if weighted.has(Move::JUMP) {
            jump_points
        } else {
            shares.take(weighted.steps())
        };
        let timing = steps + (weighted.0[1] & Move::ONE_DWELL) * dwell_points;
        if timing > 0
            && let Some(slot) = free.next()
        {
            slot.set([weighted.0[0], timing]);
        }
    }
    moves.len() - free.len()
}

/// All of `free_points`, unless that would overheat a tiny or crowded scene.
fn safe_ink_points(demand: &Demand, free_points: u32, frame_points: u32, lit_percent: u32) -> u32 {
    let share = |points: u32, whole_weight: u32| {
        u64::from(points) * u64::from(demand.weight) / u64::from(whole_weight.max(1))
    };
    let at_slowest = share(
        free_points,
        LEAST_INK_UNITS * WEIGHT_PER_UNIT * lit_percent / 100,
    );
    let at_hottest = share(frame_points / SPOT_SHARE, demand.hottest_spot_weight);
    match u32::try_from(at_slowest.min(at_hottest)) {
        // Halved, so that the border has enough points to be a line and not a few dots.
        Ok(safe) if safe < free_points => safe / 2,
        _ => free_points,
    }
}

/// Spends `points` going round the edge of the screen, blanked. Returns the count of moves.
fn circle_border(moves: &mut [[u32; 2]], points: u32) -> usize {
    let corners = Rect::SCREEN.corners();
    let side_points = points.saturating_sub(1) / 4;
    if points > 0 {
        moves[0] = Move::new(
            corners[3],
            Move::JUMP | Move::BLANK,
            points - 4 * side_points,
            0,
        )
        .0;
    }
    if side_points == 0 {
        return usize::from(points > 0);
    }
    for (slot, corner) in moves[1..].iter_mut().zip(corners) {
        *slot = Move::new(corner, Move::BLANK, side_points, 0).0;
    }
    1 + corners.len()
}

/// Hands out points in proportion to weight, carrying each rounding error to the next segment.
struct Shares {
    /// Points per unit of weight, with 32 fraction bits.
    scale: u64,
    weight_so_far: u32,
    points_so_far: u32,
    least_points: u32,
    /// The most that can have been handed out after the next segment, leaving the rest their least.
    ceiling: u32,
}

impl Shares {
    fn new(demand: &Demand, points: u32) -> Self {
        let segments = demand.moves as u32 - demand.jumps;
        let least_points = u32::from(4 * segments <= 3 * points);
        Self {
            scale: (u64::from(points) << 32).div_ceil(demand.weight.max(1).into()),
            weight_so_far: 0,
            points_so_far: 0,
            least_points,
            ceiling: points - segments.saturating_sub(1) * least_points,
        }
    }

    #[inline]
    fn take(&mut self, weight: u32) -> u32 {
        self.weight_so_far += weight;
        let due = ((u64::from(self.weight_so_far) * self.scale) >> 32) as u32;
        let total = due
            .max(self.points_so_far + self.least_points)
            .min(self.ceiling);
        self.ceiling += self.least_points;
        total - core::mem::replace(&mut self.points_so_far, total)
    }
}
