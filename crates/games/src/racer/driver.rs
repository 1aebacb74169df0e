//! Makes one set of car controls out of the pad, the wheel and the pedals.

use scope_gfx::Fixed;

use crate::{Buttons, Controls, Input};

/// The wheel is at full lock 45° from centre, where a whole turn is 65536.
const FULL_LOCK: i32 = 65536 / 8;
/// The pad winds the wheel to full lock over eight ticks, so that a tap is a small correction.
const PAD_STEERING_PER_TICK: Fixed = Fixed::lit("0.125");

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Driver {
    /// From -1 at full left lock to 1 at full right.
    pub steering: Fixed,
    /// From 0 to 1.
    pub accelerator: Fixed,
    /// From 0 to 1.
    pub brake: Fixed,
    pad_steering: Fixed,
}

impl Driver {
    pub fn read(&mut self, input: &Input) {
        let wanted = i8::from(input.held(Buttons::RIGHT)) - i8::from(input.held(Buttons::LEFT));
        let change = Fixed::from(wanted) - self.pad_steering;
        self.pad_steering += change.clamp(-PAD_STEERING_PER_TICK, PAD_STEERING_PER_TICK);

        let controls = input.controls();
        let anticlockwise = controls.steering.map_or(0, |angle| angle.to_bits() as i16);
        let wheel = Fixed::from(anticlockwise) / -FULL_LOCK;
        self.steering = (wheel + self.pad_steering).clamp(Fixed::NEG_ONE, Fixed::ONE);
        self.accelerator = pedal(controls.throttle, input.held(Buttons::A));
        self.brake = pedal(controls.brake, input.held(Buttons::B | Buttons::DOWN));
    }
}

/// A button pushes the pedal to the floor.
fn pedal(knob: Option<u16>, is_button_held: bool) -> Fixed {
    if is_button_held {
        return Fixed::ONE;
    }
    let position = knob.unwrap_or(0).min(Controls::KNOB_MAX);
    Fixed::from_num(position) / i32::from(Controls::KNOB_MAX)
}
