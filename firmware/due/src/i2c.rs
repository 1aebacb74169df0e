//! TWI1 as a polled I²C master, on D20 and D21.

use crate::clocks::MCK_HZ;
use atsam3x8e::{TWI1, twi1::sr};
use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation};
use firmware_common::I2C_HZ;

/// The controller adds four cycles to each half of the clock.
const HALF_CLOCK_DIVIDER: u8 = (MCK_HZ / (2 * I2C_HZ) - 4) as u8;
/// A few hundred microseconds, which is several bytes' time.
const PATIENCE_POLLS: u32 = 3000;

/// The I²C bus. It can write, read, and read after writing a register's number.
pub struct Bus {
    twi: TWI1,
}

impl Bus {
    pub(crate) fn new(twi: TWI1) -> Self {
        let bus = Self { twi };
        bus.reset();
        bus
    }

    fn reset(&self) {
        command!(self.twi.cr(), |w| w.swrst().set_bit());
        // SAFETY: any divider is valid.
        self.twi.cwgr().write(|w| unsafe {
            w.cldiv().bits(HALF_CLOCK_DIVIDER);
            w.chdiv().bits(HALF_CLOCK_DIVIDER)
        });
        command!(self.twi.cr(), |w| w.svdis().set_bit().msen().set_bit());
    }

    fn send(&self, address: u8, bytes: &[u8]) -> Result<(), ErrorKind> {
        // SAFETY: the field masks the address to its seven bits.
        self.twi.mmr().write(|w| unsafe { w.dadr().bits(address) });
        for &byte in bytes {
            // SAFETY: any byte is valid. The first one also starts the transfer.
            self.twi.thr().write(|w| unsafe { w.txdata().bits(byte) });
            self.wait_for(|status| status.txrdy().bit())?;
        }
        command!(self.twi.cr(), |w| w.stop().set_bit());
        self.wait_for(|status| status.txcomp().bit())
    }

    fn receive(
        &self,
        address: u8,
        register: Option<u8>,
        bytes: &mut [u8],
    ) -> Result<(), ErrorKind> {
        // SAFETY: the field masks the address to its seven bits, and any register is valid.
        unsafe {
            self.twi.mmr().write(|w| {
                w.dadr().bits(address).mread().set_bit();
                w.iadrsz().set(register.is_some().into())
            });
            self.twi
                .iadr()
                .write(|w| w.bits(register.unwrap_or(0).into()));
        }
        let count = bytes.len();
        command!(self.twi.cr(), |w| w
            .start()
            .set_bit()
            .stop()
            .bit(count == 1));
        for (index, byte) in bytes.iter_mut().enumerate() {
            self.wait_for(|status| status.rxrdy().bit())?;
            // The clock is held while a byte is unread. Asking for the stop before reading the last
            // but one means that no interrupt can let an extra byte through.
            if index + 2 == count {
                command!(self.twi.cr(), |w| w.stop().set_bit());
            }
            *byte = self.twi.rhr().read().rxdata().bits();
        }
        self.wait_for(|status| status.txcomp().bit())
    }

    fn wait_for(&self, is_done: impl Fn(&sr::R) -> bool) -> Result<(), ErrorKind> {
        for _ in 0..PATIENCE_POLLS {
            let status = self.twi.sr().read();
            if status.nack().bit() {
                return Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown));
            }
            if is_done(&status) {
                return Ok(());
            }
        }
        self.reset();
        Err(ErrorKind::Bus)
    }
}

impl ErrorType for Bus {
    type Error = ErrorKind;
}

impl I2c for Bus {
    fn transaction(&mut self, address: u8, operations: &mut [Operation]) -> Result<(), ErrorKind> {
        use Operation::{Read, Write};
        match operations {
            [Write(bytes @ [_, ..])] => self.send(address, bytes),
            [Read(bytes @ [_, ..])] => self.receive(address, None, bytes),
            [Write([register]), Read(bytes @ [_, ..])] => {
                self.receive(address, Some(*register), bytes)
            }
            // The controller can make a repeated start only after a register's number.
            _ => Err(ErrorKind::Other),
        }
    }
}
