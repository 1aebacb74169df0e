//! Pitch from the time between rising zero crossings.

const LOWEST_HZ: u32 = 50;
const HIGHEST_HZ: u32 = 350;
/// Crossings are timed to a 64th of a step, since a period may be as short as six steps.
const STEP: u32 = 64;
/// Periods within a twelfth of each other have the same pitch.
const STEADY_DIVISOR: u32 = 12;
const SMOOTHING_PERIODS: u32 = 6;
/// The trough's depth is forgotten over 64 steps (33 ms).
const TROUGH_DECAY_SHIFT: u32 = 6;
/// Two ADC codes, in the input's 512ths: anything shallower is the converter's own noise.
const SHALLOWEST_TROUGH: i32 = 1024;

#[derive(Clone, Debug)]
pub(super) struct PitchTracker {
    /// A second in the units that periods are timed in.
    second: u32,
    longest_period: u32,
    shortest_period: u32,
    rumble: i32,
    smoothed: [i32; 2],
    trough: i32,
    armed: bool,
    since_crossing: u32,
    last_period: u32,
    /// Smoothed over a steady run, whose first and last periods the filters bend. 0 for no pitch.
    period: u32,
    steady_periods: u8,
}

impl PitchTracker {
    /// A tracker that is given one value for every `samples_per_step` samples.
    pub(super) const fn new(sample_rate_hz: u32, samples_per_step: u32) -> Self {
        let second = sample_rate_hz.saturating_mul(STEP) / samples_per_step;
        Self {
            second,
            // A little slack keeps the band's own ends inside it.
            longest_period: second / (LOWEST_HZ - 1),
            shortest_period: second / (HIGHEST_HZ + 2),
            rumble: 0,
            smoothed: [0; 2],
            trough: 0,
            armed: false,
            since_crossing: second,
            last_period: 0,
            period: 0,
            steady_periods: 0,
        }
    }

    pub(super) fn hz(&self) -> u16 {
        let hz = (self.second + self.period / 2).checked_div(self.period);
        hz.map_or(0, |hz| hz.clamp(LOWEST_HZ, HIGHEST_HZ) as u16)
    }

    pub(super) fn steady_periods(&self) -> u8 {
        self.steady_periods
    }

    pub(super) fn push(&mut self, value: i32) {
        let before = self.smoothed[1];
        let now = self.band_pass(value);
        self.since_crossing = self.since_crossing.saturating_add(STEP);

        // Harmonics cross zero too. Only the crossing after a period's deepest trough counts.
        self.trough = (self.trough - (self.trough >> TROUGH_DECAY_SHIFT)).max(-now);
        if now < 0 {
            self.armed |= -now > SHALLOWEST_TROUGH && -now * 10 > self.trough * 7;
        } else if self.armed {
            self.armed = false;
            let overshoot = now as u32 * STEP / now.abs_diff(before);
            self.measure(self.since_crossing - overshoot);
            self.since_crossing = overshoot;
        }
        if self.since_crossing > self.longest_period + STEP {
            self.lose_pitch();
        }
    }

    /// One high-pass pole and two low-pass poles, which favour a voice's fundamental.
    fn band_pass(&mut self, value: i32) -> i32 {
        self.rumble += (value - self.rumble) >> 2;
        let mut output = value - self.rumble;
        for stage in &mut self.smoothed {
            *stage += (output - *stage) >> 1;
            output = *stage;
        }
        output
    }

    fn measure(&mut self, period: u32) {
        if !(self.shortest_period..=self.longest_period).contains(&period) {
            return self.lose_pitch();
        }
        let is_steady = period.abs_diff(self.last_period) <= self.last_period / STEADY_DIVISOR;
        self.steady_periods = if is_steady {
            self.steady_periods.saturating_add(1)
        } else {
            1
        };
        let earlier = u32::from(self.steady_periods - 1).min(SMOOTHING_PERIODS - 1);
        self.period = (earlier * self.period + period + earlier.div_ceil(2)) / (earlier + 1);
        self.last_period = period;
    }

    fn lose_pitch(&mut self) {
        self.last_period = 0;
        self.period = 0;
        self.steady_periods = 0;
    }
}
