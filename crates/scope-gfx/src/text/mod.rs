//! Text in the library's own stroke font.

mod glyphs;

use crate::{Canvas, Fixed, Point, Transform};
use core::fmt::{self, Display, Write};
use glyphs::{ADVANCE, CAP_HEIGHT, GLYPH_WIDTH, LINE_PITCH, glyph};

/// Aligning a line needs its length first, so it is collected. Longer lines wrap.
const MAX_LINE_CHARS: usize = 96;

/// Which part of each line is at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// The size and alignment of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    height: i32,
    align: Align,
}

impl TextStyle {
    /// Left-aligned text whose capitals are `height` units tall.
    ///
    /// Characters are 0.8 of that apart, and lines 1.6.
    pub const fn new(height: i32) -> Self {
        Self {
            height,
            align: Align::Left,
        }
    }

    /// The same size, aligned as `align`.
    #[must_use]
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// How wide a line of `characters` is.
    pub const fn width(self, characters: u16) -> i32 {
        line_width(characters as i32).saturating_mul(self.height) / CAP_HEIGHT
    }
}

const fn line_width(characters: i32) -> i32 {
    if characters == 0 {
        0
    } else {
        (characters - 1) * ADVANCE + GLYPH_WIDTH
    }
}

impl Canvas<'_> {
    /// Writes `text` with the baseline of its first line at `at`.
    ///
    /// The font has printable ASCII; any other character is a box. `\n` starts a new line.
    ///
    /// ```
    /// use scope_gfx::{Align, DisplayList, Point, TextStyle};
    ///
    /// let mut list = DisplayList::new();
    /// let style = TextStyle::new(200).align(Align::Center);
    /// list.canvas().text(Point::CENTER, style, format_args!("LAP {}", 3));
    /// assert_eq!(list.strokes().len(), 4);
    /// ```
    pub fn text(&mut self, at: Point, style: TextStyle, text: impl Display) {
        let scale = Fixed::saturating_from_num(style.height) / CAP_HEIGHT;
        let mut typesetter = Typesetter {
            canvas: self.transformed(Transform::at(at).scaled(scale)),
            align: style.align,
            line: heapless::Vec::new(),
            baseline: 0,
        };
        // Only a faulty `Display` can fail, and what it wrote until then is still worth showing.
        let _ = write!(typesetter, "{text}");
        typesetter.finish_line();
    }
}

struct Typesetter<'a> {
    canvas: Canvas<'a>,
    align: Align,
    line: heapless::Vec<u8, MAX_LINE_CHARS>,
    baseline: i32,
}

impl Typesetter<'_> {
    fn finish_line(&mut self) {
        let width = line_width(self.line.len() as i32);
        let left = match self.align {
            Align::Left => 0,
            Align::Center => -width / 2,
            Align::Right => -width,
        };
        let mut canvas = self
            .canvas
            .transformed(Transform::at(Point::new(left, self.baseline)));
        for (column, &code) in (0..).zip(&self.line) {
            canvas.shape_shifted(glyph(code), column * ADVANCE);
        }
        self.line.clear();
        self.baseline = self.baseline.saturating_sub(LINE_PITCH);
    }
}

impl Write for Typesetter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if character == '\n' || self.line.is_full() {
                self.finish_line();
            }
            if character != '\n' {
                let code = u8::try_from(character).unwrap_or(u8::MAX);
                self.line.push(code).map_err(|_| fmt::Error)?;
            }
        }
        Ok(())
    }
}
