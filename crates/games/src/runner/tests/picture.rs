use super::*;
use scope_gfx::{DisplayList, Point, Priority};

fn points(game: &Runner<'_>, priority: Priority) -> Vec<Point> {
    let mut list = DisplayList::new();
    game.draw(&mut list.canvas());
    let strokes = list.strokes().filter(|it| it.priority() == priority);
    strokes.flat_map(|stroke| stroke.points()).collect()
}

#[test]
fn a_press_changes_the_figure_on_the_same_tick() {
    let payload = payload(&[(1, 40), (30, 200)], &[]);
    // On the ground between walls, and in the air.
    for ticks_in_air in [0, 10] {
        for button in [LEFT, RIGHT, Buttons::A, Buttons::B] {
            let mut idle = start(&payload);
            idle.hold(JUMP, ticks_in_air);
            idle.hold(NONE, 1);
            let mut pressed = idle.clone();
            idle.hold(NONE, 1);
            pressed.hold(button, 1);
            assert_ne!(
                points(&idle, Priority::Player),
                points(&pressed, Priority::Player)
            );
        }
    }
}

#[test]
fn the_figure_stays_centred_and_whole_even_above_the_highest_ground() {
    let payload = payload(&[(60, 255)], &[(2, ItemKind::Spring, 255)]);
    let mut game = start(&payload);
    for _ in 0..120 {
        game.hold(RIGHT, 1);
        let figure = points(&game, Priority::Player);
        assert!(
            figure
                .iter()
                .all(|point| (point.x - Point::CENTER.x).abs() < 200)
        );
        let heights = figure.iter().map(|point| point.y);
        assert!(heights.clone().max().unwrap() - heights.min().unwrap() > 330);
    }
}

#[test]
fn the_ground_spans_twenty_columns_and_the_full_height_and_scrolls_by_steps() {
    let payload = payload(&[(20, 10), (2, 255), (30, 10)], &[]);
    let mut game = start(&payload);
    game.start_at(11);
    let wall_x = |game: &Runner<'_>| {
        let ground = points(game, Priority::High);
        assert_eq!(ground.first(), Some(&Point::new(0, 160)));
        ground.iter().find(|point| point.y == 4080).unwrap().x
    };
    assert_eq!(wall_x(&game), 2048 + 9 * 204 - 119);
    game.hold(RIGHT, 1);
    assert_eq!(wall_x(&game), 2048 + 9 * 204 - 119 - 34);
}

#[test]
fn a_row_of_platforms_is_one_slab_wherever_the_view_cuts_it() {
    let row: Vec<_> = (5..45)
        .map(|column| (column, ItemKind::Platform, 100))
        .collect();
    let payload = payload(&[(60, 10)], &row);
    let mut game = start(&payload);
    for _ in 0..300 {
        game.hold(RIGHT, 1);
        let top = points(&game, Priority::High)
            .into_iter()
            .filter(|it| it.y == 1600);
        assert!((2..=3).contains(&top.count()), "{:?}", game.player);
    }
}
