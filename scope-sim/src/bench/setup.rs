//! How the bench is wired and set.

use super::Adder;
use crate::ranges::within;
use clap::Args;

/// The generator's knobs, the adder's resistors, and the mistakes that can be made with them.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Bench")]
pub struct BenchSetup {
    /// Frequency of the sweep rig's triangle (1 to 500); a board follows up to 300
    #[arg(long, value_name = "HZ", default_value_t = STOCK.sweep_hz, value_parser = within(1.0, 500.0))]
    pub sweep_hz: f64,
    /// How far the triangle's frequency wanders, in parts per million (up to 50000)
    #[arg(long, value_name = "PPM", default_value_t = STOCK.drift_ppm, value_parser = within(0.0, 50_000.0))]
    pub drift_ppm: f64,
    /// How much one period differs from another, peak to peak (up to 1000)
    #[arg(long, value_name = "MICROSECONDS", default_value_t = STOCK.jitter_us, value_parser = within(0.0, 1000.0))]
    pub jitter_us: f64,
    /// Where the sync output rises: 0 at the triangle's trough, 90 at its rising midpoint
    #[arg(long, value_name = "DEGREES", default_value_t = STOCK.sync_degrees, value_parser = within(0.0, 360.0))]
    pub sync_degrees: f64,
    /// The adder's resistor from DAC0; the feedback resistor is 10000
    #[arg(long, value_name = "OHMS", default_value_t = STOCK.dac0_ohms, value_parser = within(1e3, 1e6))]
    pub dac0_ohms: f64,
    /// The adder's resistor from DAC1
    #[arg(long, value_name = "OHMS", default_value_t = STOCK.dac1_ohms, value_parser = within(1e3, 1e6))]
    pub dac1_ohms: f64,
    /// Noise on each DAC, peak to peak; one Due was measured at 20 (up to 200)
    #[arg(long, value_name = "MILLIVOLTS", default_value_t = STOCK.noise_mv, value_parser = within(0.0, 200.0))]
    pub noise_mv: f64,
    /// Turn the picture left to right
    #[arg(long)]
    pub invert_x: bool,
    /// Turn the picture upside down, as the adder does to a scope with no invert switch
    #[arg(long)]
    pub invert_y: bool,
}

const STOCK: BenchSetup = BenchSetup {
    sweep_hz: 60.0,
    drift_ppm: 50.0,
    jitter_us: 1.0,
    sync_degrees: 0.0,
    dac0_ohms: Adder::STOCK_OHMS,
    dac1_ohms: Adder::STOCK_OHMS,
    noise_mv: 2.0,
    invert_x: false,
    invert_y: false,
};

impl Default for BenchSetup {
    fn default() -> Self {
        STOCK
    }
}
