//! Hidden faces and lines.

use crate::harness::{distance, settings, strokes, xy_frame};
use fastrand::Rng;
use scope_gfx::*;

const HALF: i32 = 100;
/// Bits 0, 1 and 2 of a corner's index choose its side in X, Y and Z.
const CORNERS: [Point3; 8] = {
    let (mut corners, mut index) = ([Point3::ZERO; 8], 0);
    while index < 8 {
        let [x, y, z] = [index & 1, index >> 1 & 1, index >> 2];
        corners[index as usize] =
            Point3::new((2 * x - 1) * HALF, (2 * y - 1) * HALF, (2 * z - 1) * HALF);
        index += 1;
    }
    corners
};
const SIDES: [&[u16]; 6] = [
    &[0, 1, 3, 2],
    &[5, 4, 6, 7],
    &[4, 0, 2, 6],
    &[1, 5, 7, 3],
    &[2, 3, 7, 6],
    &[4, 5, 1, 0],
];
const CUBE: Mesh = Mesh::new(&CORNERS, &SIDES);
const CAMERA: Camera = Camera::new(Pose::at(Point3::ZERO));

fn at(x: i32, y: i32, z: i32) -> Pose {
    Pose::at(Point3::new(x, y, z))
}

fn segments(solids: &[(&Mesh, Pose)]) -> Vec<Segment> {
    let drawn = strokes(|canvas| canvas.solids(&CAMERA, solids.iter().copied()));
    let pairs = drawn.iter().flat_map(|stroke| stroke.windows(2));
    pairs.map(|ends| Segment::new(ends[0], ends[1])).collect()
}

fn tumbled(pose: Pose, rng: &mut Rng) -> Pose {
    let [yaw, pitch] = [(); 2].map(|()| Angle::from_bits(rng.u16(..)));
    pose.yawed(yaw).pitched(pitch)
}

#[test]
fn a_cube_shows_each_near_edge_once() {
    let counts = [at(0, 0, 600), at(300, 0, 600), at(300, 300, 600)]
        .map(|pose| segments(&[(&CUBE, pose)]).len());
    assert_eq!(counts, [4, 7, 9]);
}

#[test]
fn triangles_in_one_plane_have_no_seam() {
    let halves = SIDES.map(|side| [[side[0], side[1], side[2]], [side[0], side[2], side[3]]]);
    let triangles: Vec<&[u16]> = halves.as_flattened().iter().map(|face| &face[..]).collect();
    let pose = at(300, 300, 600).yawed(Angle::from_degrees(10));
    assert_eq!(
        segments(&[(&Mesh::new(&CORNERS, &triangles), pose)]).len(),
        9
    );
}

#[test]
fn a_line_passes_behind_a_cube() {
    const ENDS: [Point3; 2] = [Point3::new(-1000, 0, 0), Point3::new(1000, 0, 0)];
    const HORIZON: Mesh = Mesh::new(&ENDS, &[&[0, 1]]);
    let drawn = segments(&[(&HORIZON, at(0, 0, 2000)), (&CUBE, at(0, 0, 900))]);
    let ends = [drawn[0].from, drawn[0].to, drawn[1].from, drawn[1].to];
    for (end, x) in ends.into_iter().zip([1024, 1792, 2304, 3072]) {
        assert!(distance(end, xy(x, 2048)) <= 1.0, "{ends:?}");
    }
    assert_eq!(
        segments(&[(&HORIZON, at(0, 0, 700)), (&CUBE, at(0, 0, 900))]).len(),
        5
    );
}

/// Whether the way from the camera to `point` enters a cube that is `margin` larger than ours.
fn is_behind(cube: Pose, point: Point3, margin: f64) -> bool {
    let parts = |point: Point3| [point.x, point.y, point.z].map(f64::from);
    let [eye, end] = [Point3::ZERO, point].map(|point| parts(cube.relative(point)));
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (eye, end) in eye.into_iter().zip(end) {
        let [a, b] =
            [-1.0, 1.0].map(|side| (side * (f64::from(HALF) + margin) - eye) / (end - eye));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    enters < leaves
}

#[test]
fn cubes_that_overlap_and_cut_through_each_other_agree_with_ray_casting() {
    let mut rng = Rng::with_seed(1);
    let (mut seen, mut hidden) = (0, 0);
    for _ in 0..60 {
        let poses = [(); 4].map(|()| {
            let place = at(rng.i32(-300..300), rng.i32(-300..300), rng.i32(60..900));
            tumbled(place, &mut rng)
        });
        if poses
            .iter()
            .any(|&cube| is_behind(cube, Point3::new(0, 0, 20), 30.0))
        {
            continue;
        }
        let drawn = segments(&poses.map(|pose| (&CUBE, pose)));
        for (owner, side, step) in
            (0..4 * 6 * 9).map(|index| (index / 54, index / 9 % 6, index % 9))
        {
            // A point on one of the owner's edges.
            let [from, to] = [0, 1].map(|end| CORNERS[usize::from(SIDES[side][end])]);
            let along = |from: i32, to: i32| from + (to - from) * (step as i32 + 1) / 10;
            let local = (
                along(from.x, to.x),
                along(from.y, to.y),
                along(from.z, to.z),
            );
            let point = poses[owner].moved(local).position();
            let spot = CAMERA
                .project(point)
                .filter(|&spot| Rect::around(Point::CENTER, 4000, 4000).hits(spot));
            let Some(spot) = spot else { continue };
            let is_inked = |reach| drawn.iter().any(|line| line.hits(Circle::new(spot, reach)));
            let margin = |cube: usize| if cube == owner { -1.5 } else { 4.0 };
            let faces_camera = SIDES[side].iter().all(|&corner| {
                let corner = poses[owner].moved(CORNERS[usize::from(corner)]).position();
                !is_behind(poses[owner], corner, -1.5)
            });
            if faces_camera && !(0..4).any(|cube| is_behind(poses[cube], point, margin(cube))) {
                seen += 1;
                assert!(is_inked(3 + 4000 / point.z), "{point:?} of {poses:?}");
            } else if poses.iter().any(|&cube| is_behind(cube, point, -4.0)) {
                // Another edge may pass in front of it by chance.
                hidden += if is_inked(1) { -50 } else { 1 };
            }
        }
    }
    assert!(seen > 1000 && hidden > 1000, "{seen} {hidden}");
}

#[test]
fn what_is_past_the_limits_is_counted_and_what_is_out_of_view_is_not() {
    let dropped = |z| {
        let row = (0..30).map(|index| (&CUBE, at(300 * index - 4500, 0, z)));
        let settings = settings(Rig::Xy).with_budget(Budget::new(u32::MAX));
        let (_, report) = xy_frame(settings, |canvas| canvas.solids(&CAMERA, row.clone()));
        report.dropped_strokes
    };
    assert_eq!([dropped(9000), dropped(900), dropped(-900)], [6, 0, 0]);
}

#[test]
fn no_mesh_pose_or_camera_overflows() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let shift = rng.u8(..31);
        let mut point = || {
            let shift = if rng.u8(..4) == 0 { 0 } else { shift };
            let [x, y, z] = [(); 3].map(|()| rng.i32(..) >> shift);
            Point3::new(x, y, z)
        };
        let (corners, [eye, place, target]) =
            ([(); 8].map(|()| point()), [(); 3].map(|()| point()));
        let camera = Camera::new(Pose::at(eye).looking_at(target).moved(place));
        let camera = camera.field_of_view(rng.u8(..)).near(rng.i32(..) >> shift);
        let (mesh, pose) = (
            Mesh::new(&corners, &SIDES),
            tumbled(Pose::at(place), &mut rng),
        );
        let drawn = strokes(|canvas| canvas.solids(&camera, [(&mesh, pose), (&CUBE, pose)]));
        assert!(
            drawn
                .concat()
                .into_iter()
                .all(|point| Rect::SCREEN.contains(point))
        );
    }
}
