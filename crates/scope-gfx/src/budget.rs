//! What each step of a frame costs a board's core, and how much the core can afford.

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
    pub const TOUR: u32 = 2_000;
    pub const MOVE: u32 = 92;
    pub const VISIT: u32 = 240;
    pub const SHORTENING_TRIAL: u32 = 110;
    pub const PLACING_TRIAL: u32 = 140;
    pub const NEWCOMER: u32 = 480;
    pub const SEED: u32 = 4_000;
    pub const CHOICE: u32 = 100;
    pub const MEASURED_VERTEX: u32 = 84;
    // Putting it out.
    pub const XY_POINT: u32 = 10;
    pub const LEG: u32 = 56;

    // Planning the sweep rig.
    pub const COLUMN: u32 = 84;
    pub const RUN: u32 = 90;
    pub const COUNTED_RUN: u32 = 44;
    pub const COUNTED_STROKE: u32 = 40;
    pub const SPAN: u32 = 42;
    pub const SORTING_STEP: u32 = 9;
    pub const TURNED_SPAN: u32 = 12;
    // Putting it out.
    pub const SWEEP_POINT: u32 = 10;
    pub const PASS: u32 = 95;
    pub const SPAN_IN_PASS: u32 = 60;
    pub const CLIMBED_UNIT: u32 = 1;
    pub const SKIMMED_POINT: u32 = 14;
}

/// How fast a board's core is.
///
/// It sets how soon a [`prompt`](crate::Settings::prompt) frame is shown, and how much detail gives way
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
