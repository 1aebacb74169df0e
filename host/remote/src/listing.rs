//! What a board's cartridge is known to hold.

use scope_cartridge::Cartridge;
use scope_link::{checksum, identity};
use std::collections::HashMap;
use std::ops::Range;

/// Where each entry of a board's cartridge starts, by its size and checksum.
#[derive(Default)]
pub(crate) struct Listing {
    pub identity: Option<u32>,
    pub offsets: HashMap<(usize, u32), u32>,
    /// Where its rig settings are. That is kept only for the flashed cartridge.
    pub rig: Option<u32>,
}

impl Listing {
    pub fn of(cartridge: Cartridge<'_>) -> Self {
        let offset = |(place, ..): (Range<u32>, _, _)| (key(cartridge, &place), place.start);
        Self {
            identity: Some(identity(cartridge)),
            offsets: cartridge.layout().map(offset).collect(),
            rig: None,
        }
    }

    pub fn find(&self, cartridge: Cartridge<'_>, place: &Range<u32>) -> Option<u32> {
        self.offsets.get(&key(cartridge, place)).copied()
    }
}

fn key(cartridge: Cartridge<'_>, place: &Range<u32>) -> (usize, u32) {
    let bytes = &cartridge.bytes()[place.start as usize..place.end as usize];
    (bytes.len(), checksum(bytes))
}
