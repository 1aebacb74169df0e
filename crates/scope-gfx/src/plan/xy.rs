//! Plans the XY rig: lays the tour out as moves, each weighted by the beam time that it needs.

use super::selection::Selection;
use super::timing::{self, Demand, WEIGHT_PER_UNIT};
use super::tour::Tour;
use crate::display_list::Vertex;
use crate::frame::Move;
use crate::geometry::approximate_length;
use crate::{DisplayList, Frame, Pen, Point, SCREEN_MAX, Settings, Stroke};

/// The fastest that ink is drawn. At 500,000 points a second its points are then 32 units apart.
const TOP_SPEED_UNITS_PER_SECOND: u32 = 16_000_000;
/// Thinning may skip a vertex when segments are shorter than the widest spacing over this.
const DETAIL_PER_STEP: u32 = 4;
/// A dot is as bright as this much line.
const DOT_UNITS: u32 = 24;
/// Ink this close together on both axes heats one spot of phosphor.
const SPOT_UNITS: u32 = 32;

pub(super) fn plan(list: &DisplayList, tour: &mut Tour, frame: &mut Frame) -> Selection {
    let settings = frame.settings;
    let jump_points = timing::jump_points(&settings);
    let weight_per_point = WEIGHT_PER_UNIT * TOP_SPEED_UNITS_PER_SECOND / settings.point_rate();
    let selection = Selection::new(
        list,
        settings.points_per_frame(),
        |stroke| jump_points + fewest_points(stroke, weight_per_point),
        |_| jump_points + 1,
    );
    let mut layout = MoveWriter::new(frame.words.as_chunks_mut().0, &settings);
    for &visit in tour.update(list, &selection) {
        layout.stroke(list.stroke(usize::from(visit / 2)), visit % 2 == 1);
    }
    let demand = layout.demand;
    timing::share_out(frame, &demand, selection.spare());
    selection
}

fn fewest_points(stroke: Stroke<'_>, weight_per_point: u32) -> u32 {
    let brightness = u32::from(stroke.style.brightness_percent);
    let weights = stroke
        .segments()
        .map(|(from, to)| weight(to.point() - from.point(), to, brightness));
    let total: u32 = weights.sum();
    let segments = stroke.vertices.len() as u32 - 1;
    let for_detail = segments.min(total / (weight_per_point / DETAIL_PER_STEP));
    total.div_ceil(weight_per_point).max(for_detail).max(1)
}

/// The beam time for a segment that was drawn to `end`.
#[inline]
fn weight(offset: Point, end: Vertex, brightness_percent: u32) -> u32 {
    let length = match approximate_length(offset.x, offset.y) {
        0 => DOT_UNITS,
        length => length,
    };
    let halves = length << u32::from(end.arrives_by(Pen::Draw));
    (halves * brightness_percent).div_ceil(2 * 100 / WEIGHT_PER_UNIT)
}

struct MoveWriter<'a> {
    moves: &'a mut [[u32; 2]],
    /// Mirroring a coordinate flips all twelve of its bits.
    mirror: Point,
    demand: Demand,
    spot: Point,
    spot_weight: u32,
}

impl<'a> MoveWriter<'a> {
    fn new(moves: &'a mut [[u32; 2]], settings: &Settings) -> Self {
        let flip = |mirrored: bool| if mirrored { SCREEN_MAX } else { 0 };
        Self {
            moves,
            mirror: Point::new(flip(settings.mirror_x), flip(settings.mirror_y)),
            demand: Demand::default(),
            spot: Point::ZERO,
            spot_weight: 0,
        }
    }

    #[inline(never)] // Leaves the loop all of a Cortex-M's registers.
    fn stroke(&mut self, stroke: Stroke<'_>, backward: bool) {
        let vertices = stroke.vertices;
        let last = vertices.len() - 1;
        let brightness = u32::from(stroke.style.brightness_percent);
        let mut from = vertices[if backward { last } else { 0 }].point();
        self.push(from, Move::JUMP | Move::BLANK, 0);
        self.demand.jumps += 1;
        // With no heading yet, the first segment counts as a corner: the dwell after the jump.
        let mut heading = Point::ZERO;
        for segment in 1..=last {
            let (to, drawn_to) = if backward {
                (
                    vertices[last - segment].point(),
                    vertices[last - segment + 1],
                )
            } else {
                (vertices[segment].point(), vertices[segment])
            };
            let offset = Point::new(to.x - from.x, to.y - from.y);
            if offset.x * heading.x + offset.y * heading.y <= 0 {
                self.dwell();
            }
            let weight = weight(offset, drawn_to, brightness);
            self.push(to, 0, weight);
            self.add_weight(to, weight);
            (from, heading) = (to, offset);
        }
        self.dwell();
    }

    #[inline]
    fn push(&mut self, target: Point, flags: u32, weight: u32) {
        let target = Point::new(target.x ^ self.mirror.x, target.y ^ self.mirror.y);
        self.moves[self.demand.moves] = Move::new(target, flags, weight, 0).0;
        self.demand.moves += 1;
    }

    #[inline]
    fn dwell(&mut self) {
        let last = &mut self.moves[self.demand.moves - 1];
        *last = Move(*last).timed(Move(*last).steps(), 1).0;
        self.demand.dwells += 1;
    }

    #[inline]
    fn add_weight(&mut self, at: Point, weight: u32) {
        self.demand.weight += weight;
        if at.x.abs_diff(self.spot.x) | at.y.abs_diff(self.spot.y) < SPOT_UNITS {
            self.spot_weight += weight;
            self.demand.hottest_spot_weight = self.demand.hottest_spot_weight.max(self.spot_weight);
        } else {
            (self.spot, self.spot_weight) = (at, 0);
        }
    }
}
