//! The stages of `cargo xtask test`.

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use scope_upload::Board;
use xshell::cmd;

use crate::setup::{self, Package};
use crate::{firmware, host_shell, install_test, linter, shell_in, web};

/// The Cargo workspaces whose code runs on the host.
const HOST_WORKSPACES: [&str; 2] = [".", "board-tests"];
/// The module of the board tests that drive the page, and so belong to its stage.
const IN_BROWSER: &str = "in_browser::";

/// The Uno's test that plays for minutes, which only a release waits for.
const LONG_PLAYING: &str = "timing::three_minutes";

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Host,
    Cross,
    Chips,
    Page,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Stage {
    /// rustfmt on all code
    Format,
    /// The cores use no file, clock, thread or terminal, and build into the page's module
    Cores,
    /// Compile all code under clippy and rustdoc, with warnings denied
    #[value(alias = "docs")]
    Lint,
    /// The host's tests, with those that need other tools
    Host,
    /// Build the firmware and hold it to its budgets
    Firmware,
    /// Run and flash the built firmware on emulated chips
    Boards,
    /// Build a new game and the manual's projects outside the checkout, and use them
    Library,
    /// Lint the page's scripts, and use the page in Chromium
    Web,
    /// Install from git, from crates and from the archive, and use the result
    Install,
    /// Play a song of three minutes on the emulated Uno
    Soak,
}

impl Stage {
    /// Those that need no packages come first, and each comes after those whose build it reuses.
    pub const USUAL: &[Self] = &[
        Self::Format,
        Self::Cores,
        Self::Lint,
        Self::Host,
        Self::Firmware,
        Self::Library,
        Self::Boards,
        Self::Web,
    ];

    /// What `cargo xtask dist` adds.
    pub const FOR_A_RELEASE: &[Self] = &[Self::Firmware, Self::Soak, Self::Install];

    fn lane(self) -> Lane {
        match self {
            Self::Format | Self::Lint | Self::Host => Lane::Host,
            Self::Cores | Self::Firmware => Lane::Cross,
            // Installing moves the programs that the others run out of `target`.
            Self::Library | Self::Boards | Self::Soak | Self::Install => Lane::Chips,
            Self::Web => Lane::Page,
        }
    }

    fn packages(self) -> Vec<Package> {
        let lists: &[&[Package]] = match self {
            Self::Format | Self::Cores | Self::Library => &[],
            Self::Lint => &[
                setup::FEATURE_HEADERS,
                setup::AVR_LINKER,
                setup::EMULATOR_TOOLS,
            ],
            Self::Host => &[setup::FEATURE_HEADERS, setup::TEST_TOOLS],
            Self::Firmware => &[setup::AVR_LINKER],
            Self::Boards | Self::Soak => &[setup::AVR_LINKER, setup::EMULATOR_TOOLS],
            Self::Web => &[setup::AVR_LINKER, setup::EMULATOR_TOOLS, setup::BROWSER],
            Self::Install => &[setup::AVR_LINKER, setup::GIT],
        };
        lists.concat()
    }

    /// What is left out for want of its packages, when the rest of it can run without them.
    fn optional_part(self) -> Option<&'static str> {
        match self {
            Self::Host => Some("the tests that need other programs, or gamepads"),
            Self::Firmware => Some("the Uno"),
            _ => None,
        }
    }

    fn run(self) -> Result<()> {
        match self {
            Self::Format => check_format(),
            Self::Cores => web::build_pages().map(drop),
            Self::Lint => HOST_WORKSPACES.into_iter().try_for_each(build_workspace),
            Self::Host => test_workspace(".", is_present(setup::TEST_TOOLS), &[]),
            Self::Firmware if is_present(setup::AVR_LINKER) => {
                firmware::build(Board::value_variants())
            }
            Self::Firmware => firmware::build(&[Board::Due, Board::M4]),
            Self::Boards => test_boards(),
            Self::Library => build_workspace(".").and_then(|()| install_test::library()),
            Self::Web => test_page(),
            Self::Install => install_test::programs(),
            Self::Soak => build_workspace(".").and_then(|()| test_board_module(LONG_PLAYING)),
        }
    }
}

/// Two lanes of stages run at a time, so that a link or a test leaves no core idle.
pub fn run(stages: &[Stage]) -> Result<()> {
    linter::switch_on()?;
    let mut stages = stages.to_vec();
    if stages.contains(&Stage::Lint) && !stages.contains(&Stage::Firmware) {
        stages.push(Stage::Firmware);
    }
    let installable = stages.iter().filter(|_| setup::can_install());
    let packages: Vec<Package> = installable.flat_map(|stage| stage.packages()).collect();
    let installation = Mutex::new(setup::start_installing(&packages)?);
    let wait_for_packages = || installation.lock().expect("no stage panics").wait();
    let run_lane = |lane: Lane| -> Vec<Result<String>> {
        let run_stage = |&stage: &Stage| {
            if !stage.packages().is_empty() {
                wait_for_packages()?;
            }
            run_what_can_run(stage)
        };
        let in_lane = stages.iter().filter(|stage| stage.lane() == lane);
        in_lane.map(run_stage).collect()
    };
    let mut results = Vec::new();
    for [one, other] in [[Lane::Host, Lane::Cross], [Lane::Chips, Lane::Page]] {
        let lanes = side_by_side(|| run_lane(one), || run_lane(other));
        results.extend(lanes.into_iter().flatten());
    }
    // Never leave apt half way.
    wait_for_packages()?;
    println!();
    for result in &results {
        match result {
            Ok(line) => println!("{line}"),
            Err(error) => println!("{error:#}"),
        }
    }
    ensure!(results.iter().all(Result::is_ok), "not every stage passed");
    Ok(())
}

fn side_by_side<T: Send>(one: impl FnOnce() -> T, other: impl FnOnce() -> T + Send) -> [T; 2] {
    thread::scope(|scope| {
        let other = scope.spawn(other);
        [one(), other.join().unwrap_or_else(|it| resume_unwind(it))]
    })
}

/// Returns the stage's line in the summary.
fn run_what_can_run(stage: Stage) -> Result<String> {
    let name = format!("{stage:?}").to_lowercase();
    let missing = setup::missing(&stage.packages()).join(" ");
    let want = format!("for want of what Debian packages as: {missing}");
    let left_out = match stage.optional_part() {
        _ if missing.is_empty() => String::new(),
        Some(part) => format!(", LEAVING OUT {part} {want}"),
        None => return Ok(format!("{name:<9} LEFT OUT {want}")),
    };
    eprintln!("\n== {name} ==");
    let start = Instant::now();
    stage
        .run()
        .with_context(|| format!("{name:<9} FAILED; repeat it with `cargo xtask test {name}`"))?;
    let seconds = start.elapsed().as_secs();
    Ok(format!("{name:<9} passed in {seconds:>4} s{left_out}"))
}

fn is_present(packages: &[Package]) -> bool {
    setup::missing(packages).is_empty()
}

/// Every build picks the same packages and features, so that each crate is compiled once.
pub fn everything() -> Vec<&'static str> {
    let features = is_present(setup::FEATURE_HEADERS).then_some("--all-features");
    ["--workspace"].into_iter().chain(features).collect()
}

fn check_format() -> Result<()> {
    setup::cargo_component("fmt", "rustfmt")?;
    let firmwares = Board::value_variants().iter();
    let firmwares = firmwares.map(|&board| firmware::product(board).folder());
    for project in HOST_WORKSPACES.into_iter().chain(firmwares) {
        let shell = shell_in(project)?;
        cmd!(shell, "cargo fmt --all --check").run()?;
    }
    let shell = shell_in("level-tools/template")?;
    cmd!(shell, "rustfmt --check --edition 2024 src/main.rs").run()?;
    Ok(())
}

fn build_workspace(workspace: &str) -> Result<()> {
    let shell = host_shell(workspace)?;
    let build = cmd!(shell, "cargo build --all-targets --keep-going");
    Ok(build.args(everything()).run()?)
}

fn test_boards() -> Result<()> {
    // The tests run `level-tools`.
    build_workspace(".")?;
    test_workspace("board-tests", true, &[IN_BROWSER, LONG_PLAYING])
}

fn test_page() -> Result<()> {
    build_workspace(".")?;
    web::build()?;
    web::npm_run("lint")?;
    web::npm_run("test")?;
    test_board_module(IN_BROWSER)
}

fn test_board_module(module: &str) -> Result<()> {
    let (shell, everything) = (host_shell("board-tests")?, everything());
    Ok(cmd!(
        shell,
        "cargo test {everything...} --tests -- --include-ignored {module}"
    )
    .run()?)
}

fn test_workspace(workspace: &str, has_tools: bool, skipped: &[&str]) -> Result<()> {
    let shell = host_shell(workspace)?;
    let (everything, ignored) = (everything(), has_tools.then_some("--include-ignored"));
    let skipped = skipped.iter().flat_map(|module| ["--skip", module]);
    Ok(cmd!(
        shell,
        "cargo test {everything...} --no-fail-fast -- {ignored...} {skipped...}"
    )
    .run()?)
}
