//! The picture against a generator whose true phase the test knows.

use crate::harness::{Harness, settings, triangle};
use scope_gfx::{Canvas, Edge, Point, Rig, Sample, Settings};

const RATE: f64 = 500_000.0;
const SWEEPS_HZ: [f64; 8] = [2.0, 4.0, 10.0, 25.0, 44.0, 60.0, 120.0, 240.0];
const TOLERANCE: f64 = 0.005 * 4096.0;

/// A triangle whose frequency changes by `drift` of itself every second.
#[derive(Clone, Copy, Debug)]
struct Generator {
    hertz: f64,
    drift: f64,
    first_edge: f64,
}

impl Generator {
    fn periods_at(&self, point: f64) -> f64 {
        self.hertz * ((point - self.first_edge) / RATE * self.drift).exp_m1() / self.drift
    }

    fn point_at(&self, periods: f64) -> f64 {
        self.first_edge + RATE * (periods * self.drift / self.hertz).ln_1p() / self.drift
    }

    /// Each edge is out by up to 0.01% of a period and 2 µs, as well as the rounding to a point.
    fn jittered_edge(&self, number: u32, random: &mut fastrand::Rng) -> f64 {
        let jitter = 1.0 + 0.0001 * RATE / self.hertz;
        self.point_at(number.into()) + jitter * f64::from(random.i32(-1000..=1000)) / 1000.0
    }

    /// The most that the diagonal is displaced, between two counts of periods.
    fn worst_error(&self, samples: &[Sample], from: f64, to: f64) -> f64 {
        let points = self.point_at(from) as usize..self.point_at(to) as usize;
        let error = |point: usize| {
            (f64::from(samples[point].dac0) - triangle(self.periods_at(point as f64 + 0.5))).abs()
        };
        points.step_by(7).map(error).fold(0.0, f64::max)
    }
}

/// On a locked picture, Y then tells the X that the library believes the beam is at.
fn diagonal(canvas: &mut Canvas, _: usize) {
    canvas.line(Point::ZERO, Point::new(4095, 4095));
}

fn generators() -> impl Iterator<Item = Generator> {
    SWEEPS_HZ.into_iter().flat_map(|hertz| {
        [0.01, -0.01].map(|drift| Generator {
            hertz,
            drift,
            first_edge: 10_000.0,
        })
    })
}

fn run(generator: &Generator, edges: Vec<f64>, periods: f64) -> Vec<Sample> {
    let mut harness =
        Harness::new(settings(Rig::Sweep)).with_edges(edges.into_iter().map(|at| at as u64));
    harness.run(generator.point_at(periods) as usize, diagonal)
}

/// The generator may start just after an edge, so three periods from then is two from the first
/// edge seen. A slow sweep needs the third edge, which takes effect a millisecond later.
fn locked_after(generator: &Generator) -> f64 {
    2.0 + generator.hertz * 0.0011 * f64::from(generator.hertz < 45.0)
}

#[test]
fn locks_within_three_periods_and_holds_through_drift_and_faults() {
    for (seed, generator) in (0..).zip(generators()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let periods = if generator.hertz < 20.0 { 16 } else { 150 };
        let mut edges = Vec::new();
        for number in 0..periods {
            let at = generator.jittered_edge(number, &mut random);
            let period = RATE / generator.hertz;
            match number % 12 {
                7 => {}
                1 | 4 => edges.extend([at, at + 3.0]),
                5 => edges.extend([at, at + 0.02 * period]),
                9 => edges.extend([at, at + 0.5 * period]),
                10 => edges.extend([at, at + f64::from(random.u8(10..95)) / 100.0 * period]),
                _ => edges.push(at),
            }
        }
        let samples = run(&generator, edges, periods.into());
        let worst = generator.worst_error(&samples, locked_after(&generator), periods.into());
        println!(
            "{} Hz: within {:.2}% of the width",
            generator.hertz,
            worst / 40.96
        );
        assert!(worst < TOLERANCE, "{generator:?} is out by {worst}");
    }
}

#[test]
fn locks_when_every_edge_is_doubled() {
    for generator in generators().step_by(3) {
        for echo in [0.0, 0.001, 0.03] {
            let edges = (0..7).flat_map(|number| {
                [0.0, echo].map(|delay| generator.point_at(f64::from(number) + delay))
            });
            let samples = run(&generator, edges.collect(), 7.0);
            let worst = generator.worst_error(&samples, locked_after(&generator), 7.0);
            assert!(
                worst < TOLERANCE,
                "{generator:?}, echo {echo}: out by {worst}"
            );
        }
    }
}

#[test]
fn a_bad_start_does_not_lock_on_a_multiple_of_the_period() {
    let generator = Generator {
        hertz: 60.0,
        drift: 0.01,
        first_edge: 10_000.0,
    };
    for start in [
        &[0.0, 2.0][..],
        &[0.0, 0.5, 1.0, 2.0],
        &[0.0, 0.3, 1.0, 2.0],
    ] {
        let numbers = start.iter().copied().chain((3..20).map(f64::from));
        let samples = run(
            &generator,
            numbers.map(|number| generator.point_at(number)).collect(),
            20.0,
        );
        assert!(
            generator.worst_error(&samples, 4.1, 20.0) < TOLERANCE,
            "{start:?}"
        );
    }
}

#[test]
fn follows_a_generator_that_is_retuned_or_replugged() {
    for (hertz, pause) in [
        (120.0, 0.0),
        (30.0, 0.0),
        (61.0, 0.0),
        (7.0, 0.0),
        (60.0, 0.045),
        (240.0, 0.7),
        (60.0, 3.0),
    ] {
        let before = (0..=12).map(|edge| f64::from(edge) * RATE / 60.0);
        let first_edge = RATE * (0.2 + pause + 1.0 / hertz);
        let generator = Generator {
            hertz,
            drift: 0.01,
            first_edge,
        };
        let after = (0..12).map(|number| generator.point_at(number.into()));
        let samples = run(&generator, before.chain(after).collect(), 12.0);
        // At double or half the frequency the edges still fit, so it takes longer to be sure.
        let locked = if hertz == 120.0 || hertz == 30.0 {
            5.3
        } else {
            2.3
        };
        let worst = generator.worst_error(&samples, locked, 12.0);
        assert!(
            worst < TOLERANCE,
            "{hertz} Hz after {pause} s: out by {worst}"
        );
    }
}

#[test]
fn the_rig_follows_the_trigger_cable() {
    let plugged = |from_second: u64| (0..25).map(move |edge| from_second * 500_000 + edge * 10_000);
    let mut harness = Harness::new(Settings::DEFAULT).with_edges(plugged(1).chain(plugged(3)));
    harness.run(1_700_000, diagonal);
    let (xy, sweep) = ((Rig::Xy, None), (Rig::Sweep, Some(50_000)));
    assert_eq!(
        [30, 80, 170, 200].map(|frame| harness.requests[frame]),
        [xy, sweep, xy, sweep]
    );
}

#[test]
fn only_the_chosen_edge_counts() {
    let mut settings = Settings::DEFAULT;
    settings.trigger_edge = Edge::Falling;
    let mut harness = Harness::new(settings).with_edges((0..20).map(|edge| edge * 10_000));
    harness.run(100_000, diagonal);
    assert_eq!(harness.requests.last(), Some(&(Rig::Xy, None)));
    for edge in 0..5 {
        harness.beam.trigger(Edge::Falling, 100_000 + edge * 10_000);
        harness.run(10_000, diagonal);
    }
    assert_eq!(harness.requests.last(), Some(&(Rig::Sweep, Some(50_000))));
}
