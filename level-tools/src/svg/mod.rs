//! Turns an SVG drawing into a route for the beam.
//!
//! ```
//! use level_tools::svg::{self, Travel};
//!
//! let tee = br#"<svg viewBox="0 0 10 10"><path d="M1 1H9M5 1V9" stroke="red"/></svg>"#;
//! let drawing = svg::import(tee)?;
//! assert_eq!(drawing.length(Travel::Jump), 0.0);
//! # Ok::<(), svg::Error>(())
//! ```

mod document;
mod drawing;
mod error;
mod flatten;
mod limits;
mod route;
mod shapes;
mod simplify;
mod style;
#[cfg(test)]
mod tests;

pub use drawing::{Drawing, Leg, Travel};
pub use error::{Error, Limit, Notice};
pub use limits::MAX_FILE_BYTES;

use scope_gfx::{DisplayList, Step};

use flatten::Stroke;
use simplify::{Budget, INVISIBLE_ERROR};

/// A drawing leaves this much of the display list for a caption.
const MAX_STEPS: usize = DisplayList::MAX_VERTICES - 448;
const MAX_STROKES: usize = DisplayList::MAX_STROKES - 240;
/// Each try at a smaller budget aims this far under what would just fit, so that few are needed.
const UNDERSHOOT_PERCENT: usize = 97;

/// Reads the bytes of an SVG file, fits the drawing to the screen, and routes it.
///
/// No other file is opened, whatever the drawing refers to.
pub fn import(bytes: &[u8]) -> Result<Drawing, Error> {
    let mut notices = Vec::new();
    let strokes = read_strokes(bytes, &mut notices)?;
    let steps = route_to_fit(&simplify::chain(strokes), &mut notices);
    Ok(Drawing { steps, notices })
}

/// The drawing's strokes in screen units and in the file's order, for comparing other routers.
#[doc(hidden)]
pub fn unrouted(bytes: &[u8]) -> Result<Vec<Vec<[f64; 2]>>, Error> {
    let strokes = read_strokes(bytes, &mut Vec::new())?;
    let pairs = |stroke: &Stroke| stroke.iter().map(|point| [point.x, point.y]).collect();
    Ok(strokes.iter().map(pairs).collect())
}

fn read_strokes(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Vec<Stroke>, Error> {
    let page = document::parse(bytes, notices)?;
    let shapes = shapes::collect(&page, notices);
    let strokes = flatten::to_screen(&shapes, notices)?;
    if strokes.is_empty() {
        return Err(Error::NothingToDraw(notices.clone()));
    }
    Ok(strokes)
}

/// Routing adds steps, and how many is known only afterwards, so this may take a few tries.
fn route_to_fit(strokes: &[Stroke], notices: &mut Vec<Notice>) -> Vec<Step> {
    let mut budget = Budget {
        points: MAX_STEPS,
        strokes: MAX_STROKES,
    };
    loop {
        let kept = simplify::simplify(strokes, budget);
        let steps = route::tour(&kept.strokes);
        if steps.len() <= MAX_STEPS {
            if kept.error_units > INVISIBLE_ERROR || kept.dropped_strokes > 0 {
                notices.push(Notice::Simplified {
                    error_units: kept.error_units,
                    dropped_strokes: kept.dropped_strokes,
                });
            }
            return steps;
        }
        let points: usize = kept.strokes.iter().map(Vec::len).sum();
        budget.points = points * MAX_STEPS / steps.len() * UNDERSHOOT_PERCENT / 100;
    }
}
