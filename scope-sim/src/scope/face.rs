//! What is on the screen besides the trace: the graticule and the readouts.

use crate::picture::{Area, Drawn, Picture, ink, lettering};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// The part of the picture's width that the graticule takes.
pub const GRATICULE_SCREENS: f32 = 0.91;
/// Squares along each side of the graticule.
pub const DIVISIONS: i32 = 10;
/// The level of the graticule's lines.
pub const LINE_LEVEL: u8 = 16;
/// The level of lettering.
pub const TEXT_LEVEL: u8 = 78;

const TICKS_PER_DIVISION: i32 = 5;
const TICK_SCREENS: f32 = 0.005;
const TEXT_SCREENS: f64 = 0.02;
const SMALLEST_TEXT_PX: f64 = 11.0;

/// The words in the corners of the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Readouts {
    pub top: [String; 2],
    pub bottom: [String; 2],
}

/// The height of lettering on a screen of `size_px`.
pub fn text_height_px(size_px: usize) -> f64 {
    (size_px as f64 * TEXT_SCREENS).max(SMALLEST_TEXT_PX)
}

/// Draws the face of a screen of `size_px`.
pub fn draw(size_px: usize, readouts: &Readouts) -> Picture {
    let mut face = Picture::new(size_px, size_px);
    face.plot(|area| {
        draw_graticule(area, size_px)?;
        draw_readouts(area, size_px, readouts)
    });
    face
}

/// The pixel that is `divisions` from the graticule's top or left edge.
fn pixel(size_px: usize, divisions: f32) -> i32 {
    let from_centre = (divisions / DIVISIONS as f32 - 0.5) * GRATICULE_SCREENS;
    ((0.5 + from_centre) * size_px as f32) as i32
}

fn draw_graticule(area: &Area<'_>, size_px: usize) -> Drawn {
    let centre = size_px as i32 / 2;
    let tick = (TICK_SCREENS * size_px as f32).ceil() as i32;
    for step in 0..=DIVISIONS * TICKS_PER_DIVISION {
        let at = pixel(size_px, step as f32 / TICKS_PER_DIVISION as f32);
        let ends = if step % TICKS_PER_DIVISION == 0 {
            [pixel(size_px, 0.0), pixel(size_px, DIVISIONS as f32)]
        } else {
            [centre - tick, centre + tick]
        };
        for line in [ends.map(|y| (at, y)), ends.map(|x| (x, at))] {
            area.draw(&PathElement::new(line, ink(LINE_LEVEL)))?;
        }
    }
    Ok(())
}

fn draw_readouts(area: &Area<'_>, size_px: usize, readouts: &Readouts) -> Drawn {
    let (near, far) = (pixel(size_px, 0.0), pixel(size_px, DIVISIONS as f32));
    let height_px = text_height_px(size_px);
    if height_px > f64::from(near) {
        return Ok(());
    }
    let style = |align| lettering(height_px, TEXT_LEVEL, align);
    for ([left, right], y) in [
        (&readouts.top, near / 2),
        (&readouts.bottom, far + near / 2),
    ] {
        area.draw_text(left, &style(HPos::Left), (near, y))?;
        area.draw_text(right, &style(HPos::Right), (far, y))?;
    }
    Ok(())
}
