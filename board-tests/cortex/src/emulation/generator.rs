//! The function generator's sync output.

use std::time::Duration;

use scope_gfx::Edge;

use crate::time::{self, MICROSECOND, SECOND, Time};

/// Early in a point, so that at the usual rates no edge falls in the last 200 ns of one. The M4
/// starts its timers one after another, and counts such an edge as the next point's.
const FIRST_RISE: Time = 3_000 * MICROSECOND + MICROSECOND / 20;

/// A pulse train on the trigger pin. Its times count from the board's first point.
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    period: Time,
    high: Time,
}

impl Generator {
    /// A square wave.
    pub fn square(hz: u64) -> Self {
        let period = SECOND / hz;
        Self {
            period,
            high: period / 2,
        }
    }

    /// Pulses of 100 ns, as some generators give.
    pub fn narrow_pulses(hz: u64) -> Self {
        Self {
            high: MICROSECOND / 10,
            ..Self::square(hz)
        }
    }

    /// Where its triangle has the beam, this long after the first point: 0 at the left, 1 at the right.
    pub fn x(self, since_first_point: Duration) -> f64 {
        let since_rise =
            time::from_duration(since_first_point) + self.period - FIRST_RISE % self.period;
        let turn = (since_rise % self.period) as f64 / self.period as f64;
        2.0 * turn.min(1.0 - turn)
    }

    pub(crate) fn edge(self, index: u64) -> (Edge, Time) {
        let rise = FIRST_RISE + index / 2 * self.period;
        if index.is_multiple_of(2) {
            (Edge::Rising, rise)
        } else {
            (Edge::Falling, rise + self.high)
        }
    }
}
