//! Places, moves and sets up what is in the Item cells. Nothing is put where it would be a fault.

use super::columns::{Columns, bank};
use super::terrain::revise;
use super::{PieceAt, Spot};
use crate::history::Landing;
use crate::text::line;
use crate::{Refusal, Result};
use scope_content::editing::{Height, Piece, Thing};
use scope_content::level::Column;
use scope_games::runner::rules::ItemKind;
use serde::Deserialize;
use std::collections::HashMap;

const NEW_SIGN: &str = "Hello";
/// How far above or below a piece the eraser takes it.
const ERASER_REACH: u8 = 24;

/// One change to a piece.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Adjustment {
    /// Its height.
    Height(u8),
    /// The count of the setting with this name.
    Setting(String, u8),
    /// What a sign says.
    Text(String),
}

/// A level has one of these at most.
fn is_unique(thing: Thing) -> bool {
    matches!(
        thing,
        Thing::Start | Thing::Goal | Thing::Item(ItemKind::Boss)
    )
}

fn read(level: &Columns<'_, '_>, index: usize) -> Result<(Column, Vec<Piece>)> {
    let column = level.all().get(index).ok_or_else(gone)?;
    let unread = |why| {
        Refusal::new(format_args!(
            "mend this column's cell in the table first: {why}"
        ))
    };
    Ok((column.clone(), column.pieces().map_err(unread)?))
}

fn gone() -> Refusal {
    Refusal::new("that is no longer there")
}

/// Writes a column's pieces, unless that would add to its faults.
fn write(level: &mut Columns<'_, '_>, index: usize, pieces: &[Piece]) -> Result<()> {
    let (mut column, before) = read(level, index)?;
    let faults = |pieces| -> Vec<String> {
        let heights = column
            .heights_of(pieces, bank(level.all(), index))
            .into_iter();
        heights.filter_map(|it| Some(it.err()?.message)).collect()
    };
    let old = faults(&before);
    if let Some(fault) = faults(pieces).into_iter().find(|it| !old.contains(it)) {
        return Err(Refusal(fault));
    }
    column.set_pieces(pieces);
    column.pieces()?;
    level.set(index, column);
    Ok(())
}

/// Adds `piece` at a spot, and returns its place in the cell.
fn put(level: &mut Columns<'_, '_>, mut piece: Piece, (index, height): Spot) -> Result<usize> {
    level.reach(index)?;
    let (column, mut pieces) = read(level, index)?;
    piece.height = match piece.thing {
        thing if !thing.takes_height() => None,
        Thing::Ceiling => Some(Height::Absolute(height.max(column.height).max(1))),
        _ if height < column.height => None,
        _ => Some(Height::Absolute(height)),
    };
    if piece.thing == Thing::Ceiling {
        pieces.retain(|it| it.thing != Thing::Ceiling);
    }
    if let Some(twin) = pieces.iter().position(|it| *it == piece) {
        return Ok(twin);
    }
    pieces.push(piece);
    write(level, index, &pieces).map(|()| pieces.len() - 1)
}

fn landed(index: usize, place: usize) -> Landing {
    Landing {
        columns: Some([index; 2]),
        piece: Some(place),
    }
}

/// A row skips the columns that cannot take the thing, and is refused only if none can.
pub(super) fn place(
    level: &mut Columns<'_, '_>,
    name: &str,
    spots: impl Iterator<Item = Spot>,
) -> Result<Landing> {
    let thing = Thing::all().find(|thing| thing.name() == name);
    let thing = thing.ok_or_else(|| Refusal::new(format_args!("there is no item {name:?}")))?;
    let mut piece = Piece::new(thing);
    if thing == Thing::Item(ItemKind::Sign) {
        piece.text = NEW_SIGN.into();
    }
    if is_unique(thing) {
        piece = take_every(level, thing).unwrap_or(piece);
    }
    let mut outcome = Err(gone());
    for spot in spots.take(if is_unique(thing) { 1 } else { usize::MAX }) {
        match put(level, piece.clone(), spot) {
            Ok(place) => outcome = Ok(landed(spot.0, place)),
            Err(why) => outcome = outcome.or(Err(why)),
        }
    }
    outcome
}

/// Takes every `thing` out of the level, and returns one.
fn take_every(level: &mut Columns<'_, '_>, thing: Thing) -> Option<Piece> {
    // A long level has few different cells, and reading is the slow part.
    let mut read = HashMap::new();
    let mut found = Vec::new();
    for (index, column) in level.all().iter().enumerate() {
        let find = || {
            column
                .pieces()
                .ok()?
                .into_iter()
                .find(|it| it.thing == thing)
        };
        let piece = read.entry(&column.items).or_insert_with(find);
        found.extend(piece.clone().map(|piece| (index, piece)));
    }
    for &(index, _) in &found {
        level.update(index..index + 1, |_, column| {
            revise(column, |pieces| pieces.retain(|it| it.thing != thing));
        });
    }
    found.pop().map(|(_, piece)| piece)
}

pub(super) fn take(level: &mut Columns<'_, '_>, [index, place]: PieceAt) -> Result<Piece> {
    let (mut column, mut pieces) = read(level, index)?;
    let piece = (place < pieces.len())
        .then(|| pieces.remove(place))
        .ok_or_else(gone)?;
    column.set_pieces(&pieces);
    level.set(index, column);
    Ok(piece)
}

pub(super) fn carry(level: &mut Columns<'_, '_>, from: PieceAt, to: Spot) -> Result<Landing> {
    let piece = take(level, from)?;
    Ok(landed(to.0, put(level, piece, to)?))
}

pub(super) fn adjust(
    level: &mut Columns<'_, '_>,
    [index, place]: PieceAt,
    adjustment: Adjustment,
) -> Result<()> {
    let (_, mut pieces) = read(level, index)?;
    let piece = pieces.get_mut(place).ok_or_else(gone)?;
    match adjustment {
        Adjustment::Height(height) => piece.height = Some(Height::Absolute(height)),
        Adjustment::Text(text) => piece.text = line(&text),
        Adjustment::Setting(name, count) => {
            let mut parameters = piece
                .thing
                .kind()
                .into_iter()
                .flat_map(|it| it.spec().parameters);
            let parameter = parameters
                .find(|it| it.setting.name() == name)
                .ok_or_else(gone)?;
            let count = count.clamp(parameter.least, parameter.most);
            piece
                .settings
                .retain(|&(setting, _)| setting != parameter.setting);
            piece.settings.push((parameter.setting, count));
        }
    }
    write(level, index, &pieces)
}

/// A ceiling is rock all the way up, so the eraser takes it from anywhere above its underside.
pub(super) fn erase(level: &mut Columns<'_, '_>, spots: impl Iterator<Item = Spot>) {
    for (index, height) in spots {
        let Ok((mut column, pieces)) = read(level, index) else {
            continue;
        };
        let heights = column.heights_of(&pieces, bank(level.all(), index));
        let mut heights = heights.into_iter().map(|it| it.ok());
        let ground = column.height;
        revise(&mut column, |pieces| {
            pieces.retain(|piece| {
                let own = heights
                    .next()
                    .flatten()
                    .unwrap_or_else(|| asked_height(piece, ground));
                match piece.thing {
                    Thing::Smooth => true,
                    Thing::Ceiling => height < own.saturating_sub(ERASER_REACH / 2),
                    _ => own.abs_diff(height) > ERASER_REACH,
                }
            });
        });
        level.set(index, column);
    }
}

/// Where a piece that has a fault is shown.
pub(super) fn asked_height(piece: &Piece, ground: u8) -> u8 {
    match piece.height {
        Some(Height::Absolute(height)) => height,
        Some(Height::AboveGround(rise)) => ground.saturating_add(rise),
        None => ground,
    }
}
