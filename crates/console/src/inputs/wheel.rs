//! Steering: a wheel with an MPU-6050 motion sensor on it, or a potentiometer.

mod fusion;
mod mpu6050;
#[cfg(test)]
mod tests;

use embedded_hal::i2c::I2c;
use scope_games::{Controls, TICKS_PER_SECOND};
use scope_gfx::Angle;

use fusion::Fusion;

/// A potentiometer turns about 270°. Its ends count as this far from centre, so that the racer's
/// full lock is a comfortable twist.
const POT_END_DEGREES: i32 = 67;
/// ADC codes on each side of the middle that count as straight ahead.
const POT_DEAD_CODES: i32 = 32;
/// How long to leave the bus alone after the sensor fails to answer.
const RETRY_TICKS: u8 = TICKS_PER_SECOND as u8 / 2;
/// The gyro needs about 30 ms to start.
const WAKING_TICKS: u8 = 3;

/// The steering angle for a potentiometer's 12-bit reading, which rises as it is turned clockwise.
pub fn steering_from_pot(code: u16) -> Angle {
    let middle = i32::from(Controls::KNOB_MAX / 2);
    let clockwise = i32::from(code.min(Controls::KNOB_MAX - 1)) - middle;
    let past_dead_zone = clockwise - clockwise.clamp(-POT_DEAD_CODES, POT_DEAD_CODES);
    let end = i32::from(Angle::from_degrees(POT_END_DEGREES).to_bits());
    Angle::from_bits((-past_dead_zone * end / (middle - POT_DEAD_CODES)) as u16)
}

/// A steering wheel with an MPU-6050 at I²C address 0x68.
///
/// The sensor lies flat on the face of the wheel, its chip towards the driver and its Y arrow up.
/// It may be plugged in or pulled out at any time.
#[derive(Debug)]
pub struct Wheel<I> {
    bus: I,
    is_awake: bool,
    waiting_ticks: u8,
    fusion: Fusion,
}

impl<I: I2c> Wheel<I> {
    /// A wheel on `bus`, which is not touched until the first [`read`](Self::read).
    pub fn new(bus: I) -> Self {
        Self {
            bus,
            is_awake: false,
            waiting_ticks: 0,
            fusion: Fusion::default(),
        }
    }

    /// The wheel's angle, or `None` while there is no sensor. Call it once in every tick.
    ///
    /// It moves at most 16 bytes over the bus, which takes about 0.4 ms at 400 kHz.
    pub fn read(&mut self) -> Option<Angle> {
        if self.waiting_ticks > 0 {
            self.waiting_ticks -= 1;
            return None;
        }
        if !self.is_awake {
            self.is_awake = mpu6050::wake(&mut self.bus).is_some();
            self.waiting_ticks = if self.is_awake {
                WAKING_TICKS
            } else {
                RETRY_TICKS
            };
            self.fusion = Fusion::default();
            return None;
        }
        let motion = mpu6050::measure(&mut self.bus);
        self.is_awake = motion.is_some();
        Some(self.fusion.update(motion?))
    }
}
