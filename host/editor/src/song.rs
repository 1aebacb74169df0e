//! A MIDI file, and the choices that arrange it for the piezos.

use crate::blob::Blob;
use crate::{Refusal, Result};
use scope_cartridge::{Cartridge, Kind};
use scope_content::midi::{self, Conversion, Options};
use scope_piezo::Speaker;
use serde::{Deserialize, Serialize};

/// The rate of [`sound`]'s samples. It holds the highest key's fundamental with room to spare.
pub const SAMPLE_RATE_HZ: u32 = 24_000;
/// Past this, the samples would take much memory and time.
const LONGEST_SOUND_MS: u32 = 10 * 60 * 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Song {
    pub file: Blob,
    pub arrangement: Arrangement,
}

/// The flags of `level-tools midi`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Arrangement {
    melody: bool,
    voices: Option<u8>,
    /// All of them, if it is empty.
    tracks: Vec<usize>,
    arpeggio: bool,
    drums: bool,
    no_pedal: bool,
    transpose: i8,
    tempo_percent: Option<u16>,
}

impl Song {
    /// It starts from the tune, unless the file is arranged for the piezos already.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let mut song = Self {
            file: Blob(bytes.into()),
            arrangement: Arrangement::default(),
        };
        song.arrangement.melody = !song.survey()?.is_arrangement();
        Ok(song)
    }

    /// A conversion that leaves no track out, and so lists them even if the user's choices fail.
    pub fn survey(&self) -> Result<Conversion> {
        let mut options = Options::default();
        options.drums = true;
        midi::convert(&self.file, &options).map_err(Refusal::new)
    }

    pub fn convert(&self) -> Result<Conversion> {
        let (chosen, mut options) = (&self.arrangement, Options::default());
        (options.melody, options.arpeggio) = (chosen.melody, chosen.arpeggio);
        (options.drums, options.no_pedal) = (chosen.drums, chosen.no_pedal);
        (options.voices, options.transpose) = (chosen.voices, chosen.transpose);
        options.tracks.clone_from(&chosen.tracks);
        options.tempo_percent = chosen.tempo_percent.map(|it| it.clamp(10, 1000));
        midi::convert(&self.file, &options).map_err(Refusal::new)
    }

    /// A file that converts to the same song with no options.
    pub fn to_midi(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        self.convert()?
            .write_midi(&mut file)
            .map_err(Refusal::new)?;
        Ok(file)
    }
}

/// The first song of `cartridge`, played by the boards' own sequencer, as far as ten minutes.
pub fn sound(cartridge: &[u8]) -> Result<Vec<i16>> {
    let entry = Cartridge::parse(cartridge)
        .map_err(Refusal::new)?
        .entries(Kind::Song)
        .next();
    let song = entry
        .ok_or_else(|| Refusal::new("there is no song to play"))?
        .data;
    let duration_ms = scope_piezo::Song::parse(song)
        .map_err(Refusal::new)?
        .duration_ms();
    let mut samples =
        vec![0; (duration_ms.min(LONGEST_SOUND_MS) * (SAMPLE_RATE_HZ / 1000)) as usize];
    Speaker::new(std::iter::once(song), SAMPLE_RATE_HZ).fill(&mut samples);
    Ok(samples)
}
