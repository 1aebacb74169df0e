//! The rules of the race. Lengths are in metres, and speeds in metres a second.

use scope_gfx::Fixed;

use super::course::{self, DASH_METRES, HALF_WIDTH, LENGTH, Obstacle, Obstacles};
use super::driver::Driver;
use crate::TICKS_PER_SECOND;

pub(super) const TOP_SPEED: Fixed = Fixed::lit("24");
/// In metres a second, each second.
const ACCELERATION: Fixed = Fixed::lit("7");
const COASTING: Fixed = Fixed::lit("4");
const BRAKING: Fixed = Fixed::lit("20");
/// Scraping along the edge of the road drags the car down to this speed.
const KERB_SPEED: Fixed = Fixed::lit("14");
const KERB_DRAG: Fixed = Fixed::lit("16");
/// Sideways speed at top speed: from full lock, and from the pull of the sharpest bend.
const STEERING_SPEED: Fixed = Fixed::lit("10");
const BEND_PULL: Fixed = Fixed::lit("3");

pub(super) const CAR_HALF_WIDTH: Fixed = Fixed::lit("0.9");
/// The furthest that the car's middle gets from the centre line.
pub(super) const KERB: Fixed = HALF_WIDTH.strict_sub(CAR_HALF_WIDTH);
/// A hit puts the car here, just clear of the left kerb.
const RESTART_ACROSS: Fixed = Fixed::lit("-3.5");
pub(super) const PENALTY_SECONDS: u32 = 5;
/// After a hit, "+5" shows for this long and the car cannot be hit again.
const RECOVERY_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

const GOLD_UNDER_SECONDS: u32 = 40;
const SILVER_UP_TO_SECONDS: u32 = 70;
const DASHES_PER_SKY: i32 = 10;
const TICKS: i32 = TICKS_PER_SECOND as i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sky {
    Day,
    Sunset,
    Night,
}

impl Sky {
    pub const IN_TURN: [Self; 3] = [Self::Day, Self::Sunset, Self::Night];
}

#[derive(Clone, Debug)]
pub(super) struct Race {
    pub distance: Fixed,
    pub across: Fixed,
    pub speed: Fixed,
    /// The sum of the bends driven, in metres of the sharpest. It moves the skyline.
    pub heading: Fixed,
    /// The obstacles still ahead.
    pub obstacles: Obstacles,
    /// The time on the clock, with penalties.
    pub ticks: u32,
    pub hits: u32,
    pub recovery_ticks: u32,
    first_sky: Sky,
}

impl Race {
    pub fn new(first_sky: Sky, seed: u32) -> Self {
        Self {
            distance: Fixed::ZERO,
            across: Fixed::ZERO,
            speed: Fixed::ZERO,
            heading: Fixed::ZERO,
            obstacles: course::scatter_obstacles(seed),
            ticks: 0,
            hits: 0,
            recovery_ticks: 0,
            first_sky,
        }
    }

    /// Advances one tick, and tells whether the car hit something.
    pub fn step(&mut self, driver: &Driver) -> bool {
        self.ticks = self.ticks.saturating_add(1);
        self.recovery_ticks = self.recovery_ticks.saturating_sub(1);
        self.change_speed(driver);
        self.travel(driver.steering);
        let reached = self.take_reached_obstacle();
        let hit = self.recovery_ticks == 0 && reached.is_some_and(|it| self.is_in_line_with(&it));
        if hit {
            self.hits += 1;
            let penalty_ticks = PENALTY_SECONDS * TICKS_PER_SECOND;
            self.ticks = self.ticks.saturating_add(penalty_ticks);
            self.across = RESTART_ACROSS;
            self.recovery_ticks = RECOVERY_TICKS;
        }
        hit
    }

    fn change_speed(&mut self, driver: &Driver) {
        // The brake overrules the accelerator, so that it always can stop the car.
        let wanted = TOP_SPEED * driver.accelerator * (Fixed::ONE - driver.brake);
        let mut slowing = COASTING + BRAKING * driver.brake;
        let wanted = if self.is_on_kerb() {
            slowing += KERB_DRAG;
            wanted.min(KERB_SPEED)
        } else {
            wanted
        };
        self.speed += (wanted - self.speed).clamp(-slowing / TICKS, ACCELERATION / TICKS);
    }

    fn travel(&mut self, steering: Fixed) {
        let bend = course::bend_at(self.distance);
        let pace = self.speed / TOP_SPEED;
        let sideways = (STEERING_SPEED * steering - BEND_PULL * bend * pace) * pace;
        self.across = (self.across + sideways / TICKS).clamp(-KERB, KERB);
        self.distance = (self.distance + self.speed / TICKS).min(LENGTH);
        self.heading += bend * self.speed / TICKS;
    }

    fn take_reached_obstacle(&mut self) -> Option<Obstacle> {
        let is_reached = self.obstacles.first()?.distance <= self.distance;
        is_reached.then(|| self.obstacles.remove(0))
    }

    fn is_in_line_with(&self, obstacle: &Obstacle) -> bool {
        self.across.dist(obstacle.across) < CAR_HALF_WIDTH + obstacle.size.half_width()
    }

    pub fn is_on_kerb(&self) -> bool {
        self.across.abs() == KERB
    }

    pub fn is_finished(&self) -> bool {
        self.distance == LENGTH
    }

    pub fn percent(&self) -> i32 {
        self.distance.to_num::<i32>() * 100 / LENGTH.to_num::<i32>()
    }

    pub fn sky(&self) -> Sky {
        let dashes = (self.distance.to_num::<i32>() / DASH_METRES).min(course::DASHES - 1);
        let changes = (dashes / DASHES_PER_SKY) as usize;
        Sky::IN_TURN[(self.first_sky as usize + changes) % Sky::IN_TURN.len()]
    }

    pub fn medal(&self) -> &'static str {
        if self.ticks < GOLD_UNDER_SECONDS * TICKS_PER_SECOND {
            "GOLD"
        } else if self.ticks <= SILVER_UP_TO_SECONDS * TICKS_PER_SECOND {
            "SILVER"
        } else {
            "BRONZE"
        }
    }
}
