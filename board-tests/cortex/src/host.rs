//! What a board should do: the console on this computer, fed from a bench.

use std::cell::Cell;
use std::ops::{DerefMut, RangeInclusive};
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation};
use scope_cartridge::Cartridge;
use scope_console::inputs::{Microphone, Wheel, steering_from_pot};
use scope_console::{Arcade, Console, Fitted, GameId, Machine, Steering, Tick};
use scope_games::Controls;
use scope_gfx::{DisplayList, Frame, Priority, Sample};

use crate::emulation::Mpu6050;
use crate::time::{SECOND, Time};
use crate::{Analog, Emulation, Model};

/// A board calls for a tick once it has filled a chunk of this many points, a chunk ahead of the
/// one that is playing. The tick hears all but the last two scans made by then.
const CHUNK_POINTS: usize = 160;
const SCANS_IN_FLIGHT: u64 = 2;
const SCAN_TIME: Time = SECOND / Microphone::SAMPLE_RATE_HZ as Time;

/// What one tick drew, and when.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Whether a game had begun and not yet ended.
    pub is_of_a_game: bool,
    /// How far across the screen the player's stroke is that a sweep reaches last.
    pub player_x: Option<RangeInclusive<i32>>,
    /// The point at which it began to be shown, once it has.
    pub start: Option<usize>,
}

impl Picture {
    fn of(console: &Arcade) -> Self {
        let mut list = DisplayList::new();
        console.draw(&mut list.canvas());
        let player = (list.strokes())
            .filter(|stroke| stroke.priority() == Priority::Player)
            .max_by_key(|stroke| stroke.points().map(|point| point.x).min());
        // The maze is seen from inside, so all of it answers to the pad.
        let game = console.playing().map(|run| run.game.parse::<GameId>());
        let player = player.filter(|_| game.is_some_and(|game| game != Ok(GameId::Maze)));
        let across = player.map(|stroke| stroke.points().map(|point| point.x));
        Self {
            is_of_a_game: console.playing().is_some() && console.outcome().is_none(),
            player_x: across.and_then(|across| Some(across.clone().min()?..=across.max()?)),
            start: None,
        }
    }
}

/// The console without a board.
pub struct Host<'c, C = Console<'c>> {
    machine: Box<Machine<'c, Box<Frame>, C>>,
    point_time: Time,
    edges_reported: u64,
    hands: Hands,
    points: Vec<[u16; 2]>,
    ticks: Vec<Tick>,
    pictures: Vec<Picture>,
}

impl<'c> Host<'c> {
    /// Powers up as `model` would, with whatever is plugged into `bench`.
    pub fn new(model: Model, cartridge: &'c [u8], bench: &Emulation) -> Self {
        Self::of(model, Console::new(Cartridge::parse(cartridge)), bench)
    }
}

impl<'c, C: DerefMut<Target = Arcade<'c>>> Host<'c, C> {
    /// The same, with any arcade that has just been made.
    pub fn of(model: Model, mut console: C, bench: &Emulation) -> Self {
        let point_time = model.suit(console.settings_mut());
        let frames = [Box::new(Frame::new()), Box::new(Frame::new())];
        Self {
            hands: Hands::new(console.fitted(), bench),
            machine: Box::new(Machine::new(console, frames)),
            point_time,
            edges_reported: 0,
            points: Vec::new(),
            ticks: Vec::new(),
            pictures: Vec::new(),
        }
    }

    /// The first `count` points.
    pub fn points(&mut self, count: usize) -> &[[u16; 2]] {
        while self.points.len() < count {
            self.report_edges();
            let played = self.points.len().saturating_sub(CHUNK_POINTS) as Time * self.point_time;
            let tick_number = self.ticks.len();
            let mut chunk = [Sample::default(); CHUNK_POINTS];
            let controls = |_: &C| self.hands.controls(tick_number, played);
            let earlier_start = self.machine.beam().picture_start();
            let tick = self.machine.fill(&mut chunk, controls);
            self.ticks.extend(tick);
            (self.pictures).extend(tick.map(|_| Picture::of(self.machine.console())));
            let start = self.machine.beam().picture_start();
            if start != earlier_start {
                let shown = self.pictures.iter_mut().rev();
                let next = shown.take_while(|picture| picture.start.is_none()).last();
                next.expect("a picture is drawn before it is shown").start = Some(start as usize);
            }
            self.points
                .extend(chunk.map(|point| [point.dac0, point.dac1]));
        }
        &self.points[..count]
    }

    /// Counts an underrun in which no time was lost.
    pub fn note_underrun(&mut self) {
        self.machine.note_underrun(0);
    }

    /// The sounds and the report of every tick so far.
    pub fn ticks(&self) -> &[Tick] {
        &self.ticks
    }

    /// What each of those ticks drew.
    pub fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// The console, as it is after those ticks.
    pub fn console(&self) -> &C {
        self.machine.console()
    }

    fn report_edges(&mut self) {
        while let Some(generator) = self.hands.bench.generator {
            let (edge, at) = generator.edge(self.edges_reported);
            let point = at / self.point_time;
            if point > self.points.len() as Time {
                break;
            }
            self.machine.trigger(edge, point as u32);
            self.edges_reported += 1;
        }
    }
}

/// Turns what is plugged into the bench straight into controls.
struct Hands {
    fitted: Fitted,
    bench: Emulation,
    now: Rc<Cell<Time>>,
    wheel: Wheel<DirectBus>,
    microphones: [Microphone; 2],
    scans_heard: u64,
}

impl Hands {
    fn new(fitted: Fitted, bench: &Emulation) -> Self {
        let now = Rc::default();
        Self {
            fitted,
            bench: bench.clone(),
            wheel: Wheel::new(DirectBus {
                sensor: bench.i2c.sensor.clone(),
                now: Rc::clone(&now),
            }),
            now,
            microphones: [const { Microphone::new(Microphone::SAMPLE_RATE_HZ) }; 2],
            scans_heard: 0,
        }
    }

    fn controls(&mut self, tick: usize, played: Time) -> Controls {
        self.now.set(played);
        let signals = self.bench.signals.unwrap_or(|_, _| 0);
        let scans = self.scans_heard..(played / SCAN_TIME).saturating_sub(SCANS_IN_FLIGHT);
        self.scans_heard = scans.end;
        let knob = |input| {
            scans
                .end
                .checked_sub(1)
                .map_or(0, |last| signals(input, last))
        };

        let mut controls = Controls::default();
        controls.pads = self.bench.held(tick);
        controls.pads[0] |= self.bench.pushed(tick);
        controls.throttle = self.fitted.throttle.then(|| knob(Analog::Throttle));
        controls.brake = self.fitted.brake.then(|| knob(Analog::Brake));
        controls.steering = self.fitted.steering.and_then(|sensor| match sensor {
            Steering::Potentiometer => Some(steering_from_pot(knob(Analog::Steering))),
            _ => self.wheel.read(),
        });
        let inputs = [Analog::FirstMicrophone, Analog::SecondMicrophone];
        for (player, &input) in inputs[..self.fitted.microphones.into()].iter().enumerate() {
            self.microphones[player].listen(scans.clone().map(|scan| signals(input, scan)));
            controls.voices[player] = Some(self.microphones[player].take_voice());
        }
        controls
    }
}

/// The bench's I²C device, with no controller in between.
struct DirectBus {
    sensor: Option<Mpu6050>,
    now: Rc<Cell<Time>>,
}

impl ErrorType for DirectBus {
    type Error = ErrorKind;
}

impl I2c for DirectBus {
    fn transaction(&mut self, address: u8, operations: &mut [Operation]) -> Result<(), ErrorKind> {
        let absent = ErrorKind::NoAcknowledge(NoAcknowledgeSource::Address);
        let (sensor, now) = (self.sensor.as_mut().ok_or(absent)?, self.now.get());
        for operation in operations {
            if !sensor.start(address, matches!(operation, Operation::Read(_))) {
                return Err(absent);
            }
            let outcome = match operation {
                Operation::Write(bytes) => {
                    bytes.iter().try_for_each(|&byte| sensor.write(byte, now))
                }
                Operation::Read(bytes) => bytes.iter_mut().try_for_each(|byte| {
                    *byte = sensor.read(now)?;
                    Ok(())
                }),
            };
            outcome.map_err(|_| ErrorKind::Other)?;
        }
        Ok(())
    }
}

/// The first `count` points that a Due should put out.
pub fn host_points(cartridge: &[u8], bench: &Emulation, count: usize) -> Vec<[u16; 2]> {
    Host::new(Model::Due, cartridge, bench)
        .points(count)
        .to_vec()
}

/// Fails at the first point where a board's stream leaves the host's.
pub fn same_points(board: &[[u16; 2]], host: &[[u16; 2]]) -> Result<()> {
    ensure!(
        !board.is_empty() && board.len() == host.len(),
        "points are missing"
    );
    if let Some(index) = board
        .iter()
        .zip(host)
        .position(|(board, host)| board != host)
    {
        bail!(
            "point {index} is {:?} on the board and {:?} on the host",
            board[index],
            host[index]
        );
    }
    Ok(())
}
