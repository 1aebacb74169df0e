//! The project's chores, run as `cargo xtask COMMAND`.

mod firmware;
mod setup;
mod stages;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};
use xshell::Shell;

use firmware::Board;
use stages::Stage;

/// Set-up, cross builds, the full test run, benchmarks and the release archive
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = "Example:\n  cargo xtask test")]
struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Install what is missing, and build the firmware into target/firmware
    #[command(after_help = "Example:\n  cargo xtask firmware due uno")]
    Firmware {
        /// The boards to build for [default: all]
        boards: Vec<Board>,
    },
    /// Install what is missing, then lint, build and test everything
    #[command(after_help = "Example:\n  cargo xtask test format lint")]
    Test {
        /// The stages to run [default: all]
        stages: Vec<Stage>,
    },
}

fn main() -> ExitCode {
    match run(Arguments::parse().task) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Firmware { boards } => firmware::build(or_all(&boards)),
        Task::Test { stages } => stages::run(or_all(&stages)),
    }
}

fn or_all<T: ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() {
        T::value_variants()
    } else {
        chosen
    }
}

/// The top folder of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the checkout")
}

/// A shell in a folder of the checkout.
fn shell_in(folder: impl AsRef<Path>) -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root().join(folder));
    Ok(shell)
}
