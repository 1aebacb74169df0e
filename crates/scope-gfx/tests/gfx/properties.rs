//! What holds for any scene, on any settings.

use crate::harness::{Harness, distance, point, settings, xy_frame};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use scope_gfx::{
    Angle, Camera, Canvas, Fixed, Point, Point3, Pose, Priority, Rig, Sample, Settings, TextStyle,
    Transform,
};

/// A scene grown from a seed. `reach` sets how far its coordinates stray from `centre`.
#[derive(Clone, Copy, Debug)]
struct Scene {
    seed: u64,
    items: usize,
    reach: i32,
}

impl Scene {
    fn draw(&self, canvas: &mut Canvas, frame: usize) {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let wander = random.bool();
        for item in 0..self.items {
            let [a, b, c, d] = [(); 4].map(|()| self.point(&mut random));
            let priority = [
                Priority::Low,
                Priority::Normal,
                Priority::High,
                Priority::Player,
            ][random.usize(..4)];
            let (brightness, angle, kind) = (
                random.u8(..),
                Angle::from_bits(random.u16(..)),
                random.u8(..10),
            );
            if wander && (item + frame).is_multiple_of(7) {
                continue;
            }
            let mut canvas = canvas.priority(priority);
            let mut canvas = canvas.brightness(brightness);
            match kind {
                0 => canvas.dot(a),
                1 => canvas.ground().polygon([a, b, c, d]),
                2 => canvas.circle(a, (b - c).x),
                3 => canvas.arc(a, (b - c).x, angle, Angle::ZERO),
                4 => canvas.bezier([a, b, c, d]),
                5 => canvas.text(a, TextStyle::new((b - c).y), "Ag\n#"),
                6 => {
                    let transform = Transform::at(a)
                        .rotated(angle)
                        .scaled(Fixed::from_bits(b.x));
                    canvas
                        .transformed(transform)
                        .transformed(transform)
                        .line(c, d);
                }
                7 => {
                    let camera = Camera::new(Pose::at(Point3::new(a.x, a.y, b.x)).yawed(angle))
                        .field_of_view(brightness);
                    canvas.line_3d(
                        &camera,
                        Point3::new(b.y, c.x, c.y),
                        Point3::new(d.x, d.y, a.x),
                    );
                }
                _ => canvas.line(a, b),
            }
        }
    }

    fn point(&self, random: &mut fastrand::Rng) -> Point {
        let mut offset = || match random.u8(..8) {
            0 => self.reach,
            1 => -self.reach - 1,
            _ => random.i32(-self.reach..=self.reach),
        };
        Point::CENTER + Point::new(offset(), offset())
    }
}

fn any_scene() -> impl Strategy<Value = Scene> {
    let items = prop_oneof![0..4_usize, 4..60_usize, 60..1500_usize];
    let reach = proptest::sample::select(vec![0, 5, 40, 2047, 6000, i32::MAX]);
    (any::<u64>(), items, reach).prop_map(|(seed, items, reach)| Scene { seed, items, reach })
}

fn any_settings(rig: Rig) -> impl Strategy<Value = Settings> {
    let rate = proptest::sample::select(vec![24_000, 48_000, 192_000, 480_000, 750_000, 1_020_000]);
    (rate, any::<[bool; 4]>(), any::<[u16; 2]>()).prop_map(move |(rate, flags, [phase, gain])| {
        let mut settings = settings(rig);
        settings.points_per_second = rate;
        [
            settings.y_lags_x,
            settings.mirror_x,
            settings.mirror_y,
            settings.halves_columns,
        ] = flags;
        (settings.trigger_phase, settings.adder_gain_permille) = (Angle::from_bits(phase), gain);
        settings
    })
}

fn in_range(samples: &[Sample]) -> bool {
    samples
        .iter()
        .all(|sample| sample.dac0 < 4096 && sample.dac1 < 4096)
}

/// The longest that the beam stays on one spot, as a share of `samples`.
fn longest_stay(samples: &[Sample]) -> f64 {
    let (mut longest, mut arrived) = (0, 0);
    for (index, sample) in samples.iter().enumerate() {
        if distance(point(sample), point(&samples[arrived])) > 16.0 {
            arrived = index;
        }
        longest = longest.max(index + 1 - arrived);
    }
    longest as f64 / samples.len() as f64
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The planner's own assertion checks that the points add up.
    #[test]
    fn an_xy_frame_fills_its_period_exactly_and_never_parks(scene in any_scene(), settings in any_settings(Rig::Xy)) {
        let points = settings.points_per_second as usize / 60;
        let mut harness = Harness::new(settings);
        let samples = harness.run(4 * points, |canvas, frame| scene.draw(canvas, frame));
        prop_assert!(in_range(&samples));
        prop_assert_eq!(harness.requests.len(), 4);
        for frame in samples.chunks(points) {
            prop_assert!(longest_stay(frame) < 0.7, "parked for {}", longest_stay(frame));
        }
    }

    #[test]
    fn the_players_strokes_are_always_reached(scene in any_scene(), settings in any_settings(Rig::Xy)) {
        let mut settings = settings;
        (settings.mirror_x, settings.mirror_y) = (false, false);
        let ends = [Point::new(7, 11), Point::new(13, 4001)];
        let (frame, _) = xy_frame(settings, |canvas| {
            canvas.priority(Priority::Player).line(ends[0], ends[1]);
            scene.draw(canvas, 0);
        });
        prop_assert!(frame.iter().any(|sample| ends.contains(&point(sample))));
    }

    #[test]
    fn a_sweep_stays_in_range_under_any_edges(
        scene in any_scene(),
        settings in any_settings(Rig::Sweep),
        period in 100..9000_u64,
        noise in proptest::collection::vec(0..40_000_u64, 0..60),
    ) {
        let edges = (0..40_000).step_by(period as usize).chain(noise);
        let mut harness = Harness::new(settings).with_edges(edges);
        let samples = harness.run(40_000.min(settings.points_per_second as usize / 8), |canvas, frame| scene.draw(canvas, frame));
        prop_assert!(in_range(&samples));
    }
}

#[test]
fn the_beam_keeps_moving_when_there_is_next_to_nothing_to_draw() {
    let scenes: [fn(&mut Canvas); 5] = [
        |_| {},
        |canvas| canvas.brightness(255).dot(Point::CENTER),
        |canvas| canvas.circle(Point::new(-9000, 0), 500),
        |canvas| (0..9000).for_each(|index| canvas.dot(Point::new(index % 2, 9))),
        |canvas| canvas.polyline((0..9000).map(|index| (index % 9, index % 7))),
    ];
    for (number, scene) in scenes.into_iter().enumerate() {
        let (frame, _) = xy_frame(settings(Rig::Xy), scene);
        assert!(
            longest_stay(&frame) < 0.35,
            "scene {number}: {}",
            longest_stay(&frame)
        );
        let untriggered = Harness::new(settings(Rig::Sweep)).run(20_000, |canvas, _| scene(canvas));
        assert!(longest_stay(&untriggered) < 0.01, "scene {number}");
    }
}
