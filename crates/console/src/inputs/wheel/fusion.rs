//! A complementary filter. The gyro is quick but drifts; gravity is true, but every shake of the
//! wheel disturbs it. So the gyro moves the angle, and gravity slowly corrects it.

use scope_games::TICKS_PER_SECOND;
use scope_gfx::Angle;

use super::mpu6050::{COUNTS_PER_G, COUNTS_PER_TURN_A_SECOND, Motion};

/// Angles here have 16 more bits than an [`Angle`], so a whole turn is the wrap of an `i32`.
const EXTRA_BITS: u32 = 16;
/// How far one gyro count turns the wheel in a tick.
const TURN_PER_COUNT: i32 = (u32::MAX / COUNTS_PER_TURN_A_SECOND / TICKS_PER_SECOND) as i32;
/// Each tick, the angle moves by its difference from gravity's divided by this.
const CORRECTION_TICKS: i32 = 24;
/// The estimate of the gyro's offset follows as fast as it can without overshoot.
const DRIFT_TICKS: i32 = 4 * CORRECTION_TICKS * CORRECTION_TICKS;
/// Below this much gravity across its face, the wheel lies too flat to tell which way is up.
const LEAST_GRAVITY: u32 = COUNTS_PER_G as u32 / 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fusion {
    angle: Option<i32>,
    /// The false turn that the gyro reports in each tick.
    drift: i32,
}

impl Fusion {
    pub fn update(&mut self, motion: Motion) -> Angle {
        let by_gravity = angle_by_gravity(motion);
        let turn = (i32::from(motion.gyro_z) * TURN_PER_COUNT).saturating_sub(self.drift);
        let by_gyro = self.angle.map_or(by_gravity, |it| it.wrapping_add(turn));
        let error = by_gravity.wrapping_sub(by_gyro);
        self.drift = self.drift.saturating_sub(error / DRIFT_TICKS);
        let angle = by_gyro.wrapping_add(error / CORRECTION_TICKS);
        self.angle = Some(angle);
        Angle::from_bits((angle >> EXTRA_BITS) as u16)
    }
}

/// A wheel put down flat counts as straight, so that it does not steer a car driven by the pad.
fn angle_by_gravity(motion: Motion) -> i32 {
    let (x, y) = (i32::from(motion.accel_x), i32::from(motion.accel_y));
    if x.unsigned_abs().pow(2) + y.unsigned_abs().pow(2) < LEAST_GRAVITY.pow(2) {
        return 0;
    }
    // At rest the reading points up: along Y when straight, and along X after a quarter turn left.
    i32::from(Angle::atan2(x, y).to_bits() as i16) << EXTRA_BITS
}
