//! When frames are asked for and shown, and what gives way when the core is short.

use crate::harness::{point, settings, xy_frame};
use scope_gfx::{
    Beam, Budget, Canvas, DisplayList, Edge, Frame, Planner, Point, Priority, Rig, Sample,
    Settings, xy,
};

const TICK: u64 = 8000;
const SETTINGS: Settings = (Settings::DEFAULT.with_prompt(true)).with_points_per_second(480_000);

/// When each frame was asked for and when it was shown, to within `STEP` points.
#[derive(Default)]
struct Times {
    requested: Vec<u64>,
    shown: Vec<u64>,
    late_frames: u32,
}

impl Times {
    const STEP: u64 = 20;

    /// Frame `n` spends `spent(n)` instructions by its count, and takes `takes` points to come.
    fn of(ticks: u64, edges: &[u64], takes: u64, spent: impl Fn(usize) -> u32) -> Self {
        Self::adjusted(ticks, edges, spent, |_, _| takes)
    }

    /// The same, where `adjust` has each frame once it is planned, and says what it takes.
    fn adjusted(
        ticks: u64,
        edges: &[u64],
        spent: impl Fn(usize) -> u32,
        adjust: impl Fn(usize, &mut Frame) -> u64,
    ) -> Self {
        let mut beam = Beam::new(&SETTINGS, [(); 2].map(|()| Box::new(Frame::new())));
        let (mut list, mut planner) = (DisplayList::new(), Planner::new());
        let (mut times, mut planned) = (Self::default(), None);
        let mut edges = edges.iter().peekable();
        for now in (0..ticks * TICK).step_by(Self::STEP as usize) {
            if let Some(&at) = edges.next_if(|&&at| at <= now) {
                beam.trigger(Edge::Rising, at as u32);
            }
            if let Some(mut request) = beam.take_request() {
                let mut canvas = list.canvas();
                canvas.spend(spent(times.requested.len()));
                canvas.circle(Point::CENTER, 1000);
                planner.plan(&list, &SETTINGS, request.rig, &mut request.frame);
                let takes = adjust(times.requested.len(), &mut request.frame);
                times.requested.push(now);
                planned = Some((now + takes, request.frame));
            }
            if let Some((_, frame)) = planned.take_if(|(ready, _)| *ready <= now) {
                beam.submit(frame);
            }
            beam.fill(&mut [Sample::default(); Self::STEP as usize]);
            if beam.picture_start() > times.shown.last().copied().unwrap_or(0) {
                times.shown.push(beam.picture_start());
            }
        }
        times.late_frames = beam.late_frames();
        times
    }

    fn lead(&self, frame: usize) -> u64 {
        self.shown[frame] - self.requested[frame]
    }

    fn is_on_the_beat(&self, frame: usize) -> bool {
        self.shown[frame] == (frame as u64 + 1) * TICK
    }
}

#[test]
fn a_frame_is_asked_for_only_as_early_as_it_needs_and_shown_on_the_beat() {
    let [light, heavy] = [0, 300_000].map(|spent| Times::of(20, &[], 0, |_| spent));
    assert!((512..TICK / 8).contains(&light.lead(15)));
    assert!((TICK / 2..TICK * 5 / 8).contains(&heavy.lead(15)));
    assert!((0..19).all(|frame| light.is_on_the_beat(frame) && heavy.is_on_the_beat(frame)));
}

#[test]
fn a_frame_that_is_suddenly_dear_waits_for_its_work_and_costs_no_tick() {
    let times = Times::of(100, &[], 0, |frame| 300_000 * u32::from(frame == 20));
    assert!(times.lead(19) < TICK / 8 && times.lead(20) > TICK / 2);
    assert!(times.lead(95) < TICK / 8);
    assert!(!times.is_on_the_beat(20) && (30..99).all(|frame| times.is_on_the_beat(frame)));
    assert_eq!(times.late_frames, 0);
}

#[test]
fn work_that_is_done_once_delays_its_frame_by_its_count_and_not_by_its_time() {
    let [at_once, slowly] = [0, TICK * 5 / 4].map(|takes| {
        let adjust = |number, frame: &mut Frame| {
            if number != 20 {
                return 0;
            }
            frame.spend_once(900_000);
            takes
        };
        Times::adjusted(40, &[], |_| 0, adjust)
    });
    assert!((TICK * 5 / 4..2 * TICK).contains(&at_once.lead(20)));
    assert_eq!((&slowly.shown, slowly.late_frames), (&at_once.shown, 0));
}

#[test]
fn a_core_that_is_slower_than_its_budget_is_given_longer() {
    let times = Times::of(60, &[], 3000, |_| 0);
    assert_eq!(times.late_frames, 1);
    assert!((3000..3200).contains(&times.lead(50)) && times.is_on_the_beat(50));
}

#[test]
fn pictures_change_at_the_trough_of_a_sweep_that_is_near_a_multiple_of_60_hz() {
    for period in [TICK, TICK + 40, TICK - 40, TICK / 2, TICK / 4] {
        let edges = Vec::from_iter((3000..40 * TICK).step_by(period as usize));
        let times = Times::of(40, &edges, 0, |_| 0);
        for &shown in &times.shown[20..] {
            let from_edge = edges.iter().map(|edge| edge.abs_diff(shown)).min();
            assert!(from_edge <= Some(2), "{from_edge:?} in {period}");
        }
        assert!(times.shown.len().abs_diff(39) <= 1);
    }
}

#[test]
fn any_other_sweep_leaves_the_beat_alone() {
    for period in [TICK + 200, TICK * 6 / 5, TICK * 2 / 3] {
        let edges = Vec::from_iter((3000..40 * TICK).step_by(period as usize));
        let times = Times::of(40, &edges, 0, |_| 0);
        assert!(
            (20..38).all(|frame| times.is_on_the_beat(frame)),
            "{period}"
        );
    }
}

#[test]
fn the_xy_tour_starts_with_the_player() {
    let (frame, _) = xy_frame(settings(Rig::Xy), |canvas| {
        for y in (0..4000).step_by(400) {
            let priority = [Priority::Normal, Priority::Player][usize::from(y == 2400)];
            canvas.priority(priority).line(xy(0, y), xy(900, y));
        }
    });
    assert_eq!(point(&frame[0]).y, 2400);
}

#[test]
fn detail_gives_way_when_the_core_is_short() {
    let scene = |canvas: &mut Canvas| {
        for row in 0..12 {
            let wave = (0..128).map(|step| (32 * step, 300 * row + step % 2 * 20));
            let priority = [Priority::Player, Priority::Low][usize::from(row > 0)];
            canvas.priority(priority).polyline(wave);
        }
    };
    for rig in [Rig::Xy, Rig::Sweep] {
        let dropped = |budget: Budget, spent: u32| {
            let mut list = DisplayList::new();
            let mut canvas = list.canvas();
            canvas.spend(spent);
            scene(&mut canvas);
            let settings = Settings::DEFAULT.with_budget(budget);
            let report = Planner::new().plan(&list, &settings, rig, &mut Frame::new());
            assert_eq!(report.load_percent > 100, report.dropped_strokes > 0);
            report.dropped_strokes
        };
        assert_eq!(dropped(Budget::new(84_000_000), 0), 0, "{rig:?}");
        let busy = dropped(Budget::new(84_000_000), 950_000);
        assert!((1..=11).contains(&busy), "{rig:?}: {busy}");
        assert!((8..=11).contains(&dropped(Budget::new(0), u32::MAX)));
    }
}
