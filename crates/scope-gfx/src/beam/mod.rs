//! The hardware edge: an endless stream of samples, and the frame clock that goes with it.

mod clock;
mod course;
mod pass;
mod rhythm;
mod shutter;
mod sweep;
#[cfg(test)]
mod tests;
mod tracker;
mod xy;

use crate::frame::{Layout, Slot};
use crate::plan::plan_empty;
use crate::{Edge, Frame, Rig, Settings, TRIGGER_DELAY_POINTS};
use clock::Clock;
use core::ops::DerefMut;
use heapless::Deque;
use sweep::SweepCursor;
use tracker::Tracker;
use xy::XyCursor;

/// Far more than a generator that can be followed gives within [`TRIGGER_DELAY_POINTS`].
const MAX_WAITING_EDGES: usize = 16;

/// One point of output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// A 12-bit code: X on the XY rig, and the height above the terrain on the sweep rig.
    pub dac0: u16,
    /// A 12-bit code: Y on the XY rig, and the terrain on the sweep rig.
    pub dac1: u16,
    /// Whether an output with a Z channel should turn the beam off.
    pub blank: bool,
}

/// The beam's call for its next frame: plan into `frame`, then [`submit`](Beam::submit) it.
#[derive(Debug)]
#[non_exhaustive]
pub struct FrameRequest<F> {
    /// The frame that is not being shown.
    pub frame: F,
    /// The rig to plan for.
    pub rig: Rig,
    /// The generator's frequency, if there is a trigger.
    pub trigger_millihertz: Option<u32>,
    /// How often the output has run out of points, as [`Beam::note_underrun`] was told.
    pub underruns: u32,
}

/// Where the frame that is not being shown is.
#[derive(Debug)]
enum Back<F> {
    Spare(F),
    Requested(FrameRequest<F>),
    BeingPlanned,
    Ready(F),
}

/// Turns [`Frame`]s into [`Sample`]s, and asks for a new frame 60 times a second.
///
/// `F` is `&'static mut Frame` on a board, where [`fill`](Self::fill) runs in the DMA interrupt,
/// and `Box<Frame>` on a computer. Time is the count of points put out. So long as frames and
/// trigger edges arrive before they are due, the stream does not depend on the size of the buffers.
///
/// ```
/// use scope_gfx::{Beam, DisplayList, Frame, Planner, Point, Sample, Settings};
///
/// let settings = Settings::DEFAULT;
/// let (mut list, mut planner) = (DisplayList::new(), Planner::new());
/// let mut beam = Beam::new(&settings, [Box::new(Frame::new()), Box::new(Frame::new())]);
/// let mut buffer = [Sample::default(); 256];
/// for _ in 0..100 {
///     if let Some(mut request) = beam.take_request() {
///         list.canvas().line(Point::new(0, 700), Point::new(4095, 700));
///         planner.plan(&list, &settings, request.rig, &mut request.frame);
///         beam.submit(request.frame);
///     }
///     beam.fill(&mut buffer);
/// }
/// assert!(buffer.iter().all(|sample| sample.dac1 == 700));
/// ```
#[derive(Debug)]
pub struct Beam<F> {
    front: F,
    back: Back<F>,
    now: u64,
    clock: Clock,
    underruns: u32,
    picture_start: u64,
    longest_frame_points: u64,
    edges: Deque<(u64, Edge), MAX_WAITING_EDGES>,
    tracker: Tracker,
    xy: XyCursor,
    sweep: SweepCursor,
}

impl<F: DerefMut<Target = Frame>> Beam<F> {
    /// Starts on an empty scene. After that, each frame brings its own settings.
    pub fn new(settings: &Settings, frames: [F; 2]) -> Self {
        let [mut front, back] = frames;
        plan_empty(settings, settings.rig.unwrap_or(Rig::Xy), &mut front);
        let mut beam = Self {
            front,
            back: Back::Spare(back),
            now: 0,
            clock: Clock::new(settings.point_rate()),
            underruns: 0,
            picture_start: 0,
            longest_frame_points: 0,
            edges: Deque::new(),
            tracker: Tracker::default(),
            xy: XyCursor::default(),
            sweep: SweepCursor::default(),
        };
        beam.request_frame();
        beam
    }

    /// Writes the next points. `W` is the output's own word, or [`Sample`] itself.
    pub fn fill<W: From<Sample>>(&mut self, mut out: &mut [W]) {
        while !out.is_empty() {
            let until_event = self.next_event().saturating_sub(self.now) as usize;
            let (now, later) = out.split_at_mut(until_event.min(out.len()));
            let frame = &*self.front;
            match frame.layout {
                Layout::Xy { moves } => {
                    self.xy.fill(
                        &frame.words.as_chunks().0[..moves],
                        frame.settings.y_lags_x,
                        now,
                    );
                }
                Layout::Sweep(_) => self.sweep.fill(frame, now),
            }
            self.now += now.len() as u64;
            if now.len() == until_event {
                self.handle_events();
            }
            out = later;
        }
    }

    /// Reports an edge on the trigger input, at the point that was being put out at the time.
    ///
    /// The count of points wraps. Report edges in order; those of the other polarity are ignored.
    pub fn trigger(&mut self, edge: Edge, at_point: u32) {
        let from_now = at_point.wrapping_sub(self.now as u32) as i32;
        let at = self.now.saturating_add_signed(from_now.into());
        // Only noise fills the queue, and the tracker copes with missing edges.
        let _ = self.edges.push_back((at, edge));
    }

    /// Reports that the output ran dry, and that the time of `lost_points` passed before it went on.
    ///
    /// The count of points takes them in, so the sweep stays in step with the generator. The frame
    /// goes on from where it was.
    pub fn note_underrun(&mut self, lost_points: u32) {
        self.now += u64::from(lost_points);
        self.picture_start += u64::from(lost_points);
        self.clock.delay(lost_points);
        self.underruns = self.underruns.saturating_add(1);
        self.follow_generator();
    }

    /// The call for the next frame, if one is waiting. Each is one tick of 60 Hz.
    ///
    /// The frame is due 1/60 s after the call, or with [`Settings::prompt`] as soon as the
    /// [`Budget`](crate::Budget) says that it can be made. One that is late is shown when it comes.
    pub fn take_request(&mut self) -> Option<FrameRequest<F>> {
        match core::mem::replace(&mut self.back, Back::BeingPlanned) {
            Back::Requested(request) => Some(request),
            other => {
                self.back = other;
                None
            }
        }
    }

    /// Hands back the requested frame, planned.
    pub fn submit(&mut self, frame: F) {
        self.clock.receive(self.now, frame.due);
        self.back = Back::Ready(frame);
    }

    /// How many times a frame was not there when due, so that the last was shown for longer.
    pub fn late_frames(&self) -> u32 {
        self.clock.late_frames()
    }

    /// The longest that the XY picture has gone without being begun afresh.
    pub fn longest_frame_points(&self) -> u64 {
        self.longest_frame_points
    }

    /// The point at which the picture on show began.
    pub fn picture_start(&self) -> u64 {
        self.picture_start
    }

    fn next_event(&self) -> u64 {
        let edge = self.edges.front();
        let edge = edge.map_or(u64::MAX, |(at, _)| at + u64::from(TRIGGER_DELAY_POINTS));
        edge.min(self.next_frame_event())
    }

    fn next_frame_event(&self) -> u64 {
        match self.back {
            Back::Spare(_) => self.clock.request_at(),
            Back::Requested(_) | Back::BeingPlanned => self.clock.deadline(),
            Back::Ready(_) => self.clock.change_at(),
        }
    }

    fn handle_events(&mut self) {
        let now = self.now;
        let is_due = |(at, _): &mut (u64, Edge)| *at + u64::from(TRIGGER_DELAY_POINTS) <= now;
        while let Some((at, edge)) = self.edges.pop_front_if(is_due) {
            let settings = &self.front.settings;
            if edge == settings.trigger_edge {
                self.tracker.edge(at, settings.point_rate());
                self.follow_generator();
            }
        }
        while self.next_frame_event() <= now {
            match self.back {
                Back::Spare(_) => self.request_frame(),
                Back::Requested(_) | Back::BeingPlanned => self.clock.miss(),
                Back::Ready(_) => self.change_picture(),
            }
        }
    }

    fn change_picture(&mut self) {
        if let Back::Ready(frame) = core::mem::replace(&mut self.back, Back::BeingPlanned) {
            self.back = Back::Spare(core::mem::replace(&mut self.front, frame));
        }
        // A picture that outlasts its tick is begun again.
        let points = (self.now - self.picture_start).min(self.clock.tick_points().into());
        self.longest_frame_points = self.longest_frame_points.max(points);
        self.picture_start = self.now;
        self.clock.change();
        self.xy = XyCursor::default();
        self.follow_generator();
    }

    fn request_frame(&mut self) {
        let Back::Spare(mut frame) = core::mem::replace(&mut self.back, Back::BeingPlanned) else {
            return;
        };
        let (now, settings) = (self.now, &self.front.settings);
        let rig = settings.rig.unwrap_or(if self.tracker.is_present(now) {
            Rig::Sweep
        } else {
            Rig::Xy
        });
        let phase = (self.tracker.phase(now, settings.trigger_phase)).filter(|_| rig == Rig::Sweep);
        let trigger_millihertz = self.tracker.millihertz(now, settings.point_rate());
        frame.slot = Slot {
            short_points: self.clock.request(now, settings.point_rate(), phase),
            sweep_millihertz: trigger_millihertz,
        };
        self.back = Back::Requested(FrameRequest {
            frame,
            rig,
            trigger_millihertz,
            underruns: self.underruns,
        });
    }

    fn follow_generator(&mut self) {
        let phase = (self.tracker).phase(self.now, self.front.settings.trigger_phase);
        self.sweep.resume(&self.front, phase);
    }
}
