//! Points, vectors, transforms and hit tests.

use crate::harness::strokes;
use fastrand::Rng;
use scope_gfx::*;

#[test]
fn points_add_scale_and_turn() {
    let mut point = xy(10, 20);
    point += (20, 15);
    point -= xy(0, -5);
    assert_eq!((point, point.length()), (xy(30, 40), 50));
    assert_eq!(
        [point * 2, point / 10, point * fixed!(0.25)],
        [xy(60, 80), xy(3, 4), xy(8, 10)]
    );
    let thrown = Point::polar(1000, Angle::from_degrees(30) * 5);
    assert_eq!((thrown, thrown.angle().to_degrees()), (xy(-866, 500), 150));
    assert_eq!(xy(i32::MIN, i32::MAX) * fixed!(3), xy(i32::MIN, i32::MAX));
    assert_eq!(xy(i32::MIN, i32::MIN).length(), i32::MAX);
}

#[test]
fn references_and_vectors_draw_as_points() {
    let (tuples, points) = (vec![(1, 2), (30, 40)], vec![xy(1, 2), xy(30, 40)]);
    let vectors: Vec<Vector> = tuples.iter().map(|&tuple| tuple.into()).collect();
    let drawn = strokes(|canvas| {
        canvas.polyline(&tuples);
        canvas.polyline(&points);
        canvas.at((0, 0)).polyline(&vectors);
    });
    assert_eq!(drawn, vec![points; 3]);
}

#[test]
fn a_vector_keeps_fractions_and_wraps_round_the_screen() {
    let mut place = Vector::from((4095, 0));
    for _ in 0..16 {
        place = (place + Vector::new(fixed!(0.125), fixed!(-0.25))).wrapped(Rect::SCREEN);
    }
    assert_eq!(Point::from(place), xy(1, 4092));
    let velocity = Vector::new(fixed!(1.5), fixed!(2));
    assert_eq!(velocity.length(), fixed!(2.5));
    assert_eq!(velocity.dot(Vector::from((0, -1))), fixed!(-2));
}

#[test]
fn transforms_compose_and_invert_in_a_const() {
    const SHIP: Transform = Transform::at(xy(900, -40)).rotated(Angle::from_degrees(33));
    const GUN: Transform = Transform::at(xy(70, 5)).stretched(fixed!(2), fixed!(-1.5));
    const BOTH: Transform = SHIP.transformed(GUN);
    const BACK: Transform = BOTH.inverse().unwrap();
    for point in [xy(0, 0), xy(1500, -700), xy(-3, 4000)] {
        assert!((BOTH.apply(point) - SHIP.apply(GUN.apply(point))).length() <= 1);
        assert!((BACK.apply(BOTH.apply(point)) - point).length() <= 1);
    }
    assert_eq!(SHIP.stretched(Fixed::ONE, Fixed::ZERO).inverse(), None);
}

#[test]
fn an_arc_of_360_degrees_is_a_circle() {
    let arc = |from: i32| {
        let [from, to] = [from, from + 360].map(Angle::from_degrees);
        strokes(|canvas| canvas.arc(Point::CENTER, 500, from, to))
    };
    assert_eq!(arc(0), strokes(|canvas| canvas.circle(Point::CENTER, 500)));
    assert_eq!(arc(45)[0].len(), arc(0)[0].len());
}

#[test]
fn figures_hit_at_their_edges_and_no_further() {
    let (area, disc) = (Rect::new(xy(0, 0), xy(100, 50)), |x, y| {
        Circle::new((x, y), 50)
    });
    let wall = Segment::new((0, 0), (400, 300));
    for (gap, touches) in [(0, true), (1, false)] {
        let found = [
            area.hits((100 + gap, 50)),
            area.hits(Rect::around((110 + gap, 60), 20, 20)),
            area.hits(disc(130, 90 + gap)),
            area.hits(Segment::new((150 + gap, 0), (50 + gap, 100))),
            disc(0, 0).hits(disc(60 + gap, 80)),
            disc(170, 190 + gap).hits(wall),
            disc(430 + gap, 340).hits(wall),
            wall.hits(Segment::new((200, 150 + gap), (0, 900))),
            wall.hits(Segment::new((400 + 4 * gap, 300 + 3 * gap), (800, 600))),
        ];
        assert_eq!(found, [touches; 9]);
    }
    assert!(area.hits(Circle::new((50, 25), 1)) && area.hits(Segment::new((-9, 9), (200, 9))));
    assert!(Circle::new((50, 25), 900).hits(area) && wall.hits(Segment::new((0, 300), (400, 0))));
}

#[test]
fn hits_are_mutual_at_any_size() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let shift = rng.u8(..28);
        let [a, b, c, d] = [(); 4].map(|()| xy(rng.i32(..) >> shift, rng.i32(..) >> shift));
        let (area, line, disc) = (Rect::new(a, b), Segment::new(c, d), Circle::new(a, b.x));
        assert_eq!(area.hits(line), line.hits(area));
        assert_eq!(disc.hits(line), line.hits(disc));
        assert!(area.hits(a) && line.hits(d) && disc.hits(a));
    }
}

/// Outside a `const`, `Fixed::lit` links a parser of 14 KB. `fixed!` cannot.
#[test]
fn the_manual_writes_numbers_at_compile_time() {
    let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    let pages = docs.map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    let manual: String = pages
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    assert!(manual.contains("fixed!(") && !manual.contains("Fixed::lit("));
}
