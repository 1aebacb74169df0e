//! Finds the firmware and the programs that the board tests run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A file in the checkout's target folder.
pub fn built(path: &str) -> Result<PathBuf> {
    let path = Path::new(env!("TRACE_RUNNER_CHECKOUT"))
        .join("target")
        .join(path);
    let advice = "run `cargo xtask firmware` and `cargo build -p level-tools` first";
    ensure!(path.exists(), "no {}: {advice}", path.display());
    Ok(path)
}

/// One of the files that `cargo xtask firmware` builds.
pub fn firmware_file(name: &str) -> Result<Vec<u8>> {
    let path = built(&format!("firmware/{name}"))?;
    std::fs::read(path).with_context(|| format!("cannot read {name}"))
}
