//! The command line: one module for each command, and one for what `play` and `render` share.

mod completions;
mod play;
mod render;
mod setup;
mod take;
mod view;

use crate::Error;
use crate::record::{Camera, GIF_FRAMES_PER_SECOND, usual_size_px};
use crate::scope::Scope;
use crate::scope::knobs::{Knobs, SIZE_RANGE_PX};
use crate::window::Desktop;
use clap::builder::RangedU64ValueParser;
use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use level_tools::output;
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: &str = "\
With no command, it plays the first bundled level.

Examples:
  scope-sim play my-level.csv
  scope-sim render --auto --seconds 5 -o run.gif

Exit status: 0 on success, 1 when the input is wrong or the job failed, 2 for wrong usage.";

/// A simulated oscilloscope that plays and records vector games.
#[derive(Parser)]
#[command(name = "scope-sim", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Render(render::Args),
    View(view::Args),
    Completions(completions::Args),
}

/// Runs the program with the arguments that it was given.
pub fn main() -> ExitCode {
    output::exit_code(match Cli::parse().command {
        None => play::run(play::Args::parse_from(["play"])),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::View(args)) => view::run(args),
        Some(Command::Completions(args)) => completions::run(&args),
    })
}

/// The shape of a picture file.
#[derive(clap::Args)]
struct FilmArgs {
    /// The screen's width (128 to 4096) [default: 800, or 560 for a GIF]
    #[arg(long, value_name = "PIXELS", value_parser = size_parser())]
    size: Option<usize>,
    /// A GIF's frames a second (1 to 50)
    #[arg(long, default_value_t = GIF_FRAMES_PER_SECOND, value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: u32,
}

impl FilmArgs {
    fn camera(&self, path: &Path, knobs: Knobs) -> Result<Camera, Error> {
        let size_px = self.size.unwrap_or(usual_size_px(path));
        Camera::new(path, Scope::new(knobs, size_px), self.fps)
    }
}

fn size_parser() -> RangedU64ValueParser<usize> {
    (SIZE_RANGE_PX.0 as u64..=SIZE_RANGE_PX.1 as u64).into()
}

/// Connects to the window system, or suggests `instead`.
fn desktop(instead: &str) -> anyhow::Result<Desktop> {
    Desktop::connect().map_err(|error| match error {
        Error::NoDisplay => anyhow::anyhow!("{error}; to make a file instead, try:\n  {instead}"),
        other => other.into(),
    })
}

/// A bar that counts frames, if their number is known. It shows only on a terminal.
fn progress(frames: Option<u32>) -> ProgressBar {
    let (bar, template) = match frames {
        Some(frames) => (
            ProgressBar::new(frames.into()),
            "{wide_bar} {pos}/{len} frames, {eta} left",
        ),
        None => (
            ProgressBar::no_length(),
            "{spinner} {pos} frames, until the game ends",
        ),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
