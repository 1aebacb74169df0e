//! A level's stored form. Most columns have only a height, so the texts are listed apart.

use crate::level::{theme_named, within_limits};
use scope_content::level::{Column, Draft};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    first_x: i32,
    heights: Vec<u8>,
    items: Vec<(usize, String)>,
    notes: Vec<(usize, String)>,
    author: String,
    theme: String,
    song: String,
}

pub fn serialize<S: Serializer>(draft: &Draft, out: S) -> Result<S::Ok, S::Error> {
    let filled = |cell: fn(&Column) -> &String| {
        let cells = draft.columns.iter().map(cell).enumerate();
        let cells = cells.filter(|(_, text)| !text.is_empty());
        cells.map(|(at, text)| (at, text.clone())).collect()
    };
    let level = Level {
        first_x: draft.first_x,
        heights: draft.columns.iter().map(|column| column.height).collect(),
        items: filled(|column| &column.items),
        notes: filled(|column| &column.note),
        author: draft.author.clone(),
        theme: draft.theme.name().into(),
        song: draft.song.clone(),
    };
    level.serialize(out)
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Draft, D::Error> {
    let level = Level::deserialize(input)?;
    within_limits(level.first_x, level.heights.len()).map_err(D::Error::custom)?;
    let mut draft = Draft::default();
    draft.columns = level.heights.into_iter().map(Column::new).collect();
    (draft.first_x, draft.author, draft.song) = (level.first_x, level.author, level.song);
    draft.theme = theme_named(&level.theme).map_err(D::Error::custom)?;
    let past_end = || D::Error::custom("a cell is past the last column");
    for (at, text) in level.items {
        draft.columns.get_mut(at).ok_or_else(past_end)?.items = text;
    }
    for (at, text) in level.notes {
        draft.columns.get_mut(at).ok_or_else(past_end)?.note = text;
    }
    Ok(draft)
}
