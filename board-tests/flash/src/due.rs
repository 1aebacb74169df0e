//! The Due's USB bridge and SAM-BA boot ROM. The code that bossac uploads runs on a real emulator.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use unicorn_engine::{Arch, Mode, Prot, RegisterARM, Unicorn, uc_error};

use crate::cable::Cable;
use crate::eefc::{self, Flash};
use crate::monitor::Command;
use crate::{FLASH_BYTES, Fault, Outcome, xmodem};

const ERASE_BAUD: u32 = 1200;
const ROM_BAUD: u32 = 115_200;
const RESTART_TIME: Duration = Duration::from_millis(500);
const AUTO_BAUD: [u8; 3] = [0x80, 0x80, b'#'];

const FLASH_START: u64 = 0x0008_0000;
const ROM_START: u64 = 0x0010_0000;
const ROM_BYTES: u64 = 0x4000;
const SRAM_START: u64 = 0x2000_0000;
const SRAM_BYTES: u64 = 0x1_0000;
/// The ROM keeps its variables and stack below this.
const FREE_SRAM: Range<u32> = 0x2000_1000..0x2001_0000;
const THUMB: u64 = 1;
const MAX_APPLET_INSTRUCTIONS: usize = 10_000;

const INITIAL_STACK_VECTOR: u32 = 0;
const CPUID: u32 = 0xE000_ED00;
const CORTEX_M3: u32 = 0x412F_C230;
/// Where other SAM3 chips have their id. It reads as zero on this one.
const OTHER_CHIPID: u32 = 0x400E_0740;
const CHIPID: u32 = 0x400E_0940;
const CHIPID_EXTENSION: u32 = 0x400E_0944;
const SAM3X8E: u32 = 0x285E_0A60;
const UNKNOWN_CHIP: u32 = 0x2FFF_0A60;
const RESET_CONTROL: u32 = 0x400E_1A00;
const RESET_EVERYTHING: u32 = 0xA500_000D;

type Cpu = Unicorn<'static, Flash>;

struct Due {
    cpu: Cpu,
    fault: Fault,
    was_reset: bool,
}

pub fn run(cable: &mut Cable, fault: Fault) -> Result<Outcome> {
    let mut due = Due {
        cpu: new_cpu(Flash::with_old_program(fault)).map_err(emulator_error)?,
        fault,
        was_reset: false,
    };
    cable.until_unplugged(|cable| {
        due.await_erase(cable)?;
        due.run_rom(cable)?;
        cable.expect_silence()
    })?;
    let flash = due.cpu.get_data();
    Ok(Outcome {
        flash: flash.bytes.clone(),
        runs_program: due.was_reset && flash.boots_from_flash,
    })
}

impl Due {
    fn await_erase(&mut self, cable: &mut Cable) -> Result<()> {
        while cable.baud()? != ERASE_BAUD {
            cable.poll_byte()?;
        }
        self.cpu.get_data_mut().pulse_erase_pin();
        let erased_at = Instant::now();
        while erased_at.elapsed() < RESTART_TIME {
            ensure!(cable.poll_byte()?.is_none(), "spoken to while restarting");
        }
        Ok(())
    }

    fn run_rom(&mut self, cable: &mut Cable) -> Result<()> {
        ensure!(cable.receive(3)? == AUTO_BAUD, "no auto-baud sequence");
        ensure!(cable.baud()? == ROM_BAUD, "the ROM cannot run at this rate");
        cable.send(b"\n\r>")?;
        while !self.was_reset {
            let command = Command::receive(cable)?;
            let (address, length) = (command.address, command.value as usize);
            match command.letter {
                'N' => cable.send(b"\n\r")?,
                'V' => cable.send(b"v1.1 Dec 15 2010 19:25:04\n\r")?,
                'w' => cable.send(&self.read_word(address)?.to_le_bytes())?,
                'W' => self.write_word(address, command.value)?,
                'R' => xmodem::send(cable, &self.read_sram(address, length)?)?,
                'S' => self.write_sram(address, &xmodem::receive(cable, length)?)?,
                'G' => self.call(address)?,
                _ => bail!("unknown {command:x?}"),
            }
        }
        Ok(())
    }

    fn read_word(&self, address: u32) -> Result<u32> {
        Ok(match address {
            INITIAL_STACK_VECTOR => FREE_SRAM.start,
            CPUID => CORTEX_M3,
            CHIPID if self.fault == Fault::OtherChip => UNKNOWN_CHIP,
            CHIPID => SAM3X8E,
            OTHER_CHIPID | CHIPID_EXTENSION => 0,
            _ if eefc::REGISTERS.contains(&address) => {
                self.cpu.get_data().read_register(address)?
            }
            _ => u32::from_le_bytes(self.read_sram(address, 4)?[..].try_into()?),
        })
    }

    fn write_word(&mut self, address: u32, value: u32) -> Result<()> {
        if eefc::REGISTERS.contains(&address) {
            self.cpu.get_data_mut().write_register(address, value)
        } else if (address, value) == (RESET_CONTROL, RESET_EVERYTHING) {
            self.was_reset = true;
            Ok(())
        } else {
            self.write_sram(address, &value.to_le_bytes())
        }
    }

    fn read_sram(&self, address: u32, length: usize) -> Result<Vec<u8>> {
        ensure!(FREE_SRAM.contains(&address), "read of {address:#x}");
        let bytes = self.cpu.mem_read_as_vec(address.into(), length);
        bytes.map_err(emulator_error)
    }

    fn write_sram(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        ensure!(FREE_SRAM.contains(&address), "write of {address:#x}");
        let result = self.cpu.mem_write(address.into(), bytes);
        result.map_err(emulator_error)
    }

    /// On a Cortex-M, "go" names a stack pointer followed by an entry point.
    fn call(&mut self, vectors: u32) -> Result<()> {
        let stack = self.read_word(vectors)?.into();
        let entry = self.read_word(vectors + 4)?.into();
        let cpu = &mut self.cpu;
        let stopped_at = cpu
            .reg_write(RegisterARM::SP, stack)
            .and_then(|()| cpu.reg_write(RegisterARM::LR, ROM_START | THUMB))
            .and_then(|()| cpu.emu_start(entry, ROM_START, 0, MAX_APPLET_INSTRUCTIONS))
            .and_then(|()| cpu.reg_read(RegisterARM::PC))
            .map_err(emulator_error)?;
        ensure!(stopped_at == ROM_START, "the applet did not return");
        Ok(())
    }
}

fn new_cpu(flash: Flash) -> Result<Cpu, uc_error> {
    let mut cpu = Unicorn::new_with_data(Arch::ARM, Mode::THUMB | Mode::MCLASS, flash)?;
    cpu.mem_map(SRAM_START, SRAM_BYTES, Prot::ALL)?;
    cpu.mem_map(ROM_START, ROM_BYTES, Prot::READ | Prot::EXEC)?;
    let read = |cpu: &mut Unicorn<Flash>, offset: u64, _| {
        u64::from(cpu.get_data().read_word(offset as usize))
    };
    let write = |cpu: &mut Unicorn<Flash>, offset: u64, size: usize, word: u64| {
        assert_eq!(size, 4, "the latch takes only whole words");
        cpu.get_data_mut().latch_word(offset as usize, word as u32);
    };
    cpu.mmio_map(FLASH_START, FLASH_BYTES as u64, Some(read), Some(write))?;
    Ok(cpu)
}

fn emulator_error(error: uc_error) -> anyhow::Error {
    anyhow!("emulator: {error:?}")
}
