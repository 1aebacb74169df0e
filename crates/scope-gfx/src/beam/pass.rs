//! What Y does while X crosses part of the screen: a ramp, or a trip over a column's spans.

use super::Sample;
use crate::Settings;
use crate::frame::Span;

pub(super) const FRACTION_BITS: u32 = 12;
pub(super) const RAMP_BITS: u32 = 16;
/// As many as leave room for a whole screen's climb times a span's progress.
const SLOPE_BITS: u32 = 7;

/// A steady climb, with [`RAMP_BITS`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    y: i32,
    per_point: i32,
}

impl Ramp {
    #[inline]
    pub fn level(y: i32) -> Self {
        Self::new(y, y, 0, 0)
    }

    /// Starts `along` the way between two heights. That and `per_point` have [`RAMP_BITS`].
    #[inline]
    pub fn new(from_y: i32, to_y: i32, along: u32, per_point: u32) -> Self {
        let climb = to_y - from_y;
        Self {
            y: (from_y << RAMP_BITS) + climb * along as i32,
            per_point: climb * per_point as i32,
        }
    }

    #[inline]
    pub fn fill<W: From<Sample>>(&mut self, adder: Adder, ground_y: i32, out: &mut [W]) {
        let mut y = self.y;
        for slot in out {
            *slot = W::from(adder.split(y >> RAMP_BITS, ground_y));
            y += self.per_point;
        }
        self.y = y;
    }
}

/// A trip over several spans, which gives each of them time by its weight.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub spans: &'a [u32],
    pub backward: bool,
    /// How far over the spans the first point is, and the change per point, as weight with
    /// [`FRACTION_BITS`]. The last point must fall short of their total weight.
    pub progress: u32,
    pub progress_per_point: u32,
}

impl Trip<'_> {
    /// Heights are worked out apart from the DACs' codes, since a Cortex-M has too few registers
    /// for one loop to do both.
    #[inline(always)]
    pub fn trace(self, heights: &mut [u16]) {
        if self.backward {
            trace::<true>(self.spans, self.progress, self.progress_per_point, heights);
        } else {
            trace::<false>(self.spans, self.progress, self.progress_per_point, heights);
        }
    }
}

#[inline(never)]
fn trace<const BACKWARD: bool>(
    spans: &[u32],
    mut progress: u32,
    per_point: u32,
    heights: &mut [u16],
) {
    let mut spans = spans.iter();
    let (mut span_progress, mut start_y, mut slope) = (0, 0, 0);
    for height in heights {
        while progress >= span_progress {
            let next = if BACKWARD {
                spans.next_back()
            } else {
                spans.next()
            };
            let Some(span) = next.copied().map(Span) else {
                return;
            };
            progress -= span_progress;
            span_progress = span.weight() << FRACTION_BITS;
            if progress < span_progress {
                let (from_y, to_y) = span.ends(BACKWARD);
                start_y = from_y;
                slope = ((to_y - from_y) << SLOPE_BITS) / span.weight() as i32;
            }
        }
        *height = (start_y + ((slope * progress as i32) >> (SLOPE_BITS + FRACTION_BITS))) as u16;
        progress += per_point;
    }
}

/// Splits a height between the DACs so that the bench's adder puts it back together.
#[derive(Clone, Copy)]
pub(super) struct Adder {
    /// The input with more gain is scaled down, since the other cannot go past full scale.
    dac0_scale: u32,
    dac1_scale: u32,
}

impl Adder {
    /// A product's top half is then the code, which saves an instruction a point.
    const SCALE_BITS: u32 = 16;

    pub fn new(settings: &Settings) -> Self {
        let gain = u32::from(settings.adder_gain_permille).max(1);
        let one: u32 = 1 << Self::SCALE_BITS;
        Self {
            dac0_scale: one.min(one * 1000 / gain),
            dac1_scale: one.min(one * gain / 1000),
        }
    }

    #[inline(always)]
    pub fn split(self, y: i32, ground_y: i32) -> Sample {
        let terrain = y.min(ground_y);
        Sample {
            dac0: (((y - terrain) as u32 * self.dac0_scale) >> Self::SCALE_BITS) as u16,
            dac1: ((terrain as u32 * self.dac1_scale) >> Self::SCALE_BITS) as u16,
            blank: false,
        }
    }
}
