//! Puts out an XY frame's moves, a point at a time.

use super::Sample;
use crate::Point;
use crate::frame::Move;

const FRACTION_BITS: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct XyCursor {
    next_move: usize,
    /// The move that the last buffer ended in.
    leg: Leg,
}

/// What is left of a move.
#[derive(Clone, Copy, Debug, Default)]
struct Leg {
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
    ///
    /// Out of line, and with its state in locals, so that a Cortex-M keeps it in registers.
    #[inline(never)]
    pub fn fill<W: From<Sample>>(&mut self, moves: &[[u32; 2]], y_lags_x: bool, mut out: &mut [W]) {
        out = self.leg.fill(out);
        let mut from = self.leg.target;
        let mut coming = moves.get(self.next_move..).unwrap_or(moves).iter();
        while let [slot, ..] = out {
            let Some(next) = coming.next().copied().map(Move) else {
                coming = moves.iter();
                continue;
            };
            // Dense detail is a run of single points, and setting each one up in full would take a
            // Due longer than a point lasts.
            if next.steps() + next.dwell() == 1 {
                *slot = W::from(only_point(from, next, y_lags_x));
                out = &mut out[1..];
            } else {
                let mut leg = Leg::new(from, next, y_lags_x);
                out = leg.fill(out);
                if out.is_empty() {
                    self.leg = leg;
                }
            }
            from = next.target();
        }
        self.leg.target = from;
        self.next_move = moves.len() - coming.len();
    }
}

impl Leg {
    #[inline(always)]
    fn new(from: Point, next: Move, y_lags_x: bool) -> Self {
        let target = next.target();
        let from = if next.has(Move::JUMP) { target } else { from };
        let steps = next.steps() as i32;
        let step = |from: i32, to: i32| match steps {
            0 => 0,
            _ => ((to - from) << FRACTION_BITS) / steps,
        };
        let step = Point::new(step(from.x, target.x), step(from.y, target.y));
        let middle_of = |code: i32| (code << FRACTION_BITS) + (1 << (FRACTION_BITS - 1));
        // When X changes first, keeping it half a step behind centres the staircase on the line.
        let x_delay = (step.x >> 1) * i32::from(y_lags_x);
        Self {
            target,
            position: Point::new(middle_of(from.x) - x_delay, middle_of(from.y)),
            step,
            steps_left: next.steps() as usize,
            dwell_left: next.dwell() as usize,
            blank: next.has(Move::BLANK),
        }
    }

    /// Puts out as much as fits, and returns the rest of `out`.
    #[inline(always)]
    fn fill<'a, W: From<Sample>>(&mut self, out: &'a mut [W]) -> &'a mut [W] {
        let (stepping, mut rest) = out.split_at_mut(self.steps_left.min(out.len()));
        self.steps_left -= stepping.len();
        let mut position = self.position;
        for slot in stepping {
            position.x += self.step.x;
            position.y += self.step.y;
            let at = Point::new(position.x >> FRACTION_BITS, position.y >> FRACTION_BITS);
            *slot = W::from(sample(at, self.blank));
        }
        self.position = position;
        while self.dwell_left > 0
            && let Some(slot) = rest.split_off_first_mut()
        {
            self.dwell_left -= 1;
            *slot = W::from(sample(self.target, false));
        }
        rest
    }
}

#[inline(always)]
fn only_point(from: Point, next: Move, y_lags_x: bool) -> Sample {
    let mut at = next.target();
    let is_step = next.dwell() == 0;
    if y_lags_x && is_step && !next.has(Move::JUMP) {
        at.x = (from.x + at.x + 1) >> 1;
    }
    sample(at, is_step && next.has(Move::BLANK))
}

#[inline(always)]
fn sample(at: Point, blank: bool) -> Sample {
    Sample {
        dac0: at.x as u16,
        dac1: at.y as u16,
        blank,
    }
}
