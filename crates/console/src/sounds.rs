//! The menus' sounds, as MIDI keys and ticks.

use scope_piezo::Effect;

pub(crate) const MOVE: Effect = Effect::new(&[(84, 2)]);
pub(crate) const CHOOSE: Effect = Effect::new(&[(84, 3), (91, 5)]);
pub(crate) const BACK: Effect = Effect::new(&[(79, 3), (72, 4)]);
pub(crate) const PAUSE: Effect = Effect::new(&[(88, 3), (84, 3), (88, 3), (84, 5)]);
pub(crate) const NEW_BEST: Effect = Effect::new(&[
    (0, 10),
    (84, 4),
    (88, 4),
    (91, 4),
    (96, 8),
    (91, 4),
    (96, 14),
]);
