//! The power fails at every erase and every write, early, midway and late in each.

use crate::support::*;
use link_model::{FarEnd, Nor};

crate::on_both_boards!(
    an_update_leaves_the_old_content_or_the_new,
    a_saved_record_leaves_the_old_or_the_new_and_all_others,
    moving_sheets_out_of_a_block_loses_none
);

/// Does `change`, and starts a board from each state that it could have been cut short in.
fn cut_power<const B: usize>(
    board: &mut DashEnd<B>,
    change: impl FnOnce(&mut DashEnd<B>),
    mut check: impl FnMut(DashEnd<B>),
) {
    let before: Nor<B> = board.link.flash().clone();
    change(board);
    let writes = &board.link.flash().writes[before.writes.len()..];
    before.cut_power_during(writes, |flash| check(FarEnd::power_up(flash)));
}

fn an_update_leaves_the_old_content_or_the_new<const B: usize>() {
    let mut board = flashed::<B>(&bundled());
    win(&mut board, 0, 4);
    let version = |edit| [vec![level("a", edit, 200), level("b", 1, 450)], bundled()].concat();
    // The first has the mark to write, and the third goes into the half that the first did.
    for new in [1, 2, 3].map(version) {
        let (old, mut seen) = (content(&board), Vec::new());
        let update = |board: &mut _| _ = send(board, &new).unwrap();
        cut_power(&mut board, update, |mut board| {
            let found = content(&board);
            assert!(found == old || found == new);
            seen.push(found == new);
            assert_eq!(times(&mut board), [("one".into(), 7)]);
            send(&mut board, &version(9)).unwrap();
            assert_eq!(content(&board.restarted()), version(9));
        });
        assert!(seen.is_sorted() && !seen[0] && seen[seen.len() - 1]);
    }
}

fn a_saved_record_leaves_the_old_or_the_new_and_all_others<const B: usize>() {
    let mut board = flashed::<B>(&bundled());
    win(&mut board, 0, 310);
    win(&mut board, 1, 20);
    let mut seen = Vec::new();
    let improve = |board: &mut _| win(board, 0, 300);
    cut_power(&mut board, improve, |mut board| {
        assert_eq!(content(&board), bundled());
        let (found, ghost) = (times(&mut board), ghost_dawdles(&mut board, 0));
        assert_eq!(found[1], ("two".into(), 25));
        seen.push((found[0].1, ghost.unwrap()));
        win(&mut board, 0, 2);
        assert_eq!(times(&mut board.restarted())[0].1, 5);
    });
    seen.dedup();
    assert_eq!(seen, [(313, 310), (303, 310), (303, 300)]);
}

fn moving_sheets_out_of_a_block_loses_none<const B: usize>() {
    let stages = (0..12).map(|stage| level(&format!("stage {stage}"), 1, 1));
    let mut board = flashed::<B>(&stages.collect());
    // Ghosts that are never replaced are left in every block, as the ring fills.
    let mut dawdling_ticks = 100;
    let mut improve = |board: &mut DashEnd<B>| {
        dawdling_ticks -= 1;
        win(board, 0, dawdling_ticks);
    };
    for stage in 1..5 {
        win(&mut board, stage, 6);
        (0..10).for_each(|_| improve(&mut board));
    }
    let mut most_writes = 0;
    for _ in 0..24 {
        let (old, writes) = (times(&mut board), board.link.flash().writes.len());
        cut_power(&mut board, &mut improve, |mut board| {
            let found = times(&mut board);
            assert!([old[0].1, old[0].1 - 1].contains(&found[0].1));
            assert_eq!(found[1..], old[1..]);
        });
        most_writes = most_writes.max(board.link.flash().writes.len() - writes);
    }
    assert_eq!(most_writes > 2, B > scope_link::PAGE_BYTES);
    let mut board = board.restarted();
    assert!((1..5).all(|stage| ghost_dawdles(&mut board, stage) == Some(6)));
}
