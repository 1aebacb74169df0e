//! Where the player stands and looks. Distances are in cells.

use super::grid::{Cell, CellSet, Direction};
use scope_gfx::{Angle, Fixed};

/// 2.4 cells a second.
pub(super) const WALK_PER_TICK: Fixed = Fixed::lit("0.04");
/// 150° a second.
pub(super) const TURN_PER_TICK: Angle = Angle::from_bits(455);
/// The player is a square that keeps this far from walls.
pub(super) const CLEARANCE: Fixed = Fixed::lit("0.3");
const REACH: Fixed = Fixed::lit("1.1");
/// Points tested along the arm for a wall in the way.
const ARM_POINTS: i32 = 16;
const HALF: Fixed = Fixed::lit("0.5");

/// A point of the map, or the way from one point to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) east: Fixed,
    pub(super) south: Fixed,
}

impl Place {
    pub(super) fn centre_of(cell: Cell) -> Self {
        Self {
            east: Fixed::from(cell.column) + HALF,
            south: Fixed::from(cell.row) + HALF,
        }
    }

    /// North or west of the map this wraps, as [`Cell::step`] does.
    pub(super) fn cell(self) -> Cell {
        Cell {
            column: self.east.wrapping_to_num(),
            row: self.south.wrapping_to_num(),
        }
    }

    fn moved(self, east: Fixed, south: Fixed) -> Self {
        Self {
            east: self.east + east,
            south: self.south + south,
        }
    }
}

/// A place as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bearing {
    pub(super) right: Fixed,
    pub(super) ahead: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Walker {
    pub(super) place: Place,
    /// Anticlockwise from east.
    pub(super) heading: Angle,
}

impl Walker {
    pub(super) fn new(cell: Cell, facing: Direction) -> Self {
        Self {
            place: Place::centre_of(cell),
            heading: Angle::from_degrees(90 * facing as i32),
        }
    }

    /// Walks `distance` forwards, sliding along any wall in the way.
    pub(super) fn walk(&mut self, distance: Fixed, floor: &CellSet) {
        let east = distance * self.heading.cos();
        let south = -distance * self.heading.sin();
        for (east, south) in [(east, Fixed::ZERO), (Fixed::ZERO, south)] {
            let next = self.place.moved(east, south);
            if has_room(next, floor) {
                self.place = next;
            }
        }
    }

    pub(super) fn bearing(&self, place: Place) -> Bearing {
        let east = place.east - self.place.east;
        let south = place.south - self.place.south;
        let (sin, cos) = (self.heading.sin(), self.heading.cos());
        Bearing {
            right: east * sin + south * cos,
            ahead: east * cos - south * sin,
        }
    }

    /// Whether the middle of `cell` is within reach, with no wall between.
    pub(super) fn can_reach(&self, cell: Cell, floor: &CellSet) -> bool {
        let target = Place::centre_of(cell);
        let east = target.east - self.place.east;
        let south = target.south - self.place.south;
        let along_arm = |point| {
            self.place
                .moved(east * point / ARM_POINTS, south * point / ARM_POINTS)
        };
        east * east + south * south <= REACH * REACH
            && (1..ARM_POINTS).all(|point| floor.contains(along_arm(point).cell()))
    }
}

fn has_room(place: Place, floor: &CellSet) -> bool {
    [(-1, -1), (-1, 1), (1, -1), (1, 1)]
        .into_iter()
        .all(|(east, south)| {
            floor.contains(place.moved(CLEARANCE * east, CLEARANCE * south).cell())
        })
}
