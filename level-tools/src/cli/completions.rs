//! `level-tools completions`.

use super::Cli;
use clap::CommandFactory;
use clap_complete::Shell;
use level_tools::output;

const EXAMPLES: &str = "\
Example:
  source <(level-tools completions bash)";

/// Print a script that completes this program's commands in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut script = Vec::new();
    let program = env!("CARGO_BIN_NAME");
    clap_complete::generate(args.shell, &mut Cli::command(), program, &mut script);
    Ok(output::print(String::from_utf8(script)?)?)
}
