//! One line of a replay: controls that stay the same for some ticks.

use super::number;
use core::fmt;
use scope_games::{Buttons, Controls, Voice};
use scope_gfx::Angle;

/// Comes before a button's name, for each pad.
const PAD_PREFIXES: [&str; 2] = ["", "2:"];
const VOICE_KEYS: [&str; 2] = ["voice1", "voice2"];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub ticks: u32,
    pub controls: Controls,
}

impl Run {
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let ticks = number(words.next()?)?;
        let mut controls = Controls::default();
        for word in words {
            match word.split_once('=') {
                Some((key, value)) => set_value(&mut controls, key, value)?,
                None => hold_button(&mut controls, word)?,
            }
        }
        Some(Self { ticks, controls })
    }
}

fn hold_button(controls: &mut Controls, word: &str) -> Option<()> {
    let (pad, name) = match word.strip_prefix(PAD_PREFIXES[1]) {
        Some(name) => (1, name),
        None => (0, word),
    };
    let mut buttons = Buttons::all().iter_names();
    let (_, button) = buttons.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    controls.pads[pad] |= button;
    Some(())
}

fn set_value(controls: &mut Controls, key: &str, value: &str) -> Option<()> {
    let is = |name: &&str| key.eq_ignore_ascii_case(name);
    let knob = || number(value).filter(|&level| level <= Controls::KNOB_MAX);
    if is(&"throttle") {
        controls.throttle = Some(knob()?);
    } else if is(&"brake") {
        controls.brake = Some(knob()?);
    } else if is(&"steering") {
        controls.steering = Some(Angle::from_bits(number::<i16>(value)?.cast_unsigned()));
    } else {
        controls.voices[VOICE_KEYS.iter().position(is)?] = Some(parse_voice(value)?);
    }
    Some(())
}

fn parse_voice(value: &str) -> Option<Voice> {
    let mut fields = value.split(',');
    let voice = Voice {
        level: number(fields.next()?)?,
        pitch_hz: number(fields.next()?)?,
        steady_periods: number(fields.next()?)?,
        band_percent: number(fields.next()?)?,
    };
    fields.next().is_none().then_some(voice)
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let controls = &self.controls;
        write!(out, "{}", self.ticks)?;
        for (prefix, pad) in PAD_PREFIXES.iter().zip(controls.pads) {
            for (name, _) in pad.iter_names() {
                write!(out, " {prefix}{name}")?;
            }
        }
        for (key, knob) in [("throttle", controls.throttle), ("brake", controls.brake)] {
            if let Some(level) = knob {
                write!(out, " {key}={level}")?;
            }
        }
        if let Some(angle) = controls.steering {
            write!(out, " steering={}", angle.to_bits().cast_signed())?;
        }
        for (key, voice) in VOICE_KEYS.iter().zip(controls.voices) {
            if let Some(voice) = voice {
                write!(out, " {key}={},{}", voice.level, voice.pitch_hz)?;
                write!(out, ",{},{}", voice.steady_periods, voice.band_percent)?;
            }
        }
        Ok(())
    }
}
