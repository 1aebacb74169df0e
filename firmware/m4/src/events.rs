//! The event system's wiring, by which timers, pin, DACs and ADC start each other.

use atsamd_hal::pac::Evsys;

const FROM_EXTINT1: u8 = 19;
const FROM_TCC0_OVERFLOW: u8 = 41;
const FROM_TC5_OVERFLOW: u8 = 88;

const TO_TC0: usize = 44;
const TO_TC2: usize = 46;
const TO_ADC0_START: usize = 55;
const TO_DAC0_START: usize = 61;
const TO_DAC1_START: usize = 62;

const CHANNELS: [(u8, &[usize]); 3] = [
    (FROM_TC5_OVERFLOW, &[TO_DAC0_START, TO_DAC1_START]),
    (FROM_EXTINT1, &[TO_TC0, TO_TC2]),
    (FROM_TCC0_OVERFLOW, &[TO_ADC0_START]),
];

pub fn connect(evsys: &Evsys) {
    for (channel, (generator, users)) in CHANNELS.into_iter().enumerate() {
        // SAFETY: the generators exist. A user names its channel by the channel's number plus one.
        unsafe {
            for &user in users {
                evsys
                    .user(user)
                    .write(|w| w.channel().bits(channel as u8 + 1));
            }
            let control = evsys.channels(channel).channel();
            control.write(|w| w.evgen().bits(generator).path().asynchronous());
        }
    }
}
