//! XY signals made elsewhere, read a frame at a time.

mod csv;
mod error;
mod rows;
mod wav;

pub use error::Error;
pub use wav::WavFrames;

use crate::record::{Format, MAX_SECONDS};
use crate::scope::FUSION_SECONDS;
use crate::trace::{Axis, FRAME_SECONDS, Probe, Trace, samples_in_frame};
use std::collections::VecDeque;
use std::path::Path;

/// This many moments of a frame are compared with later ones, to find when the picture repeats.
const LANDMARKS: usize = 48;
/// They must all come back to within this part of half the screen.
const REPEAT_TOLERANCE: f32 = 0.04;

type Probes = Box<dyn Iterator<Item = Result<Probe, Error>>>;

/// What is known of a file's samples.
struct Signal {
    /// Starts reading them from the beginning.
    read: Box<dyn Fn() -> Result<Probes, Error>>,
    rate_hz: u32,
    length: u64,
    axes: [Axis; 2],
    caption: String,
}

/// A signal file that is being played.
pub struct Capture {
    signal: Signal,
    probes: Probes,
    /// Samples that have been read and not yet played.
    ahead: VecDeque<Probe>,
    frame: u64,
    trace: Trace,
}

impl Capture {
    /// Opens a `.wav` or `.csv` file, turning over the axes that `invert` names.
    pub fn open(path: &Path, invert: [bool; 2]) -> Result<Self, Error> {
        let signal = match Format::of(path) {
            Ok(Format::Wav) => wav::open(path)?,
            Ok(Format::Csv) => csv::open(path)?,
            _ => return Err(Error::UnknownFormat),
        };
        let axes = [0, 1].map(|axis| signal.axes[axis].inverted_if(invert[axis]));
        let mut trace = Trace::new(signal.rate_hz.into(), axes);
        trace.period_seconds = FRAME_SECONDS.min(signal.length as f64 / trace.rate_hz);
        trace.caption.clone_from(&signal.caption);
        let capture = Self {
            probes: (signal.read)()?,
            signal,
            ahead: VecDeque::new(),
            frame: 0,
            trace,
        };
        match capture.seconds() {
            _ if capture.signal.length < 2 => Err(Error::TooShort),
            seconds if seconds > MAX_SECONDS + FRAME_SECONDS => Err(Error::TooLong(seconds)),
            _ => Ok(capture),
        }
    }

    /// How long the signal lasts.
    pub fn seconds(&self) -> f64 {
        self.signal.length as f64 / self.trace.rate_hz
    }

    /// The frame that was last read.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// Goes back to the start, once the end has been reached.
    pub fn rewind(&mut self) -> Result<(), Error> {
        self.probes = (self.signal.read)()?;
        Ok(())
    }

    /// Reads the next frame, and returns whether there was one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let samples = samples_in_frame(self.frame, self.signal.rate_hz);
        let longest_period = (FUSION_SECONDS * self.trace.rate_hz) as usize;
        let wanted = (samples + longest_period).saturating_sub(self.ahead.len());
        for probe in self.probes.by_ref().take(wanted) {
            self.ahead.push_back(probe?);
        }
        if self.ahead.is_empty() {
            return Ok(false);
        }
        self.frame += 1;
        let period = self.find_period(samples, longest_period);
        let trace = &mut self.trace;
        trace.phase = (trace.phase + trace.seconds() / trace.period_seconds).fract();
        trace.period_seconds =
            period.map_or(trace.period_seconds, |lag| lag as f64 / trace.rate_hz);
        trace.probes.clear();
        trace
            .probes
            .extend(self.ahead.drain(..samples.min(self.ahead.len())));
        Ok(true)
    }

    /// The lag, of a frame or more, at which the next `samples` come round again. Exposing for
    /// that long keeps a picture of any refresh rate from beating against our own.
    fn find_period(&self, samples: usize, longest: usize) -> Option<usize> {
        let longest = longest.min(self.ahead.len().checked_sub(samples)?);
        let distance = |landmark: usize, lag: usize, axis: usize| {
            let at = landmark * samples / LANDMARKS;
            let [now, later] = [at, at + lag].map(|index| self.ahead[index].volts[axis]);
            let axis = self.trace.axes[axis];
            (axis.deflection(now) - axis.deflection(later)).abs()
        };
        let mut best = (samples, REPEAT_TOLERANCE);
        for lag in samples..=longest {
            let worst = (0..LANDMARKS).try_fold(0.0_f32, |worst, landmark| {
                let miss = distance(landmark, lag, 0) + distance(landmark, lag, 1);
                (miss < best.1).then_some(worst.max(miss))
            });
            best = worst.map_or(best, |worst| (lag, worst));
        }
        // Too near the end to search in full, the last answer stands.
        (self.ahead.len() >= 3 * samples || best.1 < REPEAT_TOLERANCE).then_some(best.0)
    }
}
