//! What the song reader shares with the writer in `level-tools`. `docs/formats.md` has the layout.

/// The first byte of a song.
pub const VERSION: u8 = 1;
/// The key that the first note of each voice is measured from: middle C.
pub const FIRST_KEY: u8 = 60;
/// The most bits in the binary part of a code. An hour in milliseconds takes 22.
pub const MAX_CODE_BITS: u8 = 24;

/// Numbers the intervals 0, -1, 1, -2, 2… as 0, 1, 2, 3, 4…, so that small ones get short codes.
pub fn interval_number(from_key: u8, to_key: u8) -> u32 {
    2 * u32::from(from_key.abs_diff(to_key)) - u32::from(to_key < from_key)
}

/// Undoes [`interval_number`].
pub(super) fn key_after(from_key: u8, interval_number: u32) -> Option<u8> {
    let number = u8::try_from(interval_number).ok()?;
    if number.is_multiple_of(2) {
        from_key.checked_add(number / 2)
    } else {
        from_key.checked_sub(number / 2 + 1)
    }
}
