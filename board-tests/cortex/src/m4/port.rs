//! The I/O pins, and where the Metro M4's header pins are among them.

use anyhow::{Result, ensure};
use scope_games::Buttons;

use crate::chip::Op::{Read, Write};
use crate::chip::{Access, World, field, unknown};
use crate::emulation::{Drive, Wire};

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
const FUNCTION_C: u32 = 2;
const FUNCTION_E: u32 = 4;

/// A group and a line in it.
pub type Line = (usize, u32);
pub const A: usize = 0;
pub const B: usize = 1;
const HEADER: [(Line, Wire); 16] = [
    ((B, 16), Wire::PushButton(Buttons::UP)),    // D3
    ((B, 13), Wire::PushButton(Buttons::DOWN)),  // D4
    ((B, 14), Wire::PushButton(Buttons::LEFT)),  // D5
    ((B, 15), Wire::PushButton(Buttons::RIGHT)), // D6
    ((A, 21), Wire::MusicLink),                  // D8
    ((A, 20), Wire::PadData(0)),                 // D9
    ((A, 18), Wire::PadData(1)),                 // D10
    ((A, 19), Wire::PadClock),                   // D11
    ((A, 17), Wire::PadLatch),                   // D12
    ((A, 16), Wire::Led),                        // D13
    ((A, 14), Wire::PushButton(Buttons::A)),     // MISO
    ((A, 13), Wire::PushButton(Buttons::B)),     // SCK
    ((A, 12), Wire::PushButton(Buttons::START)), // MOSI
    ((B, 3), Wire::PushButton(Buttons::SELECT)), // SCL
    ((B, 3), Wire::Scl),
    ((B, 2), Wire::Sda),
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

    pub fn carries_sercom3(&self) -> bool {
        self.has_function((A, 22), FUNCTION_C) && self.has_function((A, 23), FUNCTION_C)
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
            (IN, 4, Read) => return group.sense(index, world),
            _ => return Err(unknown()),
        }
        group.drive(index, world)?;
        Ok(0)
    }
}

fn header_pins(group: usize) -> impl Iterator<Item = (u32, Wire)> {
    let in_group = HEADER.into_iter().filter(move |entry| entry.0.0 == group);
    in_group.map(|((_, line), wire)| (line, wire))
}

impl Group {
    fn drive(&self, index: usize, world: &mut World) -> Result<()> {
        let mut others = self.output;
        for (line, wire) in header_pins(index) {
            let is_ours = self.configurations[line as usize] & PMUXEN == 0;
            let drive = Drive::new(
                is_ours && self.output >> line & 1 == 1,
                self.high >> line & 1 == 1,
            );
            world.bench.drive(wire, drive, world.now)?;
            others &= !(1 << line);
        }
        ensure!(others == 0, "lines {others:#x} are not meant to be outputs");
        Ok(())
    }

    fn configure(&mut self, value: u32) {
        let lines = field(value, 0, 16) << (16 * field(value, 31, 1));
        for line in (0..32).filter(|line| lines >> line & 1 == 1) {
            self.configurations[line] = field(value, 16, 8);
            self.functions[line] = field(value, 24, 4);
        }
    }

    /// A line without its input buffer reads low. A pull goes the way of the line's OUT bit.
    fn sense(&self, index: usize, world: &World) -> Result<u32> {
        let (mut sensed, mut low) = (0, 0);
        for (line, wire) in header_pins(index) {
            let configuration = self.configurations[line as usize];
            let pulled_up = configuration & PULLEN != 0 && self.high >> line & 1 == 1;
            if configuration & INEN != 0 {
                sensed |= 1 << line;
                low |= u32::from(!world.bench.sense(wire, pulled_up, world.now)?) << line;
            }
        }
        Ok(sensed & !low)
    }
}
