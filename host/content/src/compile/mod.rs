//! Turns any mix of source files into a cartridge.

mod compiler;
mod content;
mod import;

pub(crate) use compiler::{Compiler, Unbuilt};
pub use content::{Content, Unfinishable};

use crate::{Faults, Format, Progress, entry, midi};
use scope_cartridge::Kind;

/// How sources become a cartridge.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Leave out all but the songs, as the Uno needs.
    pub songs_only: bool,
    /// How the given songs are arranged. The bundled ones stay as they are.
    pub songs: midi::Options,
    /// Put all the bundled content after what is given.
    pub keep_bundled: bool,
    /// Leave out a file that has faults, with a warning, if any other is sound. Settings are
    /// never left out.
    pub skip_broken: bool,
}

impl Options {
    pub(crate) fn wants(&self, format: Format) -> bool {
        !self.songs_only || matches!(format, Format::Midi | Format::Cartridge | Format::Manifest)
    }
}

/// Makes a cartridge from `files`, each a name and its bytes. [`Format::of`] tells what a name is.
///
/// Unless a cartridge is among them, the bundled spreadsheets, songs or art stand in for whichever
/// of the three is not given. The error has the faults of every file.
pub fn compile(
    files: &[(&str, &[u8])],
    options: &Options,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Content, Faults> {
    if let [(name, bytes)] = files
        && let Some(content) = as_it_is(name, bytes, options)
    {
        return content.map_err(|cause| entry::unusable(cause).in_file(name));
    }
    let mut compiler = Compiler::new(options);
    let mut broken = Vec::new();
    for &(name, bytes) in files {
        broken.extend((compiler.add(name, bytes, progress).err()).map(|faults| (name, faults)));
    }
    if !compiler.may_skip(broken.iter().map(|(name, _)| *name)) {
        return Err(Faults(broken.into_iter().flat_map(|it| it.1.0).collect()));
    }
    (broken.iter()).for_each(|(name, faults)| compiler.skip(name, faults));
    compiler.finish(progress).map_err(|error| match error {
        Unbuilt::Manifest(name, faults) => faults.in_file(&name),
        Unbuilt::TooMuch(cause) => Faults::of(format_args!("{cause}; {TOO_MUCH_ADVICE}")),
    })
}

pub(crate) const TOO_MUCH_ADVICE: &str = "split the files between cartridges";

/// A lone cartridge that nothing is added to keeps every byte, even of a later release's entries.
pub(crate) fn as_it_is(
    name: &str,
    bytes: &[u8],
    options: &Options,
) -> Option<Result<Content, scope_cartridge::Error>> {
    let open = || {
        let mut entries = entry::known(bytes)?;
        let mut bytes = bytes.to_vec();
        if options.songs_only {
            entries.retain(|entry| entry.kind == Kind::Song);
            bytes = entry::pack(&entries).map_err(|_| scope_cartridge::Error::Damaged)?;
        }
        let supplied = entries.iter().map(|entry| entry.kind).collect();
        Ok(Content::new(bytes, supplied, Vec::new()))
    };
    (Format::of(name) == Some(Format::Cartridge) && !options.keep_bundled).then(open)
}

#[cfg(test)]
mod tests;
