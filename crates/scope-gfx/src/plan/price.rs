//! What a scene on the sweep rig costs the core, and how much of one there is room for.

use super::columns::MOST_SORTED;
use crate::budget::cost;
use crate::frame::{Columns, MAX_COLUMNS, MAX_SPANS};
use crate::pace::Pace;
use crate::work::Work;
use crate::{DisplayList, Frame};

/// However slow the core, it is taken to have this many instructions for the ink. More than the
/// most would be of no use, since memory runs out first.
const LEAST_ROOM: u32 = 64 * 1024;
const MOST_ROOM: u32 = 1024 * MAX_SPANS as u32;

/// How much ink a scene has.
#[derive(Clone, Copy)]
pub(super) struct Census {
    pub spans: u32,
    /// The sum of their heights, none taken as more than steep. Level lines are the quickest to draw.
    pub climb: u32,
    /// How many spans are in the average span's column.
    pub crowding: u32,
}

pub(super) struct Price {
    /// What is spent whichever strokes are kept, and what each span adds.
    fixed: Work,
    span: Work,
    /// The instructions left for the ink, and a span's share of those or of memory if that is more.
    pub room: u32,
    span_share: u32,
}

impl Price {
    /// `counts` is how often the list is gone over.
    pub fn new(
        list: &DisplayList,
        frame: &Frame,
        layout: Columns,
        census: Census,
        counts: u32,
    ) -> Self {
        let settings = &frame.settings;
        let millihertz = frame.slot.expected_millihertz();
        let is_steady = Pace::is_steady(millihertz);
        let pace = Pace::new(settings, millihertz, layout);

        let (vertices, strokes) = (list.vertex_count() as u32, list.strokes().len() as u32);
        let counting = counts * (vertices * cost::COUNTED_RUN + strokes * cost::COUNTED_STROKE);
        // A slow sweep can spend a whole tick in the thick of the ink.
        let spans_in_pass = match (layout.are_skimmed, is_steady) {
            (true, _) => pace.most_spans as u32,
            (false, false) => census.crowding.min(pace.most_spans as u32),
            (false, true) => 0,
        };
        let pays_by_span = u32::from(is_steady && !layout.are_skimmed);
        let fixed = Work {
            making: (list.work()).saturating_add(counting + MAX_COLUMNS as u32 * cost::COLUMN),
            showing: settings.points_per_frame() * cost::SWEEP_POINT
                + pace.passes_per_tick() * (cost::PASS + spans_in_pass * cost::SPAN_IN_PASS)
                + pays_by_span * census.climb * cost::CLIMBED_UNIT,
        };
        let span = Work {
            making: cost::SPAN + cost::TURNED_SPAN * u32::from(settings.mirror_y),
            showing: pays_by_span * pace.span_cost(),
        };
        let most_sorting = cost::SORTING_STEP * census.crowding.min(MOST_SORTED as u32) / 2;
        let room = fixed.spare(settings.budget).clamp(LEAST_ROOM, MOST_ROOM);
        Self {
            fixed,
            span,
            room,
            span_share: (span.making + most_sorting + span.showing)
                .max(room.div_ceil(MAX_SPANS as u32)),
        }
    }

    /// How much of the room this much ink takes.
    pub fn wanted(&self, spans: u32, vertices: usize) -> u32 {
        spans * self.span_share + vertices as u32 * cost::RUN
    }

    pub fn of(&self, spans: u32, vertices: usize, sorting_steps: u32) -> Work {
        let mut work = self.fixed;
        work.add(spans * self.span.making + vertices as u32 * cost::RUN);
        work.add(sorting_steps * cost::SORTING_STEP);
        work.showing += spans * self.span.showing;
        work
    }
}
