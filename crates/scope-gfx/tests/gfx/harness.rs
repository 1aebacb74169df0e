//! Runs a scene as a board would, and turns the result into something a test can look at.

use scope_gfx::{
    Beam, Canvas, DisplayList, Edge, Frame, FrameReport, Planner, Point, Rig, Sample, Settings,
};

/// Each slope of a sweep is a whole picture.
pub fn settings(rig: Rig) -> Settings {
    Settings::DEFAULT.with_rig(rig).with_halved_columns(false)
}

pub struct Harness {
    pub beam: Beam<Box<Frame>>,
    pub report: FrameReport,
    pub requests: Vec<(Rig, Option<u32>)>,
    /// Rising edges still to come, latest first.
    edges: Vec<u64>,
    pub buffer_points: usize,
    settings: Settings,
    list: DisplayList,
    planner: Planner,
    now: u64,
}

impl Harness {
    pub fn new(settings: Settings) -> Self {
        Self {
            beam: Beam::new(&settings, [Box::default(), Box::default()]),
            report: FrameReport::default(),
            requests: Vec::new(),
            edges: Vec::new(),
            buffer_points: 200,
            settings,
            list: DisplayList::new(),
            planner: Planner::new(),
            now: 0,
        }
    }

    pub fn with_edges(mut self, edges: impl IntoIterator<Item = u64>) -> Self {
        self.edges = edges.into_iter().collect();
        self.edges.sort_by(|a, b| b.cmp(a));
        self
    }

    /// The next `points` samples. `draw` is given the frame's number.
    pub fn run(&mut self, points: usize, mut draw: impl FnMut(&mut Canvas, usize)) -> Vec<Sample> {
        let mut samples = vec![Sample::default(); points];
        for buffer in samples.chunks_mut(self.buffer_points) {
            while let Some(at) = self.edges.pop_if(|at| *at <= self.now) {
                self.beam.trigger(Edge::Rising, at as u32);
            }
            if let Some(mut request) = self.beam.take_request() {
                draw(&mut self.list.canvas(), self.requests.len());
                self.requests
                    .push((request.rig, request.trigger_millihertz));
                self.report =
                    self.planner
                        .plan(&self.list, &self.settings, request.rig, &mut request.frame);
                self.beam.submit(request.frame);
            }
            self.beam.fill(buffer);
            self.now += buffer.len() as u64;
        }
        samples
    }
}

/// The first frame that shows `draw` on the XY rig.
pub fn xy_frame(settings: Settings, draw: impl Fn(&mut Canvas)) -> (Vec<Sample>, FrameReport) {
    let points = settings.points_per_second as usize / 60;
    let mut harness = Harness::new(settings);
    let mut samples = harness.run(2 * points, |canvas, _| draw(canvas));
    (samples.split_off(points), harness.report)
}

pub fn point(sample: &Sample) -> Point {
    Point::new(sample.dac0.into(), sample.dac1.into())
}

pub fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y))
}

/// Where a triangle wave puts X, `periods` after its lowest point.
pub fn triangle(periods: f64) -> f64 {
    4096.0 * (1.0 - (2.0 * periods.rem_euclid(1.0) - 1.0).abs())
}

pub fn strokes(draw: impl FnOnce(&mut Canvas)) -> Vec<Vec<Point>> {
    let mut list = DisplayList::new();
    draw(&mut list.canvas());
    list.strokes()
        .map(|stroke| stroke.points().collect())
        .collect()
}

/// Asserts what is drawn at the bottom left of the screen, a character to every 100 units.
#[track_caller]
pub fn assert_picture(draw: impl FnOnce(&mut Canvas), expected: &[&str]) {
    let mut rows = vec![vec!['.'; expected[0].len()]; expected.len()];
    for segment in strokes(draw).iter().flat_map(|stroke| stroke.windows(2)) {
        let (from, to) = (segment[0], segment[1]);
        let steps = ((to.x - from.x).abs().max((to.y - from.y).abs()) + 99) / 100;
        for step in 0..=steps {
            let cell =
                |from: i32, to: i32| (from + (to - from) * step / steps.max(1) + 50) as usize / 100;
            rows[expected.len() - 1 - cell(from.y, to.y)][cell(from.x, to.x)] = '#';
        }
    }
    let picture: Vec<String> = rows.iter().map(String::from_iter).collect();
    assert!(picture == expected, "drew\n{}", picture.join("\n"));
}
