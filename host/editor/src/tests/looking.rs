use super::*;
use crate::check;
use crate::level::{Palette, profile, scene};
use crate::report::Concern;

#[test]
fn the_check_places_the_route_a_trap_a_lost_coin_and_an_obstacle() {
    let sheet =
        "X,Y,Item\n0 to 9,150\n10 to 12,20\n13 to 19,150\n20 to 39,20\n40,20,coin 250\n41 to 45,20";
    let report = check(opened("a.csv", sheet).document());
    assert!(
        report.verdict.starts_with("Can be finished in 4."),
        "{}",
        report.verdict
    );
    let places: Vec<_> = report
        .findings
        .iter()
        .map(|it| (it.kind, it.columns, it.height))
        .collect();
    assert_eq!(
        places,
        [
            (Concern::Trap, Some([10, 12]), None),
            (Concern::Coin, Some([40, 40]), Some(250))
        ]
    );
    assert_eq!(
        (report.ends, report.route[0]),
        (Some([4, 45]), [4.5, 150.0])
    );
    assert!(
        report
            .route
            .last()
            .is_some_and(|[x, y]| *x >= 44.5 && *y == 20.0)
    );

    let report = check(opened("b.csv", "X,Y\n1 to 9,40\n10 to 29,0\n30 to 35,40").document());
    assert_eq!(
        (report.findings[0].kind, report.findings[0].columns),
        (Concern::Obstacle, Some([9, 28]))
    );
    assert!(report.cartridge.is_some());
}

#[test]
fn new_documents_have_nothing_to_mend() {
    for document in [Document::new_level("a"), Document::new_maze("b")] {
        let report = check(&document);
        assert!(
            report.verdict.starts_with("Can be") && report.findings.is_empty(),
            "{report:?}"
        );
    }
}

#[test]
fn a_scene_has_slopes_patrols_and_faults_as_the_game_sees_them() {
    let sheet = "X,Y,Item\n0 to 99,40\n100,50,smooth\n101 to 104,40\n105,40,enemy\n106,0,coin\n107 to 200,40,ceiling";
    let mut level = opened("a.csv", sheet);
    apply(&mut level, json!({"paste": [[107, 2], "coin 5\nnonsense"]})).unwrap();
    let draft = level.document().level().unwrap();
    let scene = scene(draft, 100..110);
    assert!(scene.ground.len() < 60);
    assert_eq!(scene.ground[100 - scene.first], [45.0, 50.0, 45.0]);
    assert_eq!(scene.ceiling[109 - scene.first], [130.0; 3]);
    let figures: Vec<_> = scene
        .figures
        .iter()
        .map(|it| (&*it.icon, it.height, it.is_faulty))
        .collect();
    assert_eq!(
        figures,
        [("enemy", 40, false), ("coin", 55, false), ("coin", 5, true)]
    );
    let [left, _, right, _] = scene.figures[0].reach.unwrap();
    assert_eq!([left.round(), right.round()], [102.0, 106.0]);
    assert_eq!(scene.unread, [108]);
    assert_eq!(profile(draft, 98..108, 2), [[40, 50], [0, 40]]);
}

#[test]
fn each_thing_has_an_icon_of_its_own_at_its_foot() {
    let Palette { things, icons, .. } = Palette::default();
    let mut seen = Vec::new();
    for thing in things {
        let points = icons[&thing.icon].concat();
        assert!(points.len() > 3, "{}", thing.name);
        assert!(
            points.iter().any(|[x, y]| x.abs() < 1.6 && y.abs() < 0.7),
            "{}: {points:?}",
            thing.name
        );
        // The two that carry the player differ only in how they move.
        assert!(
            !seen.contains(&points) || thing.name == "lift",
            "{}",
            thing.name
        );
        seen.push(points);
    }
    assert_ne!(icons["key A"], icons["key B"]);
}
