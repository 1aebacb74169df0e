//! The meeting point of the main loop, the DMA interrupt and the trigger interrupt.

use crate::mailbox::Mailbox;
use crate::output::{self, CHUNK_POINTS, Output, Stream};
use core::cell::RefCell;
use cortex_m::interrupt::{self, Mutex};
use heapless::Vec;
use scope_gfx::{Beam, Edge, Frame, FrameRequest, Settings};
use static_cell::{ConstStaticCell, StaticCell};

/// More edges than this in one chunk are noise, or a generator far too fast to follow.
const EDGES_PER_CHUNK: usize = 4;

type Edges = Vec<(Edge, u32), EDGES_PER_CHUNK>;

static FRAMES: ConstStaticCell<[Frame; 2]> = ConstStaticCell::new([Frame::new(), Frame::new()]);

/// The beam's call for a frame, which is the cue for a game tick.
pub(crate) struct Call {
    pub request: FrameRequest<&'static mut Frame>,
    /// The timers' count when the call was made, from the first point. It wraps.
    pub at_ticks: u32,
}

/// What a board's interrupts share with its main loop. Keep it in a `static`.
pub struct Screen<O: Output> {
    storage: StaticCell<Refiller<O>>,
    refiller: Mailbox<&'static mut Refiller<O>>,
    edges: Mutex<RefCell<Edges>>,
    calls: Mailbox<Call>,
    planned: Mailbox<&'static mut Frame>,
}

/// What the DMA interrupt owns.
struct Refiller<O: Output> {
    stream: Stream<O>,
    beam: Beam<&'static mut Frame>,
    point_ticks: u32,
    first_point_ticks: u32,
    filled_points: u32,
}

impl<O: Output> Screen<O> {
    /// A screen that has not started.
    #[expect(clippy::new_without_default, reason = "it is only of use in a static")]
    pub const fn new() -> Self {
        Self {
            storage: StaticCell::new(),
            refiller: Mailbox::new(),
            edges: Mutex::new(RefCell::new(Vec::new())),
            calls: Mailbox::new(),
            planned: Mailbox::new(),
        }
    }

    /// Call from the trigger interrupt, with the counter's value at each edge caught.
    ///
    /// When it returns `false`, mask the interrupt until the next [`refill`](Self::refill), so that
    /// a storm of edges cannot starve the beam.
    pub fn note_edges(&self, rising: Option<u32>, falling: Option<u32>) -> bool {
        let mut caught = [(Edge::Rising, rising), (Edge::Falling, falling)];
        if let (Some(rising), Some(falling)) = (rising, falling)
            && falling.wrapping_sub(rising).cast_signed() < 0
        {
            caught.reverse();
        }
        interrupt::free(|section| {
            let mut edges = self.edges.borrow(section).borrow_mut();
            let mut caught = caught
                .into_iter()
                .filter_map(|(edge, at)| Some((edge, at?)));
            caught.all(|edge| edges.push(edge).is_ok())
        })
    }

    /// Call from the DMA interrupt.
    pub fn refill(&self) {
        let Some(refiller) = self.refiller.take() else {
            return;
        };
        for &(edge, at_ticks) in &interrupt::free(|section| self.edges.borrow(section).take()) {
            refiller.beam.trigger(edge, refiller.point_at(at_ticks));
        }
        if let Some(frame) = self.planned.take() {
            refiller.beam.submit(frame);
        }
        refiller.stream.refill(|points| {
            refiller.beam.fill(points);
            refiller.filled_points = refiller.filled_points.wrapping_add(CHUNK_POINTS);
        });
        self.pass_on_call(refiller);
    }

    /// Suits `settings` to the output, and starts the beam.
    pub(crate) fn start(&'static self, output: O, settings: &mut Settings) {
        let point_ticks = output::point_ticks::<O>(settings.points_per_second);
        settings.points_per_second = O::TIMER_HZ / point_ticks;
        settings.y_lags_x = O::TRIGGERS_PER_POINT > 1;

        let refiller = self.storage.init(Refiller {
            stream: Stream::new(output),
            beam: Beam::new(settings, FRAMES.take().each_mut()),
            point_ticks,
            first_point_ticks: 0,
            filled_points: 2 * CHUNK_POINTS,
        });
        interrupt::free(|_| {
            let fill = |points: &mut [O::Word]| refiller.beam.fill(points);
            refiller.first_point_ticks = refiller.stream.start(point_ticks, fill);
            self.pass_on_call(refiller);
        });
    }

    /// Sleeps until the beam wants a frame.
    pub(crate) fn next_call(&self) -> Call {
        self.calls.wait()
    }

    pub(crate) fn submit(&self, frame: &'static mut Frame) {
        self.planned.put(frame);
    }

    fn pass_on_call(&self, refiller: &'static mut Refiller<O>) {
        if let Some(request) = refiller.beam.take_request() {
            let played_points = refiller.filled_points.wrapping_sub(2 * CHUNK_POINTS);
            let at_ticks = played_points.wrapping_mul(refiller.point_ticks);
            self.calls.put(Call { request, at_ticks });
        }
        self.refiller.put(refiller);
    }
}

impl<O: Output> Refiller<O> {
    /// The point that was on the pins at a recent value of the counter.
    ///
    /// It counts back from the last point filled, since the two counts wrap at different times.
    fn point_at(&self, ticks: u32) -> u32 {
        let filled_ticks = self.filled_points.wrapping_mul(self.point_ticks);
        let ticks_ago = filled_ticks
            .wrapping_add(self.first_point_ticks)
            .wrapping_sub(ticks);
        self.filled_points
            .wrapping_sub(ticks_ago.div_ceil(self.point_ticks))
    }
}
