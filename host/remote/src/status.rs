//! What a board says of itself.

use crate::{Error, Remote, Serial};
use scope_cartridge::Kind;
use scope_console::RigLines;
use scope_gfx::{Rig, Settings};
use scope_link::message::{self, Request};
use scope_link::store::{CALIBRATION_SHEET, Calibration};
use std::fmt::{self, Display};

/// What a board says of itself. Its `Display` is a few lines for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Such as `Due`.
    pub board: String,
    /// The release that its firmware is from.
    pub firmware: String,
    /// How many entries of each kind the content in use has.
    pub entries: Vec<(Kind, usize)>,
    /// The size of the flashed cartridge: 0 if it is unusable.
    pub flashed_bytes: usize,
    /// The room that sent content takes: 0 if the flashed content is in use.
    pub sent_bytes: usize,
    /// The most that sent content can take.
    pub room_bytes: usize,
    /// Whether the content has rig settings that take effect only when the board next starts.
    pub needs_restart: bool,
    /// The rig that it is drawing for.
    pub rig: Rig,
    /// The generator's frequency, if there is a trigger.
    pub sweep_millihertz: Option<u32>,
    /// The DACs' rate.
    pub points_per_second: u32,
    /// The longest that a frame took to make in the last second or two, as a share of a tick.
    pub load_percent: u16,
    /// The frames since it started that were not ready in time.
    pub late_frames: u32,
    /// How often since it started the DACs have run dry.
    pub underruns: u32,
    /// The default settings with what its test screen saved, if that has saved anything.
    pub calibration: Option<Settings>,
    pub(crate) identities: [u32; 2],
    pub(crate) sheets: u64,
}

impl<S: Serial> Remote<S> {
    /// Opens the port, and waits for the board to answer.
    pub async fn connect(&mut self) -> Result<Status, Error> {
        self.serial_mut().open(scope_link::BAUD).await?;
        self.status().await
    }

    /// Asks the board how it is.
    pub async fn status(&mut self) -> Result<Status, Error> {
        let answer = self.ask(Request::Status).await?;
        let said = message::Status::decode(&answer).ok_or(Error::Misunderstood)?;
        let counts = said.entries.map(usize::from);
        let mut status = Status {
            board: said.board.to_owned(),
            firmware: said.firmware.to_owned(),
            entries: Kind::ALL.iter().copied().zip(counts).collect(),
            flashed_bytes: said.flashed_bytes as usize,
            sent_bytes: said.sent_bytes as usize,
            room_bytes: said.room_bytes as usize,
            needs_restart: said.needs_restart,
            rig: said.rig,
            sweep_millihertz: Some(said.sweep_millihertz).filter(|&millihertz| millihertz > 0),
            points_per_second: said.points_per_second,
            load_percent: said.load_percent,
            late_frames: said.late_frames,
            underruns: said.underruns,
            calibration: None,
            identities: said.identities,
            sheets: said.sheets,
        };
        if status.has_sheet(CALIBRATION_SHEET) {
            let sheet = self.ask(Request::ReadSheet(CALIBRATION_SHEET, 0)).await?;
            status.calibration = Calibration::decode(&sheet).map(|calibration| {
                let mut settings = Settings::DEFAULT;
                calibration.apply(&mut settings);
                settings
            });
        }
        Ok(status)
    }

    /// Drops what the test screen saved, so that the cartridge's rig settings count again.
    pub async fn forget_calibration(&mut self) -> Result<(), Error> {
        (self.ask(Request::WriteSheet(CALIBRATION_SHEET, &[])).await).map(drop)
    }
}

impl Status {
    pub(crate) fn has_sheet(&self, sheet: u8) -> bool {
        self.sheets >> sheet & 1 == 1
    }

    fn content(&self) -> String {
        let nouns = [
            (Kind::Level, "level"),
            (Kind::Maze, "maze"),
            (Kind::Song, "song"),
            (Kind::Art, "drawing"),
            (Kind::Data, "data file"),
            (Kind::Rig, "rig file"),
        ];
        let phrase = |(kind, noun)| match self.entries.iter().find(|it| it.0 == kind)?.1 {
            0 => None,
            1 => Some(format!("1 {noun}")),
            count => Some(format!("{count} {noun}s")),
        };
        let phrases: Vec<_> = nouns.into_iter().filter_map(phrase).collect();
        match (phrases.join(", "), self.sent_bytes) {
            (list, _) if list.is_empty() => "none".into(),
            (list, 0) => format!("{list}, as flashed"),
            (list, _) => format!("{list}, as sent"),
        }
    }
}

impl Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rig = match self.rig {
            Rig::Sweep => "sweep",
            Rig::Xy => "XY",
        };
        let trigger = self.sweep_millihertz.map_or("no trigger".into(), |milli| {
            format!("trigger at {:.2} Hz", f64::from(milli) / 1000.0)
        });
        let calibration = self.calibration.map_or("none saved".into(), |settings| {
            RigLines(&settings).to_string().replace('\n', ", ")
        });
        let (used, room, rate) = (self.sent_bytes, self.room_bytes, self.points_per_second);
        let lines = [
            (
                "Board",
                format!("{}, firmware {}", self.board, self.firmware),
            ),
            ("Content", self.content()),
            ("Room", format!("{used} of {room} bytes for sent content")),
            ("Rig", format!("{rig}, {trigger}, {rate} points a second")),
            ("Calibration", calibration),
            ("Load", format!("{}%", self.load_percent)),
            ("Late frames", self.late_frames.to_string()),
            ("Underruns", self.underruns.to_string()),
        ];
        (lines.iter()).try_for_each(|(heading, text)| writeln!(out, "{heading:13}{text}"))
    }
}
