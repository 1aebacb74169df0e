use crate::harness::{assert_picture, distance, strokes};
use scope_gfx::{
    Align, Angle, Camera, Fixed, Point, Point3, Pose, Rect, TextStyle, Transform, Wireframe,
};

const fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

#[test]
fn a_window_cuts_lines_at_its_edges() {
    assert_picture(
        |canvas| {
            let mut window = canvas.clipped(Rect::new(at(100, 0), at(700, 300)));
            window.polyline([(-400, -400), (500, 500), (500, 100), (9000, 100)]);
        },
        &[
            ".........", //
            "...#.#...", //
            "..#..#...", //
            ".#...###.", //
            ".........",
        ],
    );
}

#[test]
fn windows_that_do_not_overlap_show_nothing() {
    let drawn = strokes(|canvas| {
        let mut left = canvas.clipped(Rect::new(at(0, 0), at(100, 4000)));
        left.clipped(Rect::new(at(200, 0), at(300, 4000)))
            .line(at(-50, 9), at(900, 90));
    });
    assert_eq!(drawn, Vec::<Vec<Point>>::new());
}

#[test]
fn transforms_nest_and_end_with_their_canvas() {
    let drawn = strokes(|canvas| {
        let mut outer =
            canvas.transformed(Transform::at(at(1000, 1000)).scaled(Fixed::from_num(10)));
        let turned = Transform::at(at(5, 0)).rotated(Angle::from_degrees(90));
        outer.transformed(turned).line(at(0, 0), at(3, 1));
        outer.line(at(0, 0), at(3, 1));
    });
    assert_eq!(
        drawn,
        [
            [at(1050, 1000), at(1040, 1030)],
            [at(1000, 1000), at(1030, 1010)]
        ]
    );
}

#[test]
fn text_reads_as_typed() {
    assert_picture(
        |canvas| canvas.text(at(0, 0), TextStyle::new(1000), format_args!("H{}T", 'E')),
        &[
            "#.....#.#######.#######",
            "#.....#.#..........#...",
            "#.....#.#..........#...",
            "#.....#.#..........#...",
            "#.....#.#..........#...",
            "#######.#####......#...",
            "#.....#.#..........#...",
            "#.....#.#..........#...",
            "#.....#.#..........#...",
            "#.....#.#..........#...",
            "#.....#.#######....#...",
        ],
    );
}

#[test]
fn each_line_of_text_is_aligned() {
    for (align, left, right) in [
        (Align::Left, 2000, 2220),
        (Align::Center, 1890, 2110),
        (Align::Right, 1780, 2000),
    ] {
        let style = TextStyle::new(100).align(align);
        let drawn = strokes(|canvas| canvas.text(at(2000, 2000), style, "H\nHHH")).concat();
        let second_line: Vec<&Point> = drawn.iter().filter(|point| point.y < 2000).collect();
        assert_eq!(second_line.iter().map(|point| point.x).min(), Some(left));
        assert_eq!(second_line.iter().map(|point| point.x).max(), Some(right));
        assert_eq!(second_line.iter().map(|point| point.y).min(), Some(1840));
        assert_eq!(style.width(3), right - left);
    }
}

#[test]
fn every_printable_character_has_its_own_glyph() {
    let glyph = |character: char| {
        strokes(|canvas| canvas.text(at(500, 500), TextStyle::new(100), character))
    };
    let mut seen = vec![glyph('中'), glyph('°'), glyph(' ')];
    for character in '!'..='~' {
        let drawn = glyph(character);
        assert!(!seen.contains(&drawn), "{character}");
        if character.is_ascii_uppercase() || character.is_ascii_digit() {
            assert_eq!(drawn.len(), 1, "{character} needs a jump");
        }
        seen.push(drawn);
    }
}

#[test]
fn circles_are_round_and_closed_at_any_size() {
    for radius in [20, 150, 2000] {
        let circle = strokes(|canvas| canvas.circle(Point::CENTER, radius)).remove(0);
        assert_eq!(circle.first(), circle.last());
        for side in circle.windows(2) {
            let middle = at((side[0].x + side[1].x) / 2, (side[0].y + side[1].y) / 2);
            assert!((distance(side[0], Point::CENTER) - f64::from(radius)).abs() < 1.0);
            assert!((distance(middle, Point::CENTER) - f64::from(radius)).abs() < 4.0);
        }
    }
}

#[test]
fn an_arc_runs_anticlockwise_through_zero() {
    let (from, to) = (Angle::from_degrees(270), Angle::from_degrees(90));
    let arc = strokes(|canvas| canvas.arc(at(1000, 1000), 500, from, to)).remove(0);
    assert_eq!(
        [arc[0], arc[arc.len() / 2], arc[arc.len() - 1]],
        [at(1000, 500), at(1500, 1000), at(1000, 1500)]
    );
}

#[test]
fn a_bezier_follows_its_polynomial() {
    let curve =
        strokes(|canvas| canvas.bezier([at(0, 0), at(1000, 4000), at(2000, 4000), at(3000, 0)]))
            .remove(0);
    assert_eq!((curve[0], curve[curve.len() - 1]), (at(0, 0), at(3000, 0)));
    for side in curve.windows(2) {
        let t = f64::from(side[0].x + side[1].x) / 6000.0;
        let error = f64::from(side[0].y + side[1].y) / 2.0 - 12000.0 * t * (1.0 - t);
        assert!(error.abs() < 5.0, "{error} at {t}");
    }
}

#[test]
fn perspective_halves_what_is_twice_as_far() {
    let camera = Camera::new(Pose::at(Point3::new(0, 0, -1000)));
    assert_eq!(
        camera.project(Point3::new(500, 250, 0)),
        Some(at(3072, 2560))
    );
    assert_eq!(
        camera.project(Point3::new(500, 250, 1000)),
        Some(at(2560, 2304))
    );
    assert_eq!(camera.project(Point3::new(500, 250, -1001)), None);
    let narrow = camera
        .field_of_view(60)
        .project(Point3::new(577, 0, 0))
        .unwrap();
    assert!((4090..=4096).contains(&narrow.x), "{narrow:?}");
}

#[test]
fn a_camera_turns_the_way_its_methods_say() {
    let origin = Pose::at(Point3::default());
    let right_angle = Angle::from_degrees(90);
    let seen = |pose: Pose, point: Point3| Camera::new(pose).project(point);
    assert_eq!(
        seen(origin.yawed(right_angle), Point3::new(-900, 0, 0)),
        Some(Point::CENTER)
    );
    assert_eq!(
        seen(origin.pitched(right_angle), Point3::new(0, 900, 0)),
        Some(Point::CENTER)
    );
    assert_eq!(
        seen(origin.rolled(right_angle), Point3::new(0, 500, 1000)),
        Some(at(3072, 2048))
    );
}

#[test]
fn an_edge_that_passes_the_camera_is_cut_at_the_near_plane() {
    const RAILS: Wireframe = Wireframe::new(
        &[
            Point3::new(0, -50, -1000),
            Point3::new(0, -50, 1000),
            Point3::new(9, 9, -500),
        ],
        &[(0, 1), (0, 2)],
    );
    let origin = Pose::at(Point3::default());
    let drawn = strokes(|canvas| canvas.wireframe(&Camera::new(origin).near(100), &RAILS, &origin));
    assert_eq!(drawn, [[at(2048, 1024), at(2048, 1946)]]);
}
