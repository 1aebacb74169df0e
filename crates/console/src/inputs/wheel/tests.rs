use core::cell::RefCell;

use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation};
use scope_gfx::Angle;

use super::{Wheel, steering_from_pot};

/// An MPU-6050 as its register map describes it, on a wheel.
struct Sensor {
    registers: [u8; 128],
    is_plugged_in: bool,
    degrees: i32,
    degrees_a_second: i32,
    /// A sideways shake, in thousandths of gravity.
    shake: i32,
    /// The share of gravity that lies in the wheel's face, in percent.
    upright_percent: i32,
}

impl Sensor {
    fn new() -> RefCell<Self> {
        RefCell::new(Self {
            registers: Self::at_power_on(),
            is_plugged_in: true,
            degrees: 0,
            degrees_a_second: 0,
            shake: 0,
            upright_percent: 100,
        })
    }

    fn at_power_on() -> [u8; 128] {
        let mut registers = [0; 128];
        registers[0x6B] = 0x40;
        registers[0x75] = 0x68;
        registers
    }

    fn sample(&mut self) {
        if self.registers[0x6B] & 0x40 != 0 {
            return;
        }
        let per_g = 16384 >> (self.registers[0x1C] >> 3 & 3);
        let in_face = per_g * self.upright_percent / 100;
        let angle = Angle::from_degrees(self.degrees);
        let x = (angle.sin() * in_face).to_num::<i32>() + self.shake * per_g / 1000;
        let y = (angle.cos() * in_face).to_num::<i32>();
        let z = (per_g * per_g - in_face * in_face).isqrt();
        let rate = (self.degrees_a_second * 131) >> (self.registers[0x1B] >> 3 & 3);
        for (register, value) in [(0x3B, x), (0x3D, y), (0x3F, z), (0x47, rate)] {
            let value = i16::try_from(value).expect("within the chosen range");
            self.registers[register..register + 2].copy_from_slice(&value.to_be_bytes());
        }
    }
}

struct Bus<'a>(&'a RefCell<Sensor>);

impl ErrorType for Bus<'_> {
    type Error = ErrorKind;
}

impl I2c for Bus<'_> {
    fn transaction(&mut self, address: u8, steps: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        let mut sensor = self.0.borrow_mut();
        if address != 0x68 || !sensor.is_plugged_in {
            return Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Address));
        }
        sensor.sample();
        match steps {
            [Operation::Write([first]), Operation::Read(out)] => {
                let span = usize::from(*first)..usize::from(*first) + out.len();
                assert!(span.clone().all(|at| matches!(at, 0x3B..=0x48 | 0x75)));
                out.copy_from_slice(&sensor.registers[span]);
            }
            [Operation::Write([first, values @ ..])] => {
                let span = usize::from(*first)..usize::from(*first) + values.len();
                assert!(span.clone().all(|at| matches!(at, 0x19..=0x1C | 0x6B)));
                sensor.registers[span].copy_from_slice(values);
            }
            other => panic!("the sensor does not know {other:?}"),
        }
        Ok(())
    }
}

/// The wheel's angle in degrees after `ticks`.
fn after(wheel: &mut Wheel<Bus<'_>>, ticks: u32) -> Option<i32> {
    let last = (0..ticks).fold(None, |_, _| wheel.read());
    last.map(Angle::to_degrees)
}

#[test]
fn a_still_wheel_reads_its_angle_from_the_start_even_leaning_back() {
    for (degrees, upright_percent) in [(0, 100), (30, 100), (-45, 50), (170, 100)] {
        let sensor = Sensor::new();
        sensor.borrow_mut().degrees = degrees;
        sensor.borrow_mut().upright_percent = upright_percent;
        assert_eq!(after(&mut Wheel::new(Bus(&sensor)), 5), Some(degrees));
    }
}

#[test]
fn the_gyro_follows_a_quick_turn_with_no_lag() {
    let sensor = Sensor::new();
    let mut wheel = Wheel::new(Bus(&sensor));
    after(&mut wheel, 10);
    sensor.borrow_mut().degrees_a_second = -300;
    for tick in 1..=12 {
        sensor.borrow_mut().degrees = -5 * tick;
        assert_eq!(after(&mut wheel, 1), Some(-5 * tick));
    }
}

#[test]
fn shaking_hardly_steers() {
    let sensor = Sensor::new();
    let mut wheel = Wheel::new(Bus(&sensor));
    after(&mut wheel, 10);
    for tick in 0..120 {
        // Gravity alone would read 27° each way.
        sensor.borrow_mut().shake = if tick % 6 < 3 { 500 } else { -500 };
        assert!(after(&mut wheel, 1).unwrap().abs() <= 3);
    }
}

#[test]
fn gravity_cancels_the_largest_gyro_offset_that_the_datasheet_allows() {
    let sensor = Sensor::new();
    sensor.borrow_mut().degrees = 10;
    sensor.borrow_mut().degrees_a_second = 20;
    assert_eq!(after(&mut Wheel::new(Bus(&sensor)), 360), Some(10));
}

#[test]
fn a_wheel_put_down_flat_goes_straight() {
    let sensor = Sensor::new();
    sensor.borrow_mut().degrees = 80;
    let mut wheel = Wheel::new(Bus(&sensor));
    after(&mut wheel, 10);
    sensor.borrow_mut().upright_percent = 5;
    assert_eq!(after(&mut wheel, 480), Some(0));
}

#[test]
fn the_wheel_comes_back_after_a_pulled_plug_or_a_loss_of_power() {
    let sensor = Sensor::new();
    sensor.borrow_mut().degrees = 20;
    let mut wheel = Wheel::new(Bus(&sensor));
    assert_eq!(after(&mut wheel, 10), Some(20));

    sensor.borrow_mut().is_plugged_in = false;
    assert_eq!(after(&mut wheel, 1), None);
    assert_eq!(after(&mut wheel, 100), None);
    sensor.borrow_mut().is_plugged_in = true;
    assert_eq!(after(&mut wheel, 40), Some(20));

    sensor.borrow_mut().registers = Sensor::at_power_on();
    assert_eq!(after(&mut wheel, 1), None);
    assert_eq!(after(&mut wheel, 10), Some(20));
}

#[test]
fn another_chip_at_the_address_is_left_alone() {
    let sensor = Sensor::new();
    sensor.borrow_mut().registers[0x75] = 0;
    let before = sensor.borrow().registers;
    assert_eq!(after(&mut Wheel::new(Bus(&sensor)), 100), None);
    assert_eq!(sensor.borrow().registers, before);
}

#[test]
fn the_potentiometer_is_proportional_about_a_dead_centre() {
    let degrees = |code| steering_from_pot(code).to_degrees();
    let codes = [0, 1008, 2020, 2048, 2075, 3086, 4095, u16::MAX];
    assert_eq!(codes.map(degrees), [67, 33, 0, 0, 0, -33, -67, -67]);
}
