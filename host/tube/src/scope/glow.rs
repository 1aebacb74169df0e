//! The halo that light scattered in the tube's glass puts around a bright trace.

use super::tone;
use crate::phosphor::{TILE_COLUMNS, TILE_ROWS, Tiles};
use multiversion::multiversion;
use std::array::from_fn;

/// The halo is smooth, so it is worked out on cells this many pixels wide.
const CELL_PX: usize = 4;
/// A pixel's centre is an odd number of these parts of a cell from a cell's centre.
const PARTS: u16 = 2 * CELL_PX as u16;
/// The cells at this many distances are added in one pass over a row.
const TAPS: usize = 4;
/// Rows of cells are blurred downwards this many at a time.
const BAND_ROWS: usize = 16;
/// The part of the light that is scattered into the halo.
const SCATTERED: f32 = 0.08;
/// The halo falls by a factor of e over this part of the screen.
const FALLOFF_SCREENS: f32 = 0.011;
const REACH_FALLOFFS: f32 = 5.0;

/// A blurred copy of the screen, as the levels that it would have by itself.
pub struct Glow {
    rows: usize,
    /// Cells in a row: as many as whole tiles have.
    columns: usize,
    /// The weight of the cells at each distance, one way and the other.
    kernel: Vec<f32>,
    /// Rows of cells, blurred along their length, with as many dark rows around as the kernel needs.
    blurred_across: Vec<f32>,
    /// Rows of cells, blurred both ways and stretched to one value a pixel.
    stretched: Vec<u16>,
}

/// The glow along one row of pixels, which lies between two rows of cells.
pub struct GlowRow<'a> {
    pub above: &'a [u16],
    pub below: &'a [u16],
    share_below: u16,
}

impl GlowRow<'_> {
    /// The level of a pixel in 256ths, given the values `above` and `below` it.
    #[inline(always)]
    pub fn between(&self, above: u16, below: u16) -> u16 {
        above * (PARTS - self.share_below) + below * self.share_below
    }
}

impl Glow {
    /// The glow of a dark screen.
    pub fn new(size_px: usize) -> Self {
        let rows = size_px.div_ceil(CELL_PX);
        let columns = size_px.next_multiple_of(TILE_COLUMNS) / CELL_PX;
        let falloff_cells = FALLOFF_SCREENS * rows as f32;
        let reach = (REACH_FALLOFFS * falloff_cells).ceil() as usize;
        // Rounded at the top, or the product of the two blurs would be a star.
        let weight = |cell: usize| (cell as f32 / falloff_cells).cosh().recip();
        let mut kernel: Vec<f32> = (0..=reach).map(weight).collect();
        // The middle cell is counted both ways.
        kernel[0] /= 2.0;
        let total = 2.0 * kernel.iter().sum::<f32>() * CELL_PX as f32;
        kernel.iter_mut().for_each(|weight| *weight /= total);
        kernel.resize(kernel.len().next_multiple_of(TAPS), 0.0);
        Self {
            rows,
            columns,
            blurred_across: vec![0.0; (rows + 2 * kernel.len()) * columns],
            stretched: vec![0; rows * columns * CELL_PX],
            kernel,
        }
    }

    /// Works out the glow of `tiles`.
    pub fn update(&mut self, tiles: &Tiles) {
        let (kernel, columns) = (&self.kernel, self.columns);
        let strip_len = TILE_ROWS / CELL_PX * columns;
        let strips = tiles.size_px().div_ceil(TILE_ROWS);
        let on_screen =
            &mut self.blurred_across[(kernel.len() - 1) * columns..][..strips * strip_len];
        for (strip, out) in on_screen.chunks_mut(strip_len).enumerate() {
            blur_across(tiles, strip, kernel, out);
        }
        let band_len = BAND_ROWS * columns;
        for (band, out) in self.stretched.chunks_mut(band_len * CELL_PX).enumerate() {
            blur_down(
                &self.blurred_across[band * band_len..],
                columns,
                kernel,
                out,
            );
        }
    }

    /// The glow on a row of pixels.
    #[inline(always)]
    pub fn row(&self, row: usize) -> GlowRow<'_> {
        let parts = (2 * row + 1).saturating_sub(CELL_PX);
        let (above, width) = (parts / usize::from(PARTS), self.columns * CELL_PX);
        let cell_row = |row: usize| &self.stretched[row.min(self.rows - 1) * width..][..width];
        GlowRow {
            above: cell_row(above),
            below: cell_row(above + 1),
            share_below: (parts % usize::from(PARTS)) as u16,
        }
    }
}

#[multiversion(targets = "simd")]
fn blur_across(tiles: &Tiles, strip: usize, kernel: &[f32], out: &mut [f32]) {
    out.fill(0.0);
    if tiles.lit_in(strip).next().is_none() {
        return;
    }
    let (reach, columns) = (kernel.len() - 1, out.len() / (TILE_ROWS / CELL_PX));
    let mut cells = vec![0.0; columns + 2 * reach];
    let mut sums_down = vec![0.0; columns * CELL_PX];
    for (out, top) in out
        .chunks_exact_mut(columns)
        .zip((strip * TILE_ROWS..).step_by(CELL_PX))
    {
        let rows: [_; CELL_PX] = from_fn(|row| tiles.tile_rows(top + row));
        for tile in tiles.lit_in(strip) {
            let [first, second, third, fourth] = from_fn(|row| &rows[row][tile]);
            sums_down.as_chunks_mut::<TILE_COLUMNS>().0[tile] = from_fn(|column| {
                (first[column] + second[column]) + (third[column] + fourth[column])
            });
        }
        for (cell, &[first, second, third, fourth]) in
            cells[reach..].iter_mut().zip(sums_down.as_chunks().0)
        {
            *cell = (first + second) + (third + fourth);
        }
        blur(kernel, &cells, 1, out);
    }
}

/// Makes the rows that start a kernel's reach into `rows`.
#[multiversion(targets = "simd")]
fn blur_down(rows: &[f32], columns: usize, kernel: &[f32], out: &mut [u16]) {
    // Rows follow each other, so a band of them is one long loop.
    let mut light = vec![0.0; out.len() / CELL_PX];
    blur(kernel, rows, columns, &mut light);
    let mut cells = vec![0; light.len() + 2];
    for (cell, light) in cells[1..].iter_mut().zip(light) {
        *cell = tone::fine_level(SCATTERED * light) / PARTS;
    }
    let (pixels, _) = out.as_chunks_mut();
    let stretch = |before: u16, cell: u16, after: u16| {
        let mix = |other: u16, share: u16| (cell * (PARTS - share) + other * share) / PARTS;
        [mix(before, 3), mix(before, 1), mix(after, 1), mix(after, 3)]
    };
    let around = cells.iter().zip(&cells[1..]).zip(&cells[2..]);
    for (pixels, ((&before, &cell), &after)) in pixels.iter_mut().zip(around) {
        *pixels = stretch(before, cell, after);
    }
    // A row's ends have no neighbours beyond them.
    for (pixels, cells) in pixels
        .chunks_exact_mut(columns)
        .zip(cells[1..].chunks_exact(columns))
    {
        let last = columns - 1;
        pixels[0] = stretch(cells[0], cells[0], cells[1]);
        pixels[last] = stretch(cells[last - 1], cells[last], cells[last]);
    }
}

/// Adds to `totals` a blur of `cells`, whose neighbours are `step` apart and begin a reach early.
#[inline(always)]
fn blur(kernel: &[f32], cells: &[f32], step: usize, totals: &mut [f32]) {
    let (reach, count) = (kernel.len() - 1, totals.len());
    for (pass, &weights) in kernel.as_chunks::<TAPS>().0.iter().enumerate() {
        let from = |offset: usize| &cells[offset * step..][..count];
        let before: [_; TAPS] = from_fn(|tap| from(reach - pass * TAPS - tap));
        let after: [_; TAPS] = from_fn(|tap| from(reach + pass * TAPS + tap));
        for (cell, total) in totals.iter_mut().enumerate() {
            let tap = |tap: usize| (before[tap][cell] + after[tap][cell]) * weights[tap];
            *total += (tap(0) + tap(1)) + (tap(2) + tap(3));
        }
    }
}
