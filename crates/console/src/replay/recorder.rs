//! Writes a replay as a run goes on.

use super::run::Run;
use super::{SIGNATURE, VERSION};
use crate::Start;
use core::fmt::{self, Write};
use scope_games::Controls;

/// Writes a replay to `W`, such as a `String`.
#[derive(Debug)]
pub struct Recorder<W> {
    out: W,
    run: Run,
}

impl<W: Write> Recorder<W> {
    /// Begins a replay of a run from `start`, or from power-on.
    pub fn new(mut out: W, start: Option<Start>) -> Result<Self, fmt::Error> {
        writeln!(out, "{SIGNATURE} {VERSION}")?;
        if let Some(start) = start {
            writeln!(out, "game {}", start.game)?;
            writeln!(out, "stage {}", start.stage + 1)?;
            writeln!(out, "seed {}", start.seed)?;
            if let Some(x) = start.from_x {
                writeln!(out, "from {x}")?;
            }
        }
        Ok(Self {
            out,
            run: Run::default(),
        })
    }

    /// Adds one tick.
    pub fn record(&mut self, controls: Controls) -> fmt::Result {
        if controls != self.run.controls {
            self.end_run()?;
            self.run = Run { ticks: 0, controls };
        }
        self.run.ticks = self.run.ticks.saturating_add(1);
        Ok(())
    }

    /// Writes the last line and hands back the writer.
    pub fn finish(mut self) -> Result<W, fmt::Error> {
        self.end_run()?;
        Ok(self.out)
    }

    fn end_run(&mut self) -> fmt::Result {
        if self.run.ticks > 0 {
            writeln!(self.out, "{}", self.run)?;
        }
        Ok(())
    }
}
