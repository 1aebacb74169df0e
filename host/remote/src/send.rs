//! Content to a running board. Only what the board lacks crosses the cable.

use crate::listing::Listing;
use crate::{Error, Remote, Serial};
use scope_cartridge::{Cartridge, Kind, Writer};
use scope_link::identity;
use scope_link::message::{Holding, Listed, MAX_COPY_BYTES, MAX_PIECE_BYTES, Request};
use scope_link::store::Calibration;
use std::ops::Range;

/// Fewer bytes than this are sent sooner than a request to copy them is answered.
const LEAST_COPY_BYTES: usize = 400;

/// What came of sending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sent {
    /// How much of the content had to cross the cable.
    pub cable_bytes: usize,
    /// Whether it has rig settings that take effect only when the board next starts.
    pub needs_restart: bool,
    /// Whether the calibration saved on the board overrides something in its rig settings.
    pub calibration_wins: bool,
}

impl<S: Serial> Remote<S> {
    /// Makes `cartridge` the board's content, now and after power-off. A game in progress goes on
    /// with it. If it has no rig settings, those that were flashed are used.
    ///
    /// `report` is told how many bytes are done, and of how many.
    pub async fn send(
        &mut self,
        cartridge: &[u8],
        report: &mut dyn FnMut(usize, usize),
    ) -> Result<Sent, Error> {
        let cartridge = Cartridge::parse(cartridge)?;
        let before = self.status().await?;
        self.list(Holding::Flashed, before.identities).await?;
        let patch = with_stand_ins(cartridge, &self.listings[Holding::Flashed as usize])?;
        if patch.len() > before.room_bytes {
            return Err(Error::DoesNotFit {
                needed_bytes: patch.len(),
                room_bytes: before.room_bytes,
            });
        }
        let (patch, mut cable_bytes) = (Cartridge::parse(&patch)?, 0);
        if identity(patch) != before.identities[Holding::Sent as usize] {
            self.list(Holding::Sent, before.identities).await?;
            cable_bytes = self.transfer(patch, report).await?;
        }
        let saved = before.calibration.as_ref().map(Calibration::of);
        let calibrations = Option::zip(saved, Calibration::in_cartridge(cartridge));
        Ok(Sent {
            cable_bytes,
            needs_restart: self.status().await?.needs_restart,
            calibration_wins: calibrations.is_some_and(|(saved, given)| saved != given),
        })
    }

    async fn list(&mut self, holding: Holding, identities: [u32; 2]) -> Result<(), Error> {
        let identity = Some(identities[holding as usize]);
        if self.listings[holding as usize].identity == identity {
            return Ok(());
        }
        let mut entries = Vec::new();
        while entries.len() <= scope_cartridge::MAX_ENTRIES {
            let from = entries.len() as u16;
            let answer = self.ask(Request::Entries(holding, from)).await?;
            entries.extend(Listed::decode_all(&answer));
            if entries.len() == usize::from(from) {
                break;
            }
        }
        let offset = |it: &Listed| ((it.bytes as usize, it.checksum), it.offset);
        let offsets = entries.iter().map(offset).collect();
        let rig = entries.iter().find(|it| it.kind == Kind::Rig as u8);
        self.listings[holding as usize] = Listing {
            identity,
            offsets,
            rig: rig.map(|it| it.offset),
        };
        Ok(())
    }

    async fn transfer(
        &mut self,
        patch: Cartridge<'_>,
        report: &mut dyn FnMut(usize, usize),
    ) -> Result<usize, Error> {
        let (bytes, mut cable_bytes) = (patch.bytes(), 0);
        let copies = copies(patch, &self.listings[Holding::Sent as usize]);
        self.ask(Request::Begin(bytes.len() as u32)).await?;
        let mut done = 0;
        while done < bytes.len() {
            let (offset, next) = (done as u32, copies.iter().find(|it| done < it.to.end));
            let request = if let Some(Run { to, from }) = next.filter(|it| it.to.start <= done) {
                let from = from + (done - to.start) as u32;
                let bytes = (to.end - done).min(MAX_COPY_BYTES.into()) as u16;
                done += usize::from(bytes);
                Request::Copy {
                    offset,
                    from,
                    bytes,
                }
            } else {
                let end = next.map_or(bytes.len(), |next| next.to.start);
                let piece = &bytes[done..end.min(done + MAX_PIECE_BYTES)];
                (done, cable_bytes) = (done + piece.len(), cable_bytes + piece.len());
                Request::Write(offset, piece)
            };
            self.ask(request).await?;
            report(done, bytes.len());
        }
        self.ask(Request::Commit).await?;
        self.listings[Holding::Sent as usize] = Listing::of(patch);
        Ok(cable_bytes)
    }
}

/// `cartridge`, with a stand-in for each entry that the flashed one has too.
fn with_stand_ins(cartridge: Cartridge<'_>, flashed: &Listing) -> Result<Vec<u8>, Error> {
    let stand_in_bytes = Writer::entry_bytes(Cartridge::STAND_IN, &[0; 4]);
    let mut buffer = vec![0; cartridge.bytes().len() + stand_in_bytes];
    let mut write = || {
        let mut writer = Writer::new(&mut buffer)?;
        for (place, kind, entry) in cartridge.layout() {
            let offset = flashed.find(cartridge, &place);
            match offset.filter(|_| place.len() > stand_in_bytes) {
                Some(offset) => writer.push(kind, Cartridge::STAND_IN, &offset.to_le_bytes()),
                None => writer.push(kind, entry.name, entry.data),
            }?;
        }
        let has_rig = cartridge.entries(Kind::Rig).next().is_some();
        if let Some(offset) = flashed.rig.filter(|_| !has_rig) {
            writer.push(Kind::Rig, Cartridge::STAND_IN, &offset.to_le_bytes())?;
        }
        Ok(writer.finish().to_vec())
    };
    write().map_err(Error::TooMuch)
}

/// Entries in a row that the cartridge sent before has too.
struct Run {
    to: Range<usize>,
    from: u32,
}

fn copies(patch: Cartridge<'_>, sent: &Listing) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for (place, ..) in patch.layout() {
        let Some(from) = sent.find(patch, &place) else {
            continue;
        };
        let to = place.start as usize..place.end as usize;
        let is_next =
            |run: &&mut Run| run.to.end == to.start && run.from + run.to.len() as u32 == from;
        match runs.last_mut().filter(is_next) {
            Some(run) => run.to.end = to.end,
            None => runs.push(Run { to, from }),
        }
    }
    runs.retain(|run| run.to.len() >= LEAST_COPY_BYTES);
    runs
}
