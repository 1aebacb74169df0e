use super::*;
use crate::{Budget, DisplayList, Planner, Point};

/// Reaching the wrap by filling would take hours of samples, so the clock starts near it.
#[test]
fn the_trigger_holds_when_the_count_of_points_wraps() {
    const PERIOD: u32 = 10_000;
    let (mut front, mut back) = (Frame::new(), Frame::new());
    let mut beam = Beam::new(&Settings::DEFAULT, [&mut front, &mut back]);
    beam.note_underrun(u32::MAX - 10 * PERIOD);
    let mut last_seen = None;
    for period in 0..20 {
        beam.trigger(Edge::Rising, (beam.now as u32).wrapping_sub(100));
        for _ in 0..PERIOD / 500 {
            beam.fill(&mut [Sample::default(); 500]);
            if let Some(request) = beam.take_request() {
                last_seen = request.trigger_millihertz;
                beam.submit(request.frame);
            }
        }
        assert!(period < 3 || last_seen == Some(50_000), "period {period}");
    }
}

/// A sloping line on a 50 Hz sweep, so that each point's height tells where X is thought to be.
fn heights_after_a_gap(settings: &Settings, lost_points: u32) -> (u32, [Sample; 500]) {
    const PERIOD: u32 = 10_000;
    const GAP_AT: u32 = 10 * PERIOD + 1000;
    const LOOK_AT: u32 = GAP_AT + 2000;
    let (mut front, mut back) = (Frame::new(), Frame::new());
    let (mut list, mut planner) = (DisplayList::new(), Planner::new());
    list.canvas().line(Point::ZERO, Point::new(4095, 4095));
    let mut beam = Beam::new(settings, [&mut front, &mut back]);
    let (mut out, mut underruns) = ([Sample::default(); 500], 0);
    while beam.now < u64::from(GAP_AT + PERIOD) {
        let now = beam.now as u32;
        if now.is_multiple_of(PERIOD) {
            beam.trigger(Edge::Rising, now);
        }
        if now == GAP_AT && lost_points > 0 {
            beam.note_underrun(lost_points);
        }
        let mut unseen = [Sample::default(); 500];
        beam.fill(if now == LOOK_AT {
            &mut out
        } else {
            &mut unseen
        });
        if let Some(request) = beam.take_request() {
            underruns = request.underruns;
            planner.plan(&list, settings, request.rig, request.frame);
            beam.submit(request.frame);
        }
    }
    assert_eq!(beam.late_frames(), 0);
    (underruns, out)
}

#[test]
fn an_underrun_is_counted_and_the_sweep_stays_in_step() {
    let (none, steady) = heights_after_a_gap(&Settings::DEFAULT, 0);
    let (one, resumed) = heights_after_a_gap(&Settings::DEFAULT, 1500);
    assert_eq!((none, one), (0, 1));
    assert!(steady[499].dac0 > steady[0].dac0 + 400);
    let mut pairs = steady.iter().zip(resumed);
    assert!(pairs.all(|(steady, resumed)| steady.dac0.abs_diff(resumed.dac0) <= 1));
}

#[test]
fn a_poor_budget_draws_every_line_of_a_sweep_but_all_equally_bright() {
    const LINES: [i32; 6] = [500, 1000, 1500, 2000, 2500, 3000];
    let [poor, rich] = [0, u32::MAX].map(Budget::new).map(|budget| {
        let settings = Settings {
            budget,
            halves_columns: false,
            ..Settings::DEFAULT
        };
        let (mut list, mut planner) = (DisplayList::new(), Planner::new());
        let mut canvas = list.canvas();
        for (y, percent) in LINES.into_iter().zip([25, 100, 100, 100, 100, 100]) {
            (canvas.brightness(percent)).line(Point::new(0, y), Point::new(1024, y));
        }
        let (mut front, mut back) = (Frame::new(), Frame::new());
        let mut beam = Beam::new(&settings, [&mut front, &mut back]);
        let mut out = [Sample::default(); 1000];
        let mut heights = [0; 4096];
        for now in (0..100_000_u32).step_by(out.len()) {
            if now.is_multiple_of(10_000) {
                beam.trigger(Edge::Rising, now);
            }
            beam.fill(&mut out);
            for point in out.iter().filter(|_| now >= 70_000) {
                heights[usize::from(point.dac0)] += 1;
            }
            if let Some(request) = beam.take_request() {
                planner.plan(&list, &settings, request.rig, request.frame);
                beam.submit(request.frame);
            }
        }
        LINES.map(|y| heights[y as usize])
    });
    assert!(poor.iter().all(|it| (1100..1400).contains(it)), "{poor:?}");
    assert!(rich[0] > 0 && 2 * rich[0] < rich[1], "{rich:?}");
}
