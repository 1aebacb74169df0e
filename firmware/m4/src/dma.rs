//! DMA channels that loop for ever. The HAL's driver cannot say when each link of a loop is done.

use atsamd_hal::pac::dmac::channel::chctrla::Trigsrcselect;
use atsamd_hal::pac::{Dmac, dmac};
use core::sync::atomic::{AtomicU32, Ordering, compiler_fence};

const VALID: u32 = 1 << 0;
const INTERRUPT_WHEN_DONE: u32 = 1 << 3;
const HALFWORD_BEATS: u32 = 1 << 8;
const WORD_BEATS: u32 = 2 << 8;
const SOURCE_ADVANCES: u32 = 1 << 10;
const DESTINATION_ADVANCES: u32 = 1 << 11;

/// In the order in which they must be enabled: by an erratum, enabling a channel below one that
/// is following links may fetch the wrong descriptor.
#[derive(Clone, Copy)]
pub enum Channel {
    AdcInputs,
    AdcResults,
    Dacs,
}

const CHANNELS: usize = 3;

static FIRST_DESCRIPTORS: [Descriptor; CHANNELS] = [const { Descriptor::new() }; _];
static WRITE_BACK: [Descriptor; CHANNELS] = [const { Descriptor::new() }; _];

/// One block transfer, in the layout that the controller reads.
#[repr(C, align(16))]
pub struct Descriptor([AtomicU32; 4]);

impl Descriptor {
    pub const fn new() -> Self {
        Self([const { AtomicU32::new(0) }; _])
    }

    /// Sends the word-sized items of `source` to `register`.
    pub fn send<W>(&self, source: &[W], register: u32, interrupts: bool, next: &'static Self) {
        const { assert!(size_of::<W>() == size_of::<u32>()) };
        let interrupt = if interrupts { INTERRUPT_WHEN_DONE } else { 0 };
        let control = WORD_BEATS | SOURCE_ADVANCES | interrupt;
        let end = source.as_ptr_range().end as u32;
        self.set(control, source.len() as u32, [end, register], next);
    }

    /// Collects `halfwords` from `register` at `address`.
    pub fn collect(&self, register: u32, address: u32, halfwords: u32, next: &'static Self) {
        let control = HALFWORD_BEATS | DESTINATION_ADVANCES;
        self.set(
            control,
            halfwords,
            [register, address + 2 * halfwords],
            next,
        );
    }

    /// An address that advances is given by where it ends.
    fn set(&self, control: u32, beats: u32, [source, destination]: [u32; 2], next: &'static Self) {
        let words = [
            beats << 16 | control | VALID,
            source,
            destination,
            next.address(),
        ];
        for (slot, word) in self.0.iter().zip(words) {
            slot.store(word, Ordering::Relaxed);
        }
    }

    fn address(&self) -> u32 {
        core::ptr::from_ref(self) as u32
    }
}

pub fn enable(dmac: &Dmac) {
    // SAFETY: both tables are static, aligned, and have an entry for each channel in use.
    unsafe {
        dmac.baseaddr()
            .write(|w| w.bits(FIRST_DESCRIPTORS[0].address()));
        dmac.wrbaddr().write(|w| w.bits(WRITE_BACK[0].address()));
    }
    dmac.ctrl().write(|w| {
        w.lvlen0().set_bit().lvlen1().set_bit();
        w.lvlen2().set_bit().lvlen3().set_bit();
        w.dmaenable().set_bit()
    });
}

impl Channel {
    pub fn first_descriptor(self) -> &'static Descriptor {
        &FIRST_DESCRIPTORS[self as usize]
    }

    pub fn registers(self) -> &'static dmac::Channel {
        // SAFETY: each channel's registers are used by one module.
        unsafe { &*Dmac::ptr() }.channel(self as usize)
    }

    /// Moves one beat for each `trigger`, from the first descriptor on.
    pub fn start(self, trigger: Trigsrcselect) {
        compiler_fence(Ordering::SeqCst);
        self.registers().chctrla().write(|w| {
            w.trigsrc().variant(trigger).trigact().burst();
            w.enable().set_bit()
        });
    }

    pub fn stop(self) {
        let control = self.registers().chctrla();
        control.reset();
        while control.read().enable().bit() {}
    }
}
