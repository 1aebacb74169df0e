//! An MPU-6050 lying in the plane of a steering wheel, from its register map.

use anyhow::{Result, bail, ensure};

use crate::time::{MICROSECOND, Time};

const ADDRESS: u8 = 0x68;

const SMPLRT_DIV: u8 = 0x19;
const CONFIG: u8 = 0x1A;
const GYRO_CONFIG: u8 = 0x1B;
const ACCEL_CONFIG: u8 = 0x1C;
const ACCEL_XOUT_H: u8 = 0x3B;
const GYRO_ZOUT_L: u8 = 0x48;
const PWR_MGMT_1: u8 = 0x6B;
const WHO_AM_I: u8 = 0x75;

const SLEEP: u8 = 1 << 6;
const GYRO_START_UP: Time = 30_000 * MICROSECOND;
const CODES_PER_G: f64 = 16_384.0;
const CODES_PER_DEGREE_PER_SECOND: f64 = 131.0;
const READINGS_PER_SECOND: f64 = scope_gfx::FRAMES_PER_SECOND as f64;

#[derive(Clone)]
pub struct Mpu6050 {
    /// The wheel's angle in degrees at each reading.
    angle: fn(u32) -> f64,
    readings: u32,
    registers: [u8; 128],
    ready_at: Time,
    pointer: u8,
    expects_pointer: bool,
}

impl Mpu6050 {
    pub fn new(angle: fn(u32) -> f64) -> Self {
        let mut registers = [0; 128];
        registers[usize::from(PWR_MGMT_1)] = SLEEP;
        registers[usize::from(WHO_AM_I)] = ADDRESS;
        Self {
            angle,
            readings: 0,
            registers,
            ready_at: 0,
            pointer: 0,
            expects_pointer: false,
        }
    }

    /// A start or repeated start. Returns whether the address is acknowledged.
    pub fn start(&mut self, address: u8, reading: bool) -> bool {
        if address != ADDRESS {
            return false;
        }
        self.expects_pointer = !reading;
        if reading && self.register(PWR_MGMT_1) & SLEEP == 0 {
            self.measure();
        }
        true
    }

    pub fn write(&mut self, byte: u8, now: Time) -> Result<()> {
        if std::mem::take(&mut self.expects_pointer) {
            self.pointer = byte;
            return Ok(());
        }
        if self.pointer == PWR_MGMT_1 && self.register(PWR_MGMT_1) & !byte & SLEEP != 0 {
            self.ready_at = now + GYRO_START_UP;
        }
        match self.pointer {
            SMPLRT_DIV | CONFIG | GYRO_CONFIG | ACCEL_CONFIG | PWR_MGMT_1 => {
                self.registers[usize::from(self.pointer)] = byte;
            }
            other => bail!("MPU-6050 register {other:#x} is not known to be writable"),
        }
        self.pointer += 1;
        Ok(())
    }

    pub fn read(&mut self, now: Time) -> Result<u8> {
        ensure!(
            now >= self.ready_at || !(ACCEL_XOUT_H..=GYRO_ZOUT_L).contains(&self.pointer),
            "the MPU-6050 is read before its gyro has started"
        );
        let byte = match self.pointer {
            SMPLRT_DIV..=ACCEL_CONFIG | ACCEL_XOUT_H..=GYRO_ZOUT_L | PWR_MGMT_1 | WHO_AM_I => {
                self.register(self.pointer)
            }
            other => bail!("MPU-6050 register {other:#x} is not known to be readable"),
        };
        self.pointer += 1;
        Ok(byte)
    }

    fn register(&self, address: u8) -> u8 {
        self.registers[usize::from(address)]
    }

    /// What the full-scale field of a configuration register divides the codes by.
    fn range(&self, register: u8) -> f64 {
        f64::from(1 << ((self.register(register) >> 3) & 3))
    }

    fn measure(&mut self) {
        let degrees = (self.angle)(self.readings);
        self.readings += 1;
        let speed = ((self.angle)(self.readings) - degrees) * READINGS_PER_SECOND;
        let gravity = CODES_PER_G / self.range(ACCEL_CONFIG);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turn = speed * CODES_PER_DEGREE_PER_SECOND / self.range(GYRO_CONFIG);
        // Acceleration in X, Y and Z, temperature, then rotation about X, Y and Z.
        let values = [gravity * sin, gravity * cos, 0.0, 0.0, 0.0, 0.0, turn];
        let bytes = values.map(|value| (value as i16).to_be_bytes());
        self.registers[ACCEL_XOUT_H.into()..=GYRO_ZOUT_L.into()]
            .copy_from_slice(bytes.as_flattened());
    }
}
