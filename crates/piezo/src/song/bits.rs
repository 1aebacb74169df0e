//! Reads a song's numbers: whole bytes in the header, and variable-length codes in the voices.
//!
//! Past the end of the song every byte reads as zero, and a run of zeros is no code.

use super::SongBytes;
use super::format::MAX_CODE_BITS;

pub(super) fn byte(bytes: &impl SongBytes, offset: u16) -> u8 {
    bytes.byte(offset).unwrap_or(0)
}

pub(super) fn word(bytes: &impl SongBytes, offset: u16) -> u16 {
    u16::from_le_bytes([byte(bytes, offset), byte(bytes, offset.wrapping_add(1))])
}

/// A place in a voice. It does not hold the song, so that each voice's copy stays small.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    offset: u16,
    /// The bit of that byte that comes next.
    mask: u8,
}

impl Cursor {
    const FIRST_BIT: u8 = 0x80;

    pub(super) fn at(offset: u16) -> Self {
        Self {
            offset,
            mask: Self::FIRST_BIT,
        }
    }

    fn bit(&mut self, bytes: &impl SongBytes) -> bool {
        let bit = byte(bytes, self.offset) & self.mask != 0;
        self.mask = self.mask.rotate_right(1);
        if self.mask == Self::FIRST_BIT {
            self.offset = self.offset.wrapping_add(1);
        }
        bit
    }

    /// An exponential-Golomb code: some zeros, then the number plus 2^`order`, in binary.
    pub(super) fn code(&mut self, bytes: &impl SongBytes, order: u8) -> Option<u32> {
        let mut bits_after_first = order;
        while bits_after_first < MAX_CODE_BITS && !self.bit(bytes) {
            bits_after_first += 1;
        }
        if bits_after_first >= MAX_CODE_BITS {
            return None;
        }
        let mut binary = 1_u32;
        for _ in 0..bits_after_first {
            binary = binary << 1 | u32::from(self.bit(bytes));
        }
        Some(binary - (1 << order))
    }
}
