//! Photographs or films a scope's screen.

use super::gif::GifWriter;
use super::{Format, png};
use crate::Error;
use crate::scope::Scope;
use crate::trace::{FRAME_SECONDS, Trace};
use level_tools::output::{self, OutputFile};
use scope_gfx::FRAMES_PER_SECOND;
use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

/// The frame rate of a GIF unless another is asked for.
pub const GIF_FRAMES_PER_SECOND: u32 = 30;
/// A still holds back at most this many traces, in the hope of never needing to show them.
const MAX_HELD_TRACES: usize = 32;

enum Film {
    Still {
        file: OutputFile,
        held: VecDeque<Trace>,
    },
    Moving {
        writer: Box<GifWriter<OutputFile>>,
        frames_per_second: u32,
        /// Grows by `frames_per_second` with each trace. A frame is taken whenever it wraps.
        credit: u32,
    },
}

/// Makes a PNG of the last moment or a GIF of every moment, in memory that does not grow.
pub struct Camera {
    path: PathBuf,
    scope: Scope,
    film: Film,
}

impl Camera {
    /// Points a camera at `scope`, to make the kind of file that `path` names.
    pub fn new(path: &Path, scope: Scope, frames_per_second: u32) -> Result<Self, Error> {
        let film = match Format::of(path) {
            Ok(Format::Png) => Film::Still {
                file: OutputFile::create(path)?,
                held: VecDeque::new(),
            },
            Ok(Format::Gif) => {
                let (file, size) = (OutputFile::create(path)?, scope.picture_size());
                let writer = GifWriter::new(file, size, &scope.palette(), frames_per_second);
                Film::Moving {
                    writer: Box::new(writer.map_err(|cause| output::Error::new(path, cause))?),
                    frames_per_second,
                    credit: FRAMES_PER_SECOND - frames_per_second,
                }
            }
            _ => {
                return Err(Error::UnknownFormat {
                    path: path.to_owned(),
                    endings: ".png or .gif",
                });
            }
        };
        Ok(Self {
            path: path.to_owned(),
            scope,
            film,
        })
    }

    /// Shows the next frame of signal to the scope.
    pub fn push(&mut self, trace: &Trace) -> Result<(), Error> {
        match &mut self.film {
            Film::Still { held, .. } => {
                let remembered = (self.scope.memory_seconds(trace) / FRAME_SECONDS) as usize + 1;
                if remembered > MAX_HELD_TRACES {
                    self.scope.expose(trace);
                } else {
                    held.drain(..held.len().saturating_sub(remembered));
                    held.push_back(trace.clone());
                }
            }
            Film::Moving {
                writer,
                frames_per_second,
                credit,
            } => {
                self.scope.expose(trace);
                *credit += *frames_per_second;
                if *credit >= FRAMES_PER_SECOND {
                    *credit -= FRAMES_PER_SECOND;
                    let written = writer.push(&self.scope.picture());
                    written.map_err(|cause| output::Error::new(&self.path, cause))?;
                }
            }
        }
        Ok(())
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<(), Error> {
        let file: io::Result<OutputFile> = match self.film {
            Film::Still { mut file, held } => {
                held.iter().for_each(|trace| self.scope.expose(trace));
                png::write(&mut file, &self.scope.picture(), &self.scope.palette()).map(|()| file)
            }
            Film::Moving { writer, .. } => writer.finish(),
        };
        let file = file.map_err(|cause| output::Error::new(&self.path, cause))?;
        Ok(file.commit()?)
    }
}
