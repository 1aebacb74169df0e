//! Lets `plotters` draw on a [`Picture`].

use super::Picture;
use ab_glyph::{Font, FontRef, ScaleFont};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendTextStyle, DrawingErrorKind};
use std::convert::Infallible;
use std::sync::LazyLock;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid")
});

/// A picture as `plotters` sees it.
pub type Area<'a> = DrawingArea<Backend<'a>, plotters::coord::Shift>;
/// The result of drawing on an [`Area`].
pub type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;

type Plotted<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

impl Picture {
    /// Lets `plotters` draw on the picture, with colours from [`ink`].
    pub(crate) fn plot(&mut self, draw: impl FnOnce(&Area<'_>) -> Drawn) {
        draw(&Backend(self).into_drawing_area()).expect("setting a pixel cannot fail");
    }
}

/// The colour with which `plotters` draws `level`.
pub fn ink(level: u8) -> RGBColor {
    RGBColor(level, level, level)
}

/// Monospaced lettering, `height_px` high.
pub fn lettering(height_px: f64, level: u8, align: HPos) -> TextStyle<'static> {
    let font = (FontFamily::Monospace, height_px).into_font();
    font.color(&ink(level)).pos(Pos::new(align, VPos::Center))
}

/// The pitch of that lettering: whole pixels, so that every copy of a letter looks the same.
pub fn letter_width_px(height_px: f64) -> u32 {
    let font = FONT.as_scaled(height_px as f32);
    font.h_advance(font.glyph_id('0')).round() as u32
}

/// Draws in light: a pixel only ever gets brighter.
pub struct Backend<'a>(&'a mut Picture);

impl Backend<'_> {
    #[inline]
    fn light(&mut self, (x, y): BackendCoord, level: f64) {
        let Picture { width, levels } = self.0;
        if let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y))
            && x < *width
            && let Some(pixel) = levels.get_mut(y * *width + x)
        {
            *pixel = (*pixel).max(level as u8);
        }
    }
}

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
    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Plotted {
        self.light(at, f64::from(colour.rgb.0) * colour.alpha);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Plotted<(u32, u32)> {
        let width = text.chars().count() as u32 * letter_width_px(style.size());
        Ok((width, style.size() as u32))
    }

    /// `plotters`' own lettering ignores each glyph's bearing, which scatters a monospaced font.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        at: BackendCoord,
    ) -> Plotted {
        let (width, height) = self.estimate_text_size(text, style)?;
        let left = match style.anchor().h_pos {
            HPos::Left => 0,
            HPos::Center => width / 2,
            HPos::Right => width,
        };
        let top = match style.anchor().v_pos {
            VPos::Top => 0,
            VPos::Center => height / 2,
            VPos::Bottom => height,
        };
        let font = FONT.as_scaled(style.size() as f32);
        let baseline = font.ascent().round() as i32 - top as i32;
        let (level, turn) = (f64::from(style.color().rgb.0), style.transform());
        let pens = (-(left as i32)..).step_by(letter_width_px(style.size()) as usize);
        for (letter, pen) in text.chars().zip(pens) {
            let Some(outline) = font.outline_glyph(font.scaled_glyph(letter)) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            let corner = (pen + corner.x as i32, baseline + corner.y as i32);
            outline.draw(|x, y, coverage| {
                let (x, y) = turn.transform(corner.0 + x as i32, corner.1 + y as i32);
                self.light((at.0 + x, at.1 + y), level * f64::from(coverage));
            });
        }
        Ok(())
    }
}
