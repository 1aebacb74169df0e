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

/// Everything that moves by itself repeats after this long.
pub const PERIOD_TICKS: u8 = 240;
/// How far either side of its column an enemy walks, where the ground allows.
pub const PATROL_COLUMNS: i32 = 3;
/// How far either side of its column a moving platform goes.
pub const SHUTTLE_COLUMNS: i32 = 5;
/// How far a lift rises above its height.
pub const LIFT_RISE: i32 = 90 * QUARTERS;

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
