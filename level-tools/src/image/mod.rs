//! Joins a board's firmware and a cartridge into the bytes that go in its flash.

mod board;
mod firmware;

pub use board::Board;
pub use firmware::Firmware;

use crate::content::Content;
use crate::input;
use scope_cartridge::{ALIGNMENT, Kind};
use std::path::PathBuf;

const ERASED_FLASH: u8 = 0xFF;

/// Why no image was made. The message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The firmware file cannot be read.
    #[error(transparent)]
    Input(#[from] input::Error),
    /// There is no firmware in any of the places searched.
    #[error(
        "no firmware for the {board}: {} is not in{}\n\
         Build it with `cargo xtask firmware` in a checkout, or take it from a release archive. \
         Then put it beside this program, or name it with --firmware.",
        board.firmware_name(),
        indented(folders)
    )]
    NoFirmware {
        /// The board.
        board: Board,
        /// The places searched.
        folders: Vec<PathBuf>,
    },
    /// The file would not boot on the board.
    #[error(
        "{}: this is not a raw firmware image for the {board}; \
         give the {} that `cargo xtask firmware` builds",
        path.display(),
        board.firmware_name()
    )]
    WrongFirmware {
        /// The board.
        board: Board,
        /// The file.
        path: PathBuf,
    },
    /// The file is a finished image rather than bare firmware.
    #[error("{}: this image already holds a cartridge; give the bare firmware", .0.display())]
    HasCartridge(PathBuf),
    /// The Uno would have nothing to play.
    #[error("the Uno plays songs, and this cartridge has none; give a .mid file")]
    NoSongs,
    /// The cartridge is too large for the board.
    #[error(
        "the content does not fit the {board}: it takes {needed_bytes} bytes and {free_bytes} are \
         free; leave something out or shorten it (the largest is {largest})"
    )]
    DoesNotFit {
        /// The board.
        board: Board,
        /// The cartridge's size.
        needed_bytes: usize,
        /// The flash that the firmware leaves.
        free_bytes: usize,
        /// The largest entry's name and size.
        largest: String,
    },
}

/// The firmware followed by the cartridge, if the board has room for both.
pub fn build(firmware: &Firmware, content: &Content) -> Result<Vec<u8>, Error> {
    let board = firmware.board;
    if board == Board::Uno && content.cartridge().entries(Kind::Song).next().is_none() {
        return Err(Error::NoSongs);
    }
    let mut image = firmware.bytes.clone();
    image.resize(image.len().next_multiple_of(ALIGNMENT), ERASED_FLASH);
    let (needed_bytes, free_bytes) = (content.bytes().len(), board.flash_bytes() - image.len());
    if needed_bytes > free_bytes {
        return Err(Error::DoesNotFit {
            board,
            needed_bytes,
            free_bytes,
            largest: largest_entry(content),
        });
    }
    image.extend(content.bytes());
    Ok(image)
}

fn largest_entry(content: &Content) -> String {
    let cartridge = content.cartridge();
    let entries = Kind::ALL.iter().flat_map(|&kind| cartridge.entries(kind));
    match entries.max_by_key(|entry| entry.data.len()) {
        Some(entry) => format!("{:?}, {} bytes", entry.name, entry.data.len()),
        None => "of a kind from a later release".into(),
    }
}

fn indented(folders: &[PathBuf]) -> String {
    let line = |folder: &PathBuf| format!("\n  {}", folder.display());
    folders.iter().map(line).collect()
}
