//! A level as the rows of its sheet, which can be typed in, and pasted from a spreadsheet.

use super::columns::Columns;
use crate::history::Journal;
use crate::history::Landing;
use crate::text::line;
use crate::{Refusal, Result, clipboard};
use scope_content::editing::{Reading, tabs};
use scope_content::level::{Column, Draft};
use std::ops::Range;

pub(crate) const HEADINGS: [&str; 4] = ["X", "Y", "Item", "Notes"];
const X: usize = 0;
const Y: usize = 1;
const ITEM: usize = 2;
const NOTES: usize = 3;

pub(crate) fn cell(draft: &Draft, [row, field]: [usize; 2]) -> String {
    let column = &draft.columns[row];
    match field {
        X => (draft.first_x + row as i32).to_string(),
        Y => column.height.to_string(),
        ITEM => column.items.clone(),
        _ => column.note.clone(),
    }
}

/// Fills `column` from `field` on. X follows from the row, and cells past Notes join the note.
fn fill(column: &mut Column, field: usize, cells: &[String]) -> Result<()> {
    for (field, text) in (field..).zip(cells) {
        match field {
            X => {}
            Y => column.height = Column::read_height(text)?,
            ITEM => column.items.clone_from(text),
            NOTES => column.note.clone_from(text),
            _ if text.is_empty() => {}
            _ if column.note.is_empty() => column.note.clone_from(text),
            _ => column.note += &format!("; {text}"),
        }
    }
    Ok(())
}

pub(crate) fn type_in(
    journal: &mut Journal<'_>,
    [row, field]: [usize; 2],
    text: &str,
) -> Result<()> {
    let level = &mut Columns(journal);
    level.reach(row)?;
    let mut column = level.all()[row].clone();
    fill(&mut column, field.min(NOTES), &[line(text)])?;
    level.set(row, column);
    Ok(())
}

pub(crate) fn clear(journal: &mut Journal<'_>, from: [usize; 2], to: [usize; 2]) {
    let level = &mut Columns(journal);
    level.update(level.range([from[0], to[0]]), |_, column| {
        for (field, text) in [(ITEM, &mut column.items), (NOTES, &mut column.note)] {
            if (from[1]..=to[1]).contains(&field) {
                text.clear();
            }
        }
    });
}

/// Pasted rows, and the field that their first cells are for.
struct Pasted {
    rows: Vec<Vec<String>>,
    field: usize,
}

impl Pasted {
    /// Cells go where they are put, unless they bring headings. Without a `field`, they are X and
    /// Y if they start with two numbers, and otherwise Y.
    fn read(text: &str, field: Option<usize>) -> Result<Self> {
        let mut rows = clipboard::read(text)?;
        let first = rows
            .first()
            .ok_or_else(|| Refusal::new("there is nothing to paste"))?;
        let is_headed_from = |field: &usize| {
            let is_heading = |(at, it): (usize, &String)| {
                HEADINGS
                    .get(at)
                    .is_some_and(|name| it.eq_ignore_ascii_case(name))
            };
            (*field..).zip(first).all(is_heading) && rows.len() > 1
        };
        let is_number = |text: &String| text.replace(',', ".").parse::<f64>().is_ok();
        let has_pair = first.len() > 1 && first[..2].iter().all(is_number);
        let headed = (X..=NOTES).find(is_headed_from);
        let field = headed.or(field).unwrap_or(if has_pair { X } else { Y });
        rows.drain(..usize::from(headed.is_some()));
        if field <= Y {
            rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        }
        let is_plain = |row: &Vec<String>| match field {
            X => row.len() > 1 && is_number(&row[X]),
            _ => true,
        };
        let starts_with_height = || {
            rows.first()
                .is_some_and(|it| Column::read_height(&it[Y - field]).is_ok())
        };
        match field > Y || (rows.iter().all(is_plain) && starts_with_height()) {
            true => Ok(Self { rows, field }),
            false => Self::import(text),
        }
    }

    /// A whole sheet, laid out in any way that `level-tools` reads.
    fn import(text: &str) -> Result<Self> {
        let tab = tabs("pasted cells.tsv", text.as_bytes())?
            .into_iter()
            .next();
        let (reading, fault) = tab
            .map(|it| (it.reading, it.diagnostics.into_iter().next()))
            .unzip();
        let Some(Reading::Level(draft)) = reading else {
            let why = fault.flatten().filter(|it| it.cell().is_some());
            let why = why.map_or("copy heights, or the rows of a level".into(), |it| {
                it.to_string()
            });
            return Err(Refusal::new(format_args!("nothing was pasted: {why}")));
        };
        let row = |row| {
            (Y..=NOTES)
                .map(|field| cell(&draft, [row, field]))
                .collect()
        };
        Ok(Self {
            rows: (0..draft.columns.len()).map(row).collect(),
            field: Y,
        })
    }

    /// Each row, over the column that `under` gives for it.
    fn columns(&self, under: impl Fn(usize) -> Column) -> Result<Vec<Column>> {
        let column = |(number, cells): (usize, &Vec<String>)| {
            let mut column = under(number);
            fill(&mut column, self.field, cells)
                .map(|()| column)
                .map_err(|why| {
                    Refusal::new(format_args!(
                        "nothing was pasted: in its row {}, {why}",
                        number + 1
                    ))
                })
        };
        self.rows.iter().enumerate().map(column).collect()
    }
}

fn put(level: &mut Columns<'_, '_>, range: Range<usize>, columns: Vec<Column>) -> Result<Landing> {
    let span = [range.start, range.start + columns.len() - 1];
    level.splice(range, columns)?;
    Ok(Landing {
        columns: Some(span),
        piece: None,
    })
}

pub(crate) fn paste(
    journal: &mut Journal<'_>,
    [row, field]: [usize; 2],
    text: &str,
) -> Result<Landing> {
    let level = &mut Columns(journal);
    let pasted = Pasted::read(text, Some(field.min(NOTES)))?;
    level.reach(row.saturating_add(pasted.rows.len() - 1))?;
    let columns = pasted.columns(|number| level.all()[row + number].clone())?;
    put(level, row..row + columns.len(), columns)
}

pub(super) fn insert_copied(
    level: &mut Columns<'_, '_>,
    range: Range<usize>,
    text: &str,
) -> Result<Landing> {
    let end = range.end.min(level.all().len());
    let ground = level.all()[range.start.min(level.all().len() - 1)].height;
    let columns = Pasted::read(text, None)?.columns(|_| Column::new(ground))?;
    put(level, range.start.min(end)..end, columns)
}
