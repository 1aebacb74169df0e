//! Lints our crates as Cargo compiles them.
//!
//! `cargo clippy` and `cargo doc` would check every dependency a second time, the standard library
//! of each chip included. So this program stands in as Cargo's wrapper round the compiler, and
//! gives clippy and rustdoc the dependencies that the build has made anyway.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use scope_build::Product;
use xshell::Shell;

use crate::{root, setup};

const WRAPPER_NAME: &str = "rustc-with-lints";
const CLIPPY: &str = "clippy-driver";
const DENY_WARNINGS: &str = "-Dwarnings";
/// How the arguments begin that say what the compiler links and writes, and where.
const OUTPUT_ARGUMENTS: [&str; 6] = [
    "-l",
    "--emit=",
    "--error-format=",
    "--json=",
    "--out-dir",
    "-Cincremental=",
];

static WRAPPER: OnceLock<PathBuf> = OnceLock::new();

/// Makes every later Cargo command fail on a warning in its workspace.
pub fn switch_on() -> Result<()> {
    setup::cargo_component("clippy", "clippy")?;
    let shell = Shell::new()?;
    // A copy, because building the workspace replaces this program.
    let folder = shell.create_dir(root().join("target"))?;
    let wrapper = WRAPPER.get_or_init(|| folder.join(format!("{WRAPPER_NAME}{EXE_SUFFIX}")));
    shell.remove_path(wrapper)?;
    Ok(shell.copy_file(env::current_exe()?, wrapper)?)
}

/// The variable that puts the wrapper round the compiler, if it is on.
pub fn variable() -> Option<(&'static str, &'static PathBuf)> {
    Some(("RUSTC_WORKSPACE_WRAPPER", WRAPPER.get()?))
}

pub fn attach_if_on(shell: &Shell) {
    if let Some((name, wrapper)) = variable() {
        shell.set_var(name, wrapper);
    }
}

pub fn is_wrapper() -> bool {
    env::current_exe().is_ok_and(|path| path.file_stem().is_some_and(|stem| stem == WRAPPER_NAME))
}

/// Runs the compiler's command line that Cargo gave, and the lints.
pub fn compile_and_lint() -> Result<ExitCode> {
    let command_line: Vec<String> = env::args().skip(1).collect();
    let (rustc, arguments) = command_line.split_first().context("no compiler given")?;
    let has = |words: &[&str]| arguments.windows(words.len()).any(|it| it == words);
    // Cargo also asks the compiler about itself.
    let is_question = !arguments.iter().any(|it| it.starts_with("--emit="));
    let is_cross = has(&["--target"]);

    // Clippy compiles too, but not to quite the same code. That will do for tests, not for a chip.
    let mut compiler = if is_question || is_cross {
        Command::new(rustc)
    } else {
        let mut clippy = Command::new(CLIPPY);
        // A target's own lints are not for the build scripts that run on the host.
        clippy.arg(DENY_WARNINGS).env_remove("CLIPPY_CONF_DIR");
        clippy
    };
    if !compiler.args(arguments).status()?.success() {
        return Ok(ExitCode::FAILURE);
    }
    if is_cross && !is_question {
        lint(&[CLIPPY, "--emit=metadata"], arguments)?;
    }
    // The page's crates are documented when they are built for the host.
    if has(&["--crate-type", "lib"]) && !is_question && !has(&[Product::Page.target()]) {
        lint(&["rustdoc"], arguments)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn lint(tool: &[&str], compiler_arguments: &[String]) -> Result<()> {
    let shell = Shell::new()?;
    let scratch = shell.create_temp_dir()?;
    let command = shell.cmd(tool[0]).args(&tool[1..]);
    let command = command.args(without_outputs(compiler_arguments));
    let command = command
        .args([DENY_WARNINGS, "--out-dir"])
        .arg(scratch.path());
    let output = command.ignore_status().output()?;
    let findings = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "lints failed\n{findings}");
    Ok(())
}

fn without_outputs(arguments: &[String]) -> Vec<String> {
    let mut rest = arguments.iter().cloned();
    let with_values = std::iter::from_fn(|| {
        let name = rest.next()?;
        Some(match name.as_str() {
            "-C" | "-l" | "--out-dir" => name + &rest.next()?,
            _ => name,
        })
    });
    with_values
        .filter(|argument| !OUTPUT_ARGUMENTS.iter().any(|it| argument.starts_with(it)))
        .collect()
}
