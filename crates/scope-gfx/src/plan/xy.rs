//! Plans the XY rig: lays the tour out as moves, each weighted by the beam time that it needs.

use super::improve;
use super::selection::{Room, Selection};
use super::timing::{self, Demand, WEIGHT_PER_UNIT};
use super::tour::Tour;
use crate::budget::cost;
use crate::display_list::Vertex;
use crate::frame::Move;
use crate::geometry::approximate_length;
use crate::work::Work;
use crate::{DisplayList, Frame, Point, Priority, Settings, Stroke};

/// The fastest that ink is drawn. At 500,000 points a second its points are then 32 units apart.
const TOP_SPEED_UNITS_PER_SECOND: u32 = 16_000_000;
/// Thinning may skip a vertex when segments are shorter than the widest spacing over this.
const DETAIL_PER_STEP: u32 = 4;
/// A dot is as bright as this much line.
const DOT_UNITS: u32 = 24;
/// Ink this close together on both axes heats one spot of phosphor.
const SPOT_UNITS: u32 = 32;
/// However slow the core, it is taken to have time for this many moves.
const LEAST_MOVES: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct XyPlanner {
    tour: Tour,
    /// Whether the last scene was short of points, so that the next is measured before it is laid out.
    is_crowded: bool,
}

impl XyPlanner {
    pub const fn new() -> Self {
        Self {
            tour: Tour::new(),
            is_crowded: false,
        }
    }

    pub fn plan(&mut self, list: &DisplayList, frame: &mut Frame) -> (Selection, Work) {
        let settings = frame.settings;
        let (points, speed) = (settings.points_per_frame(), Speed::new(&settings));
        let (vertices, strokes) = (list.vertex_count(), list.strokes().len());
        let trials = improve::most_trials(list.work(), settings.prompt);
        let mut work = Work {
            making: list.work().saturating_add(cost::TOUR),
            showing: points * cost::XY_POINT,
        };
        let room = |work: Work| {
            let spare = work.spare(settings.budget);
            let spare = spare.saturating_sub(trials.max(strokes) as u32 * cost::PLACING_TRIAL);
            spare.max(stroke_work(LEAST_MOVES, 0))
        };
        let work_of = |stroke: Stroke<'_>| stroke_work(stroke.vertices.len(), 1);

        // Most scenes have points enough, and laying them out is then all the measuring they need.
        if !self.is_crowded {
            let (wanted, all) = (stroke_work(vertices, strokes), room(work));
            let mut selection = Selection::whole(wanted, all);
            if wanted > all {
                work.add(strokes as u32 * cost::CHOICE);
                let player = u32::MAX;
                selection = Selection::new(list, Room { all, player }, work_of, work_of);
            }
            let demand = self.lay_out(list, &selection, trials, frame, &mut work);
            if let Some(spare) = points.checked_sub(demand.fewest_points) {
                timing::share_out(frame, &demand, spare);
                let whole = Selection::whole(demand.fewest_points, points);
                return (if wanted > all { selection } else { whole }, work);
            }
        }

        work.add(vertices as u32 * cost::MEASURED_VERTEX + strokes as u32 * cost::CHOICE);
        // If the core is short too, a stroke costs its share of that or of the points.
        let is_core_short = stroke_work(vertices, strokes) > room(work);
        let work_per_point = (room(work) / points).max(1);
        let core_share = |stroke: Stroke<'_>| {
            u32::from(is_core_short) * work_of(stroke).div_ceil(work_per_point)
        };
        let (all, player) = (points, points);
        let selection = Selection::new(
            list,
            Room { all, player },
            |stroke| speed.measure(stroke).max(core_share(stroke)),
            |_| speed.jump_points + 1,
        );
        let demand = self.lay_out(list, &selection, trials, frame, &mut work);
        let is_nearly_full = demand.fewest_points > points - points / 8;
        self.is_crowded = selection.spare() == 0 && (is_nearly_full || !is_core_short);
        timing::share_out(frame, &demand, selection.spare());
        (selection, work)
    }

    /// The tour starts with the player, who is then the first to answer a press.
    fn lay_out(
        &mut self,
        list: &DisplayList,
        selection: &Selection,
        trials: usize,
        frame: &mut Frame,
        work: &mut Work,
    ) -> Demand {
        let visits = self.tour.update(list, selection, trials, work);
        let player = list.first_of(Priority::Player);
        let start = player.and_then(|index| {
            let is_player = |visit: &u16| usize::from(visit / 2) == index;
            visits.iter().position(is_player)
        });
        let (later, first) = visits.split_at(start.unwrap_or(0));

        let mut layout = MoveWriter {
            speed: Speed::new(&frame.settings),
            moves: frame.words.as_chunks_mut().0,
            demand: Demand::default(),
            spot: Spot::default(),
        };
        for &visit in first.iter().chain(later) {
            let stroke = list.stroke(usize::from(visit / 2));
            if visit % 2 == 1 {
                layout.stroke::<true>(stroke);
            } else {
                layout.stroke::<false>(stroke);
            }
        }
        let (moves, jumps) = (layout.demand.moves as u32, layout.demand.jumps);
        work.add(moves * cost::MOVE + jumps * cost::VISIT);
        work.showing += moves * cost::LEG;
        Demand {
            hottest_spot_weight: layout.spot.hottest_weight(),
            ..layout.demand
        }
    }
}

/// What it takes to plan strokes and put them out.
fn stroke_work(vertices: usize, strokes: usize) -> u32 {
    vertices as u32 * (cost::MOVE + cost::LEG) + strokes as u32 * cost::VISIT
}

/// The fastest that the beam may go.
#[derive(Clone, Copy)]
struct Speed {
    jump_points: u32,
    weight_per_point: u32,
}

impl Speed {
    fn new(settings: &Settings) -> Self {
        Self {
            jump_points: timing::jump_points(settings),
            weight_per_point: WEIGHT_PER_UNIT * TOP_SPEED_UNITS_PER_SECOND / settings.point_rate(),
        }
    }

    fn measure(self, stroke: Stroke<'_>) -> u32 {
        let brightness = u32::from(stroke.style.brightness_percent);
        let weights = stroke
            .segments()
            .map(|(from, to)| weight(length(offset(from, to)), to, brightness));
        self.fewest_points(stroke, weights.sum())
    }

    #[inline]
    fn fewest_points(self, stroke: Stroke<'_>, weight: u32) -> u32 {
        let segments = stroke.vertices.len() as u32 - 1;
        let for_detail = segments.min(weight / (self.weight_per_point / DETAIL_PER_STEP));
        self.jump_points + (weight.div_ceil(self.weight_per_point).max(for_detail)).max(1)
    }
}

#[inline(always)]
fn offset(from: Vertex, to: Vertex) -> Point {
    let (from, to) = (from.point(), to.point());
    Point::new(to.x - from.x, to.y - from.y)
}

#[inline(always)]
fn length(offset: Point) -> u32 {
    match approximate_length(offset.x, offset.y) {
        0 => DOT_UNITS,
        length => length,
    }
}

/// The beam time for a segment that was drawn to `end`.
#[inline(always)]
fn weight(length: u32, end: Vertex, brightness_percent: u32) -> u32 {
    let below = (length * brightness_percent).wrapping_sub(1) / (100 / WEIGHT_PER_UNIT);
    (below >> u32::from(end.is_drawn_twice())) + 1
}

/// Where the beam has lately stayed, and the weight of its short segments there.
#[derive(Clone, Copy, Default)]
struct Spot {
    place: u32,
    weight: u32,
    /// Of any earlier spot.
    most_weight: u32,
}

impl Spot {
    #[inline(always)]
    fn heat(&mut self, place: u32, weight: u32) {
        // Both axes are compared at once, in the halves of a word.
        const BOTH: u32 = 1 << 16 | 1;
        let from_corner = (place + SPOT_UNITS * BOTH).wrapping_sub(self.place);
        if from_corner & !((2 * SPOT_UNITS - 1) * BOTH) == 0 {
            self.weight += weight;
        } else {
            self.most_weight = self.hottest_weight();
            (self.place, self.weight) = (place, 0);
        }
    }

    fn hottest_weight(&self) -> u32 {
        self.most_weight.max(self.weight)
    }
}

struct MoveWriter<'a> {
    speed: Speed,
    moves: &'a mut [[u32; 2]],
    demand: Demand,
    spot: Spot,
}

impl MoveWriter<'_> {
    #[inline(never)] // Leaves the loop all of a Cortex-M's registers.
    fn stroke<const BACKWARD: bool>(&mut self, stroke: Stroke<'_>) {
        let (demand, spot) = (&mut self.demand, &mut self.spot);
        let vertices = stroke.vertices;
        let vertex = |index: usize| {
            vertices[if BACKWARD {
                vertices.len() - 1 - index
            } else {
                index
            }]
        };
        let moves = &mut self.moves[demand.moves..][..vertices.len()];
        let mut from = vertex(0);
        moves[0] = [from.place() | Move::JUMP | Move::BLANK, 0];

        let brightness = u32::from(stroke.style.brightness_percent);
        // With no heading yet, the first segment counts as a corner: the dwell after the jump.
        let (mut heading, mut total) = (Point::ZERO, 0);
        for index in 1..vertices.len() {
            let to = vertex(index);
            let offset = offset(from, to);
            if offset.x * heading.x + offset.y * heading.y <= 0 {
                moves[index - 1][1] |= Move::ONE_DWELL;
                demand.dwells += 1;
            }
            let length = length(offset);
            let weight = weight(length, if BACKWARD { from } else { to }, brightness);
            moves[index] = [to.place(), weight];
            total += weight;
            if length < 3 * SPOT_UNITS / 2 {
                spot.heat(to.place(), weight);
            }
            (from, heading) = (to, offset);
        }
        moves[vertices.len() - 1][1] |= Move::ONE_DWELL;
        demand.dwells += 1;
        demand.jumps += 1;
        demand.moves += stroke.vertices.len();
        demand.weight += total;
        demand.fewest_points += self.speed.fewest_points(stroke, total);
    }
}
