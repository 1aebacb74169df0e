//! The four parallel I/O controllers, and where the Due's header pins are on them.

use anyhow::{Result, ensure};

use super::clocks::Clocks;
use super::id;
use crate::bench::pin;
use crate::chip::Op::{self, Read, Write};
use crate::chip::{World, unknown};

const PORT_BYTES: u32 = 0x200;
const PER: u32 = 0x00;
const PDR: u32 = 0x04;
const OER: u32 = 0x10;
const SODR: u32 = 0x30;
const CODR: u32 = 0x34;
const PDSR: u32 = 0x3C;
const PUDR: u32 = 0x60;
const PUER: u32 = 0x64;
const ABSR: u32 = 0x70;

const B: usize = 1;
const C: usize = 2;
const D: usize = 3;
/// Port, line and header pin.
const HEADER: [(usize, u32, u8); 5] = [
    (C, 22, pin::MUSIC_LINK),
    (C, 29, pin::SECOND_PAD_DATA),
    (D, 7, pin::PAD_CLOCK),
    (D, 8, pin::PAD_LATCH),
    (B, 27, pin::PAD_DATA),
];

#[derive(Default)]
struct Port {
    peripheral: u32,
    function_b: u32,
    output: u32,
    high: u32,
    no_pull_up: u32,
}

#[derive(Default)]
pub struct Pins {
    ports: [Port; 4],
}

impl Pins {
    pub fn reads_tioa0(&self) -> bool {
        self.is_function(B, 25, true)
    }

    pub fn carry_pwml6(&self) -> bool {
        self.is_function(C, 23, true)
    }

    pub fn carry_twi1(&self) -> bool {
        self.is_function(B, 12, false) && self.is_function(B, 13, false)
    }

    fn is_function(&self, port: usize, line: u32, function_b: bool) -> bool {
        let port = &self.ports[port];
        is_set(port.peripheral, line) && is_set(port.function_b, line) == function_b
    }

    pub fn access(
        &mut self,
        offset: u32,
        op: Op,
        clocks: &Clocks,
        world: &mut World,
    ) -> Result<u32> {
        let index = (offset / PORT_BYTES) as usize;
        let port = &mut self.ports[index];
        match (offset % PORT_BYTES, op) {
            (PER, Write(lines)) => port.peripheral &= !lines,
            (PDR, Write(lines)) => port.peripheral |= lines,
            (OER, Write(lines)) => port.output |= lines,
            (SODR, Write(lines)) => port.high |= lines,
            (CODR, Write(lines)) => port.high &= !lines,
            (PUDR, Write(lines)) => port.no_pull_up |= lines,
            (PUER, Write(lines)) => port.no_pull_up &= !lines,
            (ABSR, Write(lines)) => port.function_b = lines,
            (ABSR, Read) => return Ok(port.function_b),
            (PDSR, Read) => {
                clocks.period_for(id::PIOA + index as u32)?;
                return header_pins(index).try_fold(0, |levels, (line, pin)| {
                    let pulled_up = !is_set(port.no_pull_up, line);
                    Ok(levels | u32::from(world.bench.sense(pin, pulled_up, world.now)?) << line)
                });
            }
            _ => return Err(unknown()),
        }

        let mut driven = port.output & !port.peripheral;
        for (line, pin) in header_pins(index) {
            if is_set(driven, line) {
                world.bench.drive(pin, is_set(port.high, line), world.now)?;
                driven &= !(1 << line);
            }
        }
        ensure!(driven == 0, "lines {driven:#x} are not meant to be outputs");
        Ok(0)
    }
}

fn header_pins(port: usize) -> impl Iterator<Item = (u32, u8)> {
    let on_port = HEADER.into_iter().filter(move |entry| entry.0 == port);
    on_port.map(|(_, line, pin)| (line, pin))
}

fn is_set(lines: u32, line: u32) -> bool {
    lines >> line & 1 == 1
}
