//! Drives flat out with the pad, round whichever obstacle is next.

use scope_gfx::Fixed;

use super::course::Obstacle;
use super::driver::Driver;
use super::race::{CAR_HALF_WIDTH, KERB, Race};
use crate::Buttons;

/// The room to leave beside an obstacle or a kerb, in metres.
const MARGIN: Fixed = Fixed::lit("0.6");
/// An error smaller than this is not worth a turn of the wheel.
const CLOSE_ENOUGH: Fixed = Fixed::lit("0.2");
/// How far the car slides on while the wheel comes back from full lock.
const UNWINDING_METRES: Fixed = Fixed::lit("0.6");

pub(super) fn buttons(race: &Race, driver: &Driver) -> Buttons {
    let next = race.obstacles.first();
    let target = next.map_or(Fixed::ZERO, |next| way_past(next, race.across));
    let error = target - race.across - driver.steering * UNWINDING_METRES;
    let mut buttons = Buttons::A;
    buttons.set(Buttons::RIGHT, error > CLOSE_ENOUGH);
    buttons.set(Buttons::LEFT, error < -CLOSE_ENOUGH);
    buttons
}

/// The nearest place to `across` that is clear of `obstacle` and of the kerbs.
fn way_past(obstacle: &Obstacle, across: Fixed) -> Fixed {
    let edge = KERB - MARGIN;
    let berth = obstacle.size.half_width() + CAR_HALF_WIDTH + MARGIN;
    let (left, right) = (obstacle.across - berth, obstacle.across + berth);
    let passes_left = right > edge || (left >= -edge && across < obstacle.across);
    if passes_left {
        across.max(-edge).min(left)
    } else {
        across.min(edge).max(right)
    }
}
