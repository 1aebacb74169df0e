//! How the sweep's speed divides a column's ink among the beam's visits to it.

use crate::budget::cost;
use crate::frame::{Columns, FINE_COLUMN_SHIFT, MAX_COLUMNS};
use crate::{FRAMES_PER_SECOND, Settings};

/// A slow sweep fits several passes in a column.
pub(crate) const LONGEST_PASS_POINTS: u32 = 64;
/// Ink that is drawn less often than this flickers. Both rates are clear of the round
/// numbers that a generator is set to.
const STEADY_MILLIHERTZ: u32 = 47_300;
/// Where a column is visited more often than this, its spans take turns.
const TURN_MILLIHERTZ: u32 = 56_700;
const MOST_SPANS: u32 = 24;
/// The beam may take this much of the core, where the ink is thickest.
const BEAM_PERCENT: u32 = 70;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// Whether each slope draws its own half of a column.
    pub halves_columns: bool,
    /// The spans of a half take turns in at least this many groups.
    pub visits_in_tick: usize,
    /// A pass over more only skims them.
    pub most_spans: usize,
    pub passes_in_column: u32,
    columns_per_second: u32,
    hertz: u32,
}

impl Pace {
    pub fn new(settings: &Settings, millihertz: u32, layout: Columns) -> Self {
        let halves_columns = layout.are_halved;
        let columns = MAX_COLUMNS as u32 >> (layout.shift - FINE_COLUMN_SHIFT);
        let columns_per_second = (millihertz / 10 * 2 * columns / 100).max(1);
        let column_points = (settings.point_rate() / columns_per_second).max(1);
        let passes_in_column = column_points.div_ceil(LONGEST_PASS_POINTS);
        let per_point = settings.budget.per_second() / 100 * BEAM_PERCENT / settings.point_rate();
        let pass_points = column_points.min(LONGEST_PASS_POINTS);
        let for_spans = match layout.are_skimmed {
            true => cost::SKIMMED_POINT * pass_points,
            false => (per_point.saturating_sub(cost::SWEEP_POINT) * pass_points)
                .saturating_sub(cost::PASS),
        };
        let most_spans = for_spans / cost::SPAN_IN_PASS;
        let visits = millihertz / TURN_MILLIHERTZ * u32::from(halves_columns);
        Self {
            halves_columns,
            visits_in_tick: visits.max(1) as usize,
            most_spans: most_spans.clamp(1, MOST_SPANS) as usize,
            passes_in_column,
            columns_per_second,
            hertz: millihertz / 1000,
        }
    }

    pub fn is_steady(millihertz: u32) -> bool {
        millihertz >= STEADY_MILLIHERTZ
    }

    pub fn passes_per_tick(&self) -> u32 {
        self.columns_per_second * self.passes_in_column / FRAMES_PER_SECOND
    }

    /// What the beam spends in a tick on each span, on a steady sweep.
    pub fn span_cost(&self) -> u32 {
        let slopes_per_second = self.hertz * (2 - u32::from(self.halves_columns));
        let per_second = slopes_per_second / self.visits_in_tick as u32;
        cost::SPAN_IN_PASS * per_second.max(FRAMES_PER_SECOND) / FRAMES_PER_SECOND
    }
}
