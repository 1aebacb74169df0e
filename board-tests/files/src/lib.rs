//! Finds the firmware and the programs that the board tests run.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// A file in the checkout's target folder.
pub fn built(path: &str) -> Result<PathBuf> {
    let path = Path::new(env!("TRACE_RUNNER_CHECKOUT"))
        .join("target")
        .join(path);
    let advice = "run `cargo xtask firmware` and `cargo build -p level-tools` first";
    ensure!(path.exists(), "no {}: {advice}", path.display());
    Ok(path)
}
