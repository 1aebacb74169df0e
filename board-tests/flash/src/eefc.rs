//! The SAM3X8E's flash: two banks, each with its own controller.

use anyhow::{Result, bail, ensure};

use crate::{ERASED, FLASH_BYTES, Fault, OLD_PROGRAM};

pub const REGISTERS: std::ops::Range<u32> = 0x400E_0A00..0x400E_0E00;
const CONTROLLER_STRIDE: u32 = 0x200;
const FMR: u32 = 0x00;
const FCR: u32 = 0x04;
const FSR: u32 = 0x08;
const FRR: u32 = 0x0C;
const FSR_READY: u32 = 1;
const FCR_KEY: u8 = 0x5A;
/// An erratum: writing with fewer wait states may corrupt the page.
const FMR_SIX_WAIT_STATES: u32 = 6 << 8;

const WRITE_PAGE: u8 = 0x01;
const ERASE_ALL: u8 = 0x05;
const SET_GPNVM: u8 = 0x0B;
const GET_GPNVM: u8 = 0x0D;
/// The non-volatile bit that makes the chip boot from flash instead of its ROM.
const BOOT_BIT: usize = 1;

const PAGE_BYTES: usize = 256;
const BANK_BYTES: usize = FLASH_BYTES / 2;

struct Controller {
    mode: u32,
    result: u32,
    /// What a write to any address of the bank goes to, until a command programs it.
    latch: [u8; PAGE_BYTES],
}

pub struct Flash {
    pub bytes: Vec<u8>,
    pub boots_from_flash: bool,
    controllers: [Controller; 2],
    fault: Fault,
}

impl Flash {
    pub fn with_old_program(fault: Fault) -> Self {
        Self {
            bytes: vec![OLD_PROGRAM; FLASH_BYTES],
            boots_from_flash: true,
            controllers: [(); 2].map(|()| Controller {
                mode: 0,
                result: 0,
                latch: [ERASED; PAGE_BYTES],
            }),
            fault,
        }
    }

    pub fn pulse_erase_pin(&mut self) {
        self.bytes.fill(ERASED);
        self.boots_from_flash = false;
    }

    pub fn read_word(&self, offset: usize) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|index| self.bytes[offset + index]))
    }

    pub fn latch_word(&mut self, offset: usize, word: u32) {
        let latch = &mut self.controllers[offset / BANK_BYTES].latch;
        latch[offset % PAGE_BYTES..][..4].copy_from_slice(&word.to_le_bytes());
    }

    pub fn read_register(&self, address: u32) -> Result<u32> {
        match locate(address) {
            (_, FSR) => Ok(FSR_READY),
            (bank, FRR) => Ok(self.controllers[bank].result),
            _ => bail!("EEFC: read of {address:#x}"),
        }
    }

    pub fn write_register(&mut self, address: u32, value: u32) -> Result<()> {
        match locate(address) {
            (bank, FMR) => self.controllers[bank].mode = value,
            (bank, FCR) => self.command(bank, value)?,
            _ => bail!("EEFC: write of {address:#x}"),
        }
        Ok(())
    }

    fn command(&mut self, bank: usize, word: u32) -> Result<()> {
        let [code, low, high, key] = word.to_le_bytes();
        let argument = usize::from(u16::from_le_bytes([low, high]));
        ensure!(key == FCR_KEY, "EEFC: command without the key");
        match (code, bank, argument) {
            (WRITE_PAGE, _, page) => self.write_page(bank, page)?,
            (ERASE_ALL, ..) => self.bytes[bank * BANK_BYTES..][..BANK_BYTES].fill(ERASED),
            (SET_GPNVM, 0, BOOT_BIT) => self.boots_from_flash = true,
            (GET_GPNVM, 0, _) => {
                self.controllers[0].result = u32::from(self.boots_from_flash) << BOOT_BIT;
            }
            _ => bail!("EEFC{bank}: command {word:#x}"),
        }
        Ok(())
    }

    fn write_page(&mut self, bank: usize, page: usize) -> Result<()> {
        let controller = &mut self.controllers[bank];
        ensure!(controller.mode == FMR_SIX_WAIT_STATES, "EEFC: wait states");
        ensure!(page < BANK_BYTES / PAGE_BYTES, "EEFC: page {page}");
        let start = bank * BANK_BYTES + page * PAGE_BYTES;
        for (offset, byte) in (start..).zip(controller.latch) {
            if self.fault != Fault::WornByte(offset) {
                // Programming can only clear bits.
                self.bytes[offset] &= byte;
            }
        }
        controller.latch.fill(ERASED);
        Ok(())
    }
}

/// The bank, and the register's offset in that bank's controller.
fn locate(address: u32) -> (usize, u32) {
    let offset = address - REGISTERS.start;
    (
        (offset / CONTROLLER_STRIDE) as usize,
        offset % CONTROLLER_STRIDE,
    )
}
