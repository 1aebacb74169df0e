//! What a frame costs a board's core, by counting, and how much the core can afford.
//!
//! No clock is read, so a computer makes the same choices as the board, and the same samples.

use crate::beam::STRETCH_PARTS;
use crate::{FRAMES_PER_SECOND, Settings, TRIGGER_DELAY_POINTS};

/// Thumb instructions, a little over what the emulated Due takes.
pub(crate) mod cost {
    /// Reading the controls, and a simple game's rules.
    pub const TICK: u32 = 17_000;

    // Drawing.
    pub const VERTEX: u32 = 64;
    pub const STROKE: u32 = 170;
    pub const JOIN: u32 = 240;
    pub const CLIPPING: u32 = 130;
    pub const EVICTION: u32 = 100;
    pub const LOST_VERTEX: u32 = 110;
    pub const LOST_STROKE: u32 = 350;
    pub const TRANSFORM: u32 = 220;
    pub const CURVE_POINT: u32 = 130;
    pub const TEXT: u32 = 600;
    pub const GLYPH: u32 = 80;
    pub const SOLID_POINT: u32 = 500;
    pub const SOLID_FACE: u32 = 500;
    pub const SOLID_EDGE: u32 = 500;
    pub const EDGE_PAST_FACE: u32 = 16;
    pub const EDGE_OVER_FACE: u32 = 300;

    // Planning the XY rig.
    pub const MOVE: u32 = 86;
    pub const VISIT: u32 = 240;
    pub const SHORTENING_TRIAL: u32 = 110;
    pub const PLACING_TRIAL: u32 = 140;
    pub const NEWCOMER: u32 = 340;
    pub const SEED: u32 = 4_000;
    pub const CHOICE: u32 = 100;
    pub const MEASURED_VERTEX: u32 = 84;
    // Putting it out.
    pub const XY_POINT: u32 = 10;
    pub const LEG: u32 = 56;

    // Planning the sweep rig.
    pub const COLUMN: u32 = 84;
    pub const RUN: u32 = 90;
    pub const COUNTED_RUN: u32 = 36;
    pub const COUNTED_STROKE: u32 = 40;
    pub const SPAN: u32 = 42;
    pub const SORTING_STEP: u32 = 9;
    pub const TURNED_SPAN: u32 = 12;
    // Putting it out.
    pub const SWEEP_POINT: u32 = 10;
    pub const PASS: u32 = 95;
    pub const SPAN_IN_PASS: u32 = 60;
    pub const SKIMMED_POINT: u32 = 14;
}

/// A request waits for up to a DMA buffer before the main loop hears of it.
const BUFFER_POINTS: u32 = 160;
/// The same, as a part of a tick at the default rate.
const BUFFER_PARTS: u32 = 50;
const MOST_OVERTIME_TICKS: u32 = 8;

/// How fast a board's core is.
///
/// It sets how soon a [`prompt`](Settings::prompt) frame is shown, and how much detail gives way
/// when a scene would take more than a tick to draw, plan and put out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    per_second: u32,
}

impl Budget {
    /// An Arduino Due's: 84 MHz, at two cycles an instruction.
    pub const DUE: Self = Self::new(42_000_000);

    /// A core that does the work of this many Cortex-M instructions in a second.
    pub const fn new(instructions_per_second: u32) -> Self {
        Self {
            per_second: instructions_per_second,
        }
    }

    pub(crate) fn per_second(self) -> u32 {
        self.per_second
    }
}

/// One frame's instructions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    /// To make it.
    pub making: u32,
    /// To put it out, which interrupts the making of the next.
    pub showing: u32,
}

impl Work {
    pub const NONE: Self = Self {
        making: 0,
        showing: 0,
    };

    pub fn add(&mut self, making: u32) {
        self.making = self.making.saturating_add(making);
    }

    /// How many more instructions would still leave the frame in time.
    pub fn spare(self, budget: Budget) -> u32 {
        let core = self.left_for_making(budget);
        (core - core / STRETCH_PARTS - core / BUFFER_PARTS).saturating_sub(self.making)
    }

    /// How many points are put out from the beam's request until it has the frame.
    pub fn points(self, settings: &Settings) -> u32 {
        let core = self.left_for_making(settings.budget).max(1);
        let making = u64::from(self.making.min(core)) * u64::from(settings.points_per_frame());
        // A computer may fill this many at a time.
        (BUFFER_POINTS + (making / u64::from(core)) as u32).max(TRIGGER_DELAY_POINTS)
    }

    /// How many points past its tick the frame is, with `more` instructions.
    pub fn overtime_points(self, more: u32, settings: &Settings) -> u32 {
        let over = more.saturating_sub(self.spare(settings.budget));
        let core = self.left_for_making(settings.budget).max(1);
        let tick_points = settings.points_per_frame();
        let points = u64::from(over) * u64::from(tick_points) / u64::from(core);
        points.min((MOST_OVERTIME_TICKS * tick_points).into()) as u32
    }

    fn left_for_making(self, budget: Budget) -> u32 {
        (budget.per_second / FRAMES_PER_SECOND).saturating_sub(self.showing)
    }
}
