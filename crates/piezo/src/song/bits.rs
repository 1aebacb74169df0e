//! Reads a song's fields: whole bytes in the header, and variable-length codes in the voices.

use super::SongBytes;
use super::format::MAX_CODE_BITS;

/// A place in a song. It does not hold the song, so that each voice's copy stays small.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    next_offset: u16,
    unread_bits: u8,
    unread_count: u8,
}

impl Cursor {
    pub(super) fn byte(&mut self, bytes: &impl SongBytes) -> Option<u8> {
        let byte = bytes.byte(self.next_offset)?;
        self.skip(1)?;
        Some(byte)
    }

    pub(super) fn word(&mut self, bytes: &impl SongBytes) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte(bytes)?, self.byte(bytes)?]))
    }

    pub(super) fn skip(&mut self, byte_count: u16) -> Option<()> {
        self.next_offset = self.next_offset.checked_add(byte_count)?;
        Some(())
    }

    /// Whether `bytes` holds everything before this place.
    pub(super) fn is_within(self, bytes: &impl SongBytes) -> bool {
        bytes.byte(self.next_offset.saturating_sub(1)).is_some()
    }

    fn bit(&mut self, bytes: &impl SongBytes) -> Option<bool> {
        if self.unread_count == 0 {
            self.unread_bits = self.byte(bytes)?;
            self.unread_count = u8::BITS as u8;
        }
        let bit = self.unread_bits.cast_signed() < 0;
        self.unread_bits <<= 1;
        self.unread_count -= 1;
        Some(bit)
    }

    /// An exponential-Golomb code: some zeros, then the number plus 2^`order`, in binary.
    fn code(&mut self, bytes: &impl SongBytes, order: u8) -> Option<u32> {
        let mut bits_after_first = order;
        while bits_after_first < MAX_CODE_BITS && !self.bit(bytes)? {
            bits_after_first += 1;
        }
        if bits_after_first >= MAX_CODE_BITS {
            return None;
        }
        let mut binary = 1_u32;
        for _ in 0..bits_after_first {
            binary = binary << 1 | u32::from(self.bit(bytes)?);
        }
        Some(binary - (1 << order))
    }
}

/// How one field of every note is coded: the song's commonest values come first, from a table,
/// and then all numbers in order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Codebook {
    order: u8,
    table_length: u8,
    table: Cursor,
}

impl Codebook {
    const ENTRY_BYTES: u16 = 2;

    pub(super) fn parse(header: &mut Cursor, bytes: &impl SongBytes) -> Option<Self> {
        let order = header.byte(bytes)?;
        let table_length = header.byte(bytes)?;
        let table = *header;
        header.skip(u16::from(table_length) * Self::ENTRY_BYTES)?;
        Some(Self {
            order,
            table_length,
            table,
        })
    }

    pub(super) fn read(&self, cursor: &mut Cursor, bytes: &impl SongBytes) -> Option<u32> {
        let code = cursor.code(bytes, self.order)?;
        if let Some(value) = code.checked_sub(self.table_length.into()) {
            return Some(value);
        }
        let mut entry = self.table;
        entry.skip(code as u16 * Self::ENTRY_BYTES)?;
        entry.word(bytes).map(u32::from)
    }
}
