//! One picture as a PNG file.

use crate::picture::{Palette, Picture};
use std::io::{self, Write};

/// Writes `picture` exactly, with its palette.
pub fn write(out: impl Write, picture: &Picture, palette: &Palette) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&picture.levels)?;
        writer.finish()
    });
    written.map_err(|error| match error {
        png::EncodingError::IoError(cause) => cause,
        other => io::Error::other(other),
    })
}
