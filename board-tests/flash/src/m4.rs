//! The Metro M4's bootloader: SAM-BA over USB, with Arduino's commands for whole buffers.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use crate::cable::Cable;
use crate::monitor::Command;
use crate::{ERASED, FLASH_BYTES, OLD_PROGRAM, Outcome, xmodem};

const BOOTLOADER_BYTES: usize = 0x4000;
const ERASE_BLOCK_BYTES: usize = 8192;
/// The bootloader keeps its variables below this.
const FREE_SRAM: Range<u32> = 0x2000_4000..0x2002_0000;

const INITIAL_STACK_VECTOR: u32 = 0;
const RESET_VECTOR: u32 = 4;
const BOOTLOADER_ENTRY: u32 = 0x0000_0555;
const CPUID: u32 = 0xE000_ED00;
const CORTEX_M4: u32 = 0x410F_C241;
const DEVICE_ID: u32 = 0x4100_2018;
const SAMD51J19A: u32 = 0x6006_0005;
const RESET_CONTROL: u32 = 0xE000_ED0C;
const SYSTEM_RESET: u32 = 0x05FA_0004;

const NVM_COMMAND: u32 = 0x4100_4004;
const NVM_FLAGS_LOW: u32 = 0x4100_4010;
const NVM_FLAGS_HIGH: u32 = 0x4100_4011;
const NVM_STATUS_LOW: u32 = 0x4100_4012;
const NVM_STATUS_HIGH: u32 = 0x4100_4013;
const NVM_ADDRESS: u32 = 0x4100_4014;
const NVM_READY: u8 = 1;
const NVM_DONE: u8 = 1;
const NVM_ERASE_BLOCK: u32 = 0xA501;

struct M4 {
    flash: Vec<u8>,
    sram: Vec<u8>,
    nvm_address: usize,
    buffer_address: u32,
    was_reset: bool,
}

pub fn run(cable: &mut Cable) -> Result<Outcome> {
    let mut m4 = M4 {
        flash: vec![OLD_PROGRAM; FLASH_BYTES],
        sram: vec![0; FREE_SRAM.len()],
        nvm_address: 0,
        buffer_address: 0,
        was_reset: false,
    };
    cable.until_unplugged(|cable| {
        while !m4.was_reset {
            let command = Command::receive(cable)?;
            let reply = m4.obey(&command, cable)?;
            cable.send(&reply)?;
        }
        cable.expect_silence()
    })?;
    Ok(Outcome {
        flash: m4.flash,
        runs_program: m4.was_reset,
    })
}

impl M4 {
    /// Returns the reply.
    fn obey(&mut self, command: &Command, cable: &mut Cable) -> Result<Vec<u8>> {
        let (address, length) = (command.address, command.value as usize);
        Ok(match command.letter {
            'N' => b"\n\r".into(),
            'V' => b"v1.1 [Arduino:XYZ]\n\r".into(),
            'o' => vec![read_byte(address)?],
            'w' => read_word(address)?.to_le_bytes().into(),
            'R' => self.read_flash(address, length)?.into(),
            'W' => {
                self.write_word(address, command.value)?;
                Vec::new()
            }
            'S' => {
                let data = cable.receive(length)?;
                self.sram(address, length)?.copy_from_slice(&data);
                Vec::new()
            }
            'Y' => {
                self.write_buffer(address, length)?;
                b"Y\n\r".into()
            }
            'Z' => {
                let checksum = xmodem::CRC.checksum(self.read_flash(address, length)?);
                format!("Z{checksum:08X}#\n\r").into()
            }
            _ => bail!("unknown {command:x?}"),
        })
    }

    fn write_word(&mut self, address: u32, value: u32) -> Result<()> {
        match (address, value) {
            (RESET_CONTROL, SYSTEM_RESET) => self.was_reset = true,
            (NVM_ADDRESS, _) => self.nvm_address = value as usize,
            (NVM_COMMAND, NVM_ERASE_BLOCK) => {
                let start = self.nvm_address - self.nvm_address % ERASE_BLOCK_BYTES;
                self.writable_flash(start, ERASE_BLOCK_BYTES)?.fill(ERASED);
            }
            _ => self.sram(address, 4)?.copy_from_slice(&value.to_le_bytes()),
        }
        Ok(())
    }

    /// With no length, names the buffer. With one, programs that much of it at `address`.
    fn write_buffer(&mut self, address: u32, length: usize) -> Result<()> {
        if length == 0 {
            self.buffer_address = address;
            return Ok(());
        }
        let data = self.sram(self.buffer_address, length)?.to_vec();
        let cells = self.writable_flash(address as usize, length)?;
        for (cell, byte) in cells.iter_mut().zip(data) {
            // Programming can only clear bits.
            *cell &= byte;
        }
        Ok(())
    }

    fn read_flash(&self, address: u32, length: usize) -> Result<&[u8]> {
        let start = address as usize;
        let bytes = self.flash.get(start..start + length);
        bytes.with_context(|| format!("read of {address:#x}"))
    }

    fn writable_flash(&mut self, start: usize, length: usize) -> Result<&mut [u8]> {
        ensure!(start >= BOOTLOADER_BYTES, "write to the bootloader");
        let bytes = self.flash.get_mut(start..start + length);
        bytes.context("write past the end of flash")
    }

    fn sram(&mut self, address: u32, length: usize) -> Result<&mut [u8]> {
        ensure!(FREE_SRAM.contains(&address), "access to {address:#x}");
        let start = (address - FREE_SRAM.start) as usize;
        let bytes = self.sram.get_mut(start..start + length);
        bytes.context("access past the end of SRAM")
    }
}

fn read_byte(address: u32) -> Result<u8> {
    match address {
        NVM_STATUS_LOW => Ok(NVM_READY),
        NVM_FLAGS_LOW => Ok(NVM_DONE),
        NVM_STATUS_HIGH | NVM_FLAGS_HIGH => Ok(0),
        _ => bail!("read of {address:#x}"),
    }
}

fn read_word(address: u32) -> Result<u32> {
    match address {
        INITIAL_STACK_VECTOR => Ok(FREE_SRAM.end),
        RESET_VECTOR => Ok(BOOTLOADER_ENTRY),
        CPUID => Ok(CORTEX_M4),
        DEVICE_ID => Ok(SAMD51J19A),
        _ => bail!("read of {address:#x}"),
    }
}
