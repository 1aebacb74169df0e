use crate::harness::{Harness, settings, triangle};
use scope_gfx::{Angle, Canvas, Point, Rig, Sample, Settings, TextStyle};

const PERIOD: u64 = 8000;

/// Two periods of a locked picture, each sample with the X that the generator has reached.
fn picture(settings: Settings, sync_delay: u64, draw: impl Fn(&mut Canvas)) -> Vec<(f64, Sample)> {
    let mut harness =
        Harness::new(settings).with_edges((0..6).map(|edge| edge * PERIOD + sync_delay));
    let samples = harness.run(6 * PERIOD as usize, |canvas, _| draw(canvas));
    let x = |index: u64| triangle((index as f64 + 0.5) / PERIOD as f64);
    (0..)
        .map(x)
        .zip(samples)
        .skip(4 * PERIOD as usize)
        .collect()
}

fn height(sample: &Sample) -> f64 {
    f64::from(sample.dac0 + sample.dac1)
}

fn ramp(canvas: &mut Canvas) {
    canvas.ground().line(Point::ZERO, Point::new(4095, 4095));
}

#[test]
fn terrain_is_on_dac1_at_full_height_on_both_slopes() {
    let picture = picture(settings(Rig::Sweep), 0, ramp);
    assert!(
        picture
            .iter()
            .all(|(x, sample)| sample.dac0 == 0 && (height(sample) - x).abs() < 4.0)
    );
    let codes: std::collections::BTreeSet<u16> =
        picture.iter().map(|(_, sample)| sample.dac1).collect();
    assert!(codes.len() > 3900, "only {} codes", codes.len());
}

#[test]
fn what_stands_above_the_terrain_is_on_dac0() {
    let picture = picture(settings(Rig::Sweep), 0, |canvas| {
        canvas
            .ground()
            .line(Point::new(0, 1000), Point::new(4095, 1000));
        canvas.line(Point::new(2000, 1700), Point::new(2400, 1700));
        canvas.line(Point::new(2000, 300), Point::new(2400, 300));
    });
    let mut shared = std::collections::BTreeSet::new();
    for (x, sample) in picture {
        if (1996.0..2404.0).contains(&x) {
            shared.insert((sample.dac0, sample.dac1));
        } else {
            assert_eq!((sample.dac0, sample.dac1), (0, 1000), "at {x}");
        }
    }
    assert_eq!(Vec::from_iter(shared), [(0, 300), (0, 1000), (700, 1000)]);
}

#[test]
fn an_empty_column_is_a_pit_in_terrain_and_otherwise_out_of_sight() {
    let (from, to) = (Point::new(0, 900), Point::new(2000, 900));
    let beyond_the_line = |draw: &dyn Fn(&mut Canvas)| -> Vec<(u16, u16)> {
        let picture = picture(settings(Rig::Sweep), 0, draw).into_iter();
        let mut codes: Vec<_> = picture
            .filter(|(x, _)| *x > 2010.0)
            .map(|(_, s)| (s.dac0, s.dac1))
            .collect();
        codes.dedup();
        codes
    };
    assert_eq!(
        beyond_the_line(&|canvas| canvas.ground().line(from, to)),
        [(0, 0)]
    );
    assert_eq!(
        beyond_the_line(&|canvas| canvas.line(from, to)),
        [(4095, 4095)]
    );
}

#[test]
fn stacked_lines_are_all_drawn_with_one_crossing_a_column() {
    let heights = [500, 1500, 2500, 3500];
    let picture = picture(settings(Rig::Sweep), 0, |canvas| {
        for index in [2, 0, 3, 1] {
            canvas.line(
                Point::new(0, heights[index]),
                Point::new(4095, heights[index]),
            );
        }
    });
    for y in heights {
        let points = picture
            .iter()
            .filter(|(_, sample)| height(sample) == f64::from(y))
            .count();
        assert!(
            points.abs_diff(picture.len() / 4) < picture.len() / 50,
            "{points} at {y}"
        );
    }
    let travel: f64 = picture
        .windows(2)
        .map(|pair| (height(&pair[0].1) - height(&pair[1].1)).abs())
        .sum();
    let columns_crossed = 4.0 * 256.0;
    assert!(travel < 1.03 * 3000.0 * columns_crossed);
}

#[test]
fn phase_and_mirroring_put_the_picture_right() {
    let mut settings = settings(Rig::Sweep);
    settings.trigger_phase = Angle::from_degrees(90);
    let worst = |settings: Settings, expected: fn(f64) -> f64| {
        let errors = picture(settings, PERIOD / 4, ramp).into_iter();
        errors
            .map(|(x, sample)| (height(&sample) - expected(x)).abs())
            .fold(0.0, f64::max)
    };
    assert!(worst(settings, |x| x) < 4.0);
    settings.mirror_x = true;
    assert!(worst(settings, |x| 4095.0 - x) < 4.0);
    settings.mirror_y = true;
    assert!(worst(settings, |x| x) < 4.0);
}

#[test]
fn an_unequal_adder_still_gives_true_heights() {
    for gain in [0.8, 1.25] {
        let mut settings = settings(Rig::Sweep);
        settings.adder_gain_permille = (gain * 1000.0) as u16;
        let picture = picture(settings, 0, |canvas| {
            canvas.ground().line(Point::ZERO, Point::new(4095, 3000));
            canvas.line(Point::new(0, 3500), Point::new(4095, 3500));
        });
        let above = picture.iter().filter(|(_, sample)| sample.dac0 > 0);
        let sums: Vec<f64> = above
            .map(|(_, s)| f64::from(s.dac1) + gain * f64::from(s.dac0))
            .collect();
        assert!(sums.len() > picture.len() / 3);
        assert!(
            sums.iter()
                .all(|sum| (sum - 3500.0 * f64::min(gain, 1.0)).abs() < 4.0)
        );
    }
}

#[test]
fn the_stream_does_not_depend_on_the_buffer_size() {
    let stream = |buffer_points: usize| {
        let mut harness =
            Harness::new(Settings::DEFAULT).with_edges((0..30).map(|edge| 777 + edge * 7321));
        harness.buffer_points = buffer_points;
        let samples = harness.run(150_000, |canvas, frame| {
            canvas.text(Point::new(300, 2000), TextStyle::new(400), frame)
        });
        assert_eq!(
            (harness.requests[0].0, harness.requests[10].0),
            (Rig::Xy, Rig::Sweep)
        );
        assert_eq!(harness.beam.late_frames(), 0);
        samples
    };
    let reference = stream(128);
    assert!(
        [1, 37, 512]
            .into_iter()
            .all(|size| stream(size) == reference)
    );
}

#[test]
fn a_fast_sweep_keeps_ink_in_its_own_columns() {
    for mirror_x in [false, true] {
        let mut settings = settings(Rig::Sweep);
        settings.mirror_x = mirror_x;
        let mut harness = Harness::new(settings).with_edges((0..30).map(|edge| edge * 2048));
        let samples = harness.run(24 * 2048, |canvas, _| {
            canvas.ground().line(Point::ZERO, Point::new(4095, 2047));
            canvas.line(Point::new(1024, 3000), Point::new(1056, 3000));
        });
        let mut on_the_dash = 0;
        for (index, sample) in samples.iter().enumerate().skip(16 * 2048) {
            let x = triangle(index as f64 / 2048.0);
            let x = if mirror_x { 4096.0 - x } else { x };
            let in_its_columns = (1023.0..=1057.0).contains(&x);
            if in_its_columns && height(sample) == 3000.0 {
                on_the_dash += 1;
            } else {
                let tolerance = if in_its_columns { 9.0 } else { 2.5 };
                assert!(
                    (height(sample) - x / 2.0).abs() < tolerance,
                    "{sample:?} at {x}"
                );
            }
        }
        assert!((40..90).contains(&on_the_dash), "{on_the_dash} of 128");
    }
}
