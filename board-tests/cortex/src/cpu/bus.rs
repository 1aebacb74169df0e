//! Connects the core's memory accesses, and the passing of time, to the peripherals.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Context, Error, Result, ensure};

use super::Engine;
use super::control::{self, SystemControl};
use super::meter::Meter;
use crate::Emulation;
use crate::chip::{Access, Chip, Layout, Op, Ram, World};
use crate::flash::Flash;
use crate::time::{MICROSECOND, NEVER, Time};

/// The longest that the peripherals are left behind the core.
const LONGEST_STEP: Time = 50 * MICROSECOND;

pub struct Bus {
    pub bench: Emulation,
    pub chip: Box<dyn Chip>,
    pub control: SystemControl,
    pub flash: Flash,
    /// The first rule that the firmware broke.
    pub fault: Option<Error>,
    pub stop_at: Time,
    /// Until then, DMA may go unserved.
    pub excused_until: Time,
    pub cycles_per_instruction: f64,
    layout: &'static Layout,
    meter: Rc<Meter>,
    advanced_to: Time,
}

/// Why the core cannot simply carry on.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Fault,
    /// The second bank has become readable, or has stopped being so.
    Flash,
    Watchdog,
    TimeUp,
    Exception(u32),
}

impl Bus {
    pub fn new(layout: &'static Layout, meter: Rc<Meter>, bench: Emulation, flash: Flash) -> Self {
        Self {
            bench,
            flash,
            chip: (layout.reset)(0),
            control: SystemControl::new(layout.priority_bits),
            fault: None,
            stop_at: NEVER,
            excused_until: 0,
            cycles_per_instruction: crate::CYCLES_PER_INSTRUCTION,
            layout,
            meter,
            advanced_to: 0,
        }
    }

    pub fn reset(&mut self) {
        self.chip = (self.layout.reset)(self.meter.now.get());
        self.control = SystemControl::new(self.layout.priority_bits);
        self.flash.reset();
    }

    /// Brings the peripherals up to the present, and sets the meter's next deadline.
    pub fn poll(&mut self, engine: &mut Engine) -> Option<Event> {
        let now = self.meter.now.get();
        let next_event = self.with_world(engine, |chip, world| Ok(chip.next_event(world)));
        let next_event = self.note_fault(next_event).min(self.flash.next_event());
        let expiry = self.chip.watchdog_expiry();
        let deadline = next_event.min(now + LONGEST_STEP).min(self.stop_at);
        self.meter.deadline.set(deadline);
        let instruction_time = self.cycles_per_instruction * self.chip.cycle_time() as f64;
        (self.meter.instruction_time).set(instruction_time.round() as Time);

        if self.fault.is_some() {
            Some(Event::Fault)
        } else if self.flash.can_read_second_bank() != (self.meter.code_limit.get() == u32::MAX) {
            Some(Event::Flash)
        } else if now >= expiry {
            Some(Event::Watchdog)
        } else if now >= self.stop_at {
            Some(Event::TimeUp)
        } else {
            let lines = self.chip.interrupt_lines();
            self.control.preempting(lines).map(Event::Exception)
        }
    }

    pub fn access(&mut self, engine: &mut Engine, access: Access) -> u32 {
        let result = if control::REGISTERS.contains(&access.address) {
            let access = access.within(control::REGISTERS.start);
            self.control
                .access(access, self.meter.now.get(), self.chip.cycle_time())
        } else {
            self.with_world(engine, |chip, world| chip.access(access, world))
        };
        if access.op != Op::Read || result.is_err() {
            self.meter.deadline.set(0);
        }
        self.note_fault(result.with_context(|| match access.op {
            Op::Read => format!("reading {:#x}", access.address),
            Op::Write(value) => format!("writing {value:#x} to {:#x}", access.address),
        }))
    }

    fn with_world<T>(
        &mut self,
        engine: &mut Engine,
        action: impl FnOnce(&mut dyn Chip, &mut World) -> Result<T>,
    ) -> Result<T> {
        self.flash.advance(self.meter.now.get());
        let mut world = World {
            now: self.meter.now.get(),
            bench: &mut self.bench,
            ram: &mut Sram(engine, &self.layout.ram),
            flash: &mut self.flash,
            is_excused: self.meter.now.get() < self.excused_until,
        };
        let from = std::mem::replace(&mut self.advanced_to, world.now);
        self.chip.advance(from, &mut world)?;
        action(self.chip.as_mut(), &mut world)
    }

    fn note_fault<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.fault.get_or_insert(error);
            T::default()
        })
    }
}

struct Sram<'a, 'e>(&'a mut Engine<'e>, &'a Range<u32>);

impl Sram<'_, '_> {
    fn check(&self, address: u32, bytes: usize) -> Result<u64> {
        ensure!(
            self.1.contains(&address) && bytes <= (self.1.end - address) as usize,
            "DMA was pointed at {address:#x}, outside SRAM"
        );
        Ok(address.into())
    }
}

impl Ram for Sram<'_, '_> {
    fn read(&self, address: u32, bytes: usize) -> Result<Vec<u8>> {
        Ok(self.0.mem_read_as_vec(self.check(address, bytes)?, bytes)?)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        let address = self.check(address, bytes.len())?;
        Ok(self.0.mem_write(address, bytes)?)
    }
}
