//! A cartridge in addressable memory, read without copying.

use crate::{Error, Kind, Reader, Span};
use core::ops::Range;

/// One level, song, drawing, map or set of rig settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<'c> {
    /// What menus call it.
    pub name: &'c str,
    /// Its content, in its [`Kind`]'s format. The checksum vouches for the bytes, not their sense.
    pub data: &'c [u8],
}

/// A checked cartridge.
#[derive(Clone, Copy, Debug)]
pub struct Cartridge<'c> {
    reader: Reader<&'c [u8]>,
}

impl<'c> Cartridge<'c> {
    /// A cartridge with no entries.
    pub const EMPTY: Self = Self {
        reader: Reader::EMPTY,
    };

    /// Checks the cartridge at the start of `bytes`. Whatever follows it is ignored.
    pub fn parse(bytes: &'c [u8]) -> Result<Self, Error> {
        let cartridge = Self {
            reader: Reader::open(bytes)?,
        };
        for (_, span) in cartridge.reader.all_spans() {
            cartridge.entry(span).ok_or(Error::Damaged)?;
        }
        Ok(cartridge)
    }

    /// The entries of one kind, in the order that they were written.
    pub fn entries(self, kind: Kind) -> impl Iterator<Item = Entry<'c>> + Clone {
        self.reader
            .spans(kind)
            .filter_map(move |span| self.entry(span))
    }

    fn entry(self, span: Span) -> Option<Entry<'c>> {
        Some(Entry {
            name: str::from_utf8(self.slice(span.name)).ok()?,
            data: self.slice(span.data),
        })
    }

    fn slice(self, offsets: Range<u32>) -> &'c [u8] {
        &self.reader.source()[offsets.start as usize..offsets.end as usize]
    }
}
