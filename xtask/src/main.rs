//! The project's chores, run as `cargo xtask COMMAND`.

mod bench;
mod dist;
mod firmware;
mod install_test;
mod linter;
mod setup;
mod stages;
mod web;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};
use scope_upload::Board;
use xshell::Shell;

use bench::Suite;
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
    /// Build the web page into target/firmware, with the firmware that is there
    #[command(after_help = "Example:\n  cargo xtask web")]
    Web,
    /// Install what is missing, then lint, build and test everything
    #[command(after_help = "Example:\n  cargo xtask test format lint")]
    Test {
        /// The stages to run [default: all but install and soak, which `dist` runs]
        stages: Vec<Stage>,
    },
    /// Run the benchmarks
    #[command(after_help = "Example:\n  cargo xtask bench boards")]
    Bench {
        /// The benchmarks to run [default: all]
        suites: Vec<Suite>,
    },
    /// Pack the programs, firmware, manual, completions and licences into target/dist
    #[command(after_help = "Example:\n  cargo xtask dist")]
    Dist {
        /// The Cargo profile to build the programs with
        #[arg(long, default_value = "release")]
        profile: String,
        /// Pack the firmware and the page that are in target/firmware, and test nothing
        #[arg(long)]
        prebuilt: bool,
    },
}

fn main() -> ExitCode {
    let result = if linter::is_wrapper() {
        linter::compile_and_lint()
    } else {
        run(Arguments::parse().task).map(|()| ExitCode::SUCCESS)
    };
    match result {
        Ok(status) => status,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Firmware { boards } => firmware::build(or_all(&boards)),
        Task::Web => web::build(),
        Task::Test { stages } if stages.is_empty() => stages::run(Stage::USUAL),
        Task::Test { stages } => stages::run(&stages),
        Task::Bench { suites } => bench::run(or_all(&suites)),
        Task::Dist { profile, prebuilt } => dist::run(&profile, prebuilt),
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
    Path::new(env!("TRACE_RUNNER_CHECKOUT"))
}

/// A shell in a folder of the checkout.
fn shell_in(folder: impl AsRef<Path>) -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root().join(folder));
    linter::attach_if_on(&shell);
    Ok(shell)
}

/// The host's workspaces share one target folder, so what they have in common is built once.
fn host_shell(workspace: &str) -> Result<Shell> {
    let shell = shell_in(workspace)?;
    shell.set_var("CARGO_TARGET_DIR", root().join("target"));
    Ok(shell)
}
