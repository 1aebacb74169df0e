//! A small game, its cartridges, and a board that runs it.

use link_model::{FarEnd, Nor};
use pollster::block_on;
use scope_cartridge::Writer;
use scope_console::Start;
use scope_console::prelude::*;
use scope_remote::{Error, PATIENCE, Remote, Sent};
use std::any::Any;

/// Each level's first byte is how many steps to the right win it.
pub struct Dash {
    steps: u8,
    goal: u8,
    ticks: u32,
}

impl Game<'_> for Dash {
    const TITLE: &'static str = "DASH";
    const HAS_GHOST: bool = true;

    fn stage_count(cartridge: Cartridge<'_>) -> usize {
        cartridge.entries(Kind::Level).count()
    }

    fn stage_name(cartridge: Cartridge<'_>, stage: usize) -> Label {
        label(cartridge.entries(Kind::Level).nth(stage).unwrap().name)
    }

    fn start(cartridge: Cartridge<'_>, stage: usize, _: u32) -> Option<Self> {
        let goal = *cartridge.entries(Kind::Level).nth(stage)?.data.first()?;
        let (steps, ticks) = (0, 0);
        Some(Self { steps, goal, ticks })
    }

    fn tick(&mut self, input: &Input, _: &mut Audio) {
        self.steps += u8::from(input.held(Buttons::RIGHT));
        self.ticks += 1;
    }

    fn tick_ghost(&mut self, pad: Buttons) {
        GHOST.with_borrow_mut(|ghost| ghost.push(pad));
    }

    fn draw(&self, _: &mut Canvas<'_>) {}

    fn ending(&self) -> Option<Ending> {
        let ending = Ending::new(Outcome::Won, "HOME").with_record(Record::Time(self.ticks));
        (self.steps >= self.goal).then_some(ending)
    }

    fn bookmark(&self, keep: &mut dyn FnMut(&dyn Any)) {
        keep(&self.steps);
    }

    fn resume_from(&mut self, bookmark: &dyn Any) {
        self.steps = *bookmark.downcast_ref().unwrap();
    }
}

thread_local! {
    static GHOST: std::cell::RefCell<Vec<Buttons>> = const { std::cell::RefCell::new(Vec::new()) };
}

pub type DashEnd<const BLOCK_BYTES: usize> = FarEnd<BLOCK_BYTES, Dash>;
pub type Entries = Vec<(Kind, String, Vec<u8>)>;

/// Runs a generic test on both kinds of flash.
#[macro_export]
macro_rules! on_both_boards {
    ($($test:ident),*) => {$(
        mod $test {
            #[test]
            fn due() {
                super::$test::<{ link_model::DUE }>();
            }

            #[test]
            fn m4() {
                super::$test::<{ link_model::M4 }>();
            }
        }
    )*};
}

pub fn level(name: &str, goal: u8, bytes: usize) -> (Kind, String, Vec<u8>) {
    let mut rng = fastrand::Rng::with_seed(fingerprint(name.bytes()).into());
    let data = [goal].into_iter().chain((1..bytes).map(|_| rng.u8(..)));
    (Kind::Level, name.to_owned(), data.collect())
}

/// What the boards are flashed with.
pub fn bundled() -> Entries {
    let song = (Kind::Song, "tune".to_owned(), vec![7; 900]);
    vec![level("one", 3, 700), level("two", 5, 500), song]
}

pub fn cartridge(entries: &Entries) -> Vec<u8> {
    let mut buffer = vec![0; 1 << 17];
    let mut writer = Writer::new(&mut buffer).unwrap();
    for (kind, name, data) in entries {
        writer.push(*kind, name, data).unwrap();
    }
    writer.finish().to_vec()
}

pub fn flashed<const B: usize>(entries: &Entries) -> DashEnd<B> {
    FarEnd::power_up(Nor::flashed_with(&cartridge(entries)))
}

/// What the board is playing with, kind by kind.
pub fn content<const B: usize>(board: &DashEnd<B>) -> Entries {
    let of_kind = |&kind| {
        let entries = board.arcade.cartridge().entries(kind);
        entries.map(move |entry| (kind, entry.name.to_owned(), entry.data.to_vec()))
    };
    Kind::ALL.iter().flat_map(of_kind).collect()
}

pub fn remote<const B: usize>(board: &mut DashEnd<B>) -> Remote<&mut DashEnd<B>> {
    Remote::new(board, PATIENCE)
}

pub fn send<const B: usize>(board: &mut DashEnd<B>, entries: &Entries) -> Result<Sent, Error> {
    block_on(remote(board).send(&cartridge(entries), &mut |_, _| {}))
}

pub fn hold<const B: usize>(board: &mut DashEnd<B>, buttons: Buttons, ticks: usize) {
    (0..ticks).for_each(|_| board.tick(Controls::pad(buttons)));
}

pub fn start<const B: usize>(board: &mut DashEnd<B>, stage: usize) {
    let mut start = Start::named("dash");
    start.stage = stage;
    assert!(board.arcade.start(start));
}

/// Wins `stage` after tapping A for some ticks, which makes for a long ghost.
pub fn win<const B: usize>(board: &mut DashEnd<B>, stage: usize, dawdling_ticks: usize) {
    start(board, stage);
    for tick in 0..dawdling_ticks {
        hold(board, [Buttons::A, Buttons::empty()][tick % 2], 1);
    }
    while board.arcade.outcome().is_none() {
        hold(board, Buttons::RIGHT, 1);
    }
    hold(board, Buttons::empty(), 5);
}

/// How long the stage's ghost takes to set off, if it has one.
pub fn ghost_dawdles<const B: usize>(board: &mut DashEnd<B>, stage: usize) -> Option<usize> {
    start(board, stage);
    GHOST.take();
    hold(board, Buttons::empty(), 330);
    GHOST.take().iter().position(|&pad| pad == Buttons::RIGHT)
}

/// Each record's stage and time.
pub fn times<const B: usize>(board: &mut DashEnd<B>) -> Vec<(String, u32)> {
    let scores = block_on(remote(board).scores()).unwrap().into_iter();
    let time = |score: scope_remote::Score| match score.best.record {
        Some(Record::Time(ticks)) => (score.name, ticks),
        other => panic!("{other:?}"),
    };
    scores.map(time).collect()
}
