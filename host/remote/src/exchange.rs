//! One request and its reply, repeated until they get through.

use crate::listing::Listing;
use crate::stream::Picture;
use crate::{Error, Serial};
use scope_link::frame::{self, MAX_REQUEST_BYTES};
use scope_link::message::{Request, VERSION};
use std::time::Duration;

/// How long to wait for a board. It covers the restart of a Due whose port has just been opened.
pub const PATIENCE: Duration = Duration::from_secs(4);

const TRIES: u32 = 8;
/// There is no clock, so time is counted in reads. One that gives nothing has taken this long.
const READ_TIME: Duration = Duration::from_millis(20);
/// One that gives bytes is charged this, so that endless noise also runs the time out.
const BUSY_READ_TIME: Duration = Duration::from_millis(4);

/// A running board, at the other end of `S`.
///
/// Opening a Due's port restarts it, so keep one of these for as long as there may be more to send.
pub struct Remote<S> {
    serial: S,
    reply_time: Duration,
    reader: Box<frame::Reader>,
    tag: u8,
    has_answered: bool,
    /// What the flashed and the sent cartridge were last known to hold.
    pub(crate) listings: [Listing; 2],
    pub(crate) shown: Option<Picture>,
}

impl<S: Serial> Remote<S> {
    /// A board that is given about `patience` to answer each request.
    pub fn new(serial: S, patience: Duration) -> Self {
        Self {
            serial,
            reply_time: patience / TRIES,
            reader: Box::default(),
            tag: 0,
            has_answered: false,
            listings: Default::default(),
            shown: None,
        }
    }

    /// The port.
    pub fn serial_mut(&mut self) -> &mut S {
        &mut self.serial
    }

    /// With one request on its way at a time, neither the bridge nor the board can be overrun.
    pub(crate) async fn ask(&mut self, request: Request<'_>) -> Result<Vec<u8>, Error> {
        self.tag = self.tag.wrapping_add(1);
        let mut message = heapless::Vec::<u8, MAX_REQUEST_BYTES>::from_array([VERSION, self.tag]);
        let mut framed = heapless::Vec::<u8, { frame::framed_bytes(MAX_REQUEST_BYTES) }>::new();
        (request.encode(&mut message))
            .and_then(|()| frame::write(&message, &mut framed))
            .ok_or(Error::Misunderstood)?;

        for _ in 0..TRIES {
            self.serial.write(&framed).await?;
            let Some(reply) = self.reply_to(&message).await? else {
                continue;
            };
            self.has_answered = true;
            return match reply[..] {
                [VERSION, _, 0, ref answer @ ..] => Ok(answer.to_vec()),
                [VERSION, _, code, ..] => Err(Error::of_refusal(code)),
                [VERSION, ..] | [] => Err(Error::Misunderstood),
                [version, ..] => Err(Error::OtherVersion(version)),
            };
        }
        Err(match self.has_answered {
            true => Error::Stalled,
            false => Error::NoLink,
        })
    }

    async fn reply_to(&mut self, request: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        let (mut waited, mut buffer, mut reply) = (Duration::ZERO, [0; 256], None);
        while reply.is_none() && waited <= self.reply_time {
            let count = self.serial.read(&mut buffer, READ_TIME).await?;
            waited += if count == 0 {
                READ_TIME
            } else {
                BUSY_READ_TIME
            };
            for &byte in &buffer[..count] {
                // A sketch that echoes its input is no board of ours.
                if self.reader.push(byte)
                    && let message = self.reader.message()
                    && message.get(1) == Some(&self.tag)
                    && message != request
                {
                    reply = Some(message.to_vec());
                }
            }
        }
        Ok(reply)
    }
}
