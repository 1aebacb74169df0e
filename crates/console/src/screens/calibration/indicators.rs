//! The live state of each control, for checking the wiring.

use crate::Fitted;
use scope_games::{Buttons, Controls};
use scope_gfx::{Canvas, Point, TextStyle, Transform};

const PADS_AT: [Point; 2] = [Point::new(1500, 1450), Point::new(1500, 950)];
/// Where each button is on a pad.
const BUTTONS: [(Buttons, Point); 8] = [
    (Buttons::LEFT, Point::new(-130, 0)),
    (Buttons::RIGHT, Point::new(130, 0)),
    (Buttons::UP, Point::new(0, 130)),
    (Buttons::DOWN, Point::new(0, -130)),
    (Buttons::SELECT, Point::new(450, 0)),
    (Buttons::START, Point::new(650, 0)),
    (Buttons::B, Point::new(1000, 0)),
    (Buttons::A, Point::new(1220, 0)),
];
const RELEASED_RADIUS: i32 = 30;
const HELD_RADIUS: i32 = 95;

const GAUGES_AT: Point = Point::new(200, 160);
const GAUGE_PITCH: i32 = 690;
const GAUGE_LENGTH: i32 = 500;
const GAUGE_LABEL: TextStyle = TextStyle::new(120);
const GAUGE_LABEL_AT: Point = Point::new(0, 130);
const NEEDLE_HALF_HEIGHT: i32 = 70;

/// A quarter turn each way fills the steering gauge.
const STEERING_RANGE_DEGREES: i32 = 180;
/// The level of a loud voice, in ADC codes.
const LOUD_LEVEL: i32 = 512;

pub(super) fn draw(controls: &Controls, fitted: Fitted, canvas: &mut Canvas<'_>) {
    let shows_second = fitted.second_pad || !controls.pads[1].is_empty();
    let pads = PADS_AT.into_iter().zip(controls.pads);
    for (at, held) in pads.take(1 + usize::from(shows_second)) {
        draw_pad(held, &mut canvas.transformed(Transform::at(at)));
    }

    let knob = |level: u16| i32::from(level) * GAUGE_LENGTH / i32::from(Controls::KNOB_MAX);
    let steering = controls
        .steering
        .map(|angle| GAUGE_LENGTH / 2 - angle.to_degrees() * GAUGE_LENGTH / STEERING_RANGE_DEGREES);
    let loudness = controls
        .voices
        .map(|voice| voice.map(|voice| i32::from(voice.level) * GAUGE_LENGTH / LOUD_LEVEL));
    let gauges = [
        ("THROT", fitted.throttle, controls.throttle.map(knob)),
        ("BRAKE", fitted.brake, controls.brake.map(knob)),
        ("WHEEL", fitted.steering.is_some(), steering),
        ("MIC 1", fitted.microphones >= 1, loudness[0]),
        ("MIC 2", fitted.microphones >= 2, loudness[1]),
    ];
    for (column, (label, is_fitted, reading)) in (0..).zip(gauges) {
        if is_fitted || reading.is_some() {
            let at = GAUGES_AT + Point::new(column * GAUGE_PITCH, 0);
            draw_gauge(label, reading, &mut canvas.transformed(Transform::at(at)));
        }
    }
}

fn draw_pad(held: Buttons, canvas: &mut Canvas<'_>) {
    for (button, at) in BUTTONS {
        let radius = if held.contains(button) {
            HELD_RADIUS
        } else {
            RELEASED_RADIUS
        };
        let diamond = [(radius, 0), (0, radius), (-radius, 0), (0, -radius)];
        canvas.polygon(diamond.map(|corner| at + corner.into()));
    }
}

/// A control that is fitted but does not answer has no needle.
fn draw_gauge(label: &str, reading: Option<i32>, canvas: &mut Canvas<'_>) {
    canvas.text(GAUGE_LABEL_AT, GAUGE_LABEL, label);
    canvas.line(Point::ZERO, Point::new(GAUGE_LENGTH, 0));
    if let Some(reading) = reading {
        let x = reading.clamp(0, GAUGE_LENGTH);
        canvas.polyline([(x, -NEEDLE_HALF_HEIGHT), (x, NEEDLE_HALF_HEIGHT)]);
    }
}
