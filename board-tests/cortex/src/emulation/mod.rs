//! What is wired to a board: pads, buttons, generator, knobs, microphones and wheel going in, and a record
//! of the DACs, the piezo and the music wire coming out.

mod generator;
mod i2c;
mod mpu6050;
mod wires;

use std::time::Duration;

use nes_pad_model::ShiftRegister;
use scope_games::Buttons;
use scope_gfx::Edge;

use crate::time::{self, NEVER, SECOND, Time};
pub use generator::Generator;
use i2c::I2cBus;
pub(crate) use mpu6050::Mpu6050;
pub(crate) use wires::{Drive, Wire};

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
pub struct Emulation {
    pad_scripts: [Option<Vec<Buttons>>; 2],
    push_script: Vec<Buttons>,
    pads: [ShiftRegister; 2],
    latch_is_high: bool,
    pub(crate) generator: Option<Generator>,
    edges_passed: u64,
    pub(crate) signals: Option<Signals>,
    conversions: [u64; 5],
    pub(crate) i2c: I2cBus,
    pub(crate) serial: crate::uart::Line,

    points: Vec<[u16; 2]>,
    point_times: Vec<Time>,
    ticks: Vec<Tick>,
    tone_hz: Option<f64>,
    ending_tone: (Option<f64>, Time),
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
    /// What the main loop ran from then until the next tick.
    pub instructions: u64,
}

impl Emulation {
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

    /// Wires up push buttons, which are held as a pad's are.
    pub fn with_push_buttons(mut self, script: Vec<Buttons>) -> Self {
        self.push_script = script;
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
        self.i2c.sensor = Some(Mpu6050::new(angle));
        self
    }

    /// Leaves the wheel holding SDA low, as a restart of the board in mid-read does.
    pub fn with_stuck_bus(mut self) -> Self {
        self.i2c.abandon_read();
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

    pub(crate) fn pushed(&self, tick: usize) -> Buttons {
        self.push_script.get(tick).copied().unwrap_or_default()
    }

    pub(crate) fn record_point(&mut self, codes: [u16; 2], at: Time) {
        self.points.push(codes);
        self.point_times.push(at);
    }

    /// A tone changes only at the end of a period.
    pub(crate) fn sound(&mut self, hz: Option<f64>, now: Time) {
        if hz != self.tone_hz {
            let sounding = self.tone_at(now);
            let period = sounding.map_or(0, |hz| (SECOND as f64 / hz) as Time);
            (self.tone_hz, self.ending_tone) = (hz, (sounding, now + period));
        }
    }

    fn tone_at(&self, now: Time) -> Option<f64> {
        let (hz, until) = self.ending_tone;
        if now < until { hz } else { self.tone_hz }
    }

    fn start_tick(&mut self, now: Time) {
        let held = self.held(self.ticks.len());
        for (pad, held) in self.pads.iter_mut().zip(held) {
            pad.pressed = held.bits();
        }
        self.ticks.push(Tick {
            at: time::to_duration(now),
            tone_hz: self.tone_at(now),
            music_link_is_high: self.music_link_is_high,
            instructions: 0,
        });
    }

    pub(crate) fn charge_tick(&mut self, instructions: u64) {
        if let Some(tick) = self.ticks.last_mut() {
            tick.instructions += instructions;
        }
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
}
