//! The two boards, and their images.

use anyhow::Result;
use board_tests_files::firmware_file;
use scope_gfx::Settings;

use crate::time::{SECOND, Time};
use crate::{Emulation, Emulator};

/// A kind of board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    /// The Arduino Due.
    Due,
    /// The Adafruit Metro M4.
    M4,
}

impl Model {
    /// The name of the console's image.
    pub fn name(self) -> &'static str {
        match self {
            Self::Due => "due",
            Self::M4 => "m4",
        }
    }

    /// Powers up the console's firmware, with `cartridge` appended.
    pub fn boot(self, cartridge: &[u8], bench: Emulation) -> Result<Emulator> {
        let firmware = firmware_file(&format!("{}.bin", self.name()))?;
        self.boot_image(&[&firmware, cartridge].concat(), bench)
    }

    /// Powers up with any raw image in flash.
    pub fn boot_image(self, image: &[u8], bench: Emulation) -> Result<Emulator> {
        match self {
            Self::Due => Emulator::due(image, bench),
            Self::M4 => Emulator::m4(image, bench),
        }
    }

    /// Changes `settings` as the manual says that the board does, and returns a point's length.
    pub(crate) fn suit(self, settings: &mut Settings) -> Time {
        let (clock_hz, top_rate) = match self {
            Self::Due => (21_000_000, 750_000),
            Self::M4 => (60_000_000, 1_000_000),
        };
        let wanted = settings.points_per_second.min(top_rate);
        let divider = (f64::from(clock_hz) / f64::from(wanted)).round() as u32;
        settings.points_per_second = clock_hz / divider;
        settings.y_lags_x = self == Self::Due;
        SECOND / Time::from(clock_hz) * Time::from(divider)
    }
}
