//! Potentiometers and microphones, which DMA scans into a ring without the core's help.

use core::sync::atomic::{AtomicU16, Ordering};
use scope_console::inputs::{Microphone, steering_from_pot};
use scope_console::{Fitted, Steering};
use scope_games::Controls;

/// How often all the inputs are converted.
pub const SCANS_PER_SECOND: u32 = Microphone::SAMPLE_RATE_HZ;

// The places in a scan. They run from A5 down, which is the order that the Due's ADC keeps.
const MICROPHONES: [usize; 2] = [1, 0];
const BRAKE: usize = 2;
const THROTTLE: usize = 3;
const STEERING: usize = 4;
/// Three ticks: the one being read, the one being written, and one for a late frame.
const RING_SCANS: usize = 3 * SCANS_PER_SECOND as usize / 60;
/// The newest scans are left for the next tick, since DMA may not have delivered them yet.
const SCANS_IN_FLIGHT: u32 = 2;

type Scan = [AtomicU16; ScanRing::INPUTS];

/// Where DMA writes 12-bit codes, round and round: A5, A4, A3, A2, then the steering input.
pub struct ScanRing([Scan; RING_SCANS]);

impl ScanRing {
    /// The conversions in one scan.
    pub const INPUTS: usize = 5;
    /// The conversions in the ring.
    pub const HALFWORDS: u16 = (RING_SCANS * Self::INPUTS) as u16;

    /// The one ring.
    pub fn get() -> &'static Self {
        static RING: ScanRing = ScanRing([const { [const { AtomicU16::new(0) }; _] }; _]);
        &RING
    }

    /// The address of the first conversion.
    pub fn address(&self) -> u32 {
        self.0.as_ptr() as u32
    }
}

/// Reads the ring by the beam's clock, not by how far DMA happens to have got, so that each tick
/// gets the same scans however long the ticks before it took.
pub(crate) struct Analog {
    fitted: Fitted,
    scan_ticks: u32,
    read_until_ticks: u32,
    next_scan: usize,
    latest: [u16; ScanRing::INPUTS],
    microphones: [Microphone; 2],
}

impl Analog {
    /// `None` when no analogue control is fitted.
    pub fn new(fitted: Fitted, timer_hz: u32) -> Option<Self> {
        let has_knob = fitted.throttle || fitted.brake || has_steering_pot(fitted);
        let scan_ticks = timer_hz / SCANS_PER_SECOND;
        (has_knob || fitted.microphones > 0).then(|| Self {
            fitted,
            scan_ticks,
            read_until_ticks: SCANS_IN_FLIGHT * scan_ticks,
            next_scan: 0,
            latest: [0; _],
            microphones: [const { Microphone::new(SCANS_PER_SECOND) }; 2],
        })
    }

    pub fn read(&mut self, now_ticks: u32, controls: &mut Controls) {
        let scans = self.take_scans(now_ticks);
        let code = |code: &AtomicU16| code.load(Ordering::Relaxed);
        if let Some(scan) = scans.clone().next_back() {
            self.latest = scan.each_ref().map(code);
        }
        controls.throttle = self.fitted.throttle.then_some(self.latest[THROTTLE]);
        controls.brake = self.fitted.brake.then_some(self.latest[BRAKE]);
        if has_steering_pot(self.fitted) {
            controls.steering = Some(steering_from_pot(self.latest[STEERING]));
        }

        let fitted = self
            .microphones
            .iter_mut()
            .take(self.fitted.microphones.into());
        for (player, microphone) in fitted.enumerate() {
            microphone.listen(scans.clone().map(|scan| code(&scan[MICROPHONES[player]])));
            controls.voices[player] = Some(microphone.take_voice());
        }
    }

    fn take_scans(
        &mut self,
        now_ticks: u32,
    ) -> impl DoubleEndedIterator<Item = &'static Scan> + Clone + use<> {
        let unread_ticks = now_ticks.wrapping_sub(self.read_until_ticks).cast_signed();
        let count = unread_ticks.max(0).cast_unsigned() / self.scan_ticks;
        self.read_until_ticks = self.read_until_ticks.wrapping_add(count * self.scan_ticks);

        let (earlier, later) = ScanRing::get().0.split_at(self.next_scan);
        let before_wrap = later.len().min(count as usize);
        let after_wrap = earlier.len().min(count as usize - before_wrap);
        self.next_scan = (self.next_scan + count as usize) % RING_SCANS;
        later[..before_wrap].iter().chain(&earlier[..after_wrap])
    }
}

fn has_steering_pot(fitted: Fitted) -> bool {
    fitted.steering == Some(Steering::Potentiometer)
}
