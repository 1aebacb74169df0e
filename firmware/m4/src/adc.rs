//! TCC0 starts each conversion. One DMA channel steps the ADC through its inputs, and another
//! stores the results in the ring.

use crate::clocks::TIMER_HZ;
use crate::dma::Channel;
use atsamd_hal::calibration;
use atsamd_hal::pac::dmac::channel::chctrla::Trigsrcselect;
use atsamd_hal::pac::{Adc0, Tcc0};
use firmware_common::{SCANS_PER_SECOND, ScanRing};

const CONVERSIONS_PER_SECOND: u32 = SCANS_PER_SECOND * ScanRing::INPUTS as u32;
const _: () = assert!(TIMER_HZ.is_multiple_of(CONVERSIONS_PER_SECOND));
/// The ADC's numbers for A5, A4, A3, A2 and SDA.
const INPUTS: [u32; ScanRing::INPUTS] = [3, 2, 4, 6, 14];
const AGAINST_GROUND: u32 = 0x18 << 8;
/// About 4 µs, enough for a 10 kΩ potentiometer to charge the sampling capacitor.
const SAMPLING_CLOCKS: u8 = 32;

pub fn start(adc: &Adc0, timer: &Tcc0) {
    let sequence = INPUTS.map(|input| input | AGAINST_GROUND);
    let Some(sequence) = cortex_m::singleton!(: [u32; ScanRing::INPUTS] = sequence) else {
        return;
    };
    let inputs = Channel::AdcInputs.first_descriptor();
    inputs.send(sequence, adc.dseqdata().as_ptr() as u32, false, inputs);
    Channel::AdcInputs.start(Trigsrcselect::Adc0Seq);

    let results = Channel::AdcResults.first_descriptor();
    let (register, ring) = (adc.result().as_ptr() as u32, ScanRing::get().address());
    results.collect(register, ring, ScanRing::HALFWORDS.into(), results);
    Channel::AdcResults.start(Trigsrcselect::Adc0Resrdy);

    power_up(adc);
    timer.evctrl().write(|w| w.ovfeo().set_bit());
    // SAFETY: the period fits the counter.
    timer
        .per()
        .write(|w| unsafe { w.bits(TIMER_HZ / CONVERSIONS_PER_SECOND - 1) });
    while timer.syncbusy().read().per().bit() {}
    timer.ctrla().write(|w| w.enable().set_bit());
}

fn power_up(adc: &Adc0) {
    // SAFETY: each number fits its field.
    unsafe {
        adc.calib().write(|w| {
            w.biascomp().bits(calibration::adc0_biascomp_scale_cal());
            w.biasrefbuf().bits(calibration::adc0_biasref_scale_cal());
            w.biasr2r().bits(calibration::adc0_biasr2r_scale_cal())
        });
        adc.sampctrl()
            .write(|w| w.samplen().bits(SAMPLING_CLOCKS - 1));
    }
    // This reference is the whole 3.3 V supply.
    adc.refctrl().write(|w| w.refsel().intvcc1());
    adc.evctrl().write(|w| w.startei().set_bit());
    adc.dseqctrl().write(|w| w.inputctrl().set_bit());
    while adc.syncbusy().read().bits() != 0 {}
    adc.ctrla()
        .write(|w| w.prescaler().div8().enable().set_bit());
    while adc.syncbusy().read().bits() != 0 {}
}
