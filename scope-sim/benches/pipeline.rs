//! The phosphor against its oracle, and the whole pipeline against real time.
//!
//! Processor time says what one core would do, on any load.

#[path = "../tests/sim/demo.rs"]
mod demo;
#[path = "../tests/sim/oracle.rs"]
mod oracle;

use cpu_time::ProcessTime;
use scope_gfx::{FRAMES_PER_SECOND, Rig};
use scope_tube::{Glass, Knobs, Phosphor, Scope};
use std::hint::black_box;
use std::time::Instant;

const SIZE_PX: usize = 800;
const PIPELINE_FRAMES: u32 = 10 * FRAMES_PER_SECOND;
const COMPARED_FRAMES: u32 = 8;
const FRAMES_BETWEEN_COMPARISONS: u32 = 45;
const FRAME_MS: f64 = 1e3 / FRAMES_PER_SECOND as f64;

/// Milliseconds spent on something.
#[derive(Clone, Copy, Default)]
struct Cost {
    wall_ms: f64,
    processor_ms: f64,
}

impl Cost {
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (wall, processor) = (Instant::now(), ProcessTime::now());
        let result = black_box(work());
        self.wall_ms += wall.elapsed().as_secs_f64() * 1e3;
        self.processor_ms += processor.elapsed().as_secs_f64() * 1e3;
        result
    }

    fn print(self, name: &str, frames: u32) {
        let [wall, processor] = [self.wall_ms, self.processor_ms].map(|ms| ms / f64::from(frames));
        println!("  {name:<24}{wall:>8.2} ms a frame ({processor:.2} ms of processor time)");
    }
}

fn main() {
    for rig in [Rig::Xy, Rig::Sweep] {
        println!(
            "{rig:?} rig, runner on autopilot, 500,000 points a second, {SIZE_PX} x {SIZE_PX}"
        );
        run_pipeline(rig, compare_with_oracle(rig));
    }
}

/// Returns the processor time that the oracle takes for a frame.
fn compare_with_oracle(rig: Rig) -> f64 {
    let mut game = demo::Demo::runner(rig);
    let mut scope = Scope::new(Knobs::default(), SIZE_PX);
    let sigma_px = scope.phosphor().sigma_px();
    let mut phosphor = Phosphor::new(SIZE_PX, sigma_px);
    let (mut tuned, mut plain, mut error) = (Cost::default(), Cost::default(), 0.0_f64);
    for _ in 0..COMPARED_FRAMES {
        for _ in 0..FRAMES_BETWEEN_COMPARISONS {
            game.run_frame();
        }
        scope.expose(game.bench.trace());
        tuned.time(|| phosphor.expose(0.0, scope.path(), 1.0));
        let exact = plain.time(|| oracle::expose(scope.path(), SIZE_PX, sigma_px.into()));
        error = error.max(oracle::worst_error(&phosphor, &exact));
    }
    plain.print("oracle", COMPARED_FRAMES);
    tuned.print("tuned phosphor", COMPARED_FRAMES);
    println!(
        "  => {:.0} times faster ({:.0} by processor time), worst error {:.2}% of peak",
        plain.wall_ms / tuned.wall_ms,
        plain.processor_ms / tuned.processor_ms,
        error * 100.0
    );
    plain.processor_ms / f64::from(COMPARED_FRAMES)
}

fn run_pipeline(rig: Rig, oracle_ms: f64) {
    let mut game = demo::Demo::runner(rig);
    let mut scope = Scope::new(Knobs::default(), SIZE_PX);
    let mut pixels = vec![0; SIZE_PX * SIZE_PX];
    let [mut whole, mut signal, mut beam, mut tone, mut colour] = [Cost::default(); 5];
    whole.time(|| {
        for _ in 0..PIPELINE_FRAMES {
            signal.time(|| game.run_frame().probes.len());
            beam.time(|| scope.expose(game.bench.trace()));
            let picture = tone.time(|| scope.picture());
            colour.time(|| Glass::new(&mut pixels, SIZE_PX, &scope.palette()).paste(&picture, 0));
            black_box(&pixels);
        }
    });
    signal.print("game and bench", PIPELINE_FRAMES);
    beam.print("deflection and phosphor", PIPELINE_FRAMES);
    tone.print("glow and tone", PIPELINE_FRAMES);
    colour.print("window pixels", PIPELINE_FRAMES);
    let played_ms = f64::from(PIPELINE_FRAMES) * FRAME_MS;
    println!(
        "  => {:.1} times real time ({:.1} by processor time)",
        played_ms / whole.wall_ms,
        played_ms / whole.processor_ms
    );
    println!(
        "  => a whole frame takes 1/{:.0} of the oracle's processor time",
        oracle_ms * f64::from(PIPELINE_FRAMES) / whole.processor_ms
    );
}
