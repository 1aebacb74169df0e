//! Makes the project that `docs/library.md` describes, from the page's own code blocks.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::quick_cargo;
use crate::firmware::{self, Board};
use crate::{host_shell, root};

const MANUAL: &str = "docs/library.md";
const FENCE: &str = "```";

/// Runs it in `project` and builds it for the Due, with our crates taken from `url`.
pub fn build(url: &str, project: &Path) -> Result<()> {
    let host = host_shell(".")?;
    let manual = host.read_file(MANUAL)?;
    host.change_dir(host.create_dir(project)?);
    for (name, text) in named_blocks(&manual) {
        let lines = text.lines().map(|line| with_source(line, url) + "\n");
        host.write_file(name, lines.collect::<String>())?;
    }
    ensure!(host.path_exists("Cargo.toml"), "{MANUAL} has no project");
    // The versions that are already built, rather than the registry's newest.
    host.copy_file(root().join("Cargo.lock"), "Cargo.lock")?;
    quick_cargo(&host, "run").run()?;
    ensure!(host.path_exists("my-scope.png"), "it saved no picture");

    let cross = firmware::cross_shell(&[Board::Due])?;
    cross.change_dir(project);
    let target = Board::Due.spec().target;
    cmd!(
        cross,
        "cargo build --lib --target {target} -Zbuild-std=core"
    )
    .run()?;
    Ok(())
}

/// The code blocks that give a file's name after their language.
fn named_blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown
        .split(FENCE)
        .skip(1)
        .step_by(2)
        .filter_map(|block| {
            let (info, text) = block.split_once('\n')?;
            Some((info.split_whitespace().nth(1)?, text))
        })
}

/// Points a line of a manifest that depends on one of our crates at `url`.
fn with_source(line: &str, url: &str) -> String {
    match line.split_once(" = {") {
        Some((name, _)) if name.starts_with("scope-") => format!("{name} = {{ git = '{url}' }}"),
        _ => line.to_owned(),
    }
}
