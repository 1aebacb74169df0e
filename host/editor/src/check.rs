//! What a document makes, and what is wrong with it. This is the slow part, run in a worker.

use crate::cartridge::{MANIFEST_FILE, pack};
use crate::document::Content;
use crate::report::{Concern, Finding, Made, Report, seconds};
use crate::song::Song;
use crate::{Document, Result, level};
use scope_cartridge::Kind;
use scope_console::Model;
use scope_content::editing::{Reading, untouched_art};
use scope_content::svg::{self, Travel};
use scope_content::{maze, obj, rig};
use scope_gfx::{Angle, DisplayList};

/// Reads `document` as `level-tools` would read its file, and solves it if it is a level.
pub fn check(document: &Document) -> Report {
    let mut report = Report::default();
    let made = make(&document.content, &mut report);
    let entry = |(kind, data): &(Kind, Vec<u8>)| match kind {
        Kind::Rig => pack(&[(*kind, "rig", data)]),
        _ => pack(&[(*kind, document.name(), data)]),
    };
    match made.and_then(|made| made.as_ref().map(entry).transpose()) {
        Ok(cartridge) => report.cartridge = cartridge,
        Err(why) => report.findings.push(Finding::new(Concern::Fault, why)),
    }
    report.findings.sort_by_key(|finding| finding.kind);
    match report
        .findings
        .iter()
        .filter(|it| it.kind == Concern::Fault)
        .count()
    {
        0 => {}
        1 => report.verdict = "1 fault to mend".into(),
        count => report.verdict = format!("{count} faults to mend"),
    }
    report
}

fn make(content: &Content, report: &mut Report) -> Result<Made> {
    report.verdict = "Ready".into();
    Ok(match content {
        Content::Level(draft) => level::check(draft, report),
        Content::Maze(grid) => {
            let stages = report.read("maze.csv", &grid.to_csv());
            let stage = stages.and_then(|it| it.mazes.into_iter().next());
            stage.map(|stage| try_maze(&stage.design, report))
        }
        Content::Sheet(sheet) => {
            let tab = sheet.read()?;
            report.note(&tab.diagnostics);
            report.verdict = match tab.reading {
                Reading::Maze { .. } => "It reads as a maze".into(),
                _ => "It reads as a level".into(),
            };
            None
        }
        Content::Song(song) => Some((Kind::Song, arrange(song, report)?)),
        Content::Drawing(file) => Some((Kind::Art, route(file, report)?)),
        Content::Model(file) => pose(file, report).map(|payload| (Kind::Art, payload)),
        Content::Rig(text) => (report.read("rig.toml", text))
            .and_then(|_| rig::parse(text.as_bytes()).ok())
            .map(|rig| (Kind::Rig, rig.encode().as_ref().into())),
        Content::Manifest(text) => {
            report.read(MANIFEST_FILE, text);
            None
        }
        Content::Data(file) => Some((Kind::Data, file.to_vec())),
    })
}

fn try_maze(design: &maze::Maze, report: &mut Report) -> (Kind, Vec<u8>) {
    let trial = maze::try_out(design);
    report.verdict = match trial.is_won() {
        true => format!(
            "Can be won: the autopilot takes {}",
            seconds(trial.controls.len())
        ),
        false => "The autopilot could not win it".into(),
    };
    (report.findings).extend(
        trial
            .failure()
            .map(|why| Finding::new(Concern::Obstacle, why)),
    );
    (Kind::Maze, design.payload())
}

fn arrange(song: &Song, report: &mut Report) -> Result<Vec<u8>> {
    let describe = |it: &scope_content::midi::Conversion| serde_json::to_value(it.json()).ok();
    let conversion = song.convert().inspect_err(|_| {
        report.song = song.survey().ok().as_ref().and_then(describe);
    })?;
    report.song = describe(&conversion);
    let dropped = conversion.dropped_notes();
    report.dropped = dropped.map(|(key, ms)| (key, ms.start, ms.end)).collect();
    report.warn(&conversion.warnings());
    report.warn(conversion.check_fit().err().as_slice());
    report.verdict = format!("Ready: {} bytes", conversion.bytes().len());
    Ok(conversion.bytes().to_vec())
}

fn route(file: &[u8], report: &mut Report) -> Result<Vec<u8>> {
    let drawing = svg::import(file).map_err(crate::Refusal::new)?;
    report.tour = (drawing.tour().into_iter().map(|leg| (leg.kind, leg.points))).collect();
    report.warn(drawing.notices());
    let jumps = report
        .tour
        .iter()
        .filter(|leg| leg.0 == Travel::Jump)
        .count();
    let plural = if jumps == 1 { "" } else { "s" };
    report.verdict = format!(
        "Ready: {} points, {jumps} jump{plural}",
        drawing.steps().len()
    );
    Ok(untouched_art(file).unwrap_or_else(|| drawing.payload()))
}

fn pose(file: &[u8], report: &mut Report) -> Option<Vec<u8>> {
    const THREE_QUARTER_VIEW: Angle = Angle::from_degrees(30);
    let solid = obj::import(file, obj::USUAL_SIZE);
    report.note(
        solid
            .as_ref()
            .map_or_else(|it| it.as_slice(), |it| it.warnings()),
    );
    let payload = solid.ok()?.payload();
    let mut list = DisplayList::new();
    Model::parse(&payload)?.draw(&mut list.canvas(), THREE_QUARTER_VIEW);
    let lines = list
        .strokes()
        .map(|stroke| stroke.points().map(|it| [it.x as i16, it.y as i16]));
    report.tour = lines
        .map(|points| (Travel::Draw, points.collect()))
        .collect();
    report.verdict = "Ready: a model, which turns in the gallery".into();
    Some(payload)
}
