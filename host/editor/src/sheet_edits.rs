//! The edits that a sheet's table makes.

use crate::document::Content;
use crate::history::{Change, Journal};
use crate::sheet::{Sheet, within_limits};
use crate::text::line;
use crate::{Document, Refusal, Result, clipboard, open};

impl Sheet {
    /// The level or the maze that it holds, called `name` unless it has a title.
    pub fn convert(&self, name: &str) -> Result<Document> {
        let stage = open::stage(name, self.read()?.reading);
        stage.ok_or_else(|| Refusal::new("mend the marked cells first"))
    }
}

fn cells<'j>(journal: &'j Journal<'_>) -> &'j Sheet {
    match &journal.document().content {
        Content::Sheet(sheet) => sheet,
        _ => unreachable!("only a sheet's edits come here"),
    }
}

pub(crate) fn type_in(journal: &mut Journal<'_>, at: [usize; 2], text: &str) -> Result<()> {
    let text = line(text);
    if cells(journal).get(at) != text {
        journal.change(Change::Cell(within_limits(at)?, text));
    }
    Ok(())
}

pub(crate) fn paste(journal: &mut Journal<'_>, at: [usize; 2], text: &str) -> Result<()> {
    let [top, left] = within_limits(at)?;
    for (row, texts) in (top..).zip(clipboard::read(text)?) {
        for (column, text) in (left..).zip(texts) {
            type_in(journal, [row, column], &text)?;
        }
    }
    Ok(())
}

pub(crate) fn clear(journal: &mut Journal<'_>, from: [usize; 2], to: [usize; 2]) {
    let is_inside = |at: &[usize; 2]| (0..2).all(|it| (from[it]..=to[it]).contains(&at[it]));
    let filled: Vec<[usize; 2]> = cells(journal).filled().filter(is_inside).collect();
    for at in filled {
        journal.change(Change::Cell(at, String::new()));
    }
}
