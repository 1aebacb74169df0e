//! Writes MIDI files and turns them into images.

use board_tests_files::{built, firmware_file};
use board_tests_uno::Uno;
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};
use std::fs;
use std::path::Path;
use std::process::Command;

/// At the default tempo, a tick is then a millisecond.
pub const TICKS_PER_QUARTER: u16 = 500;
/// Enough to check a small cartridge and start playing.
pub const BOOT_MS: f64 = 50.0;

/// One track of a MIDI file, with times in ticks.
#[derive(Default)]
pub struct Track(Vec<(u32, TrackEventKind<'static>)>);

impl Track {
    pub fn named(name: &'static str) -> Self {
        let name = MetaMessage::TrackName(name.as_bytes());
        Self(vec![(0, TrackEventKind::Meta(name))])
    }

    /// The keys in turn, each sounding for `length` ticks of its `step`.
    pub fn run(mut self, keys: impl IntoIterator<Item = u8>, step: u32, length: u32) -> Self {
        for (index, key) in (0..).zip(keys) {
            self.note(key, index * step, length);
        }
        self
    }

    pub fn note(&mut self, key: u8, start: u32, length: u32) {
        for (tick, velocity) in [(start, 100), (start + length, 0)] {
            let (channel, key, vel) = (0.into(), key.into(), velocity.into());
            let message = MidiMessage::NoteOn { key, vel };
            self.0
                .push((tick, TrackEventKind::Midi { channel, message }));
        }
    }

    pub fn tempo(&mut self, tick: u32, us_per_quarter: u32) {
        let tempo = MetaMessage::Tempo(us_per_quarter.into());
        self.0.push((tick, TrackEventKind::Meta(tempo)));
    }

    fn into_events(mut self) -> Vec<TrackEvent<'static>> {
        self.0.sort_by_key(|(tick, _)| *tick);
        let mut last_tick = 0;
        let event = |(tick, kind): (u32, _)| TrackEvent {
            delta: (tick - std::mem::replace(&mut last_tick, tick)).into(),
            kind,
        };
        self.0.into_iter().map(event).collect()
    }
}

pub fn midi(tracks: impl IntoIterator<Item = Track>) -> Vec<u8> {
    let timing = Timing::Metrical(TICKS_PER_QUARTER.into());
    let mut smf = Smf::new(Header::new(Format::Parallel, timing));
    smf.tracks
        .extend(tracks.into_iter().map(Track::into_events));
    let mut bytes = Vec::new();
    smf.write_std(&mut bytes).unwrap();
    bytes
}

/// A one-voice song of `keys`, 100 ms apart.
pub fn tune(keys: impl IntoIterator<Item = u8>) -> Vec<u8> {
    midi([Track::default().run(keys, 100, 70)])
}

/// The image with no cartridge.
pub fn firmware() -> Vec<u8> {
    firmware_file("uno.bin").unwrap()
}

/// `level-tools COMMAND uno` with `songs`, which are saved in `folder`.
pub fn level_tools(command: &str, songs: &[Vec<u8>], folder: &Path) -> Command {
    let mut program = Command::new(built("debug/level-tools").unwrap());
    program
        .args([command, "uno", "--firmware"])
        .arg(built("firmware/uno.bin").unwrap());
    for (index, song) in songs.iter().enumerate() {
        let path = folder.join(format!("{index}.mid"));
        fs::write(&path, song).unwrap();
        program.arg(path);
    }
    program
}

pub fn image(songs: &[Vec<u8>], flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("uno.bin");
    let mut command = level_tools("image", songs, folder.path());
    let output = command.args(flags).arg("-o").arg(&path).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    fs::read(path).unwrap()
}

/// The keys that voice 0 has played since the last look.
pub fn keys_heard(uno: &mut Uno) -> Vec<u8> {
    uno.take_tones(0).iter().map(|tone| tone.key()).collect()
}
