//! A board's end of the link on a model of its flash, for tests.
//!
//! A [`FarEnd`] is the real [`Link`] and the real console, with no chip under them. Its time passes
//! only while the computer's end waits.

mod nor;

pub use nor::Nor;

use scope_console::scope_games::Controls;
use scope_console::{Arcade, Bundled, Games};
use scope_gfx::{Beam, FRAMES_PER_SECOND, Frame, Settings};
use scope_link::{Link, Vitals, frame, picture};
use scope_upload::Serial;
use std::collections::VecDeque;
use std::io;
use std::time::Duration;

/// How much a Due erases at once.
pub const DUE: usize = 256;
/// How much a Metro M4 does.
pub const M4: usize = 8192;

/// Changes bytes on their way.
pub type Meddler = Box<dyn FnMut(&mut Vec<u8>)>;

/// A board with the games `G`, whose flash has blocks of this many bytes.
pub struct FarEnd<const BLOCK_BYTES: usize = DUE, G = Bundled<'static>> {
    /// Its link.
    pub link: Link<Nor<BLOCK_BYTES>>,
    /// Its console.
    pub arcade: Arcade<'static, Option<G>>,
    /// The bytes of the streamed picture that is on the screen.
    pub shown: Option<Vec<u8>>,
    /// What the cable makes of each write, to the board and then from it.
    pub cable: [Meddler; 2],
    vitals: Vitals,
    reader: frame::Reader,
    incoming: picture::Buffer,
    replies: VecDeque<u8>,
}

impl FarEnd {
    /// A Due that was flashed with the bundled games and `cartridge`.
    pub fn due(cartridge: &[u8]) -> Self {
        Self::power_up(Nor::flashed_with(cartridge))
    }
}

impl<const BLOCK_BYTES: usize, G: Games<'static>> FarEnd<BLOCK_BYTES, G> {
    /// Starts on what `flash` holds.
    pub fn power_up(flash: Nor<BLOCK_BYTES>) -> Self {
        let mut link = Link::new(if BLOCK_BYTES == M4 { "Metro M4" } else { "Due" }, flash);
        let frames = [Box::new(Frame::new()), Box::new(Frame::new())];
        let request = Beam::new(&Settings::DEFAULT, frames).take_request();
        Self {
            arcade: link.power_up(),
            link,
            shown: None,
            cable: [Box::new(|_| {}), Box::new(|_| {})],
            vitals: Vitals::new(&request.expect("a beam starts by asking"), 0, 0),
            reader: frame::Reader::default(),
            incoming: picture::Buffer::new(),
            replies: VecDeque::new(),
        }
    }

    /// The same board, switched off and on.
    pub fn restarted(&self) -> Self {
        Self::power_up(self.link.flash().clone())
    }

    /// One tick of the main loop.
    pub fn tick(&mut self, controls: Controls) {
        if !self.link.is_streaming() {
            self.shown = None;
            self.arcade.update(controls);
        }
        self.link.tick(&mut self.arcade, self.vitals);
    }

    /// Gives the board bytes, and returns those that it answers with. Each message takes a tick.
    pub fn exchange(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut replies = Vec::new();
        for &byte in bytes {
            if self.reader.push(byte) {
                self.tick(Controls::default());
                let picture = self.link.is_streaming().then_some(&mut self.incoming);
                let message = self.reader.message();
                replies.extend(self.link.answer(message, &mut self.arcade, picture));
                if self.link.take_new_picture() {
                    self.shown = Some(self.incoming.to_vec());
                }
            }
        }
        replies
    }

    /// Lets `time` pass with nothing pressed.
    pub fn wait(&mut self, time: Duration) {
        for _ in 0..(time * FRAMES_PER_SECOND).as_secs() {
            self.tick(Controls::default());
        }
    }
}

impl<const BLOCK_BYTES: usize, G: Games<'static>> Serial for FarEnd<BLOCK_BYTES, G> {
    async fn open(&mut self, baud: u32) -> io::Result<()> {
        assert_eq!(baud, scope_link::BAUD);
        Ok(())
    }

    async fn set_dtr(&mut self, _: bool) -> io::Result<()> {
        panic!("that would restart a Due")
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut bytes = bytes.to_vec();
        self.cable[0](&mut bytes);
        let mut replies = self.exchange(&bytes);
        self.cable[1](&mut replies);
        self.replies.extend(replies);
        Ok(())
    }

    async fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        if self.replies.is_empty() {
            self.wait(timeout);
        }
        io::Read::read(&mut self.replies, buffer)
    }

    async fn sleep(&mut self, time: Duration) -> io::Result<()> {
        self.wait(time);
        Ok(())
    }
}
