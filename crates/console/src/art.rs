//! A drawing in a cartridge: a route that `level-tools` worked out from an SVG file.
//!
//! The payload is a version byte, then four bytes a step: X, then Y with the pen in its top four
//! bits, each a little-endian `u16`.

use scope_gfx::{DisplayList, Pen, SCREEN_MAX, Step};

const VERSION: u8 = 1;
const STEP_BYTES: usize = 4;
const PEN_SHIFT: u32 = 12;
const COORDINATE_MASK: u16 = SCREEN_MAX as u16;
/// The pens, in the order of their codes.
const PENS: [Pen; 4] = [Pen::Jump, Pen::Draw, Pen::DrawHalf, Pen::Retrace];

/// Why a drawing cannot be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The payload comes from a later release.
    #[error("the drawing is in format {0}, which needs a newer release")]
    TooNew(u8),
    /// The payload is not a route.
    #[error("the drawing is damaged")]
    Damaged,
}

/// A routed drawing, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Art<'c> {
    steps: &'c [[u8; STEP_BYTES]],
}

impl<'c> Art<'c> {
    /// Checks a cartridge's art entry.
    pub fn parse(payload: &'c [u8]) -> Result<Self, Error> {
        let body = match payload.split_first() {
            Some((&VERSION, body)) => body,
            Some((&version, _)) if version > VERSION => return Err(Error::TooNew(version)),
            _ => return Err(Error::Damaged),
        };
        let (steps, rest) = body.as_chunks();
        let fits = (1..=DisplayList::MAX_VERTICES).contains(&steps.len());
        if !fits || !rest.is_empty() || steps.iter().any(|step| decode(step).is_none()) {
            return Err(Error::Damaged);
        }
        Ok(Self { steps })
    }

    /// The route in screen units, for [`Canvas::path`](scope_gfx::Canvas::path).
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<'c> {
        self.steps.iter().filter_map(decode)
    }
}

/// The payload for `steps`, which must be on the screen.
pub fn encode(steps: &[Step]) -> impl Iterator<Item = u8> {
    let words = steps.iter().flat_map(|step| {
        let pen = PENS.iter().position(|&pen| pen == step.pen).unwrap_or(0) as u16;
        [step.x as u16, step.y as u16 | pen << PEN_SHIFT]
    });
    core::iter::once(VERSION).chain(words.flat_map(u16::to_le_bytes))
}

fn decode(&[x_low, x_high, y_low, y_high]: &[u8; STEP_BYTES]) -> Option<Step> {
    let x = u16::from_le_bytes([x_low, x_high]);
    let y_and_pen = u16::from_le_bytes([y_low, y_high]);
    let pen = *PENS.get(usize::from(y_and_pen >> PEN_SHIFT))?;
    let y = y_and_pen & COORDINATE_MASK;
    (x <= COORDINATE_MASK).then_some(Step::new(x as i16, y as i16, pen))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saved by the first release. It must open for good.
    const VERSION_1: [u8; 17] = [
        1, 0x80, 0x00, 0x00, 0x01, 0xff, 0x0f, 0x00, 0x11, 0x00, 0x08, 0xff, 0x2f, 0xff, 0x0f,
        0x00, 0x31,
    ];
    const STEPS: [Step; 4] = [
        Step::new(128, 256, Pen::Jump),
        Step::new(4095, 256, Pen::Draw),
        Step::new(2048, 4095, Pen::DrawHalf),
        Step::new(4095, 256, Pen::Retrace),
    ];

    #[test]
    fn version_1_is_read_and_written() {
        assert!(Art::parse(&VERSION_1).unwrap().steps().eq(STEPS));
        assert!(encode(&STEPS).eq(VERSION_1));
    }

    #[test]
    fn faults_are_told_apart() {
        let error = |payload: &[u8]| Art::parse(payload).unwrap_err();
        assert_eq!(error(&[2, 0, 0, 0, 0]), Error::TooNew(2));
        assert_eq!(error(&[]), Error::Damaged);
        assert_eq!(error(&[1]), Error::Damaged);
        assert_eq!(error(&VERSION_1[..16]), Error::Damaged);
        assert_eq!(error(&[1, 0, 0x10, 0, 0]), Error::Damaged, "off the screen");
        assert_eq!(error(&[1, 0, 0, 0, 0x40]), Error::Damaged, "unknown pen");
    }

    #[test]
    fn nonsense_is_refused_or_drawn() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut list = DisplayList::new();
        let mut drawn = 0;
        for _ in 0..2000 {
            let mut payload = VERSION_1;
            for _ in 0..3 {
                payload[usize::from(random.u8(..17))] = random.u8(..);
            }
            if let Ok(art) = Art::parse(&payload) {
                list.canvas().path(art.steps());
                assert!(encode(&art.steps().collect::<heapless::Vec<_, 4>>()).eq(payload));
                drawn += 1;
            }
        }
        assert!((100..1900).contains(&drawn), "{drawn} were accepted");
    }
}
