//! Puts an image on a board, with `bossac` or `avrdude`.

mod error;
mod port;
mod supervise;
mod uploader;

use std::io::Write;
use std::time::Duration;

pub use error::Error;
pub use port::Port;
pub use uploader::Uploader;

use crate::image::Board;
use crate::output;
use supervise::Ending;

/// Writes `image` to the board on `port` and verifies it, copying the uploader's progress to
/// `progress`. Gives up when the uploader has been silent for `patience`.
pub fn write(
    uploader: &Uploader,
    port: &Port,
    image: &[u8],
    patience: Duration,
    progress: &mut dyn Write,
) -> Result<(), Error> {
    // Otherwise Ctrl-C would leave the folder, and perhaps the uploader, behind.
    output::postpone_interrupt();
    let folder = tempfile::tempdir().map_err(Error::Staging)?;
    std::fs::write(folder.path().join(uploader.image_name()), image).map_err(Error::Staging)?;

    // Opening the port ourselves tells apart causes that the uploaders all report alike.
    match uploader.board() {
        Board::Due => port.erase_due()?,
        Board::M4 | Board::Uno => port.check_access()?,
    }

    let mut command = uploader.command(port.name());
    command.current_dir(folder.path());
    let (ending, transcript) = supervise::run(command, patience, progress, |transcript| {
        !port.is_present() || uploader.has_tried_enough(transcript)
    })
    .map_err(|source| uploader.cannot_start(source))?;
    match ending {
        Ending::Succeeded => Ok(()),
        _ if output::is_interrupted() => Err(Error::Interrupted(port.name().to_owned())),
        _ if !port.is_present() => Err(Error::Unplugged(port.name().to_owned())),
        _ => Err(uploader.diagnose(&transcript, ending, port.name())),
    }
}
