//! The scope's front panel.

use crate::ranges::within;
use clap::{Args, ValueEnum};

/// The least and greatest width of a picture, in pixels.
pub const SIZE_RANGE_PX: (usize, usize) = (128, 4096);
/// The least and greatest spot size, as a multiple of the usual one.
pub const FOCUS_RANGE: (f64, f64) = (0.5, 8.0);
/// The least and greatest brightness, as a multiple of the usual one.
pub const INTENSITY_RANGE: (f64, f64) = (0.01, 100.0);
/// The shortest and longest time constant of the phosphor.
pub const PERSISTENCE_RANGE_MS: (f64, f64) = (0.1, 5000.0);

/// The kinds of scope that people own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Preset {
    /// A tube with no Z input, so jumps show faintly
    #[value(alias = "analog")]
    Analogue,
    /// A tube whose Z input blanks the jumps
    #[value(alias = "analog-z")]
    AnalogueZ,
    /// A tube with both inputs AC-coupled, so the picture shifts and smears
    AcCoupled,
    /// A digital scope, which shows each record as 8-bit dots
    Digital,
}

/// The colour of the trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[expect(missing_docs, reason = "clap would print them, and they say nothing")]
pub enum Colour {
    Green,
    Blue,
    Amber,
    White,
}

/// What the screen plots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum View {
    /// Y against X: the picture
    Xy,
    /// X and Y against time
    Time,
    /// The two side by side
    Both,
}

impl View {
    /// How many square screens stand side by side.
    pub fn screens(self) -> usize {
        if self == Self::Both { 2 } else { 1 }
    }
}

/// Every setting of the scope.
#[derive(Args, Clone, Debug, PartialEq)]
#[command(next_help_heading = "Scope")]
pub struct Knobs {
    /// The kind of scope
    #[arg(long, value_enum, ignore_case = true, default_value_t = USUAL.preset)]
    pub preset: Preset,
    /// What the screen plots
    #[arg(long, value_enum, ignore_case = true, default_value_t = USUAL.view)]
    pub view: View,
    /// The phosphor's colour
    #[arg(long, alias = "color", value_enum, ignore_case = true, default_value_t = USUAL.colour)]
    pub colour: Colour,
    /// The spot's size, as a multiple of the usual one (0.5 to 8)
    #[arg(long, value_name = "TIMES", default_value_t = USUAL.focus, value_parser = within(FOCUS_RANGE.0, FOCUS_RANGE.1))]
    pub focus: f64,
    /// The beam's brightness, as a multiple of the usual one (0.01 to 100)
    #[arg(long, value_name = "TIMES", default_value_t = USUAL.intensity, value_parser = within(INTENSITY_RANGE.0, INTENSITY_RANGE.1))]
    pub intensity: f64,
    /// The time in which the phosphor fades to 37% (0.1 to 5000)
    #[arg(long = "persistence", value_name = "MILLISECONDS", default_value_t = USUAL.persistence_ms, value_parser = within(PERSISTENCE_RANGE_MS.0, PERSISTENCE_RANGE_MS.1))]
    pub persistence_ms: f64,
    /// The digital scope's samples a second (1000 to 100000000)
    #[arg(long, value_name = "HZ", default_value_t = USUAL.scope_rate, value_parser = within(1e3, 1e8))]
    pub scope_rate: f64,
    /// The digital scope's record length (100 to 1000000)
    #[arg(long, value_name = "SAMPLES", default_value_t = USUAL.record_length, value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
    pub record_length: u32,
    /// Leave out the graticule and the readouts
    #[arg(long)]
    pub no_graticule: bool,
}

const USUAL: Knobs = Knobs {
    preset: Preset::Analogue,
    view: View::Xy,
    colour: Colour::Green,
    focus: 1.0,
    intensity: 1.0,
    persistence_ms: 3.0,
    scope_rate: 1e6,
    record_length: 20_000,
    no_graticule: false,
};

impl Default for Knobs {
    fn default() -> Self {
        USUAL
    }
}

/// The name by which a flag takes `value`.
pub fn flag_name(value: impl ValueEnum) -> String {
    let name = value.to_possible_value();
    name.map_or_else(String::new, |name| name.get_name().to_owned())
}
