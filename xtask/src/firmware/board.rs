//! Each board's project, target and memory budgets.

use clap::ValueEnum;

const KIB: usize = 1024;
/// What optiboot leaves of the ATmega328P's 32 KiB.
const UNO_FLASH_BYTES: usize = 32_256;
const UNO_SONG_BYTES: usize = 24 * KIB;
const M4_BOOTLOADER_BYTES: usize = 16 * KIB;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Board {
    /// Arduino Due
    Due,
    /// Adafruit Metro M4
    M4,
    /// Arduino Uno, which plays the music
    Uno,
}

pub struct Spec {
    pub name: &'static str,
    pub project: &'static str,
    pub target: &'static str,
    /// The address of the raw image's first byte.
    pub flash_start: usize,
    pub flash: Memory,
    pub ram: Memory,
}

/// The budget is the firmware's share. The rest of flash is for content, and of RAM for the stack.
pub struct Memory {
    pub size_bytes: usize,
    pub budget_bytes: usize,
}

impl Memory {
    const fn new(size_bytes: usize, budget_bytes: usize) -> Self {
        Self {
            size_bytes,
            budget_bytes,
        }
    }

    pub fn describe(&self, used_bytes: usize, rest: &str) -> String {
        let budget = self.budget_bytes;
        let percent = used_bytes * 100 / budget;
        let left = self.size_bytes.saturating_sub(used_bytes);
        format!("{used_bytes:>6} of {budget:>6} bytes ({percent:>2}%), {left:>6} left for {rest}")
    }
}

impl Board {
    pub fn spec(self) -> Spec {
        match self {
            Self::Due => Spec {
                name: "due",
                project: "firmware/due",
                target: "thumbv7m-none-eabi",
                flash_start: 0x0008_0000,
                flash: Memory::new(512 * KIB, 320 * KIB),
                ram: Memory::new(96 * KIB, 80 * KIB),
            },
            Self::M4 => Spec {
                name: "m4",
                project: "firmware/m4",
                target: "thumbv7em-none-eabihf",
                flash_start: M4_BOOTLOADER_BYTES,
                flash: Memory::new(512 * KIB - M4_BOOTLOADER_BYTES, 320 * KIB),
                ram: Memory::new(192 * KIB, 160 * KIB),
            },
            Self::Uno => Spec {
                name: "uno",
                project: "music-fw",
                target: "avr-none",
                flash_start: 0,
                flash: Memory::new(UNO_FLASH_BYTES, UNO_FLASH_BYTES - UNO_SONG_BYTES),
                ram: Memory::new(2 * KIB, KIB),
            },
        }
    }
}
