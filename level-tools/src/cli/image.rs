//! `level-tools image`.

use super::{ContentArgs, refuse_source_name};
use level_tools::image::{self, Board, Firmware};
use level_tools::{content, output};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  level-tools image due my-level.csv rig.toml -o due.bin
  level-tools image uno theme.mid -o uno.bin";

/// Write the raw bytes that `flash` would put on a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    image: ImageArgs,

    /// The image to write
    #[arg(short, long, value_name = "OUT.bin")]
    output: PathBuf,
}

/// What goes on which board.
#[derive(clap::Args)]
pub struct ImageArgs {
    /// The board. The Uno takes only the songs
    pub board: Board,

    #[command(flatten)]
    content: ContentArgs,

    /// The board's firmware (.bin), or a folder with due.bin, m4.bin and uno.bin [default: beside
    /// this program, or what `cargo xtask firmware` built]
    #[arg(long, value_name = "PATH")]
    firmware: Option<PathBuf>,
}

impl ImageArgs {
    /// Firmware and cartridge together, checked to fit the board.
    pub fn build(&self) -> anyhow::Result<Vec<u8>> {
        let mut options = content::Options::default();
        options.songs_only = self.board == Board::Uno;
        let content = self.content.load(options)?;
        let firmware = Firmware::find(self.board, self.firmware.as_deref())?;
        let bytes = image::build(&firmware, &content)?;
        output::note(format_args!(
            "Image for the {}: {}; {} of {} bytes of flash",
            self.board,
            content.summary(),
            bytes.len(),
            self.board.flash_bytes()
        ));
        Ok(bytes)
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    refuse_source_name(&args.output, "bin")?;
    Ok(output::write(&args.output, &args.image.build()?)?)
}
