//! An image in one phosphor's colours.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendColor, BackendCoord, DrawingErrorKind};
use std::convert::Infallible;
use std::sync::Once;

/// The red, green and blue of each level.
pub type Palette = [[u8; 3]; 256];

const FONT: &str = "scope readout";

/// Levels of brightness, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// One level for each pixel.
    pub levels: Vec<u8>,
}

impl Picture {
    /// An unlit picture.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            levels: vec![0; width * height],
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.levels.len() / self.width
    }

    /// Copies in `other`, which is as high, with its left edge at column `left`.
    pub(crate) fn paste(&mut self, other: &Self, left: usize) {
        let rows = self.levels.chunks_exact_mut(self.width);
        for (row, source) in rows.zip(other.levels.chunks_exact(other.width)) {
            row[left..left + other.width].copy_from_slice(source);
        }
    }

    /// Lets `plotters` draw on the picture, with colours from [`ink`].
    pub(crate) fn plot(&mut self, draw: impl FnOnce(&Area<'_>) -> Drawn) {
        draw(&Backend(self).into_drawing_area())
            .expect("the font is built in, and setting a pixel cannot fail");
    }
}

/// A picture as `plotters` sees it.
pub(crate) type Area<'a> = DrawingArea<Backend<'a>, plotters::coord::Shift>;
/// The result of drawing on an [`Area`].
pub(crate) type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;

/// The colour with which `plotters` draws `level`.
pub(crate) fn ink(level: u8) -> RGBColor {
    RGBColor(level, level, level)
}

/// Monospaced lettering, `height_px` high.
pub(crate) fn lettering(height_px: f64, level: u8, align: HPos) -> TextStyle<'static> {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(|| {
        let font = epaint_default_fonts::HACK_REGULAR;
        let registered = plotters::style::register_font(FONT, FontStyle::Normal, font);
        assert!(registered.is_ok(), "the built-in font is valid");
    });
    let font = (FONT, height_px).into_font();
    font.color(&ink(level)).pos(Pos::new(align, VPos::Center))
}

/// Draws in light: a pixel only ever gets brighter.
pub(crate) struct Backend<'a>(&'a mut Picture);

type Plotted = Result<(), DrawingErrorKind<Infallible>>;

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.width as u32, self.0.height() as u32)
    }

    fn ensure_prepared(&mut self) -> Plotted {
        Ok(())
    }

    fn present(&mut self) -> Plotted {
        Ok(())
    }

    #[inline]
    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Plotted {
        let Picture { width, levels } = self.0;
        if let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y))
            && x < *width
            && let Some(level) = levels.get_mut(y * *width + x)
        {
            *level = (*level).max((f64::from(colour.rgb.0) * colour.alpha) as u8);
        }
        Ok(())
    }
}
