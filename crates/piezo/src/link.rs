//! The one-way wire by which a game tells the music board what to play.
//!
//! The sender can only set a pin once a tick, at an uneven moment, so a symbol is the time from
//! one edge to the next, and symbols differ by two whole ticks. A message is a start symbol and
//! ten bits, lowest first: the song, the pause flag and odd parity. It repeats for ever, so either
//! board may be reset or plugged in at any time.

const ZERO_TICKS: u8 = 1;
const ONE_TICKS: u8 = 3;
const START_TICKS: u8 = 5;

const PAUSED_BIT: u8 = 8;
const PARITY_BIT: u8 = 9;
const MESSAGE_BITS: u8 = 10;

/// Half way between the symbols' lengths, at 60 ticks a second.
const SHORTEST_ONE_MS: u16 = (ZERO_TICKS + ONE_TICKS) as u16 * 500 / 60;
const SHORTEST_START_MS: u16 = (ONE_TICKS + START_TICKS) as u16 * 500 / 60;
/// With no message for this long, the wire counts as unplugged.
const TIMEOUT_MS: u16 = 2000;

/// What the game wants from the music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cue {
    /// Which song, by its order in the cartridge. Song 0 is the title theme, and numbers past the
    /// last song cycle through the others.
    pub song: u8,
    /// Whether the song holds its place in silence.
    pub paused: bool,
}

impl Cue {
    fn to_message(self) -> u16 {
        let bits = u16::from(self.song) | u16::from(self.paused) << PAUSED_BIT;
        bits | u16::from(bits.count_ones().is_multiple_of(2)) << PARITY_BIT
    }

    fn from_message(message: u16) -> Option<Self> {
        let cue = Self {
            song: message as u8,
            paused: message >> PAUSED_BIT & 1 == 1,
        };
        (cue.to_message() == message).then_some(cue)
    }
}

/// The game's end of the wire.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sender {
    message: u16,
    /// The bit being sent, or `None` during the start symbol.
    bit: Option<u8>,
    held_ticks: u8,
    level: bool,
}

impl Sender {
    /// A sender with the wire low.
    pub const fn new() -> Self {
        Self {
            message: 0,
            bit: None,
            held_ticks: 0,
            level: false,
        }
    }

    /// The wire's level for this 60 Hz tick. The pin may be set up to 14 ms late.
    pub fn tick(&mut self, cue: Cue) -> bool {
        if cue.to_message() != self.message {
            // Stretching the present symbol into a start abandons the stale message.
            self.message = cue.to_message();
            self.bit = None;
        }
        if self.held_ticks >= self.symbol_ticks() {
            self.level = !self.level;
            self.held_ticks = 0;
            self.bit = Some(self.bit.map_or(0, |bit| bit + 1)).filter(|&bit| bit < MESSAGE_BITS);
        }
        self.held_ticks += 1;
        self.level
    }

    fn symbol_ticks(&self) -> u8 {
        match self.bit {
            None => START_TICKS,
            Some(bit) if self.message >> bit & 1 == 1 => ONE_TICKS,
            Some(_) => ZERO_TICKS,
        }
    }
}

/// The music board's end of the wire.
#[derive(Clone, Copy, Debug, Default)]
pub struct Receiver {
    level: bool,
    held_ms: u16,
    message: u16,
    /// The bit that comes next, or `None` while waiting for a start symbol.
    bit: Option<u8>,
    last_heard: Option<Cue>,
    since_heard_ms: u16,
    connected: bool,
}

impl Receiver {
    /// Takes the wire's level, once a millisecond. Gives the cue in force, or `None` when no game
    /// is sending.
    pub fn tick(&mut self, level: bool) -> Option<Cue> {
        self.held_ms = self.held_ms.saturating_add(1);
        self.since_heard_ms = self.since_heard_ms.saturating_add(1);
        if level != self.level {
            self.level = level;
            let symbol_ms = core::mem::take(&mut self.held_ms);
            if let Some(cue) = self.take_symbol(symbol_ms) {
                // A pin with no wire floats, so one message alone does not prove a sender.
                self.connected |= self.last_heard == Some(cue);
                self.last_heard = Some(cue);
                self.since_heard_ms = 0;
            }
        }
        if self.since_heard_ms > TIMEOUT_MS {
            self.connected = false;
            self.last_heard = None;
        }
        self.last_heard.filter(|_| self.connected)
    }

    fn take_symbol(&mut self, symbol_ms: u16) -> Option<Cue> {
        if symbol_ms >= SHORTEST_START_MS {
            self.message = 0;
            self.bit = Some(0);
            return None;
        }
        let bit = self.bit.take()?;
        self.message |= u16::from(symbol_ms >= SHORTEST_ONE_MS) << bit;
        if bit + 1 < MESSAGE_BITS {
            self.bit = Some(bit + 1);
            return None;
        }
        Cue::from_message(self.message)
    }
}
