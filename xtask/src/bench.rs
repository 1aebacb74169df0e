//! The benchmarks behind `docs/performance.md`.

use anyhow::Result;
use clap::ValueEnum;
use scope_upload::Board;
use xshell::cmd;

use crate::{firmware, host_shell, setup, web};

#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    /// Routing, the solver and the phosphor, on this machine
    Host,
    /// Instructions and memory, on the emulated chips
    Boards,
    /// The page, in Chromium
    Web,
}

pub fn run(suites: &[Suite]) -> Result<()> {
    for suite in suites {
        match suite {
            Suite::Host => {
                let shell = host_shell(".")?;
                cmd!(shell, "cargo bench --workspace --bench '*'").run()?;
                let light = ["--test", "console", "sweep_light", "--", "--nocapture"];
                cmd!(shell, "cargo test --package scope-console {light...}").run()?;
            }
            Suite::Boards => {
                setup::install(setup::EMULATOR_TOOLS)?;
                firmware::build(Board::value_variants())?;
                let shell = host_shell("board-tests")?;
                // These count emulated instructions, which the host's profile does not change.
                cmd!(shell, "cargo bench --workspace --bench '*' --profile dev").run()?;
            }
            Suite::Web => {
                setup::install(setup::BROWSER)?;
                web::build()?;
                web::npm_run("bench")?;
            }
        }
    }
    Ok(())
}
