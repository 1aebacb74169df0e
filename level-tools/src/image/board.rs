//! The boards, and what their memories hold.

use std::fmt;
use std::ops::Range;

const DUE_FLASH: Range<usize> = 0x8_0000..0x10_0000;
/// The Metro M4's bootloader has the first 16 KiB.
const M4_FLASH: Range<usize> = 0x4000..0x8_0000;
/// Optiboot has the last 512 bytes.
const UNO_FLASH: Range<usize> = 0..0x7E00;

/// The top byte of an address in a Cortex-M's RAM.
const CORTEX_RAM_TOP_BYTE: u8 = 0x20;
/// The AVR instruction `jmp`, as stored.
const AVR_JMP: [u8; 2] = [0x0C, 0x94];
/// The top four bits of the AVR instruction `rjmp`.
const AVR_RJMP: u8 = 0xC;

/// A board that there is firmware for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Board {
    /// Arduino Due
    Due,
    /// Adafruit Metro M4
    M4,
    /// Arduino Uno, which plays the music
    Uno,
}

impl Board {
    /// How many bytes of flash the firmware and the cartridge share.
    pub fn flash_bytes(self) -> usize {
        self.flash().len()
    }

    fn flash(self) -> Range<usize> {
        match self {
            Self::Due => DUE_FLASH,
            Self::M4 => M4_FLASH,
            Self::Uno => UNO_FLASH,
        }
    }

    pub(crate) fn firmware_name(self) -> &'static str {
        match self {
            Self::Due => "due.bin",
            Self::M4 => "m4.bin",
            Self::Uno => "uno.bin",
        }
    }

    /// Whether `image` starts with a vector table that this board could boot from.
    pub(super) fn can_boot(self, image: &[u8]) -> bool {
        let (&[first, second, ..], _) = image.as_chunks::<4>() else {
            return false;
        };
        match self {
            Self::Due | Self::M4 => {
                let reset_handler = u32::from_le_bytes(second) as usize;
                first[3] == CORTEX_RAM_TOP_BYTE && self.flash().contains(&reset_handler)
            }
            Self::Uno => first.starts_with(&AVR_JMP) || first[1] >> 4 == AVR_RJMP,
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Due => "Due",
            Self::M4 => "Metro M4",
            Self::Uno => "Uno",
        })
    }
}
