//! What the firmware costs, in emulated instructions. The figures do not depend on this computer.

mod cases;

use std::time::Duration;

use anyhow::Result;
use board_tests_cortex::{
    CYCLES_PER_INSTRUCTION, Emulation, Emulator, Host, SLOW_CYCLES_PER_INSTRUCTION, Symbols, Usage,
    missed_ticks, press_latencies, same_points,
};
use board_tests_files::firmware_file;
use cases::Case;
use clap::Parser;
use scope_games::TICKS_PER_SECOND;

/// Covers the menus.
const WARM_UP_TICKS: usize = 40;
const PROFILE_LINES: usize = 24;
const HEADINGS: [[&str; 2]; 12] = [
    ["", "frames"],
    ["instr", "/point"],
    ["instr", "/tick"],
    ["of its", "count"],
    ["idle", "mean"],
    ["idle", "worst"],
    ["missed", "ticks"],
    ["host's", "points"],
    ["press", "ms"],
    ["stack", "bytes"],
    ["slow", "idle"],
    ["slow", "missed"],
];

#[derive(Parser)]
#[command(after_help = "Example: cargo bench --bench load --profile dev -- 'maze xy' --functions")]
struct Options {
    /// Run only the cases whose names contain one of these
    #[arg(default_value = "")]
    filters: Vec<String>,
    /// List the dearest functions of each case, in place of the run on a slow core
    #[arg(long)]
    functions: bool,
    /// Measure no more frames than this
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    frames: usize,
    /// Play this stage, counted from 0
    #[arg(long, default_value_t = 0)]
    stage: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!(
        "An instruction takes {CYCLES_PER_INSTRUCTION} cycles, and {SLOW_CYCLES_PER_INSTRUCTION} \
         on the slow core. Instructions a point are the\ninterrupts'. A tick's instructions, their \
         share of the planner's count, the time\nfrom a press and the slow core's idle time are \
         at their worst."
    );
    for line in 0..2 {
        print_row("", HEADINGS.map(|heading| heading[line].into()));
    }
    for case in Case::all() {
        if (options.filters.iter()).any(|filter| case.name().contains(filter)) {
            measure(case, &options)?;
        }
    }
    Ok(())
}

fn print_row(name: &str, cells: [String; HEADINGS.len()]) {
    println!("{name:<28}{}", cells.map(|it| format!("{it:>8}")).concat());
}

/// A board that has played for a while, and what it did in each frame.
struct Run {
    board: Emulator,
    frames: Vec<Usage>,
    first_point: usize,
}

impl Run {
    fn new(case: Case, image: &[u8], bench: Emulation, ticks: usize, cycles: f64) -> Result<Self> {
        let mut board = case.model.boot_image(image, bench)?;
        board.set_cycles_per_instruction(cycles);
        while board.bench().ticks().len() <= WARM_UP_TICKS {
            board.run_to_next_tick()?;
        }
        board.take_usage();
        board.take_profile();
        let first_point = board.bench().points().len();
        let frames = (WARM_UP_TICKS..ticks).map(|_| {
            board.run_for(frame_time())?;
            Ok(board.take_usage())
        });
        Ok(Self {
            frames: frames.collect::<Result<_>>()?,
            board,
            first_point,
        })
    }

    /// The mean and the worst.
    fn idle(&self) -> [String; 2] {
        let asleep = self.frames.iter().map(|frame| frame.asleep);
        let mean = asleep.clone().sum::<Duration>() / self.frames.len() as u32;
        [mean, asleep.min().unwrap_or_default()]
            .map(|asleep| format!("{:.1}%", 100.0 * asleep.div_duration_f64(frame_time())))
    }

    fn missed(&self) -> String {
        missed_ticks(&self.board.bench().ticks()[WARM_UP_TICKS..]).to_string()
    }

    /// The most of its count that a tick took, whether the points are the host's, and the latency.
    fn beside(&self, host: &mut Host) -> [String; 3] {
        let bench = self.board.bench();
        let is_same = same_points(bench.points(), host.points(bench.points().len())).is_ok();
        let ticks = bench.ticks().iter().zip(host.ticks()).zip(host.pictures());
        let shares = (ticks.skip(WARM_UP_TICKS))
            .filter(|(_, picture)| picture.is_of_a_game)
            .map(|((board, host), _)| {
                100 * board.instructions / u64::from(host.report.instructions)
            });
        let latency = press_latencies(&bench, host).into_iter().max();
        [
            format!("{}%", shares.max().unwrap_or_default()),
            (if is_same { "yes" } else { "NO" }).into(),
            format!("{:.1}", 1000.0 * latency.unwrap_or_default().as_secs_f64()),
        ]
    }
}

fn frame_time() -> Duration {
    Duration::from_secs(1) / TICKS_PER_SECOND
}

fn measure(case: Case, options: &Options) -> Result<()> {
    let (cartridge, bench, ticks) = case.set_up(options.stage)?;
    // The last ticks are left out, since the results screen is then asked for early.
    let ticks = (ticks - 2).min(options.frames.saturating_add(WARM_UP_TICKS));
    let firmware = firmware_file(&format!("{}.bin", case.image()))?;
    let image = [firmware.as_slice(), &cartridge].concat();
    let symbols = Symbols::of(case.image())?;
    let run = |ticks, cycles| Run::new(case, &image, bench.clone(), ticks, cycles);

    let mut usual = run(ticks, CYCLES_PER_INSTRUCTION)?;
    let mut beside_host = <[String; 3]>::default();
    if case.has_host() {
        beside_host = usual.beside(&mut Host::new(case.model, &cartridge, &bench));
    }
    let mut on_slow_core = <[String; 2]>::default();
    if !options.functions {
        // The emulator ends a run in which a DAC runs dry.
        on_slow_core = match run(ticks, SLOW_CYCLES_PER_INSTRUCTION) {
            Ok(slow) => [slow.idle()[1].clone(), slow.missed()],
            Err(error) if format!("{error:#}").contains("DAC underrun") => {
                ["ran", "dry"].map(String::from)
            }
            Err(error) => return Err(error),
        };
    }

    let in_handlers: u64 = (usual.frames.iter().map(|it| it.handler_instructions)).sum();
    let points = usual.board.bench().points().len() - usual.first_point;
    let dearest_tick = (usual.board.bench().ticks()[WARM_UP_TICKS..].iter())
        .map(|tick| tick.instructions)
        .max();
    let ([share, is_same, latency], [slow_idle, slow_missed]) = (beside_host, on_slow_core);
    let [mean_idle, worst_idle] = usual.idle();
    let cells = [
        usual.frames.len().to_string(),
        format!("{:.1}", in_handlers as f64 / points as f64),
        dearest_tick.unwrap_or_default().to_string(),
        share,
        mean_idle,
        worst_idle,
        usual.missed(),
        is_same,
        latency,
        usual.board.stack_bytes(symbols.statics.end)?.to_string(),
        slow_idle,
        slow_missed,
    ];
    print_row(&case.name(), cells);

    if options.functions {
        let profile = usual.board.take_profile();
        for (name, instructions) in symbols.by_function(&profile).iter().take(PROFILE_LINES) {
            let per_frame = instructions / usual.frames.len() as u64;
            println!("{per_frame:>10} a frame  {name:.100}");
        }
    }
    Ok(())
}
