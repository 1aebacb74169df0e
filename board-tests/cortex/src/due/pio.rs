//! The four parallel I/O controllers, and where the Due's header pins are on them.

use anyhow::{Result, ensure};
use scope_games::Buttons;

use super::clocks::Clocks;
use super::id;
use crate::chip::Op::{self, Read, Write};
use crate::chip::{World, unknown};
use crate::emulation::{Drive, Wire};

const PORT_BYTES: u32 = 0x200;
const PER: u32 = 0x00;
const PDR: u32 = 0x04;
const OER: u32 = 0x10;
const SODR: u32 = 0x30;
const CODR: u32 = 0x34;
const PDSR: u32 = 0x3C;
const MDER: u32 = 0x50;
const PUDR: u32 = 0x60;
const PUER: u32 = 0x64;
const ABSR: u32 = 0x70;

const A: usize = 0;
const B: usize = 1;
const C: usize = 2;
const D: usize = 3;
/// Port, line and wire.
const HEADER: [(usize, u32, Wire); 15] = [
    (C, 28, Wire::PushButton(Buttons::UP)),    // D3
    (C, 26, Wire::PushButton(Buttons::DOWN)),  // D4
    (C, 25, Wire::PushButton(Buttons::LEFT)),  // D5
    (C, 24, Wire::PushButton(Buttons::RIGHT)), // D6
    (C, 22, Wire::MusicLink),                  // D8
    (C, 29, Wire::PadData(1)),                 // D10
    (D, 7, Wire::PadClock),                    // D11
    (D, 8, Wire::PadLatch),                    // D12
    (B, 27, Wire::PadData(0)),                 // D13
    (B, 12, Wire::Sda),                        // D20
    (B, 13, Wire::Scl),                        // D21
    (D, 0, Wire::PushButton(Buttons::A)),      // D25
    (D, 1, Wire::PushButton(Buttons::B)),      // D26
    (D, 2, Wire::PushButton(Buttons::START)),  // D27
    (D, 3, Wire::PushButton(Buttons::SELECT)), // D28
];

#[derive(Default)]
struct Port {
    peripheral: u32,
    function_b: u32,
    output: u32,
    high: u32,
    open_drain: u32,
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

    pub fn carry_uart(&self) -> bool {
        self.is_function(A, 8, false) && self.is_function(A, 9, false)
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
            (MDER, Write(lines)) => port.open_drain |= lines,
            (PUDR, Write(lines)) => port.no_pull_up |= lines,
            (PUER, Write(lines)) => port.no_pull_up &= !lines,
            (ABSR, Write(lines)) => port.function_b = lines,
            (ABSR, Read) => return Ok(port.function_b),
            (PDSR, Read) => {
                clocks.period_for(id::PIOA + index as u32)?;
                return header_pins(index).try_fold(0, |levels, (line, wire)| {
                    // The board has pull-ups of its own on the I²C lines.
                    let pulled_up =
                        !is_set(port.no_pull_up, line) || matches!(wire, Wire::Sda | Wire::Scl);
                    Ok(levels | u32::from(world.bench.sense(wire, pulled_up, world.now)?) << line)
                });
            }
            _ => return Err(unknown()),
        }

        let mut driven = port.output & !port.peripheral & !(port.open_drain & port.high);
        for (line, wire) in header_pins(index) {
            let drive = Drive::new(is_set(driven, line), is_set(port.high, line));
            world.bench.drive(wire, drive, world.now)?;
            driven &= !(1 << line);
        }
        ensure!(driven == 0, "lines {driven:#x} are not meant to be outputs");
        Ok(0)
    }
}

fn header_pins(port: usize) -> impl Iterator<Item = (u32, Wire)> {
    let on_port = HEADER.into_iter().filter(move |entry| entry.0 == port);
    on_port.map(|(_, line, wire)| (line, wire))
}

fn is_set(lines: u32, line: u32) -> bool {
    lines >> line & 1 == 1
}
