//! Reads the rows of a `t,x,y` table, however it was saved, without holding them.

use super::Error;
use super::csv::{MAX_LINE_BYTES, MAX_PREAMBLE_LINES};
use encoding_rs_io::DecodeReaderBytes;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

const SEPARATORS: [u8; 4] = *b"\t;,|";
/// The names that each column goes by, best first.
const NAMES: [&[&str]; 3] = [
    &["t", "time", "second", "seconds", "x-axis"],
    &["x", "ch1", "channel1", "channela", "1"],
    &["y", "ch2", "channel2", "channelb", "2"],
];
/// The units that a header may give in brackets, other than seconds and volts.
const UNITS: [(&str, f64); 5] = [
    ("ms", 1e-3),
    ("us", 1e-6),
    ("µs", 1e-6),
    ("ns", 1e-9),
    ("mv", 1e-3),
];
/// Beyond any real signal, and far from overflowing.
const LARGEST_NUMBER: f64 = 1e15;
const MAX_QUOTED_LETTERS: usize = 40;

/// One moment of a capture.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub seconds: f64,
    pub volts: [f32; 2],
}

/// Where a column is, and what takes its numbers to seconds or volts.
type Column = (usize, f64);

/// The rows under a table's header.
pub struct Rows {
    reader: csv::Reader<BufReader<Lines>>,
    record: csv::ByteRecord,
    columns: [Column; 3],
    width: usize,
    header_line: u64,
    last_seconds: f64,
    is_at_top: bool,
    /// Whether the table has the `dac0` column of this project's captures.
    pub has_dac_codes: bool,
}

impl Rows {
    /// Finds the header in `path`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut text = BufReader::new(Lines::new(File::open(path)?));
        for header_line in 1..=MAX_PREAMBLE_LINES {
            let mut line = Vec::new();
            text.read_until(b'\n', &mut line).map_err(from_io)?;
            for separator in SEPARATORS {
                let header = table(separator, &*line)
                    .into_byte_records()
                    .flatten()
                    .next();
                let headings: Vec<_> = header.iter().flatten().map(heading).collect();
                if let [Some(t), Some(x), Some(y)] = NAMES.map(|names| find(names, &headings)) {
                    return Ok(Self {
                        reader: table(separator, text),
                        record: csv::ByteRecord::new(),
                        columns: [t, x, y],
                        width: headings.len(),
                        header_line,
                        last_seconds: f64::MIN,
                        is_at_top: true,
                        has_dac_codes: find(&["dac0"], &headings).is_some(),
                    });
                }
            }
        }
        Err(Error::NoHeader)
    }

    /// The next row that is not empty.
    pub fn next_row(&mut self) -> Result<Option<Row>, Error> {
        if !self.next_record()? {
            return Ok(None);
        }
        if std::mem::take(&mut self.is_at_top) && self.take_units() && !self.next_record()? {
            return Ok(None);
        }
        if !self.record.iter().skip(self.width).all(is_empty) {
            return Err(Error::ExtraCells(self.line()));
        }
        let seconds = self.number(0)?;
        if seconds < std::mem::replace(&mut self.last_seconds, seconds) {
            return Err(Error::Backwards(self.line()));
        }
        let volts = [self.number(1)? as f32, self.number(2)? as f32];
        Ok(Some(Row { seconds, volts }))
    }

    /// Scopes often put the units in a row under the header. Returns whether this is one.
    fn take_units(&mut self) -> bool {
        let cell = |(index, _): Column| self.record.get(index).unwrap_or_default();
        let cells = self.columns.map(cell);
        let is_units = !cells.iter().copied().flatten().any(u8::is_ascii_digit);
        if is_units {
            for ((_, scale), cell) in self.columns.iter_mut().zip(cells) {
                *scale = unit_size(&plain(cell)).unwrap_or(*scale);
            }
        }
        is_units
    }

    fn next_record(&mut self) -> Result<bool, Error> {
        loop {
            match self
                .reader
                .read_byte_record(&mut self.record)
                .map_err(csv::Error::into_kind)
            {
                Ok(true) if self.record.iter().all(is_empty) => {}
                Ok(true) => return Ok(true),
                Err(csv::ErrorKind::Io(cause)) => return Err(from_io(cause)),
                // Flexible byte records have no other faults.
                Ok(false) | Err(_) => return Ok(false),
            }
        }
    }

    /// The line on which the last row ended.
    fn line(&self) -> u64 {
        self.header_line + self.reader.position().line() - 1
    }

    fn number(&self, which: usize) -> Result<f64, Error> {
        let (index, scale) = self.columns[which];
        let cell = String::from_utf8_lossy(self.record.get(index).unwrap_or_default());
        let text = cell.trim();
        match text
            .parse::<f64>()
            .or_else(|_| text.replace(',', ".").replace('−', "-").parse())
        {
            Ok(number) if number.abs() <= LARGEST_NUMBER => Ok(number * scale),
            _ => Err(Error::BadNumber {
                line: self.line(),
                column: NAMES[which][0],
                text: text.chars().take(MAX_QUOTED_LETTERS).collect(),
            }),
        }
    }
}

fn table<R: Read>(separator: u8, text: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(text)
}

/// Splits a heading such as `Time (ms)` into its plain name and its unit's size.
fn heading(cell: &[u8]) -> (String, f64) {
    let text = plain(cell);
    let (name, unit) = text.split_once(['(', '[']).unwrap_or((&text, ""));
    (name.to_owned(), unit_size(unit).unwrap_or(1.0))
}

fn unit_size(text: &str) -> Option<f64> {
    let unit = text.trim_matches(['(', ')', '[', ']']);
    let known = UNITS.iter().find(|(symbol, _)| *symbol == unit);
    known.map(|(_, size)| *size)
}

/// A cell in lower case, without spaces.
fn plain(cell: &[u8]) -> String {
    let text = String::from_utf8_lossy(cell).to_lowercase();
    text.replace(char::is_whitespace, "")
}

fn is_empty(cell: &[u8]) -> bool {
    cell.trim_ascii().is_empty()
}

fn find(names: &[&str], headings: &[(String, f64)]) -> Option<Column> {
    names.iter().find_map(|name| {
        let index = headings.iter().position(|(heading, _)| heading == name)?;
        Some((index, headings[index].1))
    })
}

fn from_io(cause: io::Error) -> Error {
    cause.downcast().unwrap_or_else(Error::Io)
}

/// A file as UTF-8 in which every line, the last too, is short and ends with one line feed.
struct Lines {
    text: io::Chain<DecodeReaderBytes<File, Vec<u8>>, &'static [u8]>,
    line: u64,
    line_bytes: usize,
    after_return: bool,
}

impl Lines {
    fn new(file: File) -> Self {
        Self {
            text: DecodeReaderBytes::new(file).chain(&b"\n"[..]),
            line: 1,
            line_bytes: 0,
            after_return: false,
        }
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        for byte in &mut buffer[..count] {
            let after_return = std::mem::replace(&mut self.after_return, *byte == b'\r');
            match *byte {
                // The second half of a line end. Readers skip it as an empty line, and do not count it.
                b'\n' if after_return => *byte = b'\r',
                b'\n' | b'\r' => (*byte, self.line, self.line_bytes) = (b'\n', self.line + 1, 0),
                _ => self.line_bytes += 1,
            }
            if self.line_bytes > MAX_LINE_BYTES {
                return Err(io::Error::other(Error::LongLine(self.line)));
            }
        }
        Ok(count)
    }
}
