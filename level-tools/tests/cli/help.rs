//! Help, wrong usage and completions.

use crate::desk::{Desk, assert_says};

#[test]
fn every_commands_help_has_an_example_of_it() {
    let desk = Desk::new();
    let overview = desk.succeed("--help");
    assert_says(&overview, "Example");
    let listed = overview.lines().skip_while(|line| *line != "Commands:");
    let commands: Vec<&str> = listed
        .skip(1)
        .map_while(|line| line.split_whitespace().next())
        .filter(|&command| command != "help")
        .collect();
    assert!(commands.contains(&"build"));
    for command in commands {
        let help = desk.succeed(&format!("{command} --help"));
        let examples = help.split_once("Example").unwrap_or_default().1;
        assert_says(examples, &format!("level-tools {command}"));
    }
}

#[test]
fn wrong_usage_has_status_2() {
    let desk = Desk::new();
    for arguments in ["", "bake", "build level.csv", "image pico -o x.bin"] {
        let output = desk.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn completions_know_the_flags() {
    assert_says(&Desk::new().succeed("completions bash"), "--firmware");
}
