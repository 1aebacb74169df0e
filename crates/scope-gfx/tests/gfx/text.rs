//! Wrapping, vertical alignment and characters beyond ASCII.

use crate::harness::strokes;
use scope_gfx::{Align, Point, TextStyle, VerticalAlign, xy};

const STYLE: TextStyle = TextStyle::new(100).align(Align::Center);

fn written(style: TextStyle, text: &str) -> Vec<Vec<Point>> {
    strokes(|canvas| canvas.text(xy(2000, 2000), style, text))
}

#[test]
fn lines_wrap_between_words_or_inside_one_that_is_too_long() {
    let five_wide = STYLE.wrapped(STYLE.width(5));
    for (text, lines) in [
        ("AB CD EF", "AB CD\nEF"),
        ("AB CDE F", "AB\nCDE F"),
        ("ABCDE   FG", "ABCDE\nFG"),
        ("ABCDE \nF", "ABCDE\nF"),
        ("A BCDEFGH", "A\nBCDEF\nGH"),
    ] {
        assert_eq!(written(five_wide, text), written(STYLE, lines), "{text}");
    }
    assert_eq!(
        written(STYLE.wrapped(STYLE.width(5) - 1), "AB CD"),
        written(STYLE, "AB\nCD")
    );
    assert_eq!(written(STYLE.wrapped(-7), "AB"), written(STYLE, "A\nB"));
}

#[test]
fn a_block_is_placed_by_its_top_middle_or_bottom() {
    for (level, expected) in [
        (VerticalAlign::Top, [1740, 2000]),
        (VerticalAlign::Baseline, [1840, 2100]),
        (VerticalAlign::Middle, [1870, 2130]),
        (VerticalAlign::Bottom, [2000, 2260]),
    ] {
        let points = written(STYLE.vertical_align(level).wrapped(200), "HI HO").concat();
        let heights = points.iter().map(|point| point.y);
        assert_eq!([heights.clone().min(), heights.max()], expected.map(Some));
    }
}

#[test]
fn accents_and_typographic_marks_are_written_plainly() {
    let plain = written(STYLE, "Zoe's cafe - Lodz\nnino");
    assert_eq!(written(STYLE, "Zoë’s cafe\u{301} – Łódź\r\nniño"), plain);
    assert_eq!(written(STYLE.capitals(), "Café"), written(STYLE, "CAFE"));
}

#[test]
fn a_degree_is_a_raised_ring_and_a_missing_glyph_is_no_ring_at_all() {
    let [ring] = &written(STYLE, "°")[..] else {
        panic!("it is one stroke");
    };
    assert!(ring.first() == ring.last() && ring.iter().all(|point| point.y > 2050));
    let missing = written(STYLE, "中");
    assert!(missing.len() == 2 && missing.iter().all(|stroke| stroke.first() != stroke.last()));
}
