//! Cells, and the ways between them. Columns run east and rows run south, as in a spreadsheet.

use heapless::Vec;

/// The most columns, and the most rows, of a map.
pub const MAX_SIDE: usize = 32;

/// One square of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// From 0 in the west.
    pub column: u8,
    /// From 0 in the north.
    pub row: u8,
}

impl Cell {
    /// The neighbour. Off the north or west side it wraps to a cell that is in no map.
    pub(super) fn step(self, direction: Direction) -> Self {
        let (east, south) = match direction {
            Direction::East => (1, 0),
            Direction::North => (0, -1),
            Direction::West => (-1, 0),
            Direction::South => (0, 1),
        };
        Self {
            column: self.column.wrapping_add_signed(east),
            row: self.row.wrapping_add_signed(south),
        }
    }

    /// How many steps apart two cells would be with no walls.
    pub(super) fn steps_to(self, other: Self) -> u32 {
        u32::from(self.column.abs_diff(other.column)) + u32::from(self.row.abs_diff(other.row))
    }
}

/// A way across the map. Its number is quarter turns anticlockwise from east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Right, on the sheet.
    East,
    /// Up.
    North,
    /// Left.
    West,
    /// Down.
    South,
}

impl Direction {
    /// In the order of their numbers.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];
}

/// A set of cells, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet {
    pub(super) rows: [u32; MAX_SIDE],
}

impl CellSet {
    /// Whether `cell` is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        let row = self.rows.get(usize::from(cell.row));
        row.is_some_and(|row| row & Self::bit(cell) != 0)
    }

    /// Adds `cell`, and says whether it is new. Cells beyond [`MAX_SIDE`] cannot be added.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let Some(row) = self.rows.get_mut(usize::from(cell.row)) else {
            return false;
        };
        let before = *row;
        *row |= Self::bit(cell);
        *row != before
    }

    /// The cells of this set that can be walked to from `start`.
    pub fn reachable_from(&self, start: Cell) -> Self {
        let mut reached = Self::default();
        reached.insert(start);
        self.flood([start], |cell| {
            reached.insert(cell);
            false
        });
        reached
    }

    /// The first step of a shortest walk from `start` to the nearest of `goals`.
    pub(super) fn step_towards(
        &self,
        start: Cell,
        goals: impl Iterator<Item = Cell> + Clone,
    ) -> Option<Cell> {
        if goals.clone().any(|goal| goal == start) {
            return Some(start);
        }
        self.flood(goals, |cell| cell == start)
    }

    /// Spreads from `sources`, nearest cells first, until `is_last` holds for a cell.
    /// Returns the cell from which that one was reached.
    fn flood(
        &self,
        sources: impl IntoIterator<Item = Cell>,
        mut is_last: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        let mut seen = Self::default();
        // No cell is queued twice, so there is always room.
        let mut queue: Vec<Cell, { MAX_SIDE * MAX_SIDE }> = Vec::new();
        queue.extend(sources.into_iter().filter(|&cell| seen.insert(cell)));
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for direction in Direction::ALL {
                let neighbour = cell.step(direction);
                if self.contains(neighbour) && seen.insert(neighbour) {
                    if is_last(neighbour) {
                        return Some(cell);
                    }
                    queue.push(neighbour).ok()?;
                }
            }
        }
        None
    }

    fn bit(cell: Cell) -> u32 {
        1_u32.checked_shl(cell.column.into()).unwrap_or(0)
    }
}
