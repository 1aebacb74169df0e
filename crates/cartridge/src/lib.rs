//! The versioned, checksummed container for Trace Runner content.
//!
//! A cartridge is a list of named entries. [`Cartridge`] reads one in place, [`Reader`] reads one
//! from memory that cannot be borrowed as a slice, and [`Writer`] makes one.
//!
//! ```
//! use scope_cartridge::{Cartridge, Kind, Writer};
//!
//! let mut buffer = [0; 64];
//! let mut writer = Writer::new(&mut buffer)?;
//! writer.push(Kind::Song, "Overture", &[1, 2, 3])?;
//!
//! let cartridge = Cartridge::parse(writer.finish())?;
//! let song = cartridge.entries(Kind::Song).next().unwrap();
//! assert_eq!((song.name, song.data), ("Overture", &[1, 2, 3][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]

mod cartridge;
mod layout;
mod reader;
mod writer;

pub use cartridge::{Cartridge, Entry};
pub use layout::{ALIGNMENT, Kind, MAX_ENTRIES, MAX_NAME_BYTES};
pub use reader::{Error, Reader, Source, Span};
pub use writer::{WriteError, Writer};
