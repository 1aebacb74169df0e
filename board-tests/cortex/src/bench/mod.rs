//! What is wired to a board: pads, generator, knobs, microphones and wheel going in, and a record
//! of the DACs, the piezo and the music wire coming out.

mod generator;
mod mpu6050;
#[path = "../../../../crates/nes-controller-driver/tests/pad/shift_register.rs"]
mod shift_register;

use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use scope_games::Buttons;
use scope_gfx::Edge;

use crate::time::{self, NEVER, Time};
pub use generator::Generator;
pub(crate) use mpu6050::Mpu6050;
use shift_register::ShiftRegister;

/// The header's digital pins, which have the same jobs on both boards.
pub(crate) mod pin {
    pub const MUSIC_LINK: u8 = 8;
    pub const SECOND_PAD_DATA: u8 = 10;
    pub const PAD_CLOCK: u8 = 11;
    pub const PAD_LATCH: u8 = 12;
    pub const PAD_DATA: u8 = 13;
}

/// Something wired to an analogue input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Analog {
    Steering,
    Throttle,
    Brake,
    FirstMicrophone,
    SecondMicrophone,
}

/// The 12-bit code that an input gives, by how many times it has been converted before.
pub type Signals = fn(Analog, u64) -> u16;

/// What is wired to a board. By default nothing is plugged in.
#[derive(Clone, Default)]
pub struct Bench {
    pad_scripts: [Option<Vec<Buttons>>; 2],
    pads: [ShiftRegister; 2],
    latch_is_high: bool,
    pub(crate) generator: Option<Generator>,
    edges_passed: u64,
    pub(crate) signals: Option<Signals>,
    conversions: [u64; 5],
    pub(crate) wheel: Option<Mpu6050>,

    points: Vec<[u16; 2]>,
    point_times: Vec<Time>,
    ticks: Vec<Tick>,
    tone_hz: Option<f64>,
    music_link_is_high: bool,
}

/// The board's outputs at the moment when it latched the pads, which it does once a tick.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    /// The time since power-on.
    pub at: Duration,
    /// The pitch on the effects piezo.
    pub tone_hz: Option<f64>,
    /// The level of the wire to the Uno.
    pub music_link_is_high: bool,
}

impl Bench {
    /// Plugs in a pad that holds one entry for each tick, and nothing after the last.
    pub fn with_pad(mut self, script: Vec<Buttons>) -> Self {
        self.pad_scripts[0] = Some(script);
        self
    }

    /// Plugs in the second player's pad.
    pub fn with_second_pad(mut self, script: Vec<Buttons>) -> Self {
        self.pad_scripts[1] = Some(script);
        self
    }

    /// Connects a generator's sync output to the trigger pin.
    pub fn with_generator(mut self, generator: Generator) -> Self {
        self.generator = Some(generator);
        self
    }

    /// Connects potentiometers and microphones.
    pub fn with_signals(mut self, signals: Signals) -> Self {
        self.signals = Some(signals);
        self
    }

    /// Connects an MPU-6050 on a wheel whose angle in degrees, at each reading, is `angle`.
    pub fn with_wheel(mut self, angle: fn(u32) -> f64) -> Self {
        self.wheel = Some(Mpu6050::new(angle));
        self
    }

    /// The codes of DAC0 and DAC1 for every point so far.
    pub fn points(&self) -> &[[u16; 2]] {
        &self.points
    }

    /// When point number `index` came out, since power-on.
    pub fn point_time(&self, index: usize) -> Duration {
        time::to_duration(self.point_times[index])
    }

    /// Every tick so far.
    pub fn ticks(&self) -> &[Tick] {
        &self.ticks
    }

    /// How many times `input` has been converted.
    pub fn conversions(&self, input: Analog) -> u64 {
        self.conversions[input as usize]
    }

    pub(crate) fn held(&self, tick: usize) -> [Buttons; 2] {
        self.pad_scripts.each_ref().map(|script| {
            let held = script.as_ref().and_then(|script| script.get(tick));
            held.copied().unwrap_or_default()
        })
    }

    pub(crate) fn record_point(&mut self, codes: [u16; 2], at: Time) {
        self.points.push(codes);
        self.point_times.push(at);
    }

    pub(crate) fn sound(&mut self, hz: Option<f64>) {
        self.tone_hz = hz;
    }

    pub(crate) fn drive(&mut self, digital_pin: u8, high: bool, now: Time) -> Result<()> {
        let now_ns = time::to_nanoseconds(now);
        let mut pads = self.pads.iter_mut();
        match digital_pin {
            pin::MUSIC_LINK => self.music_link_is_high = high,
            pin::PAD_CLOCK => pads
                .try_for_each(|pad| pad.drive_clock(high, now_ns))
                .map_err(Error::msg)?,
            pin::PAD_LATCH => {
                pads.try_for_each(|pad| pad.drive_latch(high, now_ns))
                    .map_err(Error::msg)?;
                if !std::mem::replace(&mut self.latch_is_high, high) && high {
                    self.start_tick(now);
                }
            }
            other => bail!("D{other} is driven, against whatever is wired to it"),
        }
        Ok(())
    }

    fn start_tick(&mut self, now: Time) {
        let held = self.held(self.ticks.len());
        for (pad, held) in self.pads.iter_mut().zip(held) {
            pad.pressed = held.bits();
        }
        self.ticks.push(Tick {
            at: time::to_duration(now),
            tone_hz: self.tone_hz,
            music_link_is_high: self.music_link_is_high,
        });
    }

    /// The level of an input pin. Pins that are not a pad's data line read low.
    pub(crate) fn sense(&self, digital_pin: u8, pulled_up: bool, now: Time) -> Result<bool> {
        let player = match digital_pin {
            pin::PAD_DATA => 0,
            pin::SECOND_PAD_DATA => 1,
            _ => return Ok(false),
        };
        if self.pad_scripts[player].is_none() {
            ensure!(pulled_up, "D{digital_pin} is read while it floats");
            return Ok(true);
        }
        self.pads[player]
            .data_is_high(time::to_nanoseconds(now))
            .map_err(Error::msg)
    }

    pub(crate) fn convert(&mut self, input: Analog) -> u16 {
        let count = &mut self.conversions[input as usize];
        *count += 1;
        self.signals.map_or(0, |signals| signals(input, *count - 1))
    }

    fn next_edge(&self) -> Option<(Edge, Time)> {
        let (edge, since_first_point) = self.generator?.edge(self.edges_passed);
        Some((edge, self.point_times.first()? + since_first_point))
    }

    pub(crate) fn next_edge_time(&self) -> Time {
        self.next_edge().map_or(NEVER, |(_, at)| at)
    }

    /// The next edge on the trigger pin, if it has come by `now`.
    pub(crate) fn take_edge(&mut self, now: Time) -> Option<(Edge, Time)> {
        let edge = self.next_edge().filter(|&(_, at)| at <= now)?;
        self.edges_passed += 1;
        Some(edge)
    }

    /// Sends an I²C address, and returns whether anything answers.
    pub(crate) fn i2c_start(&mut self, address: u8, reading: bool) -> bool {
        let wheel = self.wheel.as_mut();
        wheel.is_some_and(|wheel| wheel.start(address, reading))
    }

    pub(crate) fn i2c_device(&mut self) -> Result<&mut Mpu6050> {
        self.wheel.as_mut().context("no I²C device answered")
    }
}
