//! The SAM-BA monitor's commands: a letter, up to two hexadecimal numbers, and `#`.

use anyhow::Result;

use crate::cable::Cable;

#[derive(Debug)]
pub struct Command {
    pub letter: char,
    pub address: u32,
    /// A value to write, or a length.
    pub value: u32,
}

impl Command {
    pub fn receive(cable: &mut Cable) -> Result<Self> {
        let letter = char::from(cable.receive_byte()?);
        let mut text = String::new();
        loop {
            match cable.receive_byte()? {
                b'#' => break,
                byte => text.push(char::from(byte)),
            }
        }
        let mut numbers = text
            .split_terminator(',')
            .map(|number| u32::from_str_radix(number, 16));
        Ok(Self {
            letter,
            address: numbers.next().transpose()?.unwrap_or(0),
            value: numbers.next().transpose()?.unwrap_or(0),
        })
    }
}
