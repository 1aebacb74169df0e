//! How long a press waits to be seen, on every tick of a run.

use std::time::Duration;

use crate::{Emulation, Host};

/// A game's first frames are asked for as early as the menu's were.
const SETTLING_TICKS: usize = 12;
/// Ink is drawn within a sweep column of where it is.
const COLUMN_UNITS: i32 = 16;
const SCREEN_UNITS: f64 = 4096.0;

/// For each tick of a game in progress, the time from a press that just missed the tick before,
/// until the DACs draw the player as that tick left it.
///
/// The board's points must have been the `host`'s.
pub fn press_latencies(board: &Emulation, host: &Host) -> Vec<Duration> {
    let pictures = host.pictures();
    let latency = |tick: usize| {
        let settled = &pictures[tick.checked_sub(SETTLING_TICKS)?..=tick];
        let picture = (settled.iter().all(|it| it.is_of_a_game)).then_some(&pictures[tick])?;
        // The XY rig's tour starts with the player. A sweep draws the player on its way up.
        let is_at_player = |&point: &usize| {
            let (Some(generator), Some(player)) = (board.generator, &picture.player_x) else {
                return true;
            };
            let x = |point| generator.x(board.point_time(point) - board.point_time(0));
            let near = player.start() - COLUMN_UNITS..=player.end() + COLUMN_UNITS;
            x(point) < x(point + 1) && near.contains(&((x(point) * SCREEN_UNITS) as i32))
        };
        let drawn = (picture.start?..board.points().len() - 1).find(is_at_player)?;
        Some(board.point_time(drawn) - board.ticks()[tick - 1].at)
    };
    (0..pictures.len()).filter_map(latency).collect()
}

/// How many ticks a steady 60 Hz would have had between the first of `ticks` and the last, and
/// the board did not.
pub fn missed_ticks(ticks: &[crate::Tick]) -> usize {
    let [first, .., last] = ticks else { return 0 };
    let due = (last.at - first.at).as_secs_f64() * f64::from(scope_games::TICKS_PER_SECOND);
    // A tick can be called up to a whole one before its picture is due.
    (due as usize).saturating_sub(ticks.len() - 1)
}
