//! `level-tools flash`.

use super::image::ImageArgs;
use anyhow::{Context, anyhow, ensure};
use level_tools::flash::{self, Error, Port, Uploader};
use level_tools::image::Board;
use level_tools::output;
use std::ffi::OsStr;
use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  level-tools flash due my-level.csv rig.toml
  level-tools flash uno theme.mid --port COM4
  level-tools flash m4 --dry-run";

/// Put firmware and content on a board, with bossac or avrdude, and verify them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    image: ImageArgs,

    /// The board's serial port, such as /dev/ttyACM0 or COM3 [default: found by USB id]
    #[arg(long)]
    port: Option<String>,

    /// Check the content and print what would run, leaving the board alone
    #[arg(long)]
    dry_run: bool,

    /// The bossac or avrdude to run [default: the one on PATH]
    #[arg(long, value_name = "PROGRAM")]
    uploader: Option<PathBuf>,

    /// Give up when the upload makes no progress for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let board = args.image.board;
    let advise = |error| with_remedy(error, board);
    let image = args.image.build()?;
    let uploader = Uploader::find(board, args.uploader.as_deref()).map_err(advise);
    let ports = match &args.port {
        Some(name) => Port::named(board, name).map(|port| vec![port]),
        None => Port::find(board),
    };
    let ports = ports.map_err(advise);
    if args.dry_run {
        return print_plan(args, uploader, ports);
    }

    let uploader = uploader?;
    let keyboard = io::stdin().is_terminal().then(|| io::stdin().lock());
    let port = choose(ports?, keyboard)?;
    output::note(format_args!("Flashing the {board} on {}", port.name()));
    let patience = Duration::from_secs(args.timeout);
    let result = flash::write(&uploader, &port, &image, patience, &mut io::stderr());
    // The uploader may have stopped in the middle of a progress bar.
    output::note("");
    result.map_err(advise)?;
    let deed = if uploader.verifies_everything() {
        "Wrote and verified"
    } else {
        output::warn("this bossac verifies only the last page; bossac 1.9 verifies them all");
        "Wrote"
    };
    let size = image.len();
    Ok(output::print(format!(
        "{deed} {size} bytes on the {board}"
    ))?)
}

/// A plan is of use away from the bench too, so a missing board or uploader is only a warning.
fn print_plan(
    args: &Args,
    uploader: anyhow::Result<Uploader>,
    ports: anyhow::Result<Vec<Port>>,
) -> anyhow::Result<()> {
    let board = args.image.board;
    let uploader = uploader
        .inspect_err(|error| output::warn(error))
        .unwrap_or_else(|_| Uploader::assumed(board));
    let port = ports
        .and_then(|ports| choose(ports, None::<io::Empty>))
        .inspect_err(|error| output::warn(error));
    let port = match &port {
        Ok(port) => port.name(),
        Err(_) => args.port.as_deref().unwrap_or("PORT"),
    };

    let command = uploader.command(port);
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let words: Vec<_> = words.map(OsStr::to_string_lossy).collect();
    let words = words.into_iter().map(shell_escape::escape);
    let image = uploader.image_name();
    output::print(format_args!("# {image} is what `level-tools image` writes"))?;
    if board == Board::Due {
        output::print("# First the port is opened at 1200 baud, which erases the Due")?;
    }
    Ok(output::print(words.collect::<Vec<_>>().join(" "))?)
}

/// The only port, or the one that the user picks.
fn choose(mut ports: Vec<Port>, keyboard: Option<impl BufRead>) -> anyhow::Result<Port> {
    let names: Vec<&str> = ports.iter().map(Port::name).collect();
    let index = match names.len() {
        1 => 0,
        _ => ask_which(&names, keyboard)?,
    };
    Ok(ports.swap_remove(index))
}

fn ask_which(names: &[&str], keyboard: Option<impl BufRead>) -> anyhow::Result<usize> {
    let mut keyboard = keyboard.with_context(|| {
        let names = names.join(", ");
        format!("several boards fit: {names}\nChoose one with --port.")
    })?;
    output::note("Several boards fit. Type the number of the one to flash:");
    for (number, name) in (1..).zip(names) {
        output::note(format_args!("  {number}  {name}"));
    }
    let mut answer = String::new();
    keyboard.read_line(&mut answer)?;
    let number = answer.trim().parse().unwrap_or(0);
    ensure!(
        (1..=names.len()).contains(&number),
        "that is not one of the numbers; nothing was flashed"
    );
    Ok(number - 1)
}

fn with_remedy(error: Error, board: Board) -> anyhow::Error {
    let remedy = remedy(&error, board);
    anyhow!("{:#}\n{remedy}", anyhow!(error))
}

fn remedy(error: &Error, board: Board) -> &'static str {
    match error {
        Error::NoUploader(_) | Error::UploaderBroken(..) => how_to_install(board),
        Error::UploaderTooOld(_) => "Install bossac 1.9 or later, or name one with --uploader.",
        Error::NoBoard(_) => how_to_connect(board),
        Error::NoSuchPort(_) | Error::OtherBoard(..) | Error::BadPort(..) => {
            "Leave out --port to have the board found by its USB id, or correct the name."
        }
        Error::NativePort(_) => {
            "Move the cable to the programming port, the socket next to the power jack."
        }
        Error::NotInBootloader(_) => {
            "Press its reset button twice, quickly, wait for the green light, and try again."
        }
        Error::NoPermission(_) => {
            "Join the group that owns the port (`ls -l` shows it), usually with \
             `sudo usermod -aG dialout $USER`. Then log out and in again."
        }
        Error::Busy(_) => {
            "Close the program that has it open, such as the Arduino IDE's serial monitor. \
             On Linux, ModemManager may hold a new port for some seconds."
        }
        Error::Staging(_) => "Free some space there, or choose another with TMPDIR.",
        Error::NoAnswer(_) => how_to_wake(board),
        Error::OtherChip(_) => "Check which board that is. Nothing was written to it.",
        Error::Unplugged(_) | Error::Stalled(_) => {
            "Check the cable, plug the board in again, and flash once more. It is not harmed, \
             but it will not play until an upload finishes."
        }
        Error::Interrupted(_) => {
            "Flash once more. The board is not harmed, but it may not play until an upload finishes."
        }
        Error::Mismatch(_) => {
            "Flash once more, with another cable and no hub. If this repeats, its flash is worn."
        }
        _ => "Its own messages are above.",
    }
}

fn how_to_install(board: Board) -> &'static str {
    match board {
        Board::Uno => {
            "Install avrdude (`sudo apt install avrdude`, `brew install avrdude`, or for Windows \
             from https://github.com/avrdudes/avrdude/releases), or name it with --uploader."
        }
        _ => {
            "Install bossac (`sudo apt install bossa-cli`, `brew install bossa`, or for Windows \
             from https://github.com/shumatech/BOSSA/releases), or name it with --uploader."
        }
    }
}

fn how_to_connect(board: Board) -> &'static str {
    match board {
        Board::Due => {
            "Plug in its programming port, next to the power jack, with a cable that carries \
             data. A clone may need --port."
        }
        Board::M4 => {
            "Plug it in with a cable that carries data, and press its reset button twice, \
             quickly: it has a port only while in its bootloader."
        }
        _ => "Plug it in with a cable that carries data. A clone may need --port.",
    }
}

fn how_to_wake(board: Board) -> &'static str {
    match board {
        Board::Due => {
            "Check that this is the Due's programming port. Then hold ERASE for a second, \
             press RESET, and try again."
        }
        Board::M4 => "Press its reset button twice, quickly, and try again.",
        _ => "Check that this is the Uno's port, and take any wires off D0 and D1.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PORTS: [&str; 2] = ["COM3", "COM7"];

    #[test]
    fn one_of_several_boards_is_picked_by_number() {
        assert_eq!(ask_which(&PORTS, Some(&b" 2\r\n"[..])).unwrap(), 1);
        for answer in ["", "\n", "0\n", "3\n", "yes\n"] {
            let error = ask_which(&PORTS, Some(answer.as_bytes())).unwrap_err();
            assert!(error.to_string().contains("nothing was flashed"));
        }
    }

    #[test]
    fn a_script_is_told_to_name_one_of_several_boards() {
        let error = ask_which(&PORTS, None::<io::Empty>).unwrap_err();
        assert_eq!(
            error.to_string(),
            "several boards fit: COM3, COM7\nChoose one with --port."
        );
    }

    /// These depend on USB ids, which the pseudo-terminals of the board tests do not have.
    #[test]
    fn a_missing_or_misplugged_board_gets_its_remedy() {
        let port = || "COM3".to_owned();
        for (error, board, expected) in [
            (Error::NoBoard(Board::Due), Board::Due, "programming port"),
            (Error::NoBoard(Board::M4), Board::M4, "reset button twice"),
            (Error::NoBoard(Board::Uno), Board::Uno, "carries data"),
            (Error::NativePort(port()), Board::Due, "Move the cable"),
            (Error::NotInBootloader(port()), Board::M4, "twice"),
        ] {
            let message = with_remedy(error, board).to_string();
            let (_, remedy) = message.split_once('\n').unwrap();
            assert!(remedy.contains(expected), "{message}");
        }
    }
}
