//! Fits a display list to one frame of either rig.

mod columns;
mod improve;
mod price;
mod seed;
mod selection;
mod sweep;
mod timing;
mod tour;
mod xy;

use crate::frame::Due;
use crate::pace::Pace;
use crate::{DisplayList, Frame, Rig, Settings};
use xy::XyPlanner;

/// How well a scene fitted its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameReport {
    /// Strokes left out or cut short, by the frame or by a full display list.
    pub dropped_strokes: u32,
    /// How much of the frame the scene needs. Past 100, strokes are dropped.
    pub load_percent: u32,
    /// What making the frame was counted as, with all that was [spent](crate::Canvas::spend).
    pub instructions: u32,
}

/// Turns display lists into [`Frame`]s, in bounded time.
///
/// It remembers the order of the last frame's strokes, so keep one for as long as the picture runs.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    xy: XyPlanner,
}

impl Planner {
    /// A planner that has seen no frame. It takes about 7 KB.
    pub const fn new() -> Self {
        Self {
            xy: XyPlanner::new(),
        }
    }

    /// Plans `list` into `frame`.
    ///
    /// A scene that is too much, for the frame or for the [`Budget`](crate::Budget), is first drawn
    /// with fewer points. Then strokes are left out, from the lowest [`Priority`](crate::Priority)
    /// up and the last drawn first.
    #[inline(never)] // Inlined into a board's main loop, it would hide from the profile.
    pub fn plan(
        &mut self,
        list: &DisplayList,
        settings: &Settings,
        rig: Rig,
        frame: &mut Frame,
    ) -> FrameReport {
        frame.settings = *settings;
        frame.dark_percent = 100 - list.exposure_percent();
        let (selection, work) = match rig {
            Rig::Xy => self.xy.plan(list, frame),
            Rig::Sweep => sweep::plan(list, frame),
        };
        // A slow sweep keeps the player waiting for far longer than a tick.
        let gains = rig == Rig::Xy || frame.slot.sweep_millihertz.is_some_and(Pace::is_steady);
        frame.work = work;
        frame.due = Due {
            work_points: (settings.prompt && gains).then(|| work.points(settings)),
            overtime_points: 0,
        };
        FrameReport {
            dropped_strokes: selection.dropped.saturating_add(list.lost_strokes()),
            load_percent: selection.load_percent(),
            instructions: work.making,
        }
    }
}

/// Makes `frame` the picture of an empty scene.
pub(crate) fn plan_empty(settings: &Settings, rig: Rig, frame: &mut Frame) {
    frame.settings = *settings;
    frame.dark_percent = 0;
    frame.slot.short_points = 0;
    match rig {
        Rig::Xy => timing::share_out(frame, &timing::Demand::default(), 0),
        Rig::Sweep => sweep::clear(frame),
    }
}
