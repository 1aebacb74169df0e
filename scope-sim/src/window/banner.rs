//! A block of text across the window.

use crate::picture::{Picture, letter_width_px, lettering};
use crate::scope::text_height_px;
use plotters::style::text_anchor::HPos;

const TEXT_LEVEL: u8 = 120;
/// In text heights.
const LINE_PITCH: f64 = 1.25;
const MAX_LINES: usize = 12;

/// Text and its picture, which is redrawn only on a change.
#[derive(Default)]
pub struct Banner {
    drawn: Option<(String, [usize; 2], Picture)>,
}

impl Banner {
    /// `text` wrapped to the width of a window of `size`. No text takes no rows.
    pub fn picture(&mut self, text: &str, size: [usize; 2]) -> &Picture {
        self.drawn
            .take_if(|drawn| drawn.0 != text || drawn.1 != size);
        let draw = || (text.to_owned(), size, draw(text, size));
        &self.drawn.get_or_insert_with(draw).2
    }
}

fn draw(text: &str, [width, height]: [usize; 2]) -> Picture {
    if text.is_empty() {
        return Picture::new(width, 0);
    }
    let text_px = text_height_px(width.min(height));
    let letters = (width as f64 - 2.0 * text_px) / f64::from(letter_width_px(text_px));
    let mut lines = textwrap::wrap(text, (letters as usize).max(1));
    lines.truncate(MAX_LINES);
    let pitch = text_px * LINE_PITCH;
    let mut picture = Picture::new(width, (pitch * (lines.len() + 1) as f64) as usize);
    let style = lettering(text_px, TEXT_LEVEL, HPos::Left);
    picture.plot(|area| {
        lines.iter().zip(1..).try_for_each(|(line, number)| {
            let y = pitch * f64::from(number);
            area.draw_text(line, &style, (text_px as i32, y as i32))
        })
    });
    picture
}
