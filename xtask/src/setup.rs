//! Installs what a task needs and the machine lacks.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::{root, shell_in};

/// Tells Cargo where the standard library's source is, when that is not inside the toolchain.
pub const RUST_SOURCE_VARIABLE: &str = "__CARGO_TESTS_ONLY_SRC_ROOT";
const RUST_SOURCE_FOLDER: &str = "lib/rustlib/src/rust/library";

/// A system package, by its Debian name.
#[derive(Clone, Copy)]
pub enum Package {
    /// Not needed if `command` is on the search path, however it got there.
    Program {
        debian: &'static str,
        command: &'static str,
    },
    Library(&'static str),
}

const fn program(debian: &'static str, command: &'static str) -> Package {
    Package::Program { debian, command }
}

pub const AVR_LINKER: &[Package] = &[program("gcc-avr", "avr-gcc"), Package::Library("avr-libc")];

/// For the optional gamepad feature.
pub const FEATURE_HEADERS: &[Package] = &[
    program("pkg-config", "pkg-config"),
    Package::Library("libudev-dev"),
];

/// For the tests marked `#[ignore = "needs …"]`.
pub const TEST_TOOLS: &[Package] = &[
    program("espeak-ng", "espeak-ng"),
    program("ngspice", "ngspice"),
    program("xdotool", "xdotool"),
    program("xvfb", "Xvfb"),
    Package::Library("libx11-xcb1"),
    Package::Library("libxcursor1"),
    Package::Library("libxi6"),
    Package::Library("libxkbcommon-x11-0"),
];

/// For the emulators in `board-tests`, and the programs that flash them.
pub const EMULATOR_TOOLS: &[Package] = &[
    program("avrdude", "avrdude"),
    program("bossa-cli", "bossac"),
    program("cmake", "cmake"),
    program("g++", "c++"),
    program("make", "make"),
    program("pkg-config", "pkg-config"),
    Package::Library("arduino-core-avr"),
    Package::Library("libclang-dev"),
    Package::Library("libelf-dev"),
    Package::Library("libzstd-dev"),
    Package::Library("zlib1g-dev"),
];

pub const GIT: &[Package] = &[program("git", "git")];

impl Package {
    fn debian_name(self) -> &'static str {
        match self {
            Self::Program { debian, .. } | Self::Library(debian) => debian,
        }
    }

    fn is_missing(self, shell: &Shell) -> bool {
        match self {
            Self::Program { command, .. } => !is_on_path(command),
            // Without dpkg there is no asking; the build that needs the library will name it.
            Self::Library(_) if !is_on_path("dpkg-query") => false,
            Self::Library(debian) => {
                let format = "--showformat=${db:Status-Status}\n";
                let status = cmd!(shell, "dpkg-query --show {format} {debian}")
                    .ignore_stderr()
                    .read();
                !status.is_ok_and(|status| status.lines().any(|line| line == "installed"))
            }
        }
    }
}

/// Installs those of `packages` that are missing, with apt.
pub fn install(packages: &[Package]) -> Result<()> {
    let shell = shell_in(".")?;
    let mut missing: Vec<&str> = packages
        .iter()
        .filter(|package| package.is_missing(&shell))
        .map(|package| package.debian_name())
        .collect();
    missing.sort_unstable();
    missing.dedup();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    ensure!(
        is_on_path("apt-get"),
        "this needs what Debian packages as: {names}\n\
         Install your system's equivalents (docs/install.md lists them), then run this again."
    );
    confirm(&format!("Install with apt-get: {names}"))?;
    apt_install(&shell, &missing).with_context(|| {
        format!("cannot install the packages; as root, run `apt-get install {names}`")
    })
}

fn apt_install(shell: &Shell, names: &[&str]) -> Result<()> {
    let mut apt = vec!["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"];
    if cmd!(shell, "id -u").read()? != "0" {
        apt.insert(0, "sudo");
    }
    let (first, rest) = (apt[0], &apt[1..]);
    // One unreachable source fails the update, yet the others may have what we need.
    cmd!(shell, "{first} {rest...} update -qq")
        .ignore_status()
        .run()?;
    cmd!(
        shell,
        "{first} {rest...} install -qq --yes --no-install-recommends {names...}"
    )
    .run()?;
    Ok(())
}

/// Makes sure that `cargo SUBCOMMAND` exists, which a minimal toolchain leaves to a component.
pub fn cargo_component(subcommand: &str, component: &str) -> Result<()> {
    let shell = shell_in(".")?;
    let probe = cmd!(shell, "cargo {subcommand} --version").ignore_stderr();
    if probe.read().is_err() {
        confirm(&format!("Install with rustup: {component}"))?;
        cmd!(shell, "rustup component add {component}").run()?;
    }
    Ok(())
}

/// Finds the standard library's source, fetching it if need be.
pub fn rust_source() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os(RUST_SOURCE_VARIABLE) {
        return Ok(folder.into());
    }
    let shell = shell_in(".")?;
    let sysroot = PathBuf::from(cmd!(shell, "rustc --print sysroot").read()?);
    let banner = cmd!(shell, "rustc --version").read()?;
    let version = banner.split(' ').nth(1).context("rustc gave no version")?;
    let conda_prefix = root().join("target").join(format!("rust-src-{version}"));
    let from_rustup = sysroot.join(RUST_SOURCE_FOLDER);
    let from_conda = conda_prefix.join(RUST_SOURCE_FOLDER);
    for folder in [&from_rustup, &from_conda] {
        if folder.exists() {
            return Ok(folder.clone());
        }
    }

    confirm("Download the source of Rust's standard library (rust-src)")?;
    if cmd!(shell, "rustup component add rust-src").run().is_ok() {
        return Ok(from_rustup);
    }
    cmd!(
        shell,
        "micromamba create --quiet --yes --prefix {conda_prefix} --channel conda-forge rust-src={version}"
    )
    .run()
    .with_context(|| {
        format!(
            "neither rustup nor micromamba could fetch rust-src {version}; install it from \
             where your Rust came, or set {RUST_SOURCE_VARIABLE} to its `library` folder"
        )
    })?;
    Ok(from_conda)
}

/// Asks first on a terminal. A script that runs a task has agreed to what the task needs.
fn confirm(action: &str) -> Result<()> {
    if !io::stdin().is_terminal() {
        eprintln!("{action}");
        return Ok(());
    }
    eprint!("{action}? [Y/n] ");
    let mut answer = String::new();
    let answered = io::stdin().read_line(&mut answer)? > 0;
    match answer.trim().to_lowercase().as_str() {
        "" | "y" | "yes" if answered => Ok(()),
        _ => bail!("nothing was installed, and the task cannot run without it"),
    }
}

fn is_on_path(command: &str) -> bool {
    which::which(command).is_ok()
}
