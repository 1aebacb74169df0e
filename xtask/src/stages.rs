//! The stages of `cargo xtask test`.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::cmd;

use crate::firmware::{self, Board};
use crate::setup::{self, Package};
use crate::{host_shell, install_test, root, shell_in};

/// The Cargo workspaces whose code runs on the host.
const HOST_WORKSPACES: [&str; 3] = [".", "board-tests", "fuzz"];

/// In the order they run: quick ones first, and each after those whose build it reuses.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Stage {
    /// rustfmt on all code
    Format,
    /// clippy on all code, with warnings denied
    Lint,
    /// rustdoc, with warnings denied
    Docs,
    /// The host's tests, with those that need other tools
    Host,
    /// Build the firmware and hold it to its budgets
    Firmware,
    /// Run and flash the built firmware on emulated chips
    Boards,
    /// Install from git, from crates and from the archive, and use the result
    Install,
}

impl Stage {
    fn packages(self) -> Vec<Package> {
        match self {
            Self::Format | Self::Docs => Vec::new(),
            Self::Lint => [
                setup::FEATURE_HEADERS,
                setup::AVR_LINKER,
                setup::EMULATOR_TOOLS,
            ]
            .concat(),
            Self::Host => setup::TEST_TOOLS.to_vec(),
            Self::Firmware => setup::AVR_LINKER.to_vec(),
            Self::Boards => setup::EMULATOR_TOOLS.to_vec(),
            Self::Install => setup::GIT.to_vec(),
        }
    }

    fn run(self) -> Result<()> {
        match self {
            Self::Format => check_format(),
            Self::Lint => lint(),
            Self::Docs => check_docs(),
            Self::Host => test_workspace("."),
            Self::Firmware => firmware::build(Board::value_variants()),
            Self::Boards => test_boards(),
            Self::Install => install_test::run(),
        }
    }
}

pub fn run(stages: &[Stage]) -> Result<()> {
    let packages: Vec<Package> = stages.iter().flat_map(|stage| stage.packages()).collect();
    setup::install(&packages)?;
    let mut summary = Vec::new();
    for stage in stages {
        let name = format!("{stage:?}").to_lowercase();
        eprintln!("\n== {name} ==");
        let start = Instant::now();
        stage
            .run()
            .with_context(|| format!("failed; repeat it with `cargo xtask test {name}`"))?;
        let seconds = start.elapsed().as_secs();
        summary.push(format!("{name:<9} passed in {seconds:>4} s"));
    }
    println!("\n{}", summary.join("\n"));
    Ok(())
}

fn check_format() -> Result<()> {
    setup::cargo_component("fmt", "rustfmt")?;
    let firmwares = Board::value_variants().iter();
    let firmwares = firmwares.map(|board| board.spec().project);
    for project in HOST_WORKSPACES.into_iter().chain(firmwares) {
        let shell = shell_in(project)?;
        cmd!(shell, "cargo fmt --all --check").run()?;
    }
    Ok(())
}

fn lint() -> Result<()> {
    setup::cargo_component("clippy", "clippy")?;
    // With the root's profile, the other workspaces reuse its build scripts and macros.
    let profiles = root().join("Cargo.toml");
    for workspace in HOST_WORKSPACES {
        let shell = host_shell(workspace)?;
        // Clippy links nothing, so libFuzzer's C++ need not be compiled.
        shell.set_var("CUSTOM_LIBFUZZER_PATH", "unused/libfuzzer.a");
        cmd!(
            shell,
            "cargo clippy --config {profiles} --workspace --all-targets --all-features -- -D warnings"
        )
        .run()?;
    }
    firmware::lint(Board::value_variants())
}

fn check_docs() -> Result<()> {
    let shell = host_shell(".")?;
    shell.set_var("RUSTDOCFLAGS", "-D warnings");
    Ok(cmd!(shell, "cargo doc --workspace --all-features --no-deps").run()?)
}

fn test_boards() -> Result<()> {
    let shell = host_shell(".")?;
    // The tests run `level-tools`. Built this way, it is the one that the host stage left.
    cmd!(shell, "cargo build --workspace --tests").run()?;
    test_workspace("board-tests")
}

fn test_workspace(workspace: &str) -> Result<()> {
    let shell = host_shell(workspace)?;
    cmd!(
        shell,
        "cargo test --workspace --no-fail-fast -- --include-ignored"
    )
    .run()?;
    Ok(())
}
