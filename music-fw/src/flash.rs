//! Reads the cartridge where it lies. An AVR's flash is outside the address space of its pointers.

use core::arch::asm;
use core::ops::Range;
use scope_cartridge::{ALIGNMENT, Source};
use scope_piezo::SongBytes;

/// Where optiboot starts.
const FLASH_END: u16 = 0x7E00;

unsafe extern "C" {
    /// The end of the raw image, from avr-libc's linker script: the code, then `.data`'s values.
    static __data_load_end: u8;
}

/// A run of bytes in flash.
#[derive(Clone, Copy)]
pub struct Flash {
    start: u16,
    length: u16,
}

impl Flash {
    /// All that is left for the cartridge.
    pub fn after_image() -> Self {
        let image_end = (&raw const __data_load_end).addr();
        let start = image_end.next_multiple_of(ALIGNMENT) as u16;
        Self {
            start,
            length: FLASH_END - start,
        }
    }

    /// The bytes at `offsets`, which lie inside this run.
    pub fn part(self, offsets: Range<u32>) -> Self {
        Self {
            start: self.start + offsets.start as u16,
            length: (offsets.end - offsets.start) as u16,
        }
    }

    fn read(self, offset: u16) -> u8 {
        let byte;
        // SAFETY: `lpm` only reads flash, and any address will do.
        unsafe {
            asm!(
                "lpm {byte}, Z",
                byte = lateout(reg) byte,
                in("Z") self.start + offset,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        byte
    }
}

impl Source for Flash {
    fn size(&self) -> u32 {
        self.length.into()
    }

    fn byte(&self, offset: u32) -> u8 {
        self.read(offset as u16)
    }
}

impl SongBytes for Flash {
    fn byte(&self, offset: u16) -> Option<u8> {
        (offset < self.length).then(|| self.read(offset))
    }
}
