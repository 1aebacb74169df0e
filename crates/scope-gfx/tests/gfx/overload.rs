use crate::harness::{point, settings, xy_frame};
use scope_gfx::{
    Budget, Canvas, DisplayList, Frame, Planner, Point, Priority, Rig, Sample, Settings,
};
use std::collections::BTreeSet;
use std::ops::Range;

/// A core that is never short leaves only the limits of memory and of points.
const TIRELESS: Settings = Settings::DEFAULT.with_budget(Budget::new(u32::MAX));

fn rules(canvas: &mut Canvas, priority: Priority, heights: Range<i32>) {
    for y in heights {
        canvas
            .priority(priority)
            .line(Point::new(0, y), Point::new(4000, y));
    }
}

fn heights_shown(frame: &[Sample]) -> BTreeSet<i32> {
    frame.iter().map(|sample| point(sample).y).collect()
}

#[test]
fn points_are_thinned_before_anything_is_left_out() {
    let (frame, report) = xy_frame(settings(Rig::Xy), |canvas| {
        rules(canvas, Priority::Low, 0..60)
    });
    assert_eq!(report.dropped_strokes, 0);
    assert!((85..=100).contains(&report.load_percent));
    assert_eq!(heights_shown(&frame).len(), 60);
}

#[test]
fn the_lowest_priority_goes_first_and_is_counted() {
    let (frame, report) = xy_frame(settings(Rig::Xy), |canvas| {
        rules(canvas, Priority::Low, 0..50);
        rules(canvas, Priority::Normal, 100..150);
        rules(canvas, Priority::High, 200..250);
    });
    let shown = heights_shown(&frame);
    assert_eq!(shown, (100..116).chain(200..250).collect());
    assert_eq!(report.dropped_strokes as usize, 150 - shown.len());
    assert!(report.load_percent > 200);
}

#[test]
fn the_player_is_thinned_without_limit() {
    let (frame, report) = xy_frame(settings(Rig::Xy), |canvas| {
        rules(canvas, Priority::High, 0..10);
        rules(canvas, Priority::Player, 100..600);
    });
    assert_eq!(heights_shown(&frame), (100..600).collect());
    assert_eq!(report.dropped_strokes, 10);
}

#[test]
fn a_full_list_makes_room_for_the_player() {
    let mut list = DisplayList::new();
    let mut canvas = list.canvas();
    for index in 0..1000 {
        canvas.dot(Point::new(4 * index, 50));
    }
    canvas
        .priority(Priority::Player)
        .circle(Point::CENTER, 1000);
    let player: Vec<Point> = list.strokes().last().unwrap().points().collect();
    assert!(player.len() > 40 && player.first() == player.last());

    let report = Planner::new().plan(&list, &TIRELESS, Rig::Xy, &mut Frame::new());
    assert_eq!(report.dropped_strokes as usize, 1001 - list.strokes().len());
}

#[test]
fn the_sweep_rig_widens_its_columns_before_it_leaves_anything_out() {
    let dropped = |lines: i32| {
        let mut list = DisplayList::new();
        rules(&mut list.canvas(), Priority::Normal, 0..lines);
        let report = Planner::new().plan(&list, &TIRELESS, Rig::Sweep, &mut Frame::new());
        report.dropped_strokes
    };
    assert_eq!([16, 32, 40].map(dropped), [0, 0, 8]);
}
