//! What Y does while X crosses part of a column: one trip over some of the column's spans.

use super::Sample;
use crate::frame::Span;
use crate::{SCREEN_MAX, Settings};

/// Places within a column, and shares of a point, have this many bits.
pub(super) const PART_BITS: u32 = 16;
/// Heights have as many bits of fraction as leave room for the adder's scale.
const HEIGHT_BITS: u32 = 7;
const SCALE_BITS: u32 = 12;
/// A span that shares its column and is no taller than this is drawn level, which is quicker.
const LEVEL_UNITS: i32 = 8;

/// Both DACs at full scale hold the beam a whole screen away, as good as blanked.
pub(super) const AWAY: Sample = Sample {
    dac0: SCREEN_MAX as u16,
    dac1: SCREEN_MAX as u16,
    blank: true,
};

/// How far X is through its column, and which way it is going.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub along: u32,
    pub per_point: u32,
    pub leftward: bool,
}

/// Splits a height between the DACs so that the bench's adder puts it back together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Adder {
    /// The input with more gain is scaled down, since the other cannot go past full scale.
    dac0_scale: i32,
    dac1_scale: i32,
}

impl Adder {
    pub fn new(settings: &Settings) -> Self {
        let gain = i32::from(settings.adder_gain_permille).max(1);
        let one: i32 = 1 << SCALE_BITS;
        Self {
            dac0_scale: one.min(one * 1000 / gain),
            dac1_scale: one.min(one * gain / 1000),
        }
    }

    /// Draws the part of a span that X is passing.
    #[inline(always)]
    pub fn follow<W: From<Sample>>(self, span: Span, place: Place, ground_y: i32, out: &mut [W]) {
        if span.height() == 0 {
            self.hold(span.top(), ground_y, out);
        } else {
            self.climb(span, Ramp::following(span, place), ground_y, out);
        }
    }

    #[inline(always)]
    fn hold<W: From<Sample>>(self, y: i32, ground_y: i32, out: &mut [W]) {
        let sample = self.split(y, ground_y);
        out.fill_with(|| sample.into());
    }

    #[inline(always)]
    fn split(self, y: i32, ground_y: i32) -> Sample {
        let terrain = y.min(ground_y);
        let code =
            |height: i32, scale: i32| ((height * scale).cast_unsigned() >> SCALE_BITS) as u16;
        lit(
            code(y - terrain, self.dac0_scale),
            code(terrain, self.dac1_scale),
        )
    }

    /// Spreads the points evenly over `spans`, at a cost that does not depend on how many they are.
    #[inline(never)]
    pub fn skim<W: From<Sample>>(
        self,
        spans: &[u32],
        upward: bool,
        ground_y: i32,
        dither: u16,
        out: &mut [W],
    ) {
        let mut step = ((spans.len() as i32) << PART_BITS) / out.len() as i32;
        let mut place = (step >> u8::BITS) * i32::from(dither >> u8::BITS);
        if upward {
            (place, step) = (place + step * (out.len() as i32 - 1), -step);
        }
        for slot in out {
            let span = Span(spans[(place >> PART_BITS) as usize]);
            let down = (span.height() * i32::from(place as u16)) >> PART_BITS;
            *slot = self.split(span.top() - down, ground_y).into();
            place += step;
        }
    }

    /// Draws each of `spans` in turn: for one point if there are enough, and longer by its weight.
    ///
    /// `dither` is a part of one point, by which passes fall between each other's points.
    #[inline(always)]
    pub fn share<W: From<Sample>>(
        self,
        spans: &[u32],
        upward: bool,
        place: Place,
        ground_y: i32,
        dither: u16,
        out: &mut [W],
    ) {
        let weight: u32 = spans.iter().map(|&word| Span(word).weight()).sum();
        let whole = (out.len() as u32) << PART_BITS;
        let least = u32::min(whole / spans.len() as u32, 1 << PART_BITS);
        let by_weight = whole - least * spans.len() as u32;
        let mut trip = Trip {
            adder: self,
            place,
            ground_y,
            dither: dither.into(),
            least,
            per_weight: by_weight / weight,
            owed: by_weight % weight + u32::from(dither),
            out,
        };
        if upward {
            for &word in spans.iter().rev() {
                trip.visit(Span(word));
            }
        } else {
            for &word in spans {
                trip.visit(Span(word));
            }
        }
    }

    /// Draws the whole of an upright. DAC0 climbs its lower half, while DAC1 leaps to the upper and
    /// back, and the leaps light the line between the dots. Where DAC1 changes half a point after
    /// DAC0, there are also twice as many dots.
    #[inline(always)]
    fn cover<W: From<Sample>>(self, span: Span, dither: i32, ground_y: i32, out: &mut [W]) {
        let leap = if out.len() > 1 { span.height() / 2 } else { 0 };
        let terrain = span.bottom().min(ground_y);
        let code = |height: i32| ((height * self.dac1_scale) >> SCALE_BITS) as u16;
        let flip = code(terrain) ^ code(terrain + leap);
        // The last point is low, since DAC0 goes on to the next span before DAC1 does.
        let mut dac1 = code(terrain + leap * (out.len() % 2) as i32);
        let ramp = Ramp::over(
            span.bottom() - terrain,
            span.height() - leap,
            out.len(),
            dither,
        );
        ramp.fill(self.dac0_scale, out, |dac0| {
            dac1 ^= flip;
            lit(dac0, dac1)
        });
    }

    /// Only one DAC moves along a span: DAC1 if it is all under the ground, and otherwise DAC0.
    #[inline(always)]
    fn climb<W: From<Sample>>(self, span: Span, ramp: Ramp, ground_y: i32, out: &mut [W]) {
        if span.top() <= ground_y {
            ramp.fill(self.dac1_scale, out, |code| lit(0, code));
        } else {
            let terrain = span.bottom().min(ground_y);
            let dac1 = ((terrain * self.dac1_scale) >> SCALE_BITS) as u16;
            let above = Ramp {
                y: ramp.y - (terrain << HEIGHT_BITS),
                ..ramp
            };
            above.fill(self.dac0_scale, out, |code| lit(code, dac1));
        }
    }
}

#[inline(always)]
fn lit(dac0: u16, dac1: u16) -> Sample {
    Sample {
        dac0,
        dac1,
        blank: false,
    }
}

/// What is left of a pass over several spans.
struct Trip<'a, W> {
    adder: Adder,
    place: Place,
    ground_y: i32,
    dither: i32,
    /// Points, with [`PART_BITS`].
    least: u32,
    per_weight: u32,
    owed: u32,
    out: &'a mut [W],
}

impl<W: From<Sample>> Trip<'_, W> {
    #[inline(always)]
    fn visit(&mut self, span: Span) {
        self.owed += self.least + span.weight() * self.per_weight;
        let points = self.owed >> PART_BITS;
        self.owed %= 1 << PART_BITS;
        if let Some(now @ [_, ..]) = self.out.split_off_mut(..points as usize) {
            let (place, adder) = (self.place, self.adder);
            self.place.along += points * place.per_point;
            if span.height() <= LEVEL_UNITS {
                adder.hold(span.top() - span.height() / 2, self.ground_y, now);
            } else if span.height() <= Span::STEEP_UNITS {
                adder.climb(span, Ramp::following(span, place), self.ground_y, now);
            } else {
                adder.cover(span, self.dither, self.ground_y, now);
            }
        }
    }
}

/// A steady climb, with [`HEIGHT_BITS`].
#[derive(Clone, Copy)]
struct Ramp {
    y: i32,
    per_point: i32,
}

impl Ramp {
    /// Starting half a unit up rounds the heights, and outweighs the error in 64 points' steps.
    #[inline(always)]
    fn start(y: i32) -> i32 {
        (y << HEIGHT_BITS) + (1 << (HEIGHT_BITS - 1))
    }

    #[inline(always)]
    fn following(span: Span, place: Place) -> Self {
        let (y, climb) = if span.rises() != place.leftward {
            (span.bottom(), span.height())
        } else {
            (span.top(), -span.height())
        };
        let part = |along: u32| (climb * along as i32) >> (PART_BITS - HEIGHT_BITS);
        Self {
            y: Self::start(y) + part(place.along),
            per_point: part(place.per_point),
        }
    }

    #[inline(always)]
    fn over(y: i32, climb: i32, points: usize, dither: i32) -> Self {
        let per_point = (climb << HEIGHT_BITS) / points as i32;
        Self {
            y: Self::start(y) + ((per_point * (dither >> u8::BITS)) >> u8::BITS),
            per_point,
        }
    }

    #[inline(always)]
    fn fill<W: From<Sample>>(
        self,
        scale: i32,
        out: &mut [W],
        mut sample: impl FnMut(u16) -> Sample,
    ) {
        let (mut code, step) = (self.y * scale, self.per_point * scale);
        for slot in out {
            *slot = sample((code.cast_unsigned() >> (HEIGHT_BITS + SCALE_BITS)) as u16).into();
            code = code.wrapping_add(step);
        }
    }
}
