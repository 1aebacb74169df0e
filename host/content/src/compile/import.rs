//! Hands each file to its format's importer.

use crate::entry::{self, Entry};
use crate::manifest::Manifest;
use crate::workbook::Workbook;
use crate::{
    Diagnostic, Faults, Format, Progress, Stages, maze, midi, obj, rig, source, svg, unpack,
};
use scope_cartridge::Kind;

/// An entry, and why it cannot be finished if it is such a stage.
pub(crate) type Made = (Entry, Option<String>);

/// What one file gave.
#[derive(Default)]
pub(crate) struct Imported {
    pub made: Vec<Made>,
    pub manifest: Option<Manifest>,
    pub warnings: Vec<Diagnostic>,
}

impl Stages {
    /// Reads the file called `name`, as CSV or TSV text if its name does not say what it is.
    ///
    /// A song, a drawing or a file of settings has no stages, but may have faults and warnings.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Faults> {
        let read = match Format::of(name) {
            Some(Format::Cartridge) => Self::of_cartridge(bytes),
            Some(Format::Sheet) | None => {
                Workbook::read(name, bytes).map(|book| Self::of_workbook(name, book))
            }
            Some(format) => {
                let imported = import((name, bytes), format, &Default::default(), &mut |_| {});
                imported.map(|it| Self {
                    warnings: it.warnings,
                    ..Self::default()
                })
            }
        };
        let mut stages = read.map_err(|faults| faults.in_file(name))?;
        stages.warnings = (stages.warnings.into_iter().map(|it| it.in_file(name))).collect();
        Ok(stages)
    }
}

pub(crate) fn import(
    (name, bytes): (&str, &[u8]),
    format: Format,
    songs: &midi::Options,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Imported, Faults> {
    let mut imported = Imported::default();
    let title = source::title(name);
    let mut add = |kind, name: &str, data| imported.made.push((Entry::new(kind, name, data), None));
    match format {
        Format::Sheet => return Ok(solved(Stages::read(name, bytes)?, progress)),
        Format::Midi => {
            let song = midi::convert(bytes, songs).map_err(Faults::of)?;
            add(Kind::Song, &title, song.bytes().to_vec());
            imported.warnings = song.warnings().iter().map(Diagnostic::warning).collect();
        }
        Format::Svg => match unpack::untouched_art(bytes) {
            Some(payload) => add(Kind::Art, &title, payload),
            None => {
                let drawing = svg::import(bytes).map_err(Faults::of)?;
                add(Kind::Art, &title, drawing.payload());
                imported.warnings = drawing.notices().iter().map(Diagnostic::warning).collect();
            }
        },
        Format::Obj => {
            let solid = obj::import(bytes, obj::USUAL_SIZE)?;
            add(Kind::Art, &title, solid.payload());
            imported.warnings = solid.warnings().to_vec();
        }
        Format::Rig => add(
            Kind::Rig,
            "rig",
            rig::parse(bytes)?.encode().as_ref().into(),
        ),
        Format::Manifest => imported.manifest = Some(Manifest::parse(bytes)?),
        Format::Data => add(Kind::Data, source::base_name(name), bytes.to_vec()),
        Format::Cartridge => {
            imported.made = entry::all(bytes)?
                .into_iter()
                .map(|it| (it, None))
                .collect();
        }
    }
    Ok(imported)
}

fn solved(stages: Stages, progress: &mut dyn FnMut(Progress<'_>)) -> Imported {
    let (mut made, mut warnings) = (Vec::new(), stages.warnings);
    for stage in &stages.mazes {
        let failure = maze::try_out(&stage.design).failure();
        warnings.extend(
            failure
                .iter()
                .map(|it| stage.about(Diagnostic::warning(it))),
        );
        let payload = stage.design.payload();
        made.push((Entry::new(Kind::Maze, &stage.name, payload), failure));
    }
    for stage in &stages.levels {
        let (route, failure) = match crate::level::routes::stored(&stage.design) {
            Some(route) => (route, None),
            None => {
                let solution = stage.solve(progress);
                let (failure, flaws) = (solution.failure(), solution.flaws());
                let remarks = failure.iter().chain(&flaws);
                warnings.extend(remarks.map(|it| stage.about(Diagnostic::warning(it))));
                (solution.route, failure)
            }
        };
        let payload = stage.design.payload_with(&route);
        made.push((Entry::new(Kind::Level, &stage.name, payload), failure));
    }
    Imported {
        made,
        manifest: None,
        warnings,
    }
}
