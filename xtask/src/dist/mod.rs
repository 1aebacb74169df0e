//! The release archive: all that it takes to play, make levels and flash, with no Rust.

mod licenses;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::Result;
use scope_build::Product;
use xshell::{Shell, cmd};

use crate::stages::{self, Stage};
use crate::{firmware, host_shell, root, setup};

pub const PROGRAMS: [&str; 2] = ["level-tools", "scope-sim"];
const NOTICES: [&str; 4] = ["README.md", "NOTICE.md", "LICENSE-APACHE", "LICENSE-MIT"];
/// Each shell, and what it expects before and after a program's name in a script's name.
const COMPLETIONS: [(&str, &str, &str); 4] = [
    ("bash", "", ".bash"),
    ("fish", "", ".fish"),
    ("powershell", "_", ".ps1"),
    ("zsh", "_", ""),
];

pub fn run(profile: &str, is_prebuilt: bool) -> Result<()> {
    setup::install(setup::GIT)?;
    if !is_prebuilt {
        stages::run(Stage::FOR_A_RELEASE)?;
    }
    let shell = host_shell(".")?;
    let packages = PROGRAMS.map(|program| format!("--package={program}"));
    cmd!(shell, "cargo build --profile {profile} {packages...}").run()?;
    let target = root().join("target");
    let programs = target.join(if profile == "dev" { "debug" } else { profile });
    println!("{}", pack(&programs, &target.join("dist"))?.display());
    Ok(())
}

/// The name of the archive, and of the one folder in it.
pub fn name(shell: &Shell) -> Result<String> {
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    Ok(format!("trace-runner-{}-{host}", env!("CARGO_PKG_VERSION")))
}

/// Makes the archive in `out`, from the built firmware and the programs in `programs`.
pub fn pack(programs: &Path, out: &Path) -> Result<PathBuf> {
    let shell = host_shell(".")?;
    let name = name(&shell)?;
    let staging = shell.create_temp_dir()?;
    let top = shell.create_dir(staging.path().join(&name))?;
    fill(&shell, programs, &top)?;

    let extension = if cfg!(windows) { "zip" } else { "tar.gz" };
    let archive = shell.create_dir(out)?.join(format!("{name}.{extension}"));
    let draft = out.join(format!("draft.{extension}"));
    shell.change_dir(staging.path());
    // Linux, macOS and Windows all have a tar that picks the format by the file's name.
    cmd!(shell, "tar -caf {draft} {name}").run()?;
    std::fs::rename(draft, &archive)?;
    Ok(archive)
}

fn fill(shell: &Shell, programs: &Path, top: &Path) -> Result<()> {
    for name in PROGRAMS {
        let program = programs.join(format!("{name}{EXE_SUFFIX}"));
        shell.copy_file(&program, top)?;
        for (kind, prefix, suffix) in COMPLETIONS {
            let script = cmd!(shell, "{program} completions {kind}").read()?;
            let path = top.join(format!("completions/{prefix}{name}{suffix}"));
            shell.write_file(path, script + "\n")?;
        }
    }
    let images = shell.create_dir(top.join("firmware"))?;
    for product in Product::ALL {
        // The page is for opening, so it goes where it is seen.
        let place = product.board().map_or(top, |_| &images);
        shell.copy_file(firmware::folder().join(product.file_name()), place)?;
    }
    copy_sources(shell, &top.join("source"))?;
    for notice in NOTICES {
        shell.copy_file(notice, top)?;
    }
    copy_files(shell, "docs", top, |_| true)?;
    copy_files(shell, "docs/images", top, |_| true)?;
    copy_files(shell, "levels", top, |extension| {
        !matches!(extension, "rs" | "toml")
    })?;
    licenses::collect(&top.join("licenses"))
}

/// A new game depends on them, and the Due's licence asks that they go with its firmware.
fn copy_sources(shell: &Shell, folder: &Path) -> Result<()> {
    let list = "ls-files -z --cached --others --exclude-standard -- :!docs/images";
    let names = cmd!(shell, "git").args(list.split(' ')).read()?;
    for name in names.split_terminator('\0') {
        if shell.path_exists(name) {
            shell.write_file(folder.join(name), shell.read_binary_file(name)?)?;
        }
    }
    Ok(())
}

/// Copies those files of a folder of the checkout whose extension is `wanted`.
fn copy_files(shell: &Shell, folder: &str, top: &Path, wanted: fn(&str) -> bool) -> Result<()> {
    let destination = shell.create_dir(top.join(folder))?;
    for path in shell.read_dir(folder)? {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if path.is_file() && wanted(&extension) {
            shell.copy_file(&path, &destination)?;
        }
    }
    Ok(())
}
