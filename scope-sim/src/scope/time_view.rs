//! The scope's normal mode: each input against time, over one period of the picture.

use super::face::{DIVISIONS, LINE_LEVEL, TEXT_LEVEL, text_height_px};
use crate::picture::{Area, Drawn, Picture, ink, lettering};
use crate::trace::{Axis, FRAME_SECONDS, Trace};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// Samples in one period: about one for each point of a frame.
const RECORD_LENGTH: usize = 8192;
const DWELL_LEVEL: u8 = 190;
const JUMP_LEVEL: u8 = 26;
/// A move between samples of more than this part of the range is drawn as a jump.
const JUMP_SPANS: f32 = 0.03;
const HEADROOM: f32 = 1.1;
const VOLT_LABELS: usize = 6;

/// The latest period of the signal. New samples replace old in place, as on a triggered scope.
pub struct TimeView {
    record: Vec<Option<[f32; 2]>>,
    axes: [Axis; 2],
    period_seconds: f64,
}

impl TimeView {
    /// A view with no signal yet.
    pub fn new() -> Self {
        Self {
            record: vec![None; RECORD_LENGTH],
            axes: [Axis::UNIT; 2],
            period_seconds: FRAME_SECONDS,
        }
    }

    /// Records `trace`.
    pub fn capture(&mut self, trace: &Trace) {
        (self.axes, self.period_seconds) = (trace.axes, trace.period_seconds);
        let probes_per_slot = trace.period_seconds * trace.rate_hz / RECORD_LENGTH as f64;
        let start = trace.phase * RECORD_LENGTH as f64;
        for slot in start.ceil() as usize.. {
            let index = (slot as f64 - start) * probes_per_slot;
            let Some(probe) = trace.probes.get(index as usize) else {
                break;
            };
            self.record[slot % RECORD_LENGTH] = Some(probe.volts);
        }
    }

    /// Plots X above Y.
    pub fn draw(&self, size_px: usize) -> Picture {
        let mut picture = Picture::new(size_px, size_px);
        picture.plot(|area| {
            let mut panels = area.split_evenly((2, 1)).into_iter().enumerate();
            panels.try_for_each(|(channel, panel)| self.draw_channel(&panel, channel, size_px))
        });
        picture
    }

    fn draw_channel(&self, panel: &Area<'_>, channel: usize, size_px: usize) -> Drawn {
        let axis = self.axes[channel];
        let reach = axis.span_volts * HEADROOM / 2.0;
        let period_ms = (self.period_seconds * 1e3) as f32;
        let text_px = text_height_px(size_px);
        let text = lettering(text_px, TEXT_LEVEL, HPos::Center);
        // An inverted input is plotted as its negative, so that it is the same way up as in XY.
        let sign = axis.span_volts.signum();
        let centre = axis.centre_volts * sign;
        let name = ["X", "Y"][channel];
        let inverted = if sign < 0.0 { ", inverted" } else { "" };
        let mut chart = ChartBuilder::on(panel)
            .margin(text_px / 2.0)
            .margin_right(text_px)
            .x_label_area_size(3.0 * text_px)
            .y_label_area_size(4.5 * text_px)
            .build_cartesian_2d(0.0..period_ms, centre - reach.abs()..centre + reach.abs())?;
        chart
            .configure_mesh()
            .x_labels(DIVISIONS as usize)
            .y_labels(VOLT_LABELS)
            .max_light_lines(0)
            .bold_line_style(ink(LINE_LEVEL))
            .axis_style(ink(LINE_LEVEL))
            .label_style(text)
            .x_desc("milliseconds")
            .y_desc(format!("{name}{inverted}, volts"))
            .draw()?;

        let sample = |slot: usize| {
            let time = period_ms * slot as f32 / RECORD_LENGTH as f32;
            Some((time, self.record[slot]?[channel] * sign))
        };
        let moves = (1..RECORD_LENGTH).filter_map(|slot| sample(slot - 1).zip(sample(slot)));
        chart.draw_series(moves.map(|(from, to)| {
            let is_jump = (to.1 - from.1).abs() > JUMP_SPANS * axis.span_volts.abs();
            let level = if is_jump { JUMP_LEVEL } else { DWELL_LEVEL };
            PathElement::new([from, to], ink(level))
        }))?;
        let dwells = (0..RECORD_LENGTH).filter_map(sample);
        chart.draw_series(dwells.map(|at| Pixel::new(at, ink(DWELL_LEVEL))))?;
        Ok(())
    }
}
