//! A planned frame: what the planner writes and the beam reads.

use crate::work::Work;
use crate::{DisplayList, FRAMES_PER_SECOND, Point, SCREEN_MAX, Settings};
use core::ops::Range;

/// A move for every vertex, and five for the border.
const MAX_MOVES: usize = DisplayList::MAX_VERTICES + 5;
const WORDS: usize = 2 * MAX_MOVES;
pub(crate) const MAX_SPANS: usize = WORDS;
/// Sweep columns are `1 << FINE_COLUMN_SHIFT` units wide, unless the scene is thinned.
pub(crate) const FINE_COLUMN_SHIFT: u32 = 4;
pub(crate) const MAX_COLUMNS: usize = (SCREEN_MAX as usize + 1) >> FINE_COLUMN_SHIFT;

/// A display list made ready for the [`Beam`](crate::Beam) by a [`Planner`](crate::Planner).
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) settings: Settings,
    pub(crate) slot: Slot,
    pub(crate) work: Work,
    pub(crate) due: Due,
    pub(crate) layout: Layout,
    /// How much of the time the beam is kept off the ink, to fade it.
    pub(crate) dark_percent: u8,
    /// [`Move`]s or [`Span`]s. The rigs share this memory, since a board has little.
    pub(crate) words: [u32; WORDS],
    pub(crate) columns: [Column; MAX_COLUMNS],
}

/// What the planner tells the beam about how long a board takes to make a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Due {
    /// All of it, if the frame is to be shown as soon as that allows.
    pub work_points: Option<u32>,
    /// What does not fit in the tick.
    pub overtime_points: u32,
}

impl Due {
    pub const AFTER_A_TICK: Self = Self {
        work_points: None,
        overtime_points: 0,
    };
}

/// What the beam tells the planner about the time in which a frame will be shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// How far short of a whole tick it is.
    pub short_points: u32,
    pub sweep_millihertz: Option<u32>,
}

impl Slot {
    /// Until there is a trigger, a frame is planned for the usual sweep.
    pub fn expected_millihertz(self) -> u32 {
        self.sweep_millihertz.unwrap_or(1000 * FRAMES_PER_SECOND)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Xy { moves: usize },
    Sweep(Columns),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    /// Each is `1 << shift` units wide.
    pub shift: u32,
    /// Whether there is terrain. If so, an empty column is a pit.
    pub has_ground: bool,
    /// Whether the slopes share each column's spans between them.
    pub are_halved: bool,
    /// Whether the core is too short to weigh more than a few spans in a pass.
    pub are_skimmed: bool,
}

impl Layout {
    pub const EMPTY_SWEEP: Self = Self::Sweep(Columns {
        shift: FINE_COLUMN_SHIFT,
        has_ground: false,
        are_halved: false,
        are_skimmed: false,
    });
}

impl Frame {
    /// A frame with nothing in it. It takes about 19 KB, so on a board keep it in a `static`.
    pub const fn new() -> Self {
        Self {
            settings: Settings::DEFAULT,
            slot: Slot {
                short_points: 0,
                sweep_millihertz: None,
            },
            work: Work::NONE,
            due: Due::AFTER_A_TICK,
            layout: Layout::EMPTY_SWEEP,
            dark_percent: 0,
            words: [0; WORDS],
            columns: [Column::EMPTY; MAX_COLUMNS],
        }
    }

    /// Declares, after planning, work that is done only now and then, such as opening a level.
    ///
    /// Unlike with [`Canvas::spend`](crate::Canvas::spend), no detail gives way. If the tick has no
    /// room for the work, the frame is shown that much later.
    pub fn spend_once(&mut self, instructions: u32) {
        self.due = Due {
            work_points: None,
            overtime_points: self.work.overtime_points(instructions, &self.settings),
        };
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

/// One movement on the XY rig: `steps` points that end at a target, then `dwell` points on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move(pub [u32; 2]);

impl Move {
    /// Every step is already at the target.
    pub const JUMP: u32 = 1 << 12;
    /// The steps are blanked. The dwell never is.
    pub const BLANK: u32 = 1 << 13;
    const DWELL_SHIFT: u32 = 24;
    pub const ONE_DWELL: u32 = 1 << Self::DWELL_SHIFT;

    #[inline]
    pub fn new(target: Point, flags: u32, steps: u32, dwell: u32) -> Self {
        let place = target.x as u32 | (target.y as u32) << 16;
        Self([place | flags, steps | dwell << Self::DWELL_SHIFT])
    }

    /// Mirroring a coordinate flips all twelve of its bits.
    #[inline]
    pub fn mirrored(self, flips: Point) -> Self {
        Self([self.0[0] ^ Self::new(flips, 0, 0, 0).0[0], self.0[1]])
    }

    #[inline]
    pub fn target(self) -> Point {
        Point::new(self.0[0] as i32 & SCREEN_MAX, (self.0[0] >> 16) as i32)
    }

    #[inline]
    pub fn has(self, flag: u32) -> bool {
        self.0[0] & flag != 0
    }

    #[inline]
    pub fn steps(self) -> u32 {
        self.0[1] % (1 << Self::DWELL_SHIFT)
    }

    #[inline]
    pub fn dwell(self) -> u32 {
        self.0[1] >> Self::DWELL_SHIFT
    }
}

/// The ink of one segment within one sweep column. Spans compare by their tops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span(pub u32);

impl Span {
    pub const MAX_WEIGHT: u32 = 127;
    /// A span that shares its column and is taller than this is drawn whole. Of a flatter one, only
    /// the part that X is passing is drawn, which keeps the beam on the line.
    pub const STEEP_UNITS: i32 = 40;
    const RISES: u32 = 128;
    /// A power of two, so that the bits of several spans together show whether any is tall.
    const TALL_UNITS: i32 = 256;

    #[inline]
    pub const fn new(top: u32, height: u32, rises: bool, weight: u32) -> Self {
        Self(top << 20 | height << 8 | (rises as u32 * Self::RISES) | weight)
    }

    #[inline]
    pub fn top(self) -> i32 {
        (self.0 >> 20) as i32
    }

    #[inline]
    pub fn height(self) -> i32 {
        (self.0 >> 8) as i32 & SCREEN_MAX
    }

    #[inline]
    pub fn bottom(self) -> i32 {
        self.top() - self.height()
    }

    /// Whether it needs the points of both slopes.
    #[inline]
    pub fn is_tall(self) -> bool {
        self.height() >= Self::TALL_UNITS
    }

    /// Whether its right end is the top.
    #[inline]
    pub fn rises(self) -> bool {
        self.0 & Self::RISES != 0
    }

    /// Its share of a pass's time. At least 1.
    #[inline]
    pub fn weight(self) -> u32 {
        self.0 & Self::MAX_WEIGHT
    }

    pub fn upside_down(self) -> Self {
        let (top, height) = ((SCREEN_MAX - self.bottom()) as u32, self.height() as u32);
        Self::new(top, height, !self.rises(), self.weight())
    }
}

/// A strip of the screen on the sweep rig. Its spans are in order from the top.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    /// Where the spans start and end that the first slope draws, and those that the return does.
    pub slopes: [[u16; 2]; 2],
    pub ground_y: u16,
}

impl Column {
    pub const EMPTY: Self = Self {
        slopes: [[0; 2]; 2],
        ground_y: 0,
    };

    #[inline]
    pub fn spans(&self, returning: bool) -> Range<usize> {
        let [start, end] = self.slopes[usize::from(returning)];
        start.into()..end.into()
    }
}
