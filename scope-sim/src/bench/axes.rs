//! How someone at the bench would set the scope's position and gain.

use super::dac::{Dac, HIGHEST_VOLTS, LOWEST_VOLTS, TOP_CODE};
use super::generator::Generator;
use super::{Adder, BenchSetup};
use crate::trace::Axis;
use scope_gfx::{Rig, Sample};

/// The setting that fits the screen's border to the graticule, while `samples` are put out.
pub fn fit_axes(rig: Rig, setup: &BenchSetup, samples: &[Sample]) -> [Axis; 2] {
    let [x, y] = match rig {
        Rig::Xy => [Dac::AXIS; 2],
        Rig::Sweep => [Generator::AXIS, adder_axis(setup, samples)],
    };
    [x.inverted_if(setup.invert_x), y.inverted_if(setup.invert_y)]
}

/// The adder's output spans one DAC's range, at the gain of the weaker input, upside down.
fn adder_axis(setup: &BenchSetup, samples: &[Sample]) -> Axis {
    let gains = [setup.dac0_ohms, setup.dac1_ohms].map(|ohms| (Adder::STOCK_OHMS / ohms) as f32);
    let both_at = |volts: f32| -volts * (gains[0] + gains[1]);
    let span_volts = Dac::AXIS.span_volts * gains[0].min(gains[1]);
    // `mirror_y` hangs the picture from the top of both DACs' ranges.
    if samples
        .iter()
        .any(|sample| sample.dac0 + sample.dac1 > TOP_CODE)
    {
        Axis::between(both_at(HIGHEST_VOLTS) + span_volts, both_at(HIGHEST_VOLTS))
    } else {
        Axis::between(both_at(LOWEST_VOLTS), both_at(LOWEST_VOLTS) - span_volts)
    }
}
