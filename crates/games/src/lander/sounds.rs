//! The lander's sounds, as MIDI keys and ticks.

use scope_piezo::Effect;

use super::flight::THROTTLE_MAX;

pub(super) const TURN: Effect = Effect::new(&[(84, 1)]);
pub(super) const LOW_FUEL: Effect = Effect::new(&[(93, 6), (0, 4), (93, 6), (0, 4), (93, 6)]);
pub(super) const LANDED: Effect =
    Effect::new(&[(67, 8), (72, 8), (76, 8), (79, 14), (76, 6), (84, 30)]);
pub(super) const CRASHED: Effect = Effect::new(&[
    (62, 2),
    (45, 3),
    (57, 2),
    (41, 4),
    (52, 3),
    (38, 6),
    (46, 4),
    (36, 16),
]);
pub(super) const LOST: Effect = Effect::new(&[(88, 12), (0, 8), (82, 10), (0, 14), (76, 8)]);

const ROAR_LOWEST_HZ: u16 = 70;
const ROAR_RANGE_HZ: u16 = 90;
/// A square wave has no noise in it, so the pitch is shaken to make it rumble.
const RUMBLE_HZ: [u16; 7] = [0, 17, 6, 25, 2, 12, 21];

/// The engine's tone at `thrust` on tick number `tick`.
pub(super) fn roar_hz(thrust: u16, tick: u32) -> u16 {
    let rumble = RUMBLE_HZ[(tick % RUMBLE_HZ.len() as u32) as usize];
    ROAR_LOWEST_HZ + thrust / (THROTTLE_MAX / ROAR_RANGE_HZ) + rumble
}
