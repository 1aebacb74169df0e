//! Predicts a generator's edges: a least-squares filter over its period and the period's drift.

/// Times are in points, with this many bits of fraction.
pub(super) const FRACTION_BITS: u32 = 8;
/// Below this, drift within one period is large enough to need predicting. Above it, predicting
/// drift would only magnify jitter.
const DRIFT_MATTERS_BELOW_HZ: i64 = 45;
/// The edges that can be missed in a row.
const COASTING_PERIODS: i64 = 4;
/// How far from its prediction an edge can be: jitter, in points and thousandths of a period…
const GATE_POINTS: i64 = 4;
const GATE_PERMILLE: i64 = 3;
/// …and drift that was not predicted, in thousandths a second.
const GATE_DRIFT_PERMILLE: i64 = 25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rhythm {
    last_edge: i64,
    /// The period at the moment of the last edge.
    period: i64,
    /// How much longer each period is than the one before.
    drift: i64,
    edges: u32,
    second: i64,
}

impl Rhythm {
    pub fn new(first_edge: i64, last_edge: i64, second: i64) -> Self {
        Self {
            last_edge,
            period: last_edge - first_edge,
            drift: 0,
            edges: 2,
            second,
        }
    }

    pub fn last_edge(&self) -> i64 {
        self.last_edge
    }

    pub fn period(&self) -> i64 {
        self.period
    }

    pub fn edges(&self) -> u32 {
        self.edges
    }

    /// Any two edges make a period. A third shows that it repeats.
    pub fn is_confirmed(&self) -> bool {
        self.edges >= 3
    }

    pub fn lost_at(&self) -> i64 {
        self.last_edge + self.period * (COASTING_PERIODS + 1) + self.period / 2
    }

    /// Also true once it has drifted out of all reason, which only noise can make it do.
    pub fn is_lost(&self, now: i64) -> bool {
        let plausible = (self.second / 1000..2 * self.second).contains(&self.period)
            && self.drift.abs() < self.period / 16;
        now > self.lost_at() || !plausible
    }

    /// The start and length of the period that holds `now`.
    pub fn period_around(&self, now: i64) -> (i64, i64) {
        let periods = (now - self.last_edge) / self.period;
        let start = self.predict(periods);
        (start, self.predict(periods + 1) - start)
    }

    /// Learns from the edge if it came when one was due, and says whether it did.
    pub fn accept(&mut self, at: i64) -> bool {
        let periods = (at - self.last_edge + self.period / 2) / self.period;
        let drift_permille = GATE_DRIFT_PERMILLE * periods * periods * self.period / self.second;
        let gate = (GATE_POINTS << FRACTION_BITS)
            + self.period * (GATE_PERMILLE * periods + drift_permille) / 1000;
        let fits = periods >= 1 && (at - self.predict(periods)).abs() <= gate;
        if fits {
            self.correct(at, periods);
        }
        fits
    }

    /// Takes `at` as the edge that ends `periods` more periods.
    pub fn correct(&mut self, at: i64, periods: i64) {
        let predicted = self.predict(periods);
        let error = at - predicted;
        self.edges = self.edges.saturating_add(1);
        self.period += periods * self.drift;
        // These gains equal a least-squares fit to the last `n` edges. Faster sweeps drift less
        // per edge, so they can average over more.
        let hertz = self.second / self.period.max(1);
        if hertz < DRIFT_MATTERS_BELOW_HZ {
            let n = i64::from(self.edges).min(4 + hertz / 4);
            let whole = n * (n + 1) * (n + 2);
            self.last_edge = predicted + error * 3 * (3 * n * n - 3 * n + 2) / whole;
            self.period += error * 18 * (2 * n - 1) / (whole * periods);
            self.drift += error * 60 / (whole * periods * periods);
        } else {
            let n = i64::from(self.edges).min(3 + hertz / 40);
            let whole = n * (n + 1);
            self.last_edge = predicted + error * 2 * (2 * n - 1) / whole;
            self.period += error * 6 / (whole * periods);
            self.drift = 0;
        }
    }

    fn predict(&self, periods: i64) -> i64 {
        self.last_edge + periods * self.period + periods * periods * self.drift / 2
    }
}
