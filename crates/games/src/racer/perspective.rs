//! One-point perspective from above the centre line, a little behind the car.

use scope_gfx::{Fixed, Point, Transform};

use super::course;

pub(super) const HORIZON: i32 = 2500;
const VANISHING_X: i32 = 2048;
/// Screen units for one metre, seen from one metre away.
const FOCAL_LENGTH: i32 = 5000;
const EYE_HEIGHT: Fixed = Fixed::lit("6");
const EYE_BEHIND_CAR: Fixed = Fixed::lit("14");
/// The road is drawn from the bottom of the screen, just behind the car, to this far ahead.
pub(super) const NEAREST: Fixed = Fixed::lit("-2");
pub(super) const FURTHEST: Fixed = Fixed::const_from_int(SLICES as i32 * SLICE_METRES);

const SLICES: usize = 24;
const SLICE_METRES: i32 = 6;
/// The radius of the sharpest bend, as drawn.
const BEND_RADIUS_METRES: i32 = 260;
/// The units of a sprite in one metre.
const SPRITE_UNITS: i32 = 20;

/// The view from one place on the course.
pub(super) struct Perspective {
    /// How far right the road has bent at the start of each slice ahead.
    shifts: [Fixed; SLICES + 2],
}

impl Perspective {
    pub fn at(distance: Fixed) -> Self {
        let mut shifts = [Fixed::ZERO; SLICES + 2];
        let (mut slope, mut ahead) = (Fixed::ZERO, Fixed::ZERO);
        for slice in 1..shifts.len() {
            slope += course::bend_at(distance + ahead) * SLICE_METRES / BEND_RADIUS_METRES;
            shifts[slice] = shifts[slice - 1] + slope * SLICE_METRES;
            ahead += Fixed::from_num(SLICE_METRES);
        }
        Self { shifts }
    }

    /// The distances ahead at which a line along the road has its corners.
    pub fn corners() -> impl Iterator<Item = Fixed> {
        let ahead = (1..=SLICES as i32).map(|slice| Fixed::from_num(slice * SLICE_METRES));
        core::iter::once(NEAREST).chain(ahead)
    }

    /// Where the ground is seen, `ahead` of the car and `across` from the centre line.
    pub fn point(&self, ahead: Fixed, across: Fixed) -> Point {
        let scale = units_per_metre(ahead);
        let right = (across + self.shift(ahead)) * scale;
        let down = EYE_HEIGHT * scale;
        Point::new(
            VANISHING_X + right.to_num::<i32>(),
            HORIZON - down.to_num::<i32>(),
        )
    }

    /// Where the road meets the horizon, carrying on as its far end runs.
    pub fn vanishing_point(&self) -> Point {
        let [far, furthest] = [FURTHEST * 2 / 3, FURTHEST].map(|it| self.point(it, Fixed::ZERO).x);
        Point::new(furthest + (furthest - far), HORIZON)
    }

    /// Stands a sprite on the ground there.
    pub fn stand(&self, ahead: Fixed, across: Fixed) -> Transform {
        Transform::at(self.point(ahead, across)).scaled(units_per_metre(ahead) / SPRITE_UNITS)
    }

    fn shift(&self, ahead: Fixed) -> Fixed {
        let slices = ahead.clamp(Fixed::ZERO, FURTHEST) / SLICE_METRES;
        let slice = slices.to_num::<usize>();
        self.shifts[slice] + (self.shifts[slice + 1] - self.shifts[slice]) * slices.frac()
    }
}

fn units_per_metre(ahead: Fixed) -> Fixed {
    // Dividing by one `Fixed` takes 64 bits, which is slow on a board. Depth in 256ths will do.
    const FRACTION_BITS: u32 = 8;
    let depth = (ahead.max(NEAREST) + EYE_BEHIND_CAR).to_bits() >> FRACTION_BITS;
    Fixed::from_bits((Fixed::from_num(FOCAL_LENGTH).to_bits() / depth) << FRACTION_BITS)
}
