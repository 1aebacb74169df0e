//! The MPU-6050's registers.

use embedded_hal::i2c::I2c;

/// With the AD0 pin low, as the common breakout boards have it.
const ADDRESS: u8 = 0x68;

/// `GYRO_CONFIG` and `ACCEL_CONFIG` follow it.
const CONFIG: u8 = 0x1A;
/// The first of the measurements: acceleration, temperature and rotation, each 16 bits big-endian.
const ACCEL_XOUT_H: u8 = 0x3B;
const PWR_MGMT_1: u8 = 0x6B;
const WHO_AM_I: u8 = 0x75;

/// The MPU-6050, and the MPU-6500 and MPU-9250, which have the same registers.
const KNOWN_CHIPS: [u8; 3] = [0x68, 0x70, 0x71];
/// Clears the sleep bit, and takes the clock from the X gyro.
const AWAKE: u8 = 1;
/// A 20 Hz low-pass filter, which is below half of the rate at which we read.
const FILTER_20_HZ: u8 = 4;
const GYRO_500_DEGREES_A_SECOND: u8 = 1 << 3;
const ACCEL_2_G: u8 = 0;

pub(super) const COUNTS_PER_G: i32 = 16384;
/// 65.5 counts for each degree a second.
pub(super) const COUNTS_PER_TURN_A_SECOND: u32 = 23_580;

/// What matters to a wheel whose axle is the sensor's Z axis, in the sensor's counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub accel_x: i16,
    pub accel_y: i16,
    pub gyro_z: i16,
}

/// Sets the sensor up and starts it. `None` if it is not there.
pub(super) fn wake(bus: &mut impl I2c) -> Option<()> {
    // Clock chips use the same address, and must not be written to.
    let mut chip = [0];
    bus.write_read(ADDRESS, &[WHO_AM_I], &mut chip).ok()?;
    if !KNOWN_CHIPS.contains(&chip[0]) {
        return None;
    }
    bus.write(ADDRESS, &[PWR_MGMT_1, AWAKE]).ok()?;
    let setup = [CONFIG, FILTER_20_HZ, GYRO_500_DEGREES_A_SECOND, ACCEL_2_G];
    bus.write(ADDRESS, &setup).ok()
}

/// The latest measurement. `None` if the sensor is gone, or has lost power and is asleep again.
pub(super) fn measure(bus: &mut impl I2c) -> Option<Motion> {
    let mut words = [[0; 2]; 7];
    bus.write_read(ADDRESS, &[ACCEL_XOUT_H], words.as_flattened_mut())
        .ok()?;
    let values = words.map(i16::from_be_bytes);
    let [accel_x, accel_y, _, _, _, _, gyro_z] = values;
    (values != [0; 7]).then_some(Motion {
        accel_x,
        accel_y,
        gyro_z,
    })
}
