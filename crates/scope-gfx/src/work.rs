//! What a frame costs a board's core, by counting.
//!
//! No clock is read, so a computer makes the same choices as the board, and the same samples.

use crate::{Budget, FRAMES_PER_SECOND, Settings};

/// A trigger edge takes effect this many points after it happened.
///
/// Samples are made ahead of the output, so an edge is always reported late. A fixed delay makes
/// the stream the same however late that is. The picture's phase allows for it.
pub const TRIGGER_DELAY_POINTS: u32 = 512;
/// A frame is lengthened or shortened by no more than a tick over this.
pub(crate) const STRETCH_PARTS: u32 = 16;
/// A request waits for up to a DMA buffer before the main loop hears of it.
const BUFFER_POINTS: u32 = 160;
/// The same, as a part of a tick at the default rate.
const BUFFER_PARTS: u32 = 50;
const MOST_OVERTIME_TICKS: u32 = 8;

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
        (budget.per_second() / FRAMES_PER_SECOND).saturating_sub(self.showing)
    }
}
