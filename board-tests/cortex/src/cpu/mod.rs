//! A Cortex-M core: Unicorn executes the instructions, and we add exceptions, sleep and time.

mod banks;
mod bus;
mod control;
mod engine;
mod exceptions;
mod meter;
mod serial;

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use unicorn_engine::{Context, uc_error};

use crate::chip::Layout;
use crate::flash::{ERASED, Flash};
use crate::time::{self, Time};
use crate::{Emulation, due, m4};
use bus::{Bus, Event};
use engine::{Engine, RAM_PAINT, RETURN_ADDRESS};
use meter::Meter;

const THUMB: u64 = 1;
const YIELD: u16 = 0xBF10;
const TICK_PATIENCE_MS: u32 = 3000;
/// How long after a stall the firmware has to serve DMA properly again.
const RECOVERY: Time = 10_000 * time::MICROSECOND;
const HARD_FAULT: u32 = 3;

/// What the core has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Instructions executed, in handlers or not.
    pub instructions: u64,
    /// Instructions executed in interrupt handlers.
    pub handler_instructions: u64,
    /// Time spent waiting for an interrupt.
    pub asleep: Duration,
    /// The longest time between two sleeps, which is a game tick and the interrupts during it.
    pub longest_awake: Duration,
    /// The longest that the main loop was kept waiting by handlers.
    pub longest_interruption: Duration,
}

/// An emulated board, running a raw flash image.
pub struct Emulator {
    layout: &'static Layout,
    engine: Engine<'static>,
    meter: Rc<Meter>,
    bus: Rc<RefCell<Bus>>,
    power_on_state: Context,
    interrupted: Vec<Context>,
    asleep: bool,
    woke_at: Time,
    interrupted_at: Time,
    usage: Usage,
    restarts: u32,
}

impl Emulator {
    /// Powers up an Arduino Due whose flash holds `image`.
    pub fn due(image: &[u8], bench: Emulation) -> Result<Self> {
        Self::new(&due::LAYOUT, image, bench)
    }

    /// Powers up a Metro M4 whose flash holds `image`, after its bootloader.
    pub fn m4(image: &[u8], bench: Emulation) -> Result<Self> {
        Self::new(&m4::LAYOUT, image, bench)
    }

    fn new(layout: &'static Layout, image: &[u8], bench: Emulation) -> Result<Self> {
        ensure!(image.len() <= layout.flash.len(), "the image does not fit");
        let mut flash = image.to_vec();
        flash.resize(layout.flash.len(), ERASED);
        let meter = Rc::new(Meter::new(layout.flash.start, &flash));
        let cells = Flash::new(&layout.flash, layout.second_bank, flash.clone());
        let bus = Bus::new(layout, Rc::clone(&meter), bench, cells);
        let bus = Rc::new(RefCell::new(bus));
        let engine = engine::build(layout, &flash, &meter, &bus)?;
        let mut board = Self {
            layout,
            power_on_state: engine.context_init()?,
            engine,
            meter,
            bus,
            interrupted: Vec::new(),
            asleep: false,
            woke_at: 0,
            interrupted_at: 0,
            usage: Usage::default(),
            restarts: 0,
        };
        board.reset()?;
        Ok(board)
    }

    /// Runs on. Fails as soon as the firmware breaks a rule of the chip, or the DACs run dry.
    pub fn run_for(&mut self, duration: Duration) -> Result<()> {
        self.bus.borrow_mut().stop_at = self.meter.now.get() + time::from_duration(duration);
        self.run().with_context(|| {
            let now = time::to_duration(self.meter.now.get());
            let pc = self.engine.pc_read().unwrap_or_default();
            format!("{now:?} after power-on, near {pc:#x}")
        })
    }

    /// Runs until the next game tick has begun, which from power-on takes the board through its
    /// start-up and the check of its cartridge.
    pub fn run_to_next_tick(&mut self) -> Result<()> {
        let ticks_before = self.bench().ticks().len();
        for _ in 0..TICK_PATIENCE_MS {
            self.run_for(Duration::from_millis(1))?;
            if self.bench().ticks().len() > ticks_before {
                return Ok(());
            }
        }
        bail!("the firmware does not read the pad")
    }

    /// Stops the core, as a flash write or a debugger would, while the peripherals run on.
    pub fn stall(&mut self, duration: Duration) -> Result<()> {
        let end = self.meter.now.get() + time::from_duration(duration);
        let mut bus = self.bus.borrow_mut();
        (bus.stop_at, bus.excused_until) = (end, end + RECOVERY);
        while self.meter.now.get() < end {
            bus.poll(&mut self.engine);
            bus.fault.take().map_or(Ok(()), Err)?;
            self.meter.now.set(self.meter.deadline.get());
        }
        Ok(())
    }

    /// Makes the core take a hard fault, as a stray pointer would.
    pub fn inject_hard_fault(&mut self) -> Result<()> {
        self.asleep = false;
        self.enter(HARD_FAULT)
    }

    /// Charges another cost than [`CYCLES_PER_INSTRUCTION`](crate::CYCLES_PER_INSTRUCTION).
    pub fn set_cycles_per_instruction(&mut self, cycles: f64) {
        self.bus.borrow_mut().cycles_per_instruction = cycles;
    }

    /// What is wired to the board, with all that it has recorded.
    pub fn bench(&self) -> Ref<'_, Emulation> {
        Ref::map(self.bus.borrow(), |bus| &bus.bench)
    }

    /// How often the watchdog has restarted the board.
    pub fn restarts(&self) -> u32 {
        self.restarts
    }

    /// What the core has done since the last call.
    pub fn take_usage(&mut self) -> Usage {
        std::mem::take(&mut self.usage)
    }

    /// The instructions executed in each basic block since the last call, by address.
    pub fn take_profile(&mut self) -> Vec<(u32, u64)> {
        self.meter.take_profile()
    }

    /// How deep the stack has been, given the address at which the static variables end.
    pub fn stack_bytes(&self, statics_end: u32) -> Result<usize> {
        let room = (self.layout.ram.end - statics_end) as usize;
        let stack = self.engine.mem_read_as_vec(statics_end.into(), room)?;
        Ok(stack.iter().skip_while(|&&byte| byte == RAM_PAINT).count())
    }

    fn run(&mut self) -> Result<()> {
        loop {
            let event = self.bus.borrow_mut().poll(&mut self.engine);
            match event {
                Some(Event::Fault) => {
                    return self.bus.borrow_mut().fault.take().map_or(Ok(()), Err);
                }
                Some(Event::Flash) => self.follow_flash()?,
                Some(Event::TimeUp) => return Ok(()),
                Some(Event::Watchdog) => {
                    self.restarts += 1;
                    self.reset()?;
                }
                // An interrupt ends a sleep even while it is masked.
                Some(Event::Exception(_)) if self.asleep => {
                    self.asleep = false;
                    self.woke_at = self.meter.now.get();
                }
                Some(Event::Exception(_)) if engine::interrupts_are_masked(&self.engine) => {
                    self.meter.deadline.set(0);
                    self.execute()?;
                }
                Some(Event::Exception(number)) => self.enter(number)?,
                None if self.asleep => {
                    let span = self.meter.deadline.get() - self.meter.now.get();
                    self.meter.pass(span);
                    self.usage.asleep += time::to_duration(span);
                }
                None => self.execute()?,
            }
        }
    }

    fn execute(&mut self) -> Result<()> {
        *self.engine.get_data_mut() = false;
        let result = self
            .engine
            .emu_start(self.engine.pc_read()? | THUMB, 0, 0, 0);
        let instructions = self.meter.instructions.take();
        self.usage.instructions += instructions;
        if self.interrupted.is_empty() {
            self.bus.borrow_mut().bench.charge_tick(instructions);
        } else {
            self.usage.handler_instructions += instructions;
        }

        let pc = self.engine.pc_read()? as u32;
        // Unicorn reports this harmless hint as an invalid instruction, having passed it.
        if result == Err(uc_error::INSN_INVALID) && self.meter.halfword_before(pc) == Some(YIELD) {
            return Ok(());
        }
        ensure!(result != Err(uc_error::READ_PROT), banks::BUSY_BANK);
        result?;
        if pc == RETURN_ADDRESS + 2 {
            self.leave()?;
        } else if !self.engine.get_data() {
            self.asleep = true;
            let awake = time::to_duration(self.meter.now.get() - self.woke_at);
            self.usage.longest_awake = self.usage.longest_awake.max(awake);
        }
        Ok(())
    }
}
