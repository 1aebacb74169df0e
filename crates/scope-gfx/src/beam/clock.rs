//! When to ask for a frame, and when to show it.
//!
//! Pictures change on a beat of 60 Hz. Each is asked for only as long before its beat as the last
//! few have needed, so that the controls are read late. One that needs longer is shown as soon as
//! it can be, and those after it are a little shorter until the beat is caught up.

use super::tracker::Phase;
use crate::FRAMES_PER_SECOND;
use crate::frame::Due;
use crate::work::STRETCH_PARTS;

/// The lead is a tick over this more than was needed, so that a scene can grow a little.
const MARGIN_PARTS: u32 = 256;
/// A lead that is too long is kept for this many ticks, and then falls by a tick over `FALL_PARTS`.
const PATIENCE_TICKS: u8 = 60;
const FALL_PARTS: u32 = 8;
/// The beat follows a generator that is within one part in this of a multiple of 60 Hz.
const LOCK_PARTS: u64 = 100;

/// Times are counts of points.
#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    tick_points: u32,
    /// Sixtieths of a point left over from earlier ticks.
    remainder: u32,
    /// When the picture on show is to end, and when on the beat it would.
    change_at: u64,
    beat: u64,
    /// How long the frame that was asked for will be shown.
    next_points: u32,
    requested_at: u64,
    /// When the frame that was asked for is late, unless it has overtime, and how often it has been.
    deadline: u64,
    misses: u32,
    lead_points: u32,
    patience_ticks: u8,
    late_frames: u32,
}

impl Clock {
    /// The first picture starts at point 0, and the second is asked for at once.
    pub fn new(point_rate: u32) -> Self {
        let tick_points = point_rate / FRAMES_PER_SECOND;
        Self {
            tick_points,
            remainder: point_rate % FRAMES_PER_SECOND,
            change_at: tick_points.into(),
            beat: tick_points.into(),
            lead_points: tick_points,
            ..Self::default()
        }
    }

    pub fn tick_points(&self) -> u32 {
        self.tick_points
    }

    pub fn request_at(&self) -> u64 {
        self.change_at.saturating_sub(self.lead_points.into())
    }

    pub fn deadline(&self) -> u64 {
        self.deadline
    }

    pub fn change_at(&self) -> u64 {
        self.change_at
    }

    pub fn late_frames(&self) -> u32 {
        self.late_frames.wrapping_add(self.misses)
    }

    /// Asks for a frame, and returns how far short of a tick it will be shown for.
    ///
    /// With `sweep`, the beat is drawn to the triangle's trough, so both slopes show one picture.
    pub fn request(&mut self, now: u64, point_rate: u32, sweep: Option<Phase>) -> u32 {
        let sixtieths = point_rate + self.remainder;
        self.tick_points = sixtieths / FRAMES_PER_SECOND;
        self.remainder = sixtieths % FRAMES_PER_SECOND;
        let tick = u64::from(self.tick_points);
        // More than a tick behind is given up for lost.
        self.beat = (self.beat + tick).max(self.change_at);
        if let Some(phase) = sweep.filter(|phase| self.is_in_time_with(*phase)) {
            let ahead = (self.beat - now) as u32;
            let past_trough = phase.turn.wrapping_add(ahead.wrapping_mul(phase.per_point));
            let points = past_trough.cast_signed() / phase.per_point.cast_signed();
            self.beat = self.beat.saturating_sub_signed(points.into());
        }
        let most = (self.tick_points / STRETCH_PARTS).cast_signed();
        let stretch = (self.beat.wrapping_sub(self.change_at + tick) as i32).clamp(-most, most);
        self.next_points = self.tick_points.saturating_add_signed(stretch);
        self.requested_at = now;
        self.deadline = self.due(u32::MAX);
        stretch.min(0).unsigned_abs()
    }

    /// The deadline has passed with no frame.
    pub fn miss(&mut self) {
        self.misses = self.misses.wrapping_add(1);
        self.deadline += u64::from(self.tick_points);
    }

    /// The frame has come, with the planner's count of what it took.
    pub fn receive(&mut self, now: u64, counted: Due) {
        let work_points = counted.work_points;
        let due = self.due(work_points.unwrap_or(u32::MAX)) + u64::from(counted.overtime_points);
        let misses = core::mem::take(&mut self.misses);
        if now > due {
            self.late_frames = self.late_frames.wrapping_add(misses.max(1));
        }
        self.change_at = due.max(now);

        let Some(mut needed) = work_points else {
            (self.lead_points, self.patience_ticks) = (self.tick_points, 0);
            return;
        };
        // Until a core proves slower than the count, the time that it took changes no sample.
        if self.late_frames > 0 {
            needed = needed.max((now - self.requested_at) as u32);
        }
        let margin = self.tick_points / MARGIN_PARTS;
        let wanted = needed.saturating_add(margin).min(self.tick_points);
        let fallen = (self.lead_points).saturating_sub(self.tick_points / FALL_PARTS);
        if wanted >= self.lead_points || (self.patience_ticks == 0 && wanted >= fallen) {
            (self.lead_points, self.patience_ticks) = (wanted, PATIENCE_TICKS);
        } else if self.patience_ticks == 0 {
            self.lead_points = fallen;
        } else {
            self.patience_ticks -= 1;
        }
    }

    /// The frame has been put on show.
    pub fn change(&mut self) {
        self.change_at += u64::from(self.next_points);
    }

    /// Everything happens `points` later.
    pub fn delay(&mut self, points: u32) {
        for time in [
            &mut self.change_at,
            &mut self.beat,
            &mut self.requested_at,
            &mut self.deadline,
        ] {
            *time += u64::from(points);
        }
    }

    fn due(&self, work_points: u32) -> u64 {
        let shortest_frame = self.tick_points - self.tick_points / STRETCH_PARTS;
        (self.requested_at + u64::from(work_points.min(shortest_frame))).max(self.change_at)
    }

    fn is_in_time_with(&self, phase: Phase) -> bool {
        let turns_in_a_tick = u64::from(phase.per_point) * u64::from(self.tick_points);
        let from_whole = (turns_in_a_tick as i32).unsigned_abs();
        u64::from(from_whole) * LOCK_PARTS < turns_in_a_tick
    }
}
