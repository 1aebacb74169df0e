//! The I/O pins, and where the Metro M4's header pins are among them.

use anyhow::{Result, ensure};

use crate::bench::pin;
use crate::chip::Op::{Read, Write};
use crate::chip::{Access, World, field, unknown};

const GROUP_BYTES: u32 = 0x80;
const DIRCLR: u32 = 0x04;
const DIRSET: u32 = 0x08;
const OUTCLR: u32 = 0x14;
const OUTSET: u32 = 0x18;
const IN: u32 = 0x20;
const WRCONFIG: u32 = 0x28;
const PINCFG: u32 = 0x40;
const PINCFG_END: u32 = 0x60;

const PMUXEN: u32 = 1 << 0;
const INEN: u32 = 1 << 1;
const PULLEN: u32 = 1 << 2;
const WRPMUX_AND_WRPINCFG: u32 = 1 << 28 | 1 << 30;

const FUNCTION_A: u32 = 0;
const FUNCTION_B: u32 = 1;
const FUNCTION_D: u32 = 3;
const FUNCTION_E: u32 = 4;

/// A group and a line in it.
pub type Line = (usize, u32);
pub const A: usize = 0;
pub const B: usize = 1;
/// Lines of group A, and their header pins.
const HEADER: [(u32, u8); 5] = [
    (21, pin::MUSIC_LINK),
    (18, pin::SECOND_PAD_DATA),
    (19, pin::PAD_CLOCK),
    (17, pin::PAD_LATCH),
    (16, pin::PAD_DATA),
];

#[derive(Default)]
struct Group {
    output: u32,
    high: u32,
    configurations: [u32; 32],
    functions: [u32; 32],
}

#[derive(Default)]
pub struct Port {
    groups: [Group; 2],
}

impl Port {
    pub fn feeds_extint1(&self) -> bool {
        self.has_function((B, 17), FUNCTION_A)
    }

    pub fn carries_tc4(&self) -> bool {
        self.has_function((B, 12), FUNCTION_E)
    }

    pub fn carries_sercom5(&self) -> bool {
        self.has_function((B, 2), FUNCTION_D) && self.has_function((B, 3), FUNCTION_D)
    }

    pub fn is_analog(&self, line: Line) -> bool {
        self.has_function(line, FUNCTION_B)
    }

    fn has_function(&self, (group, line): Line, function: u32) -> bool {
        let (group, line) = (&self.groups[group], line as usize);
        group.configurations[line] & PMUXEN != 0 && group.functions[line] == function
    }

    pub fn access(&mut self, access: Access, world: &mut World) -> Result<u32> {
        let index = (access.address / GROUP_BYTES) as usize;
        let group = self.groups.get_mut(index).ok_or_else(unknown)?;
        match (access.address % GROUP_BYTES, access.bytes, access.op) {
            (DIRCLR, 4, Write(lines)) => group.output &= !lines,
            (DIRSET, 4, Write(lines)) => group.output |= lines,
            (OUTCLR, 4, Write(lines)) => group.high &= !lines,
            (OUTSET, 4, Write(lines)) => group.high |= lines,
            (WRCONFIG, 4, Write(value)) if !value & WRPMUX_AND_WRPINCFG == 0 => {
                group.configure(value)
            }
            (offset @ PINCFG..PINCFG_END, 1, op) => {
                let configuration = &mut group.configurations[(offset - PINCFG) as usize];
                match op {
                    Read => return Ok(*configuration),
                    Write(value) => *configuration = value,
                }
            }
            (IN, 4, Read) if index == A => return group.sense(world),
            _ => return Err(unknown()),
        }
        self.drive(world)?;
        Ok(0)
    }

    fn drive(&self, world: &mut World) -> Result<()> {
        let group = &self.groups[A];
        let mut driven = group.output;
        for (line, pin) in HEADER {
            if driven >> line & 1 == 1 && group.configurations[line as usize] & PMUXEN == 0 {
                world
                    .bench
                    .drive(pin, group.high >> line & 1 == 1, world.now)?;
                driven &= !(1 << line);
            }
        }
        ensure!(
            driven | self.groups[B].output == 0,
            "a line is not meant to be an output"
        );
        Ok(())
    }
}

impl Group {
    fn configure(&mut self, value: u32) {
        let lines = field(value, 0, 16) << (16 * field(value, 31, 1));
        for line in (0..32).filter(|line| lines >> line & 1 == 1) {
            self.configurations[line] = field(value, 16, 8);
            self.functions[line] = field(value, 24, 4);
        }
    }

    /// A line without its input buffer reads low. A pull goes the way of the line's OUT bit.
    fn sense(&self, world: &World) -> Result<u32> {
        let mut levels = 0;
        for (line, pin) in HEADER {
            let configuration = self.configurations[line as usize];
            let pulled_up = configuration & PULLEN != 0 && self.high >> line & 1 == 1;
            if configuration & INEN != 0 {
                levels |= u32::from(world.bench.sense(pin, pulled_up, world.now)?) << line;
            }
        }
        Ok(levels)
    }
}
