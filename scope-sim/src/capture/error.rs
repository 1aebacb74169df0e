//! Why a signal file cannot be shown.

use super::{csv, wav};
use crate::record::MAX_SECONDS;

/// A fault in a signal file. Lines count from 1.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read it: {0}")]
    Io(std::io::Error),
    #[error("a signal's name must end in .wav or .csv")]
    UnknownFormat,
    #[error("cannot read it as a WAV file ({0}); export it again as PCM or 32-bit float")]
    Wav(hound::Error),
    #[error("it is cut short: its samples end before its header says that they do")]
    CutShort,
    #[error("it has one channel; an XY signal needs X on the left and Y on the right")]
    Mono,
    #[error("its sample rate is {0} Hz; it must be from {min} to {max}", min = wav::RATES_HZ.start(), max = wav::RATES_HZ.end())]
    Rate(u32),
    #[error("it holds a sample that is not a number")]
    NotFinite,
    #[error("too large; the limit is {} MiB", csv::MAX_BYTES >> 20)]
    TooLarge,
    #[error("line {0} is longer than {max} bytes, so this is not a capture", max = csv::MAX_LINE_BYTES)]
    LongLine(u64),
    #[error(
        "found no header naming the columns t, x and y (or time, ch1 and ch2) in its first {} lines",
        csv::MAX_PREAMBLE_LINES
    )]
    NoHeader,
    #[error("line {line}: column {column} should be a number, but is `{text}`")]
    BadNumber {
        line: u64,
        column: &'static str,
        text: String,
    },
    #[error(
        "line {0}: it has more cells than the header; if the numbers have decimal commas, separate the columns with semicolons"
    )]
    ExtraCells(u64),
    #[error("line {0}: the time goes backwards; sort the rows by t")]
    Backwards(u64),
    #[error("it needs at least two samples at different times")]
    TooShort,
    #[error("it lasts {0:.0} seconds, and the limit is {MAX_SECONDS}; times are read as seconds")]
    TooLong(f64),
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::Io(cause)
    }
}

impl From<hound::Error> for Error {
    fn from(cause: hound::Error) -> Self {
        Self::Wav(cause)
    }
}
