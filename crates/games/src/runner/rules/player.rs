//! How the player runs, jumps, lands and gets hurt.

use super::tuning::*;
use super::{Area, Item, ItemKind, Level};
use crate::Buttons;

/// A stomped enemy comes back once the player is this many columns away, well out of view.
/// That lets one word remember every stomp that matters.
const FORGET_COLUMNS: i32 = u32::BITS as i32 / 2;

/// What the player holds down for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// -1 for left, 1 for right, 0 for neither.
    pub way: i8,
    /// A or B.
    pub jump: bool,
}

impl From<Buttons> for Keys {
    fn from(pad: Buttons) -> Self {
        Self {
            way: i8::from(pad.contains(Buttons::RIGHT)) - i8::from(pad.contains(Buttons::LEFT)),
            jump: pad.intersects(Buttons::A | Buttons::B),
        }
    }
}

impl From<Keys> for Buttons {
    fn from(keys: Keys) -> Self {
        let mut pad = Self::empty();
        pad.set(Self::LEFT, keys.way < 0);
        pad.set(Self::RIGHT, keys.way > 0);
        pad.set(Self::B, keys.jump);
        pad
    }
}

/// Something that happened to the player. Of two in one tick, the later kind is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    /// Left the ground.
    Jumped,
    /// Jumped again in the air.
    AirJumped,
    /// Was thrown by a spring.
    Sprang,
    /// Picked up the double jump.
    GotWings,
    /// Bounced off an enemy.
    Stomped,
    /// Fell down a pit, or touched spikes or an enemy.
    Died,
    /// Stood on the goal.
    Won,
}

/// Everything that decides what happens next. It is small so that a search can copy it freely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The middle of the body, in steps.
    pub x: i32,
    /// The feet, in quarters.
    pub y: i32,
    /// Ticks into the period of everything that moves.
    pub phase: u8,
    /// Whether the feet are on something.
    pub standing: bool,
    /// Whether the double jump has been picked up.
    pub wings: bool,
    /// Ticks left during which enemies do no harm.
    pub grace_ticks: u8,
    /// A bit for each nearby column whose enemy is stomped.
    pub stomped: u32,
    rise_speed: i32,
    coyote_ticks: u8,
    buffer_ticks: u8,
    jump_held: bool,
    air_jump_ready: bool,
    /// A spring or a stomp throws the player as high whatever the button does.
    thrown: bool,
}

impl Player {
    /// A player standing in the middle of `column`.
    pub fn standing_on(level: &Level<'_>, column: i32) -> Self {
        Self {
            x: middle_of(column),
            y: level.ground(column).unwrap_or(0),
            standing: true,
            ..Self::default()
        }
    }

    /// The column under the middle of the body.
    pub fn column(&self) -> i32 {
        column_at(self.x)
    }

    /// The space that the body fills.
    pub fn body(&self) -> Area {
        Area {
            left: self.x - HALF_WIDTH,
            right: self.x + HALF_WIDTH,
            bottom: self.y,
            top: self.y + PLAYER_HEIGHT,
        }
    }

    /// Whether `enemy` is out of action.
    pub fn has_stomped(&self, enemy: Item) -> bool {
        self.stomped & stomp_bit(enemy.column.into()) != 0
    }

    /// Plays one tick.
    pub fn tick(&mut self, level: &Level<'_>, keys: Keys) -> Option<Event> {
        let items = level.items_near(self.column(), Item::REACH_COLUMNS + 1);
        let items = items.map(|(_, item)| item);
        let platforms = items.clone().filter(|item| item.kind.is_platform());
        let y_before = self.y;
        let phase_before = self.phase;
        self.phase = (self.phase + 1) % PERIOD_TICKS;
        self.grace_ticks = self.grace_ticks.saturating_sub(1);

        let mut on_spring = false;
        if self.standing {
            self.ride(level, platforms.clone(), phase_before);
            let mut springs = items.clone().filter(|item| item.kind == ItemKind::Spring);
            on_spring = springs.any(|spring| self.stands_on(spring.area(level, 0)));
            self.coyote_ticks = COYOTE_TICKS + 1;
            self.air_jump_ready = self.wings;
        }
        let mut event = self.take_off(keys.jump, on_spring);
        self.step(level, keys.way.signum().into());
        self.rise_or_fall(level, platforms, phase_before);

        self.stomped &= !stomp_bit(self.column() + FORGET_COLUMNS);
        let falling_from = (self.y < y_before).then_some(y_before);
        for item in items {
            event = event.max(self.touch(level, item, falling_from));
        }
        event.max(self.fate(level))
    }

    fn stands_on(&self, surface: Area) -> bool {
        self.y == surface.top && self.body().overlaps_across(surface)
    }

    /// Moves with the platform underfoot.
    fn ride(&mut self, level: &Level<'_>, platforms: impl Iterator<Item = Item>, phase_before: u8) {
        if level.ground_under(self.x) == Some(self.y) {
            return;
        }
        for shuttle in platforms.filter(|item| item.kind == ItemKind::Shuttle) {
            let before = shuttle.area(level, phase_before);
            if self.stands_on(before) {
                self.step(level, shuttle.area(level, self.phase).left - before.left);
                return;
            }
        }
    }

    fn take_off(&mut self, jump_held: bool, on_spring: bool) -> Option<Event> {
        let pressed = jump_held && !self.jump_held;
        self.jump_held = jump_held;
        let wants_jump = pressed || self.buffer_ticks > 0;
        let (speed, event) = if on_spring {
            (SPRING_SPEED, Event::Sprang)
        } else if wants_jump && self.coyote_ticks > 0 {
            (JUMP_SPEED, Event::Jumped)
        } else if pressed && self.air_jump_ready {
            self.air_jump_ready = false;
            (AIR_JUMP_SPEED, Event::AirJumped)
        } else {
            self.coyote_ticks = self.coyote_ticks.saturating_sub(1);
            self.buffer_ticks = match pressed {
                true => JUMP_BUFFER_TICKS,
                false => self.buffer_ticks.saturating_sub(1),
            };
            return None;
        };
        self.launch(speed, on_spring);
        Some(event)
    }

    fn launch(&mut self, speed: i32, thrown: bool) {
        self.rise_speed = speed;
        self.standing = false;
        self.thrown = thrown;
        self.coyote_ticks = 0;
        self.buffer_ticks = 0;
    }

    /// Moves one step, unless a wall or the end of the level is in the way.
    fn step(&mut self, level: &Level<'_>, way: i32) {
        let x = self.x + way;
        if !(HALF_WIDTH..level.columns() * STEPS_PER_COLUMN - HALF_WIDTH).contains(&x) {
            return;
        }
        // Measuring from the ground below as well keeps a ramp from snagging a low jump.
        let footing = match self.standing {
            true => Some(self.y),
            false => level.ground_under(self.x),
        };
        let highest_passable = footing.map_or(self.y, |y| self.y.max(y + STEP_UP));
        let ground = level.ground_under(x).unwrap_or(self.y);
        if ground <= highest_passable {
            self.x = x;
            self.y = self.y.max(ground);
        }
    }

    fn rise_or_fall(
        &mut self,
        level: &Level<'_>,
        platforms: impl Iterator<Item = Item>,
        phase_before: u8,
    ) {
        if !self.jump_held && !self.thrown {
            self.rise_speed = self.rise_speed.min(RELEASED_SPEED);
        }
        self.rise_speed = after_gravity(self.rise_speed);

        // Feet on the ground follow small steps down as well as up.
        let cling = if self.standing { STEP_UP } else { 0 };
        let floor = platforms
            .filter(|platform| platform.area(level, phase_before).top <= self.y + cling)
            .map(|platform| platform.area(level, self.phase))
            .filter(|surface| self.body().overlaps_across(*surface))
            .map(|surface| surface.top)
            .chain(level.ground_under(self.x))
            .max();

        self.y += self.rise_speed;
        self.standing = false;
        if let Some(floor) = floor.filter(|floor| self.y - cling <= *floor) {
            self.y = floor;
            self.rise_speed = 0;
            self.standing = true;
        }
    }

    fn touch(&mut self, level: &Level<'_>, item: Item, falling_from: Option<i32>) -> Option<Event> {
        let matters = match item.kind {
            ItemKind::Spikes => true,
            ItemKind::Wings => !self.wings,
            kind => kind.is_enemy() && !self.has_stomped(item),
        };
        let area = matters
            .then(|| item.area(level, self.phase))
            .filter(|area| self.body().overlaps(*area))?;
        match item.kind {
            ItemKind::Spikes => Some(Event::Died),
            ItemKind::Wings => {
                self.wings = true;
                Some(Event::GotWings)
            }
            _ if falling_from >= Some(area.bottom.midpoint(area.top)) => {
                self.stomped |= stomp_bit(item.column.into());
                self.launch(STOMP_SPEED, true);
                self.air_jump_ready = self.wings;
                Some(Event::Stomped)
            }
            _ => (self.grace_ticks == 0).then_some(Event::Died),
        }
    }

    fn fate(&self, level: &Level<'_>) -> Option<Event> {
        if self.y < PIT_DEPTH {
            return Some(Event::Died);
        }
        let on_goal = self.column() == level.goal() && level.ground(level.goal()) == Some(self.y);
        (self.standing && on_goal).then_some(Event::Won)
    }
}

fn stomp_bit(column: i32) -> u32 {
    1 << column.rem_euclid(2 * FORGET_COLUMNS)
}
