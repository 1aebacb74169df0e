//! Changes the ground, and keeps what is on it in its place.

use super::columns::Columns;
use super::{Span, Spot, within_limits};
use crate::Result;
use crate::history::Landing;
use scope_content::editing::{Height, Piece, Thing};
use scope_content::level::Column;
use scope_games::runner::rules::ItemKind;

/// Rewrites the Item cell only if `change` changes it, so that the author's own words stay.
pub(super) fn revise(column: &mut Column, change: impl FnOnce(&mut Vec<Piece>)) {
    if let Ok(before) = column.pieces() {
        let mut pieces = before.clone();
        change(&mut pieces);
        if pieces != before {
            column.set_pieces(&pieces);
        }
    }
}

fn is_smooth(piece: &Piece) -> bool {
    piece.thing == Thing::Smooth
}

fn set_smooth(pieces: &mut Vec<Piece>, is_wanted: bool) {
    if !is_wanted {
        pieces.retain(|piece| !is_smooth(piece));
    } else if !pieces.iter().any(is_smooth) {
        pieces.insert(0, Piece::new(Thing::Smooth));
    }
}

/// `spots` are in neighbouring columns, from left to right.
pub(super) fn lay(
    level: &mut Columns<'_, '_>,
    spots: impl Iterator<Item = Spot>,
    is_smooth: bool,
) -> Result<()> {
    let spots: Vec<Spot> = spots.collect();
    let (Some(&(first, _)), Some(&(last, _))) = (spots.first(), spots.last()) else {
        return Ok(());
    };
    level.reach(last)?;
    level.update(first..last + 1, |index, column| {
        let (_, ground) = spots[index - first];
        column.height = ground;
        revise(column, |pieces| {
            set_smooth(pieces, is_smooth && ground > 0);
            // What would be buried goes to its usual height, and rides on the ground from then on.
            for piece in pieces.iter_mut().filter(|it| it.thing != Thing::Ceiling) {
                let is_floating = piece.thing.takes_height();
                let is_lost =
                    |it: &mut _| matches!(*it, Height::Absolute(y) if y < ground || !is_floating);
                piece.height.take_if(is_lost);
            }
        });
    });
    Ok(())
}

pub(super) fn dig(level: &mut Columns<'_, '_>, [from, to]: Span) -> Result<()> {
    // A sign holds words, and the start and the goal are needed. The check points those out.
    let falls = |kind: ItemKind| kind.is_grounded() && kind != ItemKind::Sign;
    level.reach(from.max(to))?;
    level.update(level.range([from.min(to), from.max(to)]), |_, column| {
        column.height = 0;
        revise(column, |pieces| {
            pieces.retain(|piece| !is_smooth(piece) && !piece.thing.kind().is_some_and(falls));
        });
    });
    Ok(())
}

/// The new columns have the ground and the ceiling of the one that they go before.
pub(super) fn insert(level: &mut Columns<'_, '_>, [first, last]: Span) -> Result<Landing> {
    let (length, count) = (
        level.all().len(),
        last.saturating_sub(first).saturating_add(1),
    );
    within_limits(level.draft().first_x, length.saturating_add(count))?;
    let model = &level.all()[first.min(length - 1)];
    let mut pieces = model.pieces().unwrap_or_default();
    pieces.retain(|piece| matches!(piece.thing, Thing::Smooth | Thing::Ceiling));
    let mut bare = Column::new(model.height);
    bare.set_pieces(&pieces);
    let at = first.min(length);
    level.splice(at..at, vec![bare; count])?;
    Ok(Landing {
        columns: Some([at, at + count - 1]),
        piece: None,
    })
}

/// Pits stay pits, and ground stays ground.
pub(super) fn raise(level: &mut Columns<'_, '_>, span: Span, rise: i16) {
    let raised = |height: &mut u8| {
        if *height > 0 {
            *height = i16::from(*height)
                .saturating_add(rise)
                .clamp(1, u8::MAX.into()) as u8;
        }
    };
    level.update(level.range(span), |_, column| {
        raised(&mut column.height);
        revise(column, |pieces| {
            for piece in pieces {
                if let Some(Height::Absolute(height)) = &mut piece.height {
                    raised(height);
                }
            }
        });
    });
}

pub(super) fn toggle_smooth(level: &mut Columns<'_, '_>, span: Span) {
    let range = level.range(span);
    let is_stepped = |it: &Column| {
        it.pieces()
            .is_ok_and(|pieces| !pieces.iter().any(is_smooth))
    };
    let is_wanted = level.all()[range.clone()].iter().any(is_stepped);
    level.update(range, |_, column| {
        revise(column, |it| set_smooth(it, is_wanted))
    });
}
