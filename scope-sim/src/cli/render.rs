//! `scope-sim render`.

use super::setup::{GameArgs, Wiring};
use super::{FilmArgs, progress};
use crate::bench::BenchSetup;
use crate::game::{Game, SOUND_RATE_HZ};
use crate::ranges::within;
use crate::record::{CsvFile, Format, MAX_SECONDS, WavStream, frames_in};
use crate::scope::knobs::Knobs;
use crate::sound::XyAudio;
use crate::trace::FRAME_SECONDS;
use anyhow::ensure;
use level_tools::output::{self, OutputFile};
use scope_games::Outcome;
use scope_gfx::FRAMES_PER_SECOND;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  scope-sim render my-level.csv -o start.png
  scope-sim render --game lander --auto -o landing.gif --sound landing.wav
  scope-sim render --rig sweep --view time -o traces.png
  scope-sim render --auto --seconds 10 --sample-rate 192000 -o xy.wav";

/// How long a scene runs when nobody plays.
const IDLE_FRAMES: u32 = 2 * FRAMES_PER_SECOND;
/// The time that a game has, after its replay, to finish its closing animation.
const CLOSING_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
/// Frames enough for the beam to lock, or for a new screen to pass through both of its buffers.
const SETTLING_FRAMES: u32 = 4;

/// Record with no display
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .png of the last moment, a .gif, a .wav of X and Y, or a .csv of every point
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    /// The longest to record (up to 3600) [default: to the end with --auto or --replay, or else 2]
    #[arg(long, value_name = "S", value_parser = within(0.001, MAX_SECONDS))]
    seconds: Option<f64>,
    /// Run this long before the recording starts (up to 3600)
    #[arg(long, value_name = "S", value_parser = within(0.0, MAX_SECONDS))]
    skip: Option<f64>,
    /// Also save the music and the sound effects
    #[arg(long, value_name = "OUT.wav")]
    sound: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    knobs: Knobs,
    #[command(flatten)]
    bench: BenchSetup,
    #[command(flatten)]
    audio: XyAudio,
}

#[derive(serde::Serialize)]
struct Report {
    seconds: f64,
    outcome: &'static str,
    min_refresh_hz: f64,
    dropped_strokes: u64,
    peak_load_percent: u32,
}

/// A game, and how much of it is recorded.
struct Take<'a> {
    game: Game,
    skipped_frames: u32,
    /// The most frames to record, if anything but the game's end sets that.
    frames: Option<u32>,
    stops_at_ending: bool,
    /// Frames to record after the game's end.
    tail_frames: u32,
    sound: Option<WavStream<'a>>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let format = Format::of(&args.output)?;
    check_outputs(&args)?;
    let (game, replay_ticks) = args.game.start(Wiring {
        bench: &args.bench,
        audio_rate_hz: (format == Format::Wav).then_some(args.audio.sample_rate),
        microphones: None,
    })?;
    let mut sound_file = args.sound.as_deref().map(OutputFile::create).transpose()?;
    let sound = args.sound.as_deref().zip(sound_file.as_mut());
    let sound = sound.map(|(path, file)| WavStream::new(path, file, 1, SOUND_RATE_HZ));
    let mut take = Take::new(&args, format, game, replay_ticks)?;
    take.sound = sound.transpose()?;

    let frames = record(&args, format, &mut take)?;
    let mut game = take.into_game();
    sound_file.map(OutputFile::commit).transpose()?;
    game.player().save_recording()?;
    print_report(&args, &game, frames)
}

fn check_outputs(args: &Args) -> anyhow::Result<()> {
    if let Some(sound) = &args.sound {
        let is_wav = matches!(Format::of(sound), Ok(Format::Wav));
        ensure!(
            is_wav,
            "{}: the name after --sound must end in .wav",
            sound.display()
        );
    }
    let mut taken = Vec::new();
    for path in [&args.output]
        .into_iter()
        .chain(&args.sound)
        .chain(&args.game.record)
    {
        args.game.refuse_to_replace_input(path)?;
        let place = std::path::absolute(path)?;
        ensure!(
            !taken.contains(&place),
            "{}: two outputs have that name",
            path.display()
        );
        taken.push(place);
    }
    Ok(())
}

/// Writes the main output, and returns its length in frames.
fn record(args: &Args, format: Format, take: &mut Take<'_>) -> anyhow::Result<u32> {
    let path = &args.output;
    let frames;
    match format {
        Format::Png | Format::Gif => {
            let mut camera = args.film.camera(path, args.knobs.clone())?;
            frames = take.run(|game| Ok(camera.push(game.bench().trace())?))?;
            camera.finish()?;
        }
        Format::Csv => {
            let mut file = CsvFile::create(path)?;
            frames = take.run(|game| Ok(file.push(game.bench())?))?;
            file.finish()?;
        }
        Format::Wav => {
            let (mut file, audio) = (OutputFile::create(path)?, &args.audio);
            let mut wav = WavStream::new(path, &mut file, audio.channels(), audio.sample_rate)?;
            frames = take.run(|game| Ok(wav.push(&audio.samples(game.bench().trace()))?))?;
            wav.finish()?;
            file.commit()?;
        }
    }
    Ok(frames)
}

impl Take<'_> {
    fn new(
        args: &Args,
        format: Format,
        game: Game,
        replay_ticks: Option<u32>,
    ) -> anyhow::Result<Self> {
        let autopilot_plays = args.game.auto && game.console().playing().is_some();
        let frames = match (args.seconds, replay_ticks) {
            (Some(seconds), _) => Some(frames_in(seconds)?),
            (None, Some(ticks)) => {
                let seconds = f64::from(ticks) * FRAME_SECONDS;
                ensure!(
                    seconds <= MAX_SECONDS,
                    "the replay lasts over {MAX_SECONDS} seconds; give --seconds"
                );
                Some(ticks + CLOSING_FRAMES)
            }
            (None, None) => (!autopilot_plays).then_some(IDLE_FRAMES),
        };
        let settling_for = |wanted| if format == wanted { SETTLING_FRAMES } else { 0 };
        let skip = args
            .skip
            .map(|seconds| (seconds / FRAME_SECONDS).round() as u32);
        Ok(Self {
            game,
            skipped_frames: skip.unwrap_or(settling_for(Format::Gif)),
            frames,
            stops_at_ending: autopilot_plays || replay_ticks.is_some(),
            tail_frames: settling_for(Format::Png),
            sound: None,
        })
    }

    /// Hands each frame to `record`, and returns how many there were.
    fn run(&mut self, mut record: impl FnMut(&Game) -> anyhow::Result<()>) -> anyhow::Result<u32> {
        let progress = progress(self.frames.map(|frames| frames + self.skipped_frames));
        for _ in 0..self.skipped_frames {
            self.game.run_frame();
            progress.inc(1);
        }
        let mut last_frame = self.frames.unwrap_or(frames_in(MAX_SECONDS)?);
        let mut frames = 0;
        while frames < last_frame {
            let piezos = self.game.run_frame();
            self.sound
                .as_mut()
                .map(|sound| sound.push(&piezos))
                .transpose()?;
            record(&self.game)?;
            progress.inc(1);
            frames += 1;
            let has_ended =
                self.game.tally().outcome.is_some() && !self.game.player().is_replaying();
            if self.stops_at_ending && has_ended {
                last_frame = last_frame.min(frames + self.tail_frames);
            }
        }
        self.sound.take().map(WavStream::finish).transpose()?;
        Ok(frames)
    }

    fn into_game(self) -> Game {
        self.game
    }
}

fn print_report(args: &Args, game: &Game, frames: u32) -> anyhow::Result<()> {
    let tally = game.tally();
    let report = Report {
        seconds: f64::from(frames) / f64::from(FRAMES_PER_SECOND),
        outcome: match tally.outcome {
            None => "playing",
            Some(Outcome::Won) => "won",
            Some(Outcome::Lost) => "lost",
        },
        min_refresh_hz: game.bench().refresh_hz(),
        dropped_strokes: tally.dropped_strokes,
        peak_load_percent: tally.peak_load_percent,
    };
    if args.json {
        return Ok(output::print_json(&report)?);
    }
    Ok(output::print(format_args!(
        "{}: {:.2} s, {}, {} Hz refresh, {} strokes dropped",
        args.output.display(),
        report.seconds,
        report.outcome,
        report.min_refresh_hz,
        report.dropped_strokes
    ))?)
}
