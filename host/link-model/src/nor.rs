//! Flash that can only be erased by the block and have bits cleared, and that loses power.

use scope_link::{Flash, PAGE_BYTES, Page};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;

const ERASED: u8 = 0xFF;
/// Where the bank that can be written starts. Neither this nor the size is a whole number of
/// pages, since firmware ends anywhere.
const FIRST_WRITABLE: usize = 4 + 8 * 1024;
const SIZE_BYTES: usize = FIRST_WRITABLE + 104 * 1024;

/// The flash after a board's firmware, with blocks of this many bytes. It panics at a write that
/// the chip would not take.
#[derive(Clone)]
pub struct Nor<const BLOCK_BYTES: usize> {
    /// What it holds.
    pub bytes: Vec<u8>,
    /// Every write so far: where, and what.
    pub writes: Vec<(usize, Page)>,
    /// The bytes here stay erased, whatever is written.
    pub worn: Range<usize>,
}

impl<const BLOCK_BYTES: usize> Nor<BLOCK_BYTES> {
    /// As flashing with `cartridge` leaves it.
    pub fn flashed_with(cartridge: &[u8]) -> Self {
        let mut bytes = cartridge.to_vec();
        bytes.resize(SIZE_BYTES, ERASED);
        Self::holding(bytes)
    }

    fn holding(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            writes: Vec::new(),
            worn: 0..0,
        }
    }

    /// Shows `check` every state that a loss of power could leave while `writes` were made on
    /// this: each erase and each write just begun, half done, all but done, and done.
    pub fn cut_power_during(&self, writes: &[(usize, Page)], mut check: impl FnMut(Self)) {
        let (mut rng, mut now) = (fastrand::Rng::with_seed(18), self.bytes.clone());
        let mut change = |start: usize, to: &[u8]| {
            for done_percent in [1, 50, 99, 100] {
                let mut torn = now.clone();
                for (byte, &to) in torn[start..].iter_mut().zip(to) {
                    let is_done = *byte == to || rng.u8(..100) < done_percent;
                    *byte ^= (*byte ^ to) & if is_done { u8::MAX } else { rng.u8(..) };
                }
                check(Self::holding(torn));
            }
            now[start..][..to.len()].copy_from_slice(to);
        };
        for (offset, page) in writes {
            if Self::starts_block(*offset) {
                change(*offset, &[ERASED; BLOCK_BYTES]);
            }
            change(*offset, page);
        }
    }

    /// How often the most worn block has been erased.
    pub fn most_erases(&self) -> usize {
        let offsets = self.writes.iter().map(|&(offset, _)| offset);
        let mut erased: Vec<_> = offsets.filter(|&at| Self::starts_block(at)).collect();
        erased.sort_unstable();
        (erased.chunk_by(usize::eq).map(<[_]>::len).max()).unwrap_or(0)
    }

    fn starts_block(offset: usize) -> bool {
        (SIZE_BYTES - offset).is_multiple_of(BLOCK_BYTES)
    }
}

impl<const BLOCK_BYTES: usize> Flash for Nor<BLOCK_BYTES> {
    const BLOCK_BYTES: usize = BLOCK_BYTES;

    fn first_writable(&self) -> usize {
        FIRST_WRITABLE
    }

    fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn lend(&self, range: Range<usize>) -> &'static [u8] {
        let bytes = &self.bytes[range];
        // A cartridge says how long it is, so a copy need go no further than that.
        let length = scope_console::scope_cartridge::Cartridge::parse(bytes);
        let length = length.map_or(bytes.len(), |cartridge| cartridge.bytes().len());
        for_ever(&bytes[..length])
    }

    fn write(&mut self, offset: usize, page: &Page) {
        assert!(offset >= FIRST_WRITABLE, "the beam runs from this bank");
        assert!((SIZE_BYTES - offset).is_multiple_of(PAGE_BYTES));
        if Self::starts_block(offset) {
            self.bytes[offset..][..BLOCK_BYTES].fill(ERASED);
        }
        let cells = &mut self.bytes[offset..][..PAGE_BYTES];
        assert!(cells == [ERASED; PAGE_BYTES], "the page is not erased");
        cells.copy_from_slice(page);
        self.bytes[self.worn.clone()].fill(ERASED);
        self.writes.push((offset, *page));
    }
}

/// A copy that is never freed, as flash is not. Like bytes share one, or fuzzing would fill memory.
fn for_ever(bytes: &[u8]) -> &'static [u8] {
    static COPIES: Mutex<BTreeSet<&[u8]>> = Mutex::new(BTreeSet::new());
    let mut copies = COPIES.lock().expect("nothing below panics");
    let copy = copies.get(bytes).copied();
    let copy = copy.unwrap_or_else(|| bytes.to_vec().leak());
    copies.insert(copy);
    copy
}
