//! A Due's records: the commands that read them, and their way through the erasing of its flash.

use std::process::Command;
use std::time::Duration;

use board_tests_cable::{Device, Fault, Pty, Run};
use board_tests_flash::{Due, Flaw};
use link_model::FarEnd;
use pollster::block_on;
use scope_console::Start;
use scope_remote::{PATIENCE, Remote};

use crate::desk::{Desk, HASTY, MIDWAY_BYTES, PATIENT, assert_runs};

/// A Due whose program has the link. It hears whatever is not for the ROM, even while it starts.
pub struct Linked {
    pub due: Due,
    pub program: FarEnd,
    is_in_rom: bool,
    replies: Vec<u8>,
}

impl Linked {
    pub fn with_a_record() -> Self {
        let mut program = FarEnd::due(&[]);
        assert!(program.arcade.start(Start::named("lander")));
        while program.arcade.outcome().is_none() {
            program.tick(program.arcade.autopilot());
        }
        Self {
            due: Due::new(Flaw::None),
            program,
            is_in_rom: false,
            replies: Vec::new(),
        }
    }

    fn record_count(&mut self) -> usize {
        let mut remote = Remote::new(&mut self.program, PATIENCE);
        block_on(remote.scores()).unwrap().len()
    }
}

impl Device for Linked {
    fn byte_time(&self) -> Duration {
        self.due.byte_time()
    }

    fn set_baud(&mut self, baud: u32) {
        self.due.set_baud(baud);
    }

    fn set_dtr(&mut self, is_raised: bool) {
        self.due.set_dtr(is_raised);
    }

    fn receive(&mut self, byte: u8) {
        match self.is_in_rom {
            true => self.due.receive(byte),
            false => self.replies.extend(self.program.exchange(&[byte])),
        }
    }

    fn pass(&mut self, time: Duration) {
        self.due.pass(time);
        let was_in_rom = std::mem::replace(&mut self.is_in_rom, !self.due.boots_from_flash());
        if self.is_in_rom && !was_in_rom {
            self.program = FarEnd::due(&[]);
        }
        // The ROM runs on after it has set the boot bit, until its reset.
        self.is_in_rom |= was_in_rom && self.due.is_in_rom();
    }

    fn is_answering(&self) -> bool {
        self.due.is_answering()
    }

    fn take_sent(&mut self) -> Vec<u8> {
        [self.due.take_sent(), std::mem::take(&mut self.replies)].concat()
    }

    fn lose_power(&mut self) {
        self.due.lose_power();
    }
}

fn flash(desk: &Desk, device: &mut dyn Device, pty: Pty, flags: &[&str]) -> Run {
    let mut command = desk.flash_keeping("due", pty.port(), flags);
    pty.run(device, &mut command)
}

fn run(desk: &Desk, device: &mut dyn Device, words: &[&str]) -> Run {
    let (pty, mut command) = (Pty::default(), Command::new(&desk.program));
    command.args(words).arg("--port").arg(pty.port());
    pty.run(device, &mut command)
}

#[test]
fn flashing_puts_the_records_back() {
    let (desk, mut board) = (Desk::new(), Linked::with_a_record());
    let run = flash(&desk, &mut board, Pty::default(), PATIENT).succeeded();
    assert!(
        run.messages.contains("Put back 1 record\n"),
        "{}",
        run.messages
    );
    assert_runs(&board.due, &desk.image("due"));
    assert_eq!(board.record_count(), 1);
}

#[test]
fn an_upload_that_fails_leaves_the_records_for_the_next() {
    let (desk, mut board, mut pty) = (Desk::new(), Linked::with_a_record(), Pty::default());
    pty.fault = Fault::PulledAfter(MIDWAY_BYTES);
    assert_eq!(flash(&desk, &mut board, pty, PATIENT).code, Some(1));
    assert_eq!(board.record_count(), 0);

    // A real port comes back under the same name, and a pseudo-terminal may not.
    let (pty, files) = (Pty::default(), std::fs::read_dir(desk.path("")).unwrap());
    let mut files = files.map(|file| file.unwrap().path());
    let file = files.find(|file| file.extension() == Some("saved".as_ref()));
    let name = format!("trace-runner{}.saved", pty.port().display()).replace('/', "-");
    std::fs::rename(file.unwrap(), desk.path(&name)).unwrap();

    let run = flash(&desk, &mut board, pty, &["--timeout", "30"]).succeeded();
    assert!(run.messages.contains("left 1 record"), "{}", run.messages);
    assert_eq!(board.record_count(), 1);
    assert!(!desk.path(&name).exists());
}

#[test]
fn with_no_link_each_command_says_so() {
    let (desk, mut due) = (Desk::new(), Due::new(Flaw::None));
    run(&desk, &mut due, &[&["send"], HASTY].concat()).failed("does not answer", "Flash it once");
    let run = flash(&desk, &mut due, Pty::default(), &["--timeout", "20"]).succeeded();
    assert!(run.messages.contains("Could not read any records"));
}

#[test]
fn scores_are_a_table_or_json_or_csv_until_they_are_cleared() {
    let (desk, mut board) = (Desk::new(), Linked::with_a_record());
    let mut say = |words: &[&str]| run(&desk, &mut board, &[words, PATIENT].concat());
    let table = say(&["scores"]).succeeded().results;
    println!("{table}");
    assert!(
        table.starts_with("Game ") && table.contains("\nlander  1 "),
        "{table}"
    );
    let json = say(&["scores", "--json"]).succeeded().results;
    assert!(
        json.starts_with(r#"{"scores":[{"#) && json.contains(r#""won":true"#),
        "{json}"
    );
    let csv = say(&["scores", "--csv", "--clear"]).succeeded().results;
    assert!(
        csv.starts_with("game,stage,name,seconds,score,won,initials,key\nlander,1,"),
        "{csv}"
    );
    assert_eq!(say(&["scores"]).succeeded().results, "No records yet\n");
    let status = say(&["status", "--json", "--after", "0"])
        .succeeded()
        .results;
    assert!(status.contains(r#""board":"Due""#), "{status}");
}

#[test]
fn of_pictures_that_come_faster_than_the_cable_the_newest_wins() {
    let (desk, mut board, pty) = (Desk::new(), Linked::with_a_record(), Pty::default());
    let pictures = (0..=2000).map(|x| format!("line {x},0 {x},4000\nshow\n"));
    desk.write(
        "pictures.txt",
        "lien\n".to_owned() + &pictures.collect::<String>(),
    );
    let mut command = Command::new("sh");
    command.args(["-c", r#"exec "$0" stream --timeout 600 --port "$1" < "$2""#]);
    command.args([&desk.program, pty.port(), &desk.path("pictures.txt")]);
    let run = pty.run(&mut board, &mut command);

    run.failed("1 line could not be drawn", "");
    assert!(run.messages.contains("line 1: \"lien\" is not"));
    let last = scope_remote::stream::pictures(&b"line 2000,0 2000,4000"[..]).next();
    assert_eq!(board.program.shown.unwrap(), last.unwrap().unwrap().bytes());
}
