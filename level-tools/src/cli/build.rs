//! `level-tools build`.

use super::{ContentArgs, refuse_source_name};
use level_tools::{content, output};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  level-tools build my-level.csv theme.mid -o game.cart
  level-tools build my-folder -o game.cart";

/// Build a cartridge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    content: ContentArgs,

    /// The cartridge to write
    #[arg(short, long, value_name = "OUT.cart")]
    output: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    refuse_source_name(&args.output, "cart")?;
    let content = args.content.load(content::Options::default())?;
    output::write(&args.output, content.bytes())?;
    output::note(format_args!(
        "Wrote {}: {}, {} bytes",
        args.output.display(),
        content.summary(),
        content.bytes().len()
    ));
    Ok(())
}
