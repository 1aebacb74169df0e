//! What a level holds besides terrain, and where each thing is at any moment.

use super::Level;
use super::tuning::*;

const HALF_PERIOD: i32 = PERIOD_TICKS as i32 / 2;
const ENEMY_HEIGHT: i32 = 16 * QUARTERS;
const ENEMY_HALF_WIDTH: i32 = 2;
const FLYER_DRIFT_STEPS: i32 = 9;
const FLYER_BOB: i32 = 15 * QUARTERS;
const PICKUP_RADIUS: i32 = 7 * QUARTERS;
/// Puts neighbouring enemies out of step.
const ENEMY_LAG_TICKS_PER_COLUMN: i32 = 37;

/// A kind of item. The numbers are stored in cartridges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    /// Counts towards the result.
    Coin = 0,
    /// Patrols the ground, and can be stomped.
    Walker = 1,
    /// Loops through the air, and can be stomped.
    Flyer = 2,
    /// Deadly to touch.
    Spikes = 3,
    /// Throws up whoever stands on it.
    Spring = 4,
    /// A floating ledge one column wide, solid only from above.
    Platform = 5,
    /// A platform three columns wide that goes from side to side.
    Shuttle = 6,
    /// A platform three columns wide that goes up and down.
    Lift = 7,
    /// Where the player comes back to life, once past it.
    Checkpoint = 8,
    /// Gives the double jump.
    Wings = 9,
}

impl ItemKind {
    /// Every kind, in the order of its number.
    pub const ALL: [Self; 10] = [
        Self::Coin,
        Self::Walker,
        Self::Flyer,
        Self::Spikes,
        Self::Spring,
        Self::Platform,
        Self::Shuttle,
        Self::Lift,
        Self::Checkpoint,
        Self::Wings,
    ];

    /// Whether it can be stood on.
    pub fn is_platform(self) -> bool {
        matches!(self, Self::Platform | Self::Shuttle | Self::Lift)
    }

    /// Whether it can be stomped.
    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Walker | Self::Flyer)
    }

    /// Whether its place depends on the time.
    pub fn moves(self) -> bool {
        self.is_enemy() || matches!(self, Self::Shuttle | Self::Lift)
    }

    /// Whether it stands on the terrain, and so has no height of its own.
    pub fn is_grounded(self) -> bool {
        matches!(
            self,
            Self::Walker | Self::Spikes | Self::Spring | Self::Checkpoint
        )
    }
}

/// A rectangle in steps and quarters, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The first step.
    pub left: i32,
    /// The last step.
    pub right: i32,
    /// The lowest quarter.
    pub bottom: i32,
    /// The highest quarter.
    pub top: i32,
}

impl Area {
    /// Whether the two share a step, at whatever heights.
    pub fn overlaps_across(self, other: Self) -> bool {
        self.left <= other.right && other.left <= self.right
    }

    /// Whether the two share a point.
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_across(other) && self.bottom <= other.top && other.bottom <= self.top
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
        }
    }

    /// The rectangle that fills the columns from `first` to `last`.
    pub fn columns(first: i32, last: i32, bottom: i32, top: i32) -> Self {
        Self {
            left: first * STEPS_PER_COLUMN,
            right: (last + 1) * STEPS_PER_COLUMN - 1,
            bottom,
            top,
        }
    }

    fn enemy(x: i32, bottom: i32) -> Self {
        Self {
            left: x - ENEMY_HALF_WIDTH,
            right: x + ENEMY_HALF_WIDTH,
            bottom,
            top: bottom + ENEMY_HEIGHT,
        }
    }
}

/// One thing placed in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    /// Its column, counting from 0.
    pub column: u16,
    /// What it is.
    pub kind: ItemKind,
    /// On the same scale as the terrain. For a grounded kind, the terrain's height.
    pub height: u8,
}

impl Item {
    /// No item strays more columns than this from its own.
    pub const REACH_COLUMNS: i32 = SHUTTLE_COLUMNS + 1;

    /// The space that it fills `phase` ticks into the period. A platform's is its surface.
    pub fn area(self, level: &Level<'_>, phase: u8) -> Area {
        let column = i32::from(self.column);
        let y = i32::from(self.height) * QUARTERS;
        let time = i32::from(phase);
        let own_time = time + column * ENEMY_LAG_TICKS_PER_COLUMN;
        match self.kind {
            ItemKind::Coin | ItemKind::Wings => {
                Area::columns(column, column, y - PICKUP_RADIUS, y + PICKUP_RADIUS)
            }
            ItemKind::Spikes => Area::columns(column, column, y, y + SPIKE_HEIGHT),
            ItemKind::Spring | ItemKind::Platform | ItemKind::Checkpoint => {
                Area::columns(column, column, y, y)
            }
            ItemKind::Shuttle => {
                let travel = SHUTTLE_COLUMNS * STEPS_PER_COLUMN;
                let shift = to_and_fro(time, -travel, travel);
                let home = Area::columns(column - 1, column + 1, y, y);
                Area {
                    left: home.left + shift,
                    right: home.right + shift,
                    ..home
                }
            }
            ItemKind::Lift => {
                let y = to_and_fro(time, y, y + LIFT_RISE);
                Area::columns(column - 1, column + 1, y, y)
            }
            ItemKind::Walker => {
                let [first, last] = [-1, 1].map(|way| patrol_end(level, column, way));
                let x = to_and_fro(own_time, middle_of(first), middle_of(last));
                Area::enemy(x, level.ground(column_at(x)).unwrap_or(y))
            }
            ItemKind::Flyer => {
                let drift = to_and_fro(own_time, -FLYER_DRIFT_STEPS, FLYER_DRIFT_STEPS);
                let bob = to_and_fro(2 * own_time + HALF_PERIOD / 2, -FLYER_BOB, FLYER_BOB);
                Area::enemy(middle_of(column) + drift, y + bob - ENEMY_HEIGHT / 2)
            }
        }
    }

    /// The smallest rectangle that holds it all through the period.
    pub fn range(self, level: &Level<'_>) -> Area {
        let phases = if self.kind.moves() { PERIOD_TICKS } else { 1 };
        (1..phases)
            .map(|phase| self.area(level, phase))
            .fold(self.area(level, 0), Area::union)
    }
}

/// Goes from `from` to `to` and back at a steady speed, once a period.
fn to_and_fro(time: i32, from: i32, to: i32) -> i32 {
    let left_to_go = (time % (2 * HALF_PERIOD) - HALF_PERIOD).abs();
    to - (to - from) * left_to_go / HALF_PERIOD
}

/// The last column that an enemy walks to: it turns at pits, walls and drops.
fn patrol_end(level: &Level<'_>, home: i32, way: i32) -> i32 {
    let mut column = home;
    for _ in 0..PATROL_COLUMNS {
        match (level.ground(column), level.ground(column + way)) {
            (Some(here), Some(next)) if (next - here).abs() <= STEP_UP => column += way,
            _ => break,
        }
    }
    column
}
