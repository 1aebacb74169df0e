//! What a jet can pick up in versus mode.

use super::jet::{Body, FULL_HEALTH, Jet};

const SMALLEST_SIZE: i32 = 1;
const LARGEST_SIZE: i32 = 7;
const SLOWEST_SPEED: i32 = 1;
const FASTEST_SPEED: i32 = 6;
const MOST_BULLETS_PER_SHOT: i32 = 3;
const LIFE_HEALTH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BuffKind {
    SizeUp,
    SizeDown,
    SpeedUp,
    SpeedDown,
    MoreBullets,
    Life,
}

impl BuffKind {
    pub(super) const ALL: [Self; 6] = [
        Self::SizeUp,
        Self::SizeDown,
        Self::SpeedUp,
        Self::SpeedDown,
        Self::MoreBullets,
        Self::Life,
    ];

    pub(super) fn is_welcome(self) -> bool {
        !matches!(self, Self::SizeDown | Self::SpeedDown)
    }

    pub(super) fn apply(self, jet: &mut Jet) {
        let gun = &mut jet.gun;
        match self {
            Self::SizeUp => gun.size = (gun.size + 1).min(LARGEST_SIZE),
            Self::SizeDown => gun.size = (gun.size - 1).max(SMALLEST_SIZE),
            Self::SpeedUp => gun.speed = (gun.speed + 1).min(FASTEST_SPEED),
            Self::SpeedDown => gun.speed = (gun.speed - 1).max(SLOWEST_SPEED),
            Self::MoreBullets => {
                gun.bullets_per_shot = (gun.bullets_per_shot + 1).min(MOST_BULLETS_PER_SHOT);
            }
            Self::Life => jet.health = (jet.health + LIFE_HEALTH).min(FULL_HEALTH),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Buff {
    pub(super) kind: BuffKind,
    pub(super) body: Body,
}
