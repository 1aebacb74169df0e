//! Plays content on an emulated board, checks it against the host, and saves what the DACs put out.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use board_tests_cortex::{Emulation, Generator, Host, Model, same_points, winning_presses};
use board_tests_files::cartridge_of;
use clap::Parser;
use scope_console::GameId;
use scope_games::{Outcome, TICKS_PER_SECOND};
use scope_gfx::SCREEN_MAX;

/// Covers the first moment of the results screen.
const MARGIN: Duration = Duration::from_millis(500);

/// Boots the real firmware on an emulated board, and wins a game's first stage from the pad.
#[derive(Parser)]
#[command(after_help = "Example: capture my-level.csv --seconds 2 -o capture.csv")]
struct Options {
    /// Levels, songs, art, a rig.toml or a cartridge [default: the bundled content]
    files: Vec<PathBuf>,
    /// Emulate the Metro M4 instead of the Due
    #[arg(long)]
    m4: bool,
    /// The game to play
    #[arg(long, default_value = "runner")]
    game: GameId,
    /// Use the sweep rig, with the generator at this frequency
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=1000))]
    sweep_hz: Option<u64>,
    /// Stop early, after this long
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: Option<u64>,
    /// Write every point as `t,x,y`: seconds, and the volts on DAC0 and DAC1
    #[arg(short)]
    output: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let model = if options.m4 { Model::M4 } else { Model::Due };
    let cartridge = cartridge_of(&options.files)?;
    let presses = winning_presses(&cartridge, options.game)?;
    let whole_game = Duration::from_secs(presses.len() as u64) / TICKS_PER_SECOND + MARGIN;
    let mut bench = Emulation::default().with_pad(presses);
    if let Some(hz) = options.sweep_hz {
        bench = bench.with_generator(Generator::square(hz));
    }

    let mut host = Host::new(model, &cartridge, &bench);
    let mut board = model.boot(&cartridge, bench)?;
    board.run_to_next_tick()?;
    board.run_for(options.seconds.map_or(whole_game, Duration::from_secs))?;
    let bench = board.bench();
    if let Some(path) = &options.output {
        save(path, model, &bench)?;
    }

    let count = bench.points().len();
    same_points(bench.points(), host.points(count))?;
    println!("All {count} points equal the host's.");
    if options.seconds.is_none() {
        ensure!(
            host.console().outcome() == Some(Outcome::Won),
            "the stage was not won"
        );
        println!("The stage was won.");
    }
    Ok(())
}

fn save(path: &Path, model: Model, bench: &Emulation) -> Result<()> {
    let (lowest, highest) = match model {
        Model::Due => (0.55, 2.75),
        Model::M4 => (0.0, 3.3),
    };
    let volts = |code| lowest + (highest - lowest) * f64::from(code) / f64::from(SCREEN_MAX);
    let mut out = BufWriter::new(std::fs::File::create(path)?);
    writeln!(out, "t,x,y")?;
    for (index, point) in bench.points().iter().enumerate() {
        let seconds = (bench.point_time(index) - bench.point_time(0)).as_secs_f64();
        let [x, y] = point.map(volts);
        writeln!(out, "{seconds:.9},{x:.4},{y:.4}")?;
    }
    Ok(out.flush()?)
}
