//! How a sweep's slopes share the picture.

use crate::harness::Harness;
use scope_gfx::{Canvas, Priority, Rig, Sample, Settings, xy};

const SETTINGS: Settings = Settings::DEFAULT.with_rig(Rig::Sweep);
const PERIOD: usize = 8192;

/// The heights over the last 8,192 points of a locked picture, from a trough of the triangle.
fn heights(period: usize, draw: impl Fn(&mut Canvas)) -> Vec<u16> {
    let edges = (0..8 * PERIOD as u64).step_by(period);
    let mut harness = Harness::new(SETTINGS).with_edges(edges);
    let samples = harness.run(8 * PERIOD, |canvas, _| draw(canvas));
    let height = |sample: &Sample| sample.dac0 + sample.dac1;
    samples[7 * PERIOD..].iter().map(height).collect()
}

fn rule(canvas: &mut Canvas, y: i32) {
    canvas.line(xy(0, y), xy(4095, y));
}

fn count(heights: &[u16], y: u16) -> usize {
    heights.iter().filter(|&&height| height == y).count()
}

fn travel(heights: &[u16]) -> usize {
    let steps = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1]));
    steps.map(usize::from).sum()
}

#[test]
fn the_widest_gap_is_crossed_only_at_the_turns() {
    let heights = heights(PERIOD, |canvas| {
        for y in [3800, 500, 3700, 400] {
            rule(canvas, y);
        }
    });
    let (out, back) = heights.split_at(PERIOD / 2);
    for (slope, y) in [(out, 3800), (out, 3700), (back, 500), (back, 400)] {
        assert!(count(slope, y).abs_diff(PERIOD / 4) < 40, "{y}");
    }
    assert!(travel(&heights) < 512 * 2 * 100 + 2 * 3400);
}

#[test]
fn a_line_is_as_bright_alone_in_its_column_as_under_text() {
    let alone = heights(PERIOD, |canvas| rule(canvas, 500));
    let shared = heights(PERIOD, |canvas| {
        for y in [500, 3700, 3750, 3800] {
            rule(canvas, y);
        }
    });
    assert!(count(&alone, 500).abs_diff(PERIOD / 2) <= 2);
    assert!(count(&shared, 500).abs_diff(PERIOD / 2) <= 2);
    assert!(count(&alone, 2 * 4095).abs_diff(PERIOD / 2) <= 2);
}

#[test]
fn a_dim_line_stays_dim() {
    let heights = heights(PERIOD, |canvas| {
        rule(canvas, 500);
        rule(&mut canvas.brightness(25), 3000);
    });
    let ratio = count(&heights, 500) as f64 / count(&heights, 3000) as f64;
    assert!((3.5..4.5).contains(&ratio), "{ratio}");
}

#[test]
fn the_player_is_on_the_first_slope_whether_above_or_below() {
    for (player_y, other_y) in [(500, 3000), (3000, 500)] {
        let heights = heights(PERIOD, |canvas| {
            rule(canvas, other_y);
            let mut player = canvas.priority(Priority::Player);
            player.line(xy(2048, player_y), xy(2112, player_y));
        });
        assert_eq!(count(&heights[..PERIOD / 2], player_y as u16), 64);
    }
}

#[test]
fn an_upright_is_drawn_on_both_slopes() {
    let heights = heights(PERIOD, |canvas| canvas.line(xy(2000, 1000), xy(2000, 2000)));
    for slope in heights.chunks(PERIOD / 2) {
        let on_it = slope.iter().filter(|y| (1000..=2000).contains(*y));
        assert!(on_it.count() >= 16);
    }
}

#[test]
fn a_slow_sweep_draws_everything_on_each_slope() {
    let heights = heights(2 * PERIOD, |canvas| {
        rule(canvas, 500);
        rule(canvas, 3000);
    });
    assert!(count(&heights, 500).abs_diff(PERIOD / 2) < 80);
    assert!(count(&heights, 3000).abs_diff(PERIOD / 2) < 80);
}

#[test]
fn a_fast_sweep_draws_lines_by_turns_and_all_within_a_tick() {
    const LINES: [i32; 4] = [500, 1500, 2500, 3500];
    let heights = heights(PERIOD / 4, |canvas| {
        LINES.iter().for_each(|&y| rule(canvas, y))
    });
    for y in LINES {
        let points = count(&heights, y as u16);
        assert!(points.abs_diff(PERIOD / 4) < 30, "{points} at {y}");
    }
    assert!(travel(&heights) < 10 * 3000);
}

#[test]
fn both_dacs_cover_an_upright_and_stay_on_it() {
    let edges = (0..8 * PERIOD as u64).step_by(PERIOD);
    let samples = (Harness::new(SETTINGS).with_edges(edges)).run(8 * PERIOD, |canvas, _| {
        canvas.line(xy(2000, 1000), xy(2000, 2000));
    });
    // DAC1 changes half a point after DAC0.
    let sums = samples[7 * PERIOD..].array_windows();
    let sums = sums.flat_map(|[last, next]| [last.dac1, next.dac1].map(|dac1| next.dac0 + dac1));
    let lit = Vec::from_iter(sums.filter(|&y| y < 4095));
    assert!(travel(&lit) > 10_000, "the beam's leaps light the line");
    let mut dots = lit;
    dots.sort_unstable();
    // A slope has 16 points in the column, and each end is within one of them.
    let step = 1000 / 16;
    assert!((1000..1000 + step).contains(&dots[0]), "{dots:?}");
    assert!((2000 - step..=2000).contains(&dots[dots.len() - 1]));
    let widest_gap = dots.array_windows().map(|[low, high]| high - low).max();
    assert!(widest_gap <= Some(step / 2 + 1), "{widest_gap:?}");
}

#[test]
fn every_line_of_a_crowded_column_is_drawn_in_every_period() {
    for lines in [6, 14, 22, 30] {
        let rows = || (0..lines).map(|line| 200 + 80 * line);
        let heights = heights(PERIOD, |canvas| {
            // An upright would take all of the points, if they went by length alone.
            canvas.line(xy(2056, 3000), xy(2056, 3900));
            rows().for_each(|y| canvas.line(xy(2048, y), xy(2064, y)));
        });
        let missing = Vec::from_iter(rows().filter(|&y| count(&heights, y as u16) == 0));
        assert!(missing.is_empty(), "{missing:?} of {lines}");
    }
}
