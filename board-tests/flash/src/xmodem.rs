//! XMODEM with CRC, which SAM-BA uses for blocks of data on a UART.
//!
//! A pseudo-terminal loses nothing, so whatever would call for a retry is a failure.

use anyhow::{Result, ensure};
use crc::{CRC_16_XMODEM, Crc};

use crate::cable::Cable;

pub const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);
const BLOCK_BYTES: usize = 128;
const START: u8 = b'C';
const SOH: u8 = 0x01;
const EOT: u8 = 0x04;
const ACK: u8 = 0x06;

pub fn receive(cable: &mut Cable, count: usize) -> Result<Vec<u8>> {
    cable.send(&[START])?;
    let mut data = Vec::new();
    for index in 0..count.div_ceil(BLOCK_BYTES) {
        let header = cable.receive(3)?;
        let block = cable.receive(BLOCK_BYTES)?;
        let packet = [header, block.clone(), cable.receive(2)?].concat();
        ensure!(packet == frame(index, &block), "XMODEM: bad block {index}");
        data.extend(block);
        cable.send(&[ACK])?;
    }
    expect(cable, EOT)?;
    cable.send(&[ACK])?;
    data.truncate(count);
    Ok(data)
}

pub fn send(cable: &mut Cable, data: &[u8]) -> Result<()> {
    expect(cable, START)?;
    for (index, block) in data.chunks(BLOCK_BYTES).enumerate() {
        cable.send(&frame(index, block))?;
        expect(cable, ACK)?;
    }
    cable.send(&[EOT])?;
    expect(cable, ACK)
}

fn frame(index: usize, block: &[u8]) -> Vec<u8> {
    let number = (index + 1) as u8;
    let mut block = block.to_vec();
    block.resize(BLOCK_BYTES, 0);
    let checksum = CRC.checksum(&block).to_be_bytes();
    [&[SOH, number, !number], &block[..], &checksum].concat()
}

fn expect(cable: &mut Cable, expected: u8) -> Result<()> {
    let byte = cable.receive_byte()?;
    ensure!(byte == expected, "XMODEM: {byte:#04x}, not {expected:#04x}");
    Ok(())
}
