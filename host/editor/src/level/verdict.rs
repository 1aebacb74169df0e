//! Reads and solves a level, and gives each finding its place.

use crate::report::{Concern, Finding, Made, Report, seconds};
use scope_cartridge::Kind;
use scope_content::Diagnostic;
use scope_content::level::Draft;
use scope_content::level::solver::{self, Solution, Verdict};
use scope_games::runner::rules::tuning::{QUARTERS, STEPS_PER_COLUMN};
use scope_games::runner::rules::{Keys, Level, Player};

pub(crate) fn check(draft: &Draft, report: &mut Report) -> Made {
    let design = draft.check();
    let said = design
        .as_ref()
        .map_or_else(|it| it.as_slice(), |it| it.warnings());
    report
        .findings
        .extend(said.iter().map(|it| at_its_column(it, draft)));
    let design = design.ok()?;
    let level = design.level();
    let solution = solver::solve(&level, &mut |_| {});
    report.verdict = match solution.verdict {
        Verdict::Found => format!("Can be finished in {}", seconds(solution.route.len())),
        Verdict::SearchedEverything => "Cannot be finished".into(),
        Verdict::GaveUp => "No way through was found".into(),
    };
    report.findings.extend(flaws(&solution, draft.first_x));
    report.route = corners(&level, &solution.route);
    report.ends = Some([level.start(), level.goal()]);
    Some((Kind::Level, design.payload(&solution)))
}

/// The sheet has a header above the first column's row.
fn at_its_column(diagnostic: &Diagnostic, draft: &Draft) -> Finding {
    let mut finding = Finding::of(diagnostic);
    finding.cell = finding
        .cell
        .map(|[row, field]| [row.saturating_sub(1), field]);
    if let Some([row, _]) = finding.cell {
        finding.columns = Some([row as i32; 2]);
        finding.message = format!("X {}: {}", draft.first_x + row as i32, diagnostic.message);
    }
    finding
}

fn flaws(solution: &Solution, first_x: i32) -> Vec<Finding> {
    let at = |xs: [i32; 2], finding| Finding {
        columns: Some(xs.map(|x| x - first_x)),
        ..finding
    };
    let stop = solution.obstacle.as_ref();
    let stop = stop.map_or([solution.furthest_x; 2], |it| [it.first_x, it.last_x]);
    let obstacle = (solution.failure()).map(|why| at(stop, Finding::new(Concern::Obstacle, why)));
    let traps = solution.traps.iter();
    let traps = traps.map(|it| at([it.from_x, it.to_x], Finding::new(Concern::Trap, it)));
    // Past a dead end every coin is out of reach, which is no news.
    let coins = solution.unreachable_coins.iter();
    let coins = coins.filter(|_| solution.verdict != Verdict::SearchedEverything);
    let coins = coins.map(|it| Finding {
        height: Some(it.height),
        ..at([it.x; 2], Finding::new(Concern::Coin, it))
    });
    obstacle.into_iter().chain(traps).chain(coins).collect()
}

/// Where the feet go, less the points along a straight run.
fn corners(level: &Level<'_>, route: &[Keys]) -> Vec<[f32; 2]> {
    /// A point every so many ticks is enough to draw a jump.
    const STRIDE_TICKS: usize = 3;
    let mut player = Player::standing_on(level, level.start());
    let mut points = vec![[player.x, player.y]];
    for stride in route.chunks(STRIDE_TICKS) {
        stride.iter().for_each(|&keys| _ = player.tick(level, keys));
        let point = [player.x, player.y];
        if let [.., before, last] = &mut points[..]
            && [before[1], last[1]] == [point[1]; 2]
            && (before[0] < last[0]) == (last[0] < point[0])
        {
            *last = point;
        } else {
            points.push(point);
        }
    }
    let place = |[x, y]: [i32; 2]| {
        [
            x as f32 / STEPS_PER_COLUMN as f32,
            y as f32 / QUARTERS as f32,
        ]
    };
    points.into_iter().map(place).collect()
}
