//! The oscilloscope: traces in, pictures out.

mod face;
mod glow;
mod inputs;
pub mod knobs;
mod time_view;
mod tone;

use crate::phosphor::{Move, Phosphor, TILE_ROWS};
use crate::picture::{Palette, Picture};
use crate::trace::{FRAME_SECONDS, Trace};
use face::{DIVISIONS, Readouts};
use glow::Glow;
use inputs::Inputs;
use knobs::{Knobs, Preset, Switch, View};
use std::f32::consts::TAU;
use std::ops::RangeInclusive;
use time_view::TimeView;

/// The standard deviation of a well-focused spot, as a part of the screen's width.
const SIGMA_SCREENS: f32 = 0.0011;
/// A smaller spot would fall between the pixels.
const SMALLEST_SIGMA_PX: f32 = 0.6;
/// At the usual intensity, a line this many screens long has unit light along its middle.
const UNIT_LINE_SCREENS: f32 = 16.0;
/// The eye takes a picture that repeats within this time for a steady one.
pub(crate) const FUSION_SECONDS: f64 = 1.0 / 29.0;
/// The time constant of the trail that the eye sees behind a slow beam.
const EYE_SECONDS: f64 = 0.03;
/// After this many time constants, even the brightest trace has gone.
const FADED_TIME_CONSTANTS: f64 = 12.0;

/// A scope with a square screen.
pub struct Scope {
    knobs: Knobs,
    inputs: Inputs,
    /// The beam's latest moves: as many as one exposure takes.
    path: Vec<Move>,
    phosphor: Phosphor,
    glow: Glow,
    time_view: TimeView,
    readouts: Readouts,
    face: Picture,
}

impl Scope {
    /// The widths that a screen can have.
    pub const SIZES_PX: RangeInclusive<usize> = 128..=4096;

    /// A dark screen, `size_px` square. The size is held within [`Scope::SIZES_PX`].
    pub fn new(knobs: Knobs, size_px: usize) -> Self {
        let size_px = size_px.clamp(*Self::SIZES_PX.start(), *Self::SIZES_PX.end());
        let sigma_px = (focused_sigma_px(size_px) * knobs.focus as f32).max(SMALLEST_SIGMA_PX);
        Self {
            knobs,
            inputs: Inputs::new(size_px),
            path: Vec::new(),
            phosphor: Phosphor::new(size_px, sigma_px),
            glow: Glow::new(size_px),
            time_view: TimeView::new(),
            readouts: Readouts::default(),
            face: Picture::new(size_px, size_px),
        }
    }

    /// The scope's settings.
    pub fn knobs(&self) -> &Knobs {
        &self.knobs
    }

    /// The light on the screen, before glow and tone mapping.
    pub fn phosphor(&self) -> &Phosphor {
        &self.phosphor
    }

    /// The beam's moves in the last exposure.
    pub fn path(&self) -> &[Move] {
        &self.path
    }

    /// The colours of the scope's pictures.
    pub fn palette(&self) -> Palette {
        tone::palette(self.knobs.colour)
    }

    /// The width and height of the scope's pictures.
    pub(crate) fn picture_size(&self) -> [usize; 2] {
        let size_px = self.phosphor.size_px();
        [self.knobs.view.screens() * size_px, size_px]
    }

    /// How long a signal like `trace` goes on affecting the picture.
    pub(crate) fn memory_seconds(&self, trace: &Trace) -> f64 {
        let knobs = &self.knobs;
        let settling = match knobs.preset {
            Preset::Analogue | Preset::AnalogueZ => 0.0,
            Preset::AcCoupled => FADED_TIME_CONSTANTS * inputs::AC_SECONDS,
            Preset::Digital => 2.0 * f64::from(knobs.record_length) / knobs.scope_rate,
        };
        FADED_TIME_CONSTANTS * self.fade_seconds(trace) + trace.period_seconds + settling
    }

    /// Shows `trace`, which follows on from the last.
    pub fn expose(&mut self, trace: &Trace) {
        if trace.probes.is_empty() {
            return;
        }
        if self.knobs.view != View::Xy {
            self.time_view.capture(trace);
        }
        if self.knobs.view == View::Time {
            return;
        }
        let is_first = self.path.is_empty();
        let kept = (-trace.seconds() / self.fade_seconds(trace)).exp() as f32;
        let path_energy = match self.knobs.preset {
            Preset::Digital => self.plot_dots(trace),
            _ if trace.period_seconds > FUSION_SECONDS => self.follow_slow_beam(trace),
            _ => self.follow_whole_periods(trace),
        };
        // A steady scene is as bright at any persistence, and from its first frame.
        let share = if is_first { 1.0 } else { 1.0 - kept };
        let gain = share * self.beam_energy() / path_energy;
        self.phosphor.expose(kept, &self.path, gain);
        self.update_face(trace);
    }

    /// Photographs the screen.
    pub fn picture(&mut self) -> Picture {
        let size_px = self.phosphor.size_px();
        match self.knobs.view {
            View::Xy => self.xy_picture(),
            View::Time => self.time_view.draw(size_px),
            View::Both => {
                let mut both = Picture::new(2 * size_px, size_px);
                both.paste(&self.xy_picture(), 0);
                both.paste(&self.time_view.draw(size_px), size_px);
                both
            }
        }
    }

    fn fade_seconds(&self, trace: &Trace) -> f64 {
        let is_slow = trace.period_seconds > FUSION_SECONDS && self.knobs.preset != Preset::Digital;
        self.knobs.persistence_ms / 1e3 + if is_slow { EYE_SECONDS } else { 0.0 }
    }

    /// The total light on a steady screen.
    fn beam_energy(&self) -> f32 {
        let size_px = self.phosphor.size_px();
        let line_area = UNIT_LINE_SCREENS * size_px as f32 * focused_sigma_px(size_px) * TAU.sqrt();
        line_area * self.knobs.intensity as f32
    }

    /// Leaves a whole number of periods in the path, so that no stroke is drawn more often than
    /// another and the picture does not flicker. Returns the path's energy with nothing blanked.
    fn follow_whole_periods(&mut self, trace: &Trace) -> f32 {
        const DRIFT_ALLOWANCE: f64 = 0.1;
        let periods = (FRAME_SECONDS / trace.period_seconds - DRIFT_ALLOWANCE).ceil();
        self.follow(trace, periods * trace.period_seconds * trace.rate_hz);
        self.path.len() as f32
    }

    /// Leaves `trace` in the path, fading towards its start. Returns the same as the above.
    fn follow_slow_beam(&mut self, trace: &Trace) -> f32 {
        self.follow(trace, trace.probes.len() as f64);
        let fading = (-(trace.rate_hz * self.fade_seconds(trace)).recip()).exp();
        let (mut weight, mut total) = (1.0, 0.0);
        for beam_move in self.path.iter_mut().rev() {
            beam_move.energy *= weight as f32;
            total += weight;
            weight *= fading;
        }
        total as f32
    }

    /// Adds `trace` to the path, and keeps only the last `moves`.
    fn follow(&mut self, trace: &Trace, moves: f64) {
        let wanted = moves.round() as usize + 1;
        let new = wanted.min(trace.probes.len());
        let old = self.path.len().min(wanted - new);
        let first_old = self.path.len() - old;
        self.path.copy_within(first_old.., 0);
        let unset = Move {
            to: [0.0; 2],
            energy: 0.0,
        };
        self.path.resize(old + new, unset);
        (self.inputs).deflect(trace, self.knobs.preset, &mut self.path[old..]);
    }

    /// Makes the path a dark move to each dot and a dwell there. Returns its energy.
    fn plot_dots(&mut self, trace: &Trace) -> f32 {
        let dots = self.inputs.digitise(trace, &self.knobs);
        let visit = |&to| [0.0, 1.0].map(|energy| Move { to, energy });
        self.path.clear();
        self.path.extend(dots.iter().flat_map(visit));
        dots.len() as f32
    }

    fn update_face(&mut self, trace: &Trace) {
        let [x, y] = trace.axes.map(|axis| {
            let millivolts = axis.span_volts.abs() * 1e3 / DIVISIONS as f32;
            let inverted = if axis.span_volts < 0.0 { " INV" } else { "" };
            format!("{millivolts:.0} mV/div{inverted}")
        });
        let preset = self.knobs.preset.name().to_uppercase();
        let readouts = Readouts {
            top: [trace.caption.clone(), preset],
            bottom: [format!("X {x}"), format!("Y {y}")],
        };
        if readouts != self.readouts && !self.knobs.no_graticule {
            self.face = face::draw(self.phosphor.size_px(), &readouts);
            self.readouts = readouts;
        }
    }

    fn xy_picture(&mut self) -> Picture {
        let size_px = self.phosphor.size_px();
        let (tiles, strip_len) = (self.phosphor.tiles(), TILE_ROWS * size_px);
        self.glow.update(tiles);
        let mut picture = Picture::new(size_px, size_px);
        for (strip, levels) in picture.levels.chunks_mut(strip_len).enumerate() {
            let face = &self.face.levels[strip * strip_len..];
            tone::develop_strip(tiles, &self.glow, strip, face, levels);
        }
        picture
    }
}

fn focused_sigma_px(size_px: usize) -> f32 {
    (SIGMA_SCREENS * size_px as f32).max(SMALLEST_SIGMA_PX)
}
