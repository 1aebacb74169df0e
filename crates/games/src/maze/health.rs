//! The two meters, each of which kills at 100.

use crate::TICKS_PER_SECOND;

/// Meters count in parts of a point, chosen so that each rate is a whole number a tick.
pub(super) const POINT: u32 = 5 * TICKS_PER_SECOND;
pub(super) const FATAL: u32 = 100 * POINT;
const ALARMING: u32 = 80 * POINT;
const COUGHING: u32 = 60 * POINT;

const STRESS_AT_START: u32 = 10 * POINT;
/// 1 a second.
const STRESS_PER_TICK: u32 = POINT / TICKS_PER_SECOND;
/// 1.6 a second.
const RECOVERY_PER_TICK: u32 = 16 * POINT / 10 / TICKS_PER_SECOND;
const CIGARETTE_CALM: u32 = 35 * POINT;
const CIGARETTE_HARM: u32 = 45 * POINT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Death {
    Stress,
    Lungs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Health {
    pub(super) stress: u32,
    pub(super) lungs: u32,
}

impl Health {
    pub(super) const START: Self = Self {
        stress: STRESS_AT_START,
        lungs: 0,
    };

    pub(super) fn tick(&mut self, smoking: bool) {
        if !smoking {
            self.stress += STRESS_PER_TICK;
        }
        self.lungs = self.lungs.saturating_sub(RECOVERY_PER_TICK);
    }

    pub(super) fn finish_cigarette(&mut self) {
        self.stress = self.stress.saturating_sub(CIGARETTE_CALM);
        self.lungs += CIGARETTE_HARM;
    }

    /// Whether a cigarette lit now would leave the lungs short of fatal.
    pub(super) fn can_take_a_cigarette(&self) -> bool {
        self.lungs + CIGARETTE_HARM < FATAL
    }

    pub(super) fn coughs(&self) -> bool {
        self.lungs > COUGHING
    }

    pub(super) fn death(&self) -> Option<Death> {
        if self.lungs >= FATAL {
            Some(Death::Lungs)
        } else {
            (self.stress >= FATAL).then_some(Death::Stress)
        }
    }
}

/// Whether a meter is high enough for its bar to flash.
pub(super) fn is_alarming(meter: u32) -> bool {
    meter > ALARMING
}
