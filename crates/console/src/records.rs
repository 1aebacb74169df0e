//! The best result on each stage since power-on.

use crate::GameId;
use scope_games::Record;

const CAPACITY: usize = 48;

struct Best {
    game: GameId,
    stage: usize,
    record: Record,
}

/// When it is full, the best that has stood longest is forgotten.
#[derive(Default)]
pub(crate) struct Records(heapless::Vec<Best, CAPACITY>);

impl Records {
    pub fn best(&self, game: GameId, stage: usize) -> Option<Record> {
        self.position(game, stage).map(|index| self.0[index].record)
    }

    /// Keeps `record` if it is the best so far, and says whether it is.
    pub fn offer(&mut self, game: GameId, stage: usize, record: Record) -> bool {
        match self.position(game, stage) {
            Some(index) if !beats(record, self.0[index].record) => return false,
            Some(index) => _ = self.0.remove(index),
            None if record == Record::Score(0) => return false,
            None if self.0.is_full() => _ = self.0.remove(0),
            None => {}
        }
        let best = Best {
            game,
            stage,
            record,
        };
        self.0.push(best).is_ok()
    }

    fn position(&self, game: GameId, stage: usize) -> Option<usize> {
        let mut bests = self.0.iter();
        bests.position(|best| best.game == game && best.stage == stage)
    }
}

fn beats(new: Record, old: Record) -> bool {
    match (new, old) {
        (Record::Time(new), Record::Time(old)) => new < old,
        (Record::Score(new), Record::Score(old)) => new > old,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use GameId::{Fighter, Runner};

    #[test]
    fn lower_times_and_higher_scores_win_and_ties_do_not() {
        let mut records = Records::default();
        let times = [90, 95, 90, 80].map(|ticks| records.offer(Runner, 0, Record::Time(ticks)));
        assert_eq!(times, [true, false, false, true]);
        let scores = [0, 3, 3, 4].map(|score| records.offer(Fighter, 0, Record::Score(score)));
        assert_eq!(scores, [false, true, false, true]);
        assert_eq!(records.best(Runner, 0), Some(Record::Time(80)));
        assert_eq!(records.best(Runner, 1), None);
    }

    #[test]
    fn a_full_table_forgets_its_oldest() {
        let mut records = Records::default();
        for stage in 0..=CAPACITY {
            assert!(records.offer(Runner, stage, Record::Time(1)));
        }
        assert_eq!(records.best(Runner, 0), None);
        assert_eq!(records.best(Runner, 1), Some(Record::Time(1)));
    }
}
