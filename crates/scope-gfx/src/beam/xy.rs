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
    /// The next point to put out, and the change per point, with [`FRACTION_BITS`].
    position: Point,
    step: Point,
    steps_left: usize,
    dwell_left: usize,
    blank: bool,
}

impl XyCursor {
    /// Fills `out`, going round `moves` again if they run out. Every move has at least one point.
    pub fn fill<W: From<Sample>>(&mut self, moves: &[[u32; 2]], y_lags_x: bool, mut out: &mut [W]) {
        out = self.leg.fill(out);
        while !out.is_empty() {
            let coming = moves.get(self.next_move..).filter(|rest| !rest.is_empty());
            let mut coming = coming.unwrap_or(moves);
            let mut from = Move::new(self.leg.target, 0, 0, 0);
            out = if y_lags_x {
                whole_moves::<W, true>(&mut from, &mut coming, out)
            } else {
                whole_moves::<W, false>(&mut from, &mut coming, out)
            };
            self.leg.target = from.target();
            if let Some(&next) = coming.split_off_first() {
                self.leg = Leg::new(from.target(), Move(next), y_lags_x);
                out = self.leg.fill(out);
            }
            self.next_move = moves.len() - coming.len();
        }
    }
}

/// Puts out moves for as long as they fit, and returns the rest of `out`.
///
/// Out of line, and with its state in locals, so that a Cortex-M keeps it in registers.
#[inline(never)]
fn whole_moves<'a, W: From<Sample>, const Y_LAGS_X: bool>(
    last: &mut Move,
    moves: &mut &[[u32; 2]],
    mut out: &'a mut [W],
) -> &'a mut [W] {
    let (mut from, mut coming) = (*last, *moves);
    while let [next, later @ ..] = coming {
        let next = Move(*next);
        let Some(now) = out.split_off_mut(..(next.steps() + next.dwell()) as usize) else {
            break;
        };
        let (stepping, dwelling) = now.split_at_mut(next.steps() as usize);
        match stepping {
            [] => {}
            // Dense detail is a run of single points, and setting each one up in full would take
            // a Due longer than a point lasts.
            [slot] => *slot = W::from(only_step(from.target(), next, Y_LAGS_X)),
            _ => Leg::new(from.target(), next, Y_LAGS_X).step(stepping),
        }
        dwelling.fill_with(|| sample(next.target(), false).into());
        (from, coming) = (next, later);
    }
    (*last, *moves) = (from, coming);
    out
}

impl Leg {
    #[inline(always)]
    fn new(from: Point, next: Move, y_lags_x: bool) -> Self {
        let target = next.target();
        let from = if next.has(Move::JUMP) { target } else { from };
        let steps = next.steps().max(1) as i32;
        let step = |from: i32, to: i32| ((to - from) << FRACTION_BITS) / steps;
        let step = Point::new(step(from.x, target.x), step(from.y, target.y));
        let middle_of = |code: i32| (code << FRACTION_BITS) + (1 << (FRACTION_BITS - 1));
        // When X changes first, keeping it half a step behind centres the staircase on the line.
        let x_delay = (step.x >> 1) * i32::from(y_lags_x);
        Self {
            target,
            position: Point::new(
                middle_of(from.x) + step.x - x_delay,
                middle_of(from.y) + step.y,
            ),
            step,
            steps_left: next.steps() as usize,
            dwell_left: next.dwell() as usize,
            blank: next.has(Move::BLANK),
        }
    }

    /// Puts out as much as fits, and returns the rest of `out`.
    #[inline(never)]
    fn fill<'a, W: From<Sample>>(&mut self, out: &'a mut [W]) -> &'a mut [W] {
        let (stepping, rest) = out.split_at_mut(self.steps_left.min(out.len()));
        self.steps_left -= stepping.len();
        self.step(stepping);
        let (dwelling, rest) = rest.split_at_mut(self.dwell_left.min(rest.len()));
        self.dwell_left -= dwelling.len();
        dwelling.fill_with(|| sample(self.target, false).into());
        rest
    }

    #[inline(always)]
    fn step<W: From<Sample>>(&mut self, out: &mut [W]) {
        let mut position = self.position;
        for slot in out {
            let at = Point::new(position.x >> FRACTION_BITS, position.y >> FRACTION_BITS);
            *slot = W::from(sample(at, self.blank));
            position.x += self.step.x;
            position.y += self.step.y;
        }
        self.position = position;
    }
}

#[inline(always)]
fn only_step(from: Point, next: Move, y_lags_x: bool) -> Sample {
    let mut at = next.target();
    if y_lags_x && !next.has(Move::JUMP) {
        at.x = (from.x + at.x + 1) >> 1;
    }
    sample(at, next.has(Move::BLANK))
}

#[inline(always)]
fn sample(at: Point, blank: bool) -> Sample {
    Sample {
        dac0: at.x as u16,
        dac1: at.y as u16,
        blank,
    }
}
