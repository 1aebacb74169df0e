//! What a board shows between a panic and the watchdog's restart.

use scope_gfx::Sample;

/// One closed tour of a warning triangle and its "!". Each corner comes with whether the beam
/// jumps to it.
const TOUR: [(i32, i32, bool); 8] = [
    (0, 0, false),
    (1000, 1800, false),
    (2000, 0, false),
    (1000, 0, false),
    (1000, 300, true),
    (1000, 360, false),
    (1000, 1250, true),
    (1000, 600, false),
];
/// Closes the tour from the "!" back to the middle of the base.
const RETURN: (i32, i32, bool) = (1000, 0, true);

const POINTS_PER_LINE: i32 = 256;
/// The sign wanders this far, which keeps it on the screen.
const WANDER: i32 = 2048;
/// How far it moves across and up on each tour.
const DRIFT: (i32, i32) = (5, 3);

/// A warning sign that wanders, so that it cannot burn the phosphor.
///
/// It needs no frame and no interrupt, since a panic may have left those in any state. It is drawn
/// for the XY rig; the sweep rig shows it as a moving band.
#[derive(Clone, Copy, Debug, Default)]
pub struct PanicSign {
    tours: u16,
    next_corner: usize,
    points_left: i32,
    /// The beam's place and its step, in screen units times [`POINTS_PER_LINE`].
    at: (i32, i32),
    step: (i32, i32),
}

impl PanicSign {
    /// The sign at the lower left of the screen.
    pub const fn new() -> Self {
        Self {
            tours: 0,
            next_corner: 0,
            points_left: 0,
            at: (0, 0),
            step: (0, 0),
        }
    }

    /// Puts out the next points.
    pub fn fill<W: From<Sample>>(&mut self, out: &mut [W]) {
        for word in out {
            while self.points_left == 0 {
                self.turn_corner();
            }
            self.points_left -= 1;
            self.at = (self.at.0 + self.step.0, self.at.1 + self.step.1);
            *word = W::from(Sample {
                dac0: (self.at.0 as u32 / POINTS_PER_LINE as u32) as u16,
                dac1: (self.at.1 as u32 / POINTS_PER_LINE as u32) as u16,
                blank: false,
            });
        }
    }

    fn turn_corner(&mut self) {
        let (x, y, jump) = TOUR.get(self.next_corner).copied().unwrap_or(RETURN);
        let (x, y) = (x + self.wander(DRIFT.0), y + self.wander(DRIFT.1));
        if jump {
            self.at = (x * POINTS_PER_LINE, y * POINTS_PER_LINE);
        } else {
            let from = (self.at.0 / POINTS_PER_LINE, self.at.1 / POINTS_PER_LINE);
            self.step = (x - from.0, y - from.1);
            self.points_left = POINTS_PER_LINE;
        }
        self.next_corner += 1;
        if self.next_corner > TOUR.len() {
            self.next_corner = 0;
            self.tours = self.tours.wrapping_add(1);
        }
    }

    /// Runs from 0 to [`WANDER`] and back.
    fn wander(&self, speed: i32) -> i32 {
        let travelled = i32::from(self.tours) * speed % (2 * WANDER);
        WANDER - (travelled - WANDER).abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_stays_on_the_screen_and_moves_across_the_wrap_of_its_counter() {
        let mut sign = PanicSign::new();
        sign.tours = u16::MAX - 400;
        let mut samples = [Sample::default(); 2048];
        let mut left_edges = [0; 800];
        for left_edge in &mut left_edges {
            sign.fill(&mut samples);
            assert!(samples.iter().all(|at| at.dac0 < 4096 && at.dac1 < 4096));
            *left_edge = samples.iter().map(|at| at.dac0).min().unwrap();
            assert!(samples.iter().any(|at| at.dac0 > *left_edge + 1900));
        }
        assert!(left_edges.windows(4).all(|run| run != [run[0]; 4]));
        assert!(sign.tours < 1000);
    }
}
