//! Puts out an XY frame's moves, a point at a time.

use super::Sample;
use crate::Point;
use crate::frame::Move;

const FRACTION_BITS: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct XyCursor {
    next_move: usize,
    target: Point,
    /// The last point put out, and the change per point, with [`FRACTION_BITS`].
    position: Point,
    step: Point,
    steps_left: usize,
    dwell_left: usize,
    blank: bool,
}

impl XyCursor {
    /// Fills `out`, going round `moves` again if they run out. Every move has at least one point.
    #[inline]
    pub fn fill<W: From<Sample>>(&mut self, moves: &[[u32; 2]], y_lags_x: bool, mut out: &mut [W]) {
        // A copy stays in registers, where `self` would be written back after every point.
        let mut cursor = *self;
        while !out.is_empty() {
            if cursor.steps_left + cursor.dwell_left == 0 {
                let index = if cursor.next_move < moves.len() {
                    cursor.next_move
                } else {
                    0
                };
                cursor.next_move = index + 1;
                cursor.start(Move(moves[index]), y_lags_x);
            }
            let (stepping, rest) = out.split_at_mut(cursor.steps_left.min(out.len()));
            cursor.steps_left -= stepping.len();
            for slot in stepping {
                cursor.position.x += cursor.step.x;
                cursor.position.y += cursor.step.y;
                *slot = W::from(Sample {
                    dac0: (cursor.position.x >> FRACTION_BITS) as u16,
                    dac1: (cursor.position.y >> FRACTION_BITS) as u16,
                    blank: cursor.blank,
                });
            }
            out = rest;
            while cursor.dwell_left > 0
                && let Some(slot) = out.split_off_first_mut()
            {
                cursor.dwell_left -= 1;
                let (dac0, dac1) = (cursor.target.x as u16, cursor.target.y as u16);
                *slot = W::from(Sample {
                    dac0,
                    dac1,
                    blank: false,
                });
            }
        }
        *self = cursor;
    }

    #[inline]
    fn start(&mut self, next: Move, y_lags_x: bool) {
        let target = next.target();
        let from = if next.has(Move::JUMP) {
            target
        } else {
            self.target
        };
        let steps = next.steps().max(1) as i32;
        let step = |from: i32, to: i32| ((to - from) << FRACTION_BITS) / steps;
        let middle_of = |code: i32| (code << FRACTION_BITS) + (1 << (FRACTION_BITS - 1));
        self.step = Point::new(step(from.x, target.x), step(from.y, target.y));
        // When X changes first, keeping it half a step behind centres the staircase on the line.
        let x_delay = if y_lags_x { self.step.x / 2 } else { 0 };
        self.position = Point::new(middle_of(from.x) - x_delay, middle_of(from.y));
        self.target = target;
        self.steps_left = next.steps() as usize;
        self.dwell_left = next.dwell() as usize;
        self.blank = next.has(Move::BLANK);
    }
}
