//! Cells as the text that spreadsheets copy, paste and save.

use crate::text::line;
use crate::{Refusal, Result};
use scope_content::editing::{inert, unmarked};
use scope_content::sheet::MAX_FILE_BYTES;

/// More than a sheet may hold.
const MAX_PASTED_CELLS: usize = 1_000_000;

/// No cell is run as a formula, though a number keeps its sign.
pub(crate) fn write(rows: impl IntoIterator<Item = Vec<String>>, separator: u8) -> String {
    const IN_MEMORY: &str = "writing text to memory succeeds";
    let mut writer = (csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true))
    .from_writer(Vec::new());
    let text = |cell: &String| match cell.parse::<f64>() {
        Ok(_) => cell.clone(),
        Err(_) => inert(cell),
    };
    for row in rows {
        writer.write_record(row.iter().map(text)).expect(IN_MEMORY);
    }
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}

/// The rows of pasted text. An empty line is a row with an empty cell, as a spreadsheet means it.
pub(crate) fn read(text: &str) -> Result<Vec<Vec<String>>> {
    let cells = text.bytes().filter(|it| b"\t\n".contains(it));
    if text.len() > MAX_FILE_BYTES || cells.count() > MAX_PASTED_CELLS {
        let mib = MAX_FILE_BYTES >> 20;
        let why = format_args!("a paste can hold {mib} MiB, in {MAX_PASTED_CELLS} cells");
        return Err(Refusal::new(why));
    }
    let text = text.replace("\r\n", "\n");
    let mut reader = (csv::ReaderBuilder::new().delimiter(b'\t').flexible(true))
        .has_headers(false)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    loop {
        // The reader skips empty lines.
        let rest = text[reader.position().byte() as usize..].bytes();
        rows.extend(
            rest.take_while(|&it| it == b'\n')
                .map(|_| vec![String::new()]),
        );
        if !reader.read_record(&mut record).map_err(Refusal::new)? {
            return Ok(rows);
        }
        rows.push(record.iter().map(|cell| line(unmarked(cell))).collect());
    }
}
