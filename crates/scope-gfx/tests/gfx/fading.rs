//! Dimming a whole picture.

use crate::harness::{Harness, settings};
use scope_gfx::{Canvas, Point, Rig, Sample};

const FRAME_POINTS: usize = 8333;

fn last_frames(rig: Rig, buffer_points: usize, draw: impl Fn(&mut Canvas)) -> Vec<Sample> {
    let edges = (0..12).map(|period| (period * FRAME_POINTS) as u64);
    let mut harness = Harness::new(settings(rig)).with_edges(edges);
    harness.buffer_points = buffer_points;
    let mut samples = harness.run(10 * FRAME_POINTS, |canvas, _| draw(canvas));
    samples.split_off(8 * FRAME_POINTS)
}

/// The time that the beam spends on the ink, which lies well inside the screen.
fn light(rig: Rig, draw: impl Fn(&mut Canvas)) -> f64 {
    let on_ink = |sample: &&Sample| {
        (100..4000).contains(&sample.dac0) && sample.dac1 < 4000 && !sample.blank
    };
    last_frames(rig, 200, draw).iter().filter(on_ink).count() as f64
}

fn rings(canvas: &mut Canvas) {
    canvas.circle(Point::CENTER, 1500);
    canvas.brightness(200).circle(Point::CENTER, 700);
    canvas.brightness(50).circle(Point::CENTER, 300);
}

#[test]
fn a_scene_at_20_percent_has_a_fifth_of_the_light_on_either_rig() {
    for rig in [Rig::Xy, Rig::Sweep] {
        let share = |percent| {
            let ring = |percent| light(rig, |it| it.brightness(percent).circle(Point::CENTER, 900));
            ring(percent) / ring(100)
        };
        assert!((0.18..0.23).contains(&share(20)), "{rig:?}: {}", share(20));
        assert_eq!(share(200), 1.0);
    }
}

#[test]
fn a_fade_is_even_whatever_brightness_is_used_inside_it() {
    for rig in [Rig::Xy, Rig::Sweep] {
        let full = light(rig, rings);
        for percent in [0, 10, 50, 80, 100] {
            let share = light(rig, |canvas| rings(&mut canvas.faded(percent))) / full;
            assert!(
                (share - f64::from(percent) / 100.0).abs() < 0.04,
                "{rig:?}: {share}"
            );
        }
        let twice = light(rig, |canvas| rings(&mut canvas.faded(50).faded(50))) / full;
        assert!((twice - 0.25).abs() < 0.04, "{rig:?}: {twice}");
    }
}

#[test]
fn a_faded_sweep_does_not_depend_on_the_size_of_the_buffers() {
    let [small, large] =
        [7, 256].map(|points| last_frames(Rig::Sweep, points, |it| rings(&mut it.faded(40))));
    assert!(small == large);
}
