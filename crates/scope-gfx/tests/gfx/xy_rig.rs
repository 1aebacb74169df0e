use crate::harness::{Harness, distance, point, settings, xy_frame};
use scope_gfx::{Canvas, Point, Rig, Sample, Transform, shape};

fn lit_count(frame: &[Sample], region: impl Fn(Point) -> bool) -> f64 {
    frame
        .iter()
        .filter(|sample| !sample.blank && region(point(sample)))
        .count() as f64
}

fn assert_ratio(measured: f64, expected: f64) {
    assert!(
        (measured / expected - 1.0).abs() < 0.03,
        "{measured} is not {expected}"
    );
}

#[test]
fn time_on_a_line_follows_its_length_and_brightness() {
    let (frame, _) = xy_frame(settings(Rig::Xy), |canvas| {
        canvas.line(Point::new(0, 100), Point::new(4000, 100));
        canvas.line(Point::new(0, 1000), Point::new(600, 1800));
        canvas
            .brightness(50)
            .line(Point::new(0, 3000), Point::new(4000, 3000));
    });
    let long = lit_count(&frame, |at| at.y == 100);
    assert_ratio(
        lit_count(&frame, |at| (1000..=1800).contains(&at.y)),
        long / 4.0,
    );
    assert_ratio(lit_count(&frame, |at| at.y == 3000), long / 2.0);
}

#[test]
fn retraced_ink_is_no_brighter() {
    let tee = shape![[(0, 3000), (4000, 3000)], [(2000, 3000), (2000, 1000)]];
    let (frame, _) = xy_frame(settings(Rig::Xy), |canvas| canvas.shape(tee));
    assert_eq!(frame.iter().filter(|sample| sample.blank).count(), 1);
    assert_ratio(
        lit_count(&frame, |at| at.y < 3000),
        lit_count(&frame, |at| at.y == 3000) / 2.0,
    );
}

#[test]
fn the_beam_dwells_after_a_jump_and_at_corners_but_not_at_bends() {
    let corners = [(0, 0), (4000, 0), (4000, 2000), (3000, 4000)];
    let mut settings = settings(Rig::Xy);
    settings.y_lags_x = false;
    let (frame, _) = xy_frame(settings, |canvas| canvas.polyline(corners));
    assert_eq!(
        frame[0],
        Sample {
            dac0: 0,
            dac1: 0,
            blank: true
        }
    );
    let visits = corners.map(|corner| lit_count(&frame, |at| at == corner.into()));
    assert_eq!(visits, [1.0, 2.0, 1.0, 2.0]);
}

#[test]
fn a_lagging_y_straddles_a_diagonal() {
    let mean_error = |y_lags_x: bool| {
        let mut settings = settings(Rig::Xy);
        (settings.points_per_second, settings.y_lags_x) = (24_000, y_lags_x);
        let (frame, _) = xy_frame(settings, |canvas| {
            canvas.line(Point::ZERO, Point::new(4000, 4000))
        });
        // A Due rests first at the new X and the old Y, then at both new.
        let rests = frame.windows(2).map(|pair| {
            let (old, new) = (point(&pair[0]), point(&pair[1]));
            f64::from((new.x - old.y) + (new.x - new.y)) / 2.0
        });
        rests.sum::<f64>() / frame.len() as f64
    };
    assert!(mean_error(false) > 4.5);
    assert!(mean_error(true).abs() < 0.5);
}

#[test]
fn mirroring_flips_each_axis() {
    let mut settings = settings(Rig::Xy);
    (settings.mirror_x, settings.mirror_y) = (true, true);
    let (frame, _) = xy_frame(settings, |canvas| {
        canvas.line(Point::new(5, 10), Point::new(3000, 10))
    });
    assert_eq!(point(&frame[0]), Point::new(4090, 4085));
}

/// Short dashes scattered over the screen, in no useful order.
fn scatter(canvas: &mut Canvas, dashes: impl Iterator<Item = u64>) {
    for seed in dashes {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = Point::new(random.i32(200..3800), random.i32(200..3800));
        canvas.line(start, start + Point::new(random.i32(-90..90), 90));
    }
}

fn jump_targets(frame: &[Sample]) -> Vec<Point> {
    frame
        .iter()
        .filter(|sample| sample.blank)
        .map(point)
        .collect()
}

fn jump_length(frame: &[Sample]) -> f64 {
    let jumps = frame.windows(2).filter(|pair| pair[1].blank);
    jumps
        .map(|pair| distance(point(&pair[0]), point(&pair[1])))
        .sum()
}

fn frames(count: usize, draw: impl FnMut(&mut Canvas, usize)) -> Vec<Vec<Sample>> {
    const POINTS: usize = 5000;
    let mut settings = settings(Rig::Xy);
    settings.points_per_second = 60 * POINTS as u32;
    let samples = Harness::new(settings).run((count + 1) * POINTS, draw);
    samples
        .chunks(POINTS)
        .skip(1)
        .map(<[Sample]>::to_vec)
        .collect()
}

#[test]
fn ordering_shortens_jumps_at_once_and_then_settles() {
    let frames = frames(120, |canvas, _| scatter(canvas, 0..80));
    // In drawing order these jumps would average half the scatter's width.
    let unordered = 80.0 * 0.52 * 3600.0;
    assert!(jump_length(&frames[0]) < 0.22 * unordered);
    assert!(jump_length(&frames[100]) < 0.9 * jump_length(&frames[0]));
    assert!(frames[100..].iter().all(|frame| *frame == frames[100]));
}

#[test]
fn the_order_survives_motion_and_strokes_that_come_and_go() {
    const SETTLED: usize = 100;
    let drift = |frame: usize| Point::new(3 * frame.saturating_sub(SETTLED) as i32, 0);
    let frames = frames(SETTLED + 20, |canvas, frame| {
        let present = (0..80).filter(|dash| frame <= SETTLED || *dash != frame as u64 % 80);
        scatter(
            &mut canvas.transformed(Transform::at(drift(frame))),
            present,
        );
    });
    let tour = |frame: usize| {
        jump_targets(&frames[frame])
            .into_iter()
            .map(move |at| at - drift(frame))
    };
    for frame in SETTLED..SETTLED + 19 {
        let (before, after): (Vec<_>, Vec<_>) = (tour(frame).collect(), tour(frame + 1).collect());
        let was_there = |jump: &&[Point]| before.windows(2).any(|old| old == *jump);
        let unchanged = after.windows(2).filter(was_there).count();
        assert!(
            unchanged >= 70,
            "frame {frame} kept {unchanged} jumps of 78"
        );
    }
}

#[test]
fn a_late_frame_is_counted_and_the_last_is_shown_again() {
    let mut settings = settings(Rig::Xy);
    settings.points_per_second = 60_000;
    let mut harness = Harness::new(settings);
    let shown = harness.run(2000, |canvas, _| scatter(canvas, 0..20));
    assert_eq!(harness.beam.late_frames(), 0);
    let mut unattended = vec![Sample::default(); 3000];
    harness.beam.fill(&mut unattended);
    assert_eq!(harness.beam.late_frames(), 3);
    assert_eq!(unattended[..1000], unattended[2000..]);
    assert_eq!(
        jump_targets(&unattended[2000..]).len(),
        jump_targets(&shown[1000..]).len()
    );
}
