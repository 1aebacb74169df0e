//! Poses that move, and precision up to the screen.

use crate::harness::strokes;
use scope_gfx::{Angle, Camera, Point, Point3, Pose, Wireframe, xy};
use std::collections::HashSet;

const ORIGIN: Pose = Pose::at(Point3::ZERO);
const DEGREE: Angle = Angle::from_degrees(1);

#[test]
fn ten_minutes_of_turning_by_a_degree_ends_where_it_began() {
    for turn in [Pose::yawed, Pose::pitched, Pose::rolled] {
        let pose = (0..10 * 60 * 60).fold(ORIGIN, |pose, _| turn(pose, DEGREE));
        let seen = Camera::new(pose)
            .project(Point3::new(0, 500, 1000))
            .unwrap();
        assert!((seen - xy(2048, 3072)).length() <= 1, "{seen:?}");
    }
}

#[test]
fn an_hour_of_tumbling_keeps_lengths_and_right_angles() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pose = (0..60 * 60 * 60).fold(ORIGIN, |pose, _| {
        let turn = [Pose::yawed, Pose::pitched, Pose::rolled][rng.usize(..3)];
        turn(pose, Angle::from_bits(rng.u16(..)))
    });
    let offset = Point3::new(30_000, -40_000, 20_000);
    let back = pose.relative(pose.moved(offset).position()) - offset;
    assert!(
        [back.x, back.y, back.z]
            .iter()
            .all(|error| error.abs() <= 1),
        "{back:?}"
    );
}

#[test]
fn a_model_of_ten_units_shows_every_degree_of_a_turn() {
    const STICK: Wireframe = Wireframe::new(
        &[Point3::new(10, 10, 0), Point3::new(-10, -10, 0)],
        &[(0, 1)],
    );
    let camera = Camera::new(Pose::at(Point3::new(0, 0, -40)));
    let picture =
        |turn| strokes(|canvas| canvas.wireframe(&camera, &STICK, &ORIGIN.yawed(DEGREE * turn)));
    assert_eq!((0..90).map(picture).collect::<HashSet<_>>().len(), 90);
}

#[test]
fn steps_of_one_unit_add_up_along_any_heading() {
    let pose = (0..1000).fold(ORIGIN.yawed(Angle::from_degrees(-30)), |pose, _| {
        pose.advanced(1)
    });
    assert_eq!(pose.position(), Point3::new(500, 0, 866));
}

#[test]
fn what_a_camera_looks_at_is_in_the_middle_and_upright() {
    let eye = Pose::at(Point3::new(300, 200, -100)).rolled(DEGREE * 40);
    for target in [
        (0, 0, 0),
        (-5000, 900, 70),
        (310, 200, -90_000_000),
        (300, 900, -100),
    ] {
        let camera = Camera::new(eye.looking_at(target));
        assert!((camera.project(target.into()).unwrap() - Point::CENTER).length() <= 1);
    }
    let above = Camera::new(eye.looking_at((0, 0, 0)))
        .project(Point3::new(0, 50, 0))
        .unwrap();
    assert!(above.x.abs_diff(2048) <= 1 && above.y > 2200, "{above:?}");
    assert_eq!(eye.looking_at(eye.position()), eye);
}
