//! The numbers that make the game.
//!
//! Across, distance is in *steps*: running covers one a tick. Up, it is in *quarters* of a
//! level's height unit, and speeds are in quarters a tick. Saved routes and replays depend on
//! every value here.

/// At one step a tick, this makes ten columns a second.
pub const STEPS_PER_COLUMN: i32 = 6;
/// Quarters in one unit of a level's heights.
pub const QUARTERS: i32 = 4;

/// Steps from the player's middle to either side. Narrow enough to fall down one column.
pub const HALF_WIDTH: i32 = 2;
/// From the player's feet to the top of the head.
pub const PLAYER_HEIGHT: i32 = 24 * QUARTERS;
/// The tallest step that is walked up or down without leaving the ground.
pub const STEP_UP: i32 = 5 * QUARTERS;

/// Speed lost each tick.
pub const GRAVITY: i32 = 1;
/// The fastest fall.
pub const MAX_FALL_SPEED: i32 = 40;
/// Rises 94 units and lands 55 ticks later.
pub const JUMP_SPEED: i32 = 28;
/// The second jump of a double jump: 69 units more.
pub const AIR_JUMP_SPEED: i32 = 24;
/// The bounce off an enemy: 69 units.
pub const STOMP_SPEED: i32 = 24;
/// Rises 185 units.
pub const SPRING_SPEED: i32 = 39;
/// Letting go of the button slows a rising jump to this.
pub const RELEASED_SPEED: i32 = 12;
/// How long after leaving an edge a jump still works.
pub const COYOTE_TICKS: u8 = 5;
/// How long a press waits for a landing.
pub const JUMP_BUFFER_TICKS: u8 = 6;

/// Feet below this are lost in a pit.
pub const PIT_DEPTH: i32 = -12 * QUARTERS;
/// How far spikes stand above their ground.
pub const SPIKE_HEIGHT: i32 = 10 * QUARTERS;
/// How long enemies spare a player who has just come back to life.
pub const GRACE_TICKS: u8 = 60;

/// The steepest smooth ground, as the rise from one column to the next.
pub const STEEPEST_SLOPE: i32 = STEP_UP * STEPS_PER_COLUMN;

/// A wall can be gripped once a rise has slowed to this.
pub const GRIP_SPEED: i32 = RELEASED_SPEED;
/// No wall can be gripped above this, though a ceiling's side goes up for ever.
pub const HIGHEST_GRIP: i32 = 255 * QUARTERS;
/// The fastest slide down a wall.
pub(crate) const SLIDE_SPEED: i32 = 5;
/// How long a wall jump carries the player away from the wall.
pub(crate) const KICK_TICKS: u8 = 9;

/// How long a crumbling platform holds, once trodden on.
pub(crate) const CRUMBLE_TICKS: u8 = 30;
/// How long after it was trodden on it is back.
pub(crate) const REGROW_TICKS: u8 = 150;

/// How long a thing that moves takes to repeat itself, at the usual speed.
pub const PERIOD_TICKS: u8 = 240;
/// A speed is stored as this many times its value.
pub const USUAL_SPEED: u8 = 4;
/// Everything repeats after this long, whatever its speed.
pub const CYCLE_TICKS: u16 = PERIOD_TICKS as u16 * USUAL_SPEED as u16;

/// The speed a tick later.
pub fn after_gravity(rise_speed: i32) -> i32 {
    (rise_speed - GRAVITY).max(-MAX_FALL_SPEED)
}

/// The top of a jump that leaves the ground at `speed`.
pub const fn jump_height(speed: i32) -> i32 {
    speed * (speed - GRAVITY) / (2 * GRAVITY)
}

/// The column that holds step `x`.
pub const fn column_at(x: i32) -> i32 {
    x.div_euclid(STEPS_PER_COLUMN)
}

/// The step in the middle of `column`.
pub const fn middle_of(column: i32) -> i32 {
    column * STEPS_PER_COLUMN + STEPS_PER_COLUMN / 2
}
