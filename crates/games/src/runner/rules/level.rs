//! A level as it is stored in a cartridge.

use super::tuning::{HALF_WIDTH, QUARTERS, column_at};
use super::{Item, ItemKind, Route};

const VERSION: u8 = 1;
const ITEM_BYTES: usize = 4;

/// What a level is made of.
#[derive(Clone, Copy, Debug)]
pub struct LevelParts<'a> {
    /// The X that the first column was given.
    pub first_x: i32,
    /// Each column's height; 0 is a pit.
    pub heights: &'a [u8],
    /// The items, in order of column.
    pub items: &'a [Item],
    /// The column that the player starts on.
    pub start: u16,
    /// The column to stand on.
    pub goal: u16,
}

impl LevelParts<'_> {
    /// Writes a payload with no route; a route's bytes may follow it.
    pub fn write(&self, out: &mut impl Extend<u8>) {
        out.extend([VERSION]);
        out.extend(self.first_x.to_le_bytes());
        let counts = [self.heights.len() as u16, self.items.len() as u16];
        for field in counts.into_iter().chain([self.start, self.goal]) {
            out.extend(field.to_le_bytes());
        }
        out.extend(self.heights.iter().copied());
        for item in self.items {
            out.extend(item.column.to_le_bytes());
            out.extend([item.kind as u8, item.height]);
        }
    }
}

/// A level, read in place from its payload.
#[derive(Clone, Copy, Debug)]
pub struct Level<'c> {
    first_x: i32,
    heights: &'c [u8],
    items: &'c [[u8; ITEM_BYTES]],
    start: u16,
    goal: u16,
    route: &'c [u8],
}

impl<'c> Level<'c> {
    /// The longest level.
    pub const MAX_COLUMNS: usize = 50_000;
    /// The most items in a level. The game keeps a bit for each.
    pub const MAX_ITEMS: usize = 16_384;
    /// Bounds the work of one tick.
    pub const MAX_ITEMS_PER_COLUMN: usize = 8;

    /// Reads a payload, or returns `None` if it is of another version or makes no sense.
    pub fn parse(payload: &'c [u8]) -> Option<Self> {
        let rest = payload.strip_prefix(&[VERSION])?;
        let (first_x, rest) = rest.split_first_chunk()?;
        let (fields, rest) = rest.split_first_chunk::<8>()?;
        let [columns, items, start, goal] =
            [0, 2, 4, 6].map(|at| u16::from_le_bytes([fields[at], fields[at + 1]]));
        let (heights, rest) = rest.split_at_checked(columns.into())?;
        let (items, route) = rest.split_at_checked(usize::from(items) * ITEM_BYTES)?;
        let level = Self {
            first_x: i32::from_le_bytes(*first_x),
            heights,
            items: items.as_chunks().0,
            start,
            goal,
            route,
        };
        level.is_playable().then_some(level)
    }

    fn is_playable(&self) -> bool {
        let crowded = |run: &[[u8; ITEM_BYTES]]| {
            column_of(&run[0]) == column_of(&run[Self::MAX_ITEMS_PER_COLUMN])
        };
        self.heights.len() <= Self::MAX_COLUMNS
            && self.first_x.checked_add(self.columns()).is_some()
            && self.ground(self.start()).is_some()
            && self.goal() < self.columns()
            && self.items.len() <= Self::MAX_ITEMS
            && self.items.is_sorted_by_key(column_of)
            && !(self.items.windows(Self::MAX_ITEMS_PER_COLUMN + 1)).any(crowded)
    }

    /// How many columns there are.
    pub fn columns(&self) -> i32 {
        self.heights.len() as i32
    }

    /// Each column's height as typed.
    pub fn heights(&self) -> &'c [u8] {
        self.heights
    }

    /// The X that `column` was given.
    pub fn x_of(&self, column: i32) -> i32 {
        self.first_x + column
    }

    /// The column that was given `x`, if there is one.
    pub fn column_of_x(&self, x: i32) -> Option<i32> {
        let column = x.checked_sub(self.first_x)?;
        (0..self.columns()).contains(&column).then_some(column)
    }

    /// The column that the player starts on.
    pub fn start(&self) -> i32 {
        self.start.into()
    }

    /// The column to stand on.
    pub fn goal(&self) -> i32 {
        self.goal.into()
    }

    /// The solver's way through, or as far as it got.
    pub fn route(&self) -> Route<'c> {
        Route::new(self.route)
    }

    /// The top of `column` in quarters; `None` for a pit or outside the level.
    pub fn ground(&self, column: i32) -> Option<i32> {
        let height = *self.heights.get(usize::try_from(column).ok()?)?;
        (height > 0).then_some(i32::from(height) * QUARTERS)
    }

    /// The highest ground under a player whose middle is at step `x`.
    pub fn ground_under(&self, x: i32) -> Option<i32> {
        let [left, right] = [x - HALF_WIDTH, x + HALF_WIDTH].map(column_at);
        self.ground(left).max(self.ground(right))
    }

    /// Whether `column` holds an item of `kind`.
    pub fn has(&self, column: i32, kind: ItemKind) -> bool {
        self.items_near(column, 0).any(|(_, it)| it.kind == kind)
    }

    /// Every item, from left to right.
    pub fn items(&self) -> impl Iterator<Item = Item> + use<'c> {
        self.items.iter().filter_map(decode)
    }

    /// The items placed within `distance` columns of `column`, each with its number.
    pub fn items_near(
        &self,
        column: i32,
        distance: i32,
    ) -> impl Iterator<Item = (usize, Item)> + Clone + use<'c> {
        let items = self.items;
        let first = items.partition_point(|item| column_of(item) < column - distance);
        (first..)
            .zip(&items[first..])
            .take_while(move |(_, item)| column_of(item) <= column + distance)
            .filter_map(|(number, item)| Some((number, decode(item)?)))
    }
}

fn column_of(item: &[u8; ITEM_BYTES]) -> i32 {
    u16::from_le_bytes([item[0], item[1]]).into()
}

/// Kinds from a later release are skipped.
fn decode(&[low, high, kind, height]: &[u8; ITEM_BYTES]) -> Option<Item> {
    Some(Item {
        column: u16::from_le_bytes([low, high]),
        kind: *ItemKind::ALL.get(usize::from(kind))?,
        height,
    })
}
