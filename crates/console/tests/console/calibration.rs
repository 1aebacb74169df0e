//! The test screen.

use crate::player::{Player, at_menu, machine};
use scope_console::Console;
use scope_games::{Buttons as B, Controls, Voice};
use scope_gfx::{Angle, Edge, Sample};

fn test_screen() -> Console<'static> {
    let mut console = at_menu();
    console.tap(&[B::SELECT]);
    console
}

#[test]
fn the_pad_changes_the_settings_and_the_screen_shows_their_lines() {
    let mut console = test_screen();
    console.tap(&[B::LEFT, B::LEFT, B::LEFT, B::RIGHT, B::SELECT, B::UP, B::B]);
    let lines = "trigger_phase = 88\nadder_gain = 1.005\nmirror_x = false\nmirror_y = true";
    assert!(lines.lines().all(|line| console.reads(line)));

    console.tap(&[B::START]);
    assert!(console.reads("TRACE RUNNER"));
    let settings = console.settings();
    assert_eq!(settings.trigger_phase, Angle::from_degrees(88));
    assert_eq!(settings.adder_gain_permille, 1005);
    assert!(settings.mirror_y && !settings.mirror_x);
}

#[test]
fn the_gain_stops_at_what_rig_toml_takes() {
    for (button, limit) in [(B::UP, 2000), (B::DOWN, 500)] {
        let mut console = test_screen();
        console.tap(&[button; 300]);
        assert_eq!(console.settings().adder_gain_permille, limit);
    }
}

#[test]
fn the_trigger_frequency_is_measured() {
    const PERIOD_POINTS: usize = 12_500;
    let mut machine = machine(test_screen());
    assert!(machine.console().reads("NO TRIGGER"));
    for period in 0..10 {
        machine.trigger(Edge::Rising, (period * PERIOD_POINTS) as u32);
        machine.fill(
            &mut vec![Sample::default(); PERIOD_POINTS],
            Console::autopilot,
        );
    }
    assert!(machine.console().reads("SWEEP  40.00 HZ"));
}

#[test]
fn every_control_moves_something() {
    let mut at_rest = Controls::default();
    (at_rest.throttle, at_rest.brake) = (Some(0), Some(0));
    at_rest.steering = Some(Angle::ZERO);
    at_rest.voices = [Some(Voice::default()); 2];
    let moves: [fn(&mut Controls); 7] = [
        |controls| controls.pads[0] = B::SELECT,
        |controls| controls.pads[1] = B::SELECT,
        |controls| controls.throttle = Some(500),
        |controls| controls.brake = Some(500),
        |controls| controls.steering = Some(Angle::from_degrees(10)),
        |controls| controls.voices[0].as_mut().unwrap().level = 50,
        |controls| controls.voices[1].as_mut().unwrap().level = 50,
    ];
    for (index, change) in moves.iter().enumerate() {
        let mut console = test_screen();
        let mut controls = at_rest;
        change(&mut controls);
        console.update(controls);
        let moved = console.picture();
        console.update(at_rest);
        assert_ne!(console.picture(), moved, "control {index}");
    }
}
