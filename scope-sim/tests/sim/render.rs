//! `scope-sim render`.

use crate::support::{Folder, brightest, ink, likeness, read_gif};
use hound::WavReader;

/// The columns of a recorded CSV file.
fn columns(folder: &Folder, name: &str) -> [Vec<f64>; 5] {
    let text = folder.read(name);
    let mut lines = text.lines();
    assert_eq!(lines.next(), Some("t,dac0,dac1,x,y"));
    let mut columns = [const { Vec::new() }; 5];
    for line in lines {
        for (column, cell) in columns.iter_mut().zip(line.split(',')) {
            column.push(cell.parse().unwrap());
        }
    }
    columns
}

fn volts(code: f64) -> f64 {
    0.55 + 2.2 * code / 4095.0
}

fn samples(folder: &Folder, name: &str) -> (hound::WavSpec, Vec<i16>) {
    let mut reader = WavReader::open(folder.path(name)).unwrap();
    (
        reader.spec(),
        reader.samples().map(Result::unwrap).collect(),
    )
}

#[test]
fn the_autopilot_wins_on_both_rigs_and_the_recording_ends_there() {
    let folder = Folder::with_level();
    for rig in ["xy", "sweep"] {
        let report = folder.json(&format!(
            "render level.csv --rig {rig} --auto --seconds 60 --size 128 -o a.png"
        ));
        assert_eq!(report["outcome"], "won");
        assert_eq!(report["dropped_strokes"], 0);
        assert!((1.0..6.0).contains(&report["seconds"].as_f64().unwrap()));
    }
    let idle =
        folder.json("render level.csv --rig sweep --sweep-hz 4 --seconds 0.5 --size 128 -o a.png");
    assert_eq!(
        (&idle["outcome"], &idle["seconds"]),
        (&"playing".into(), &0.5.into())
    );
    assert_eq!(idle["min_refresh_hz"], 4.0);
}

#[test]
fn the_lowest_refresh_rate_is_that_of_the_longest_sweep() {
    let folder = Folder::with_level();
    let report = folder
        .json("render level.csv --rig sweep --jitter-us 1000 --seconds 1 --size 128 -o a.png");
    // A period of 16.7 ms is up to half a millisecond longer.
    assert!((58.2..58.6).contains(&report["min_refresh_hz"].as_f64().unwrap()));
}

#[test]
fn an_autopilot_with_no_way_through_does_not_record_for_an_hour() {
    let folder = Folder::new();
    folder.write_level("wall.csv", [[10; 10], [250; 10]].concat());
    let report = folder.json("render wall.csv --auto --sample-rate 48000 -o a.wav");
    assert_eq!(report["outcome"], "playing");
    assert!(report["seconds"].as_f64().unwrap() < 150.0);
}

#[test]
fn a_recorded_run_replays_to_the_same_end() {
    let folder = Folder::with_level();
    let flags = "level.csv --sample-rate 48000";
    let played = folder.json(&format!(
        "render {flags} --auto --record run.replay -o a.wav"
    ));
    let replayed = folder.json(&format!("render {flags} --replay run.replay -o b.wav"));
    assert_eq!(played, replayed);
    assert_eq!(played["outcome"], "won");
    assert!(samples(&folder, "a.wav") == samples(&folder, "b.wav"));
}

#[test]
fn a_replay_is_recorded_to_the_end_of_its_last_game_and_no_further() {
    let folder = Folder::with_level();
    let flags = "render level.csv --sample-rate 48000 -o a.wav";
    let played = folder.json(&format!("{flags} --auto --record run.replay"));
    let win = folder.read("run.replay");
    let replay = |ticks: &str| {
        folder.write("run.replay", format!("{win}{ticks}"));
        folder.json(&format!("{flags} --replay run.replay"))
    };
    assert_eq!(replay("600 RIGHT\n5 LEFT\n600\n"), played);
    let again = replay("120\n1 A\n30\n");
    assert_eq!(again["outcome"], "playing");
}

#[test]
fn a_replay_finds_its_level_in_any_place_and_says_when_it_has_changed() {
    let folder = Folder::with_level();
    folder.write_level("other.csv", [150; 20]);
    let flags = "--sample-rate 48000 -o a.wav";
    folder.run(&format!(
        "render level.csv --auto --record run.replay {flags}"
    ));
    let replay = |files: &str| {
        let mut command = folder.command(&format!("render {files} --replay run.replay {flags}"));
        let output = command.output().unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    };
    let [result, warnings] = replay("other.csv level.csv");
    assert!(result.contains("won") && !warnings.contains("other content"));
    let [_, warnings] = replay("other.csv");
    assert!(warnings.contains("recorded on other content"), "{warnings}");
    assert!(!folder.path("data").exists(), "render keeps no records");
}

#[test]
fn a_version_1_replay_that_is_recorded_again_keeps_its_version() {
    let folder = Folder::with_level();
    let old = "trace-runner replay 1\ngame runner\nstage 1\nseed 0\n3 RIGHT\n";
    folder.write("old.replay", old);
    folder.run("render level.csv --replay old.replay --record new.replay --seconds 0.2 -o a.wav");
    assert!(folder.read("new.replay").starts_with(old));
}

#[test]
fn from_starts_past_the_pit_and_is_kept_in_the_replay() {
    let folder = Folder::with_level();
    let start = "render level.csv --seconds 0.2";
    let midway = folder.picture(&format!("{start} --from 14 --record run.replay"));
    assert!(likeness(&midway, &folder.picture(start)) < 0.8);
    assert_eq!(
        midway,
        folder.picture(&format!("{start} --replay run.replay"))
    );
}

#[test]
fn a_stage_is_chosen_by_name_or_number() {
    let folder = Folder::with_level();
    folder.write_level("high-road.csv", [150; 20]);
    let show = |stage| {
        folder.picture(&format!(
            "render level.csv high-road.csv --seconds 0.1 {stage}"
        ))
    };
    assert_eq!(show("--stage high-road"), show("--stage 2"));
    assert_ne!(show(""), show("--stage 2"));
}

#[test]
fn an_xy_csv_has_each_point_in_volts_and_repeats_at_the_reported_rate() {
    let folder = Folder::new();
    let report = folder.json("render --screen test --seconds 0.2 -o a.csv");
    let [t, dac0, dac1, x, y] = columns(&folder, "a.csv");
    assert_eq!((t.len(), t[1], t[50_000]), (100_000, 2e-6, 0.1));
    for row in 0..t.len() {
        assert!((x[row] - volts(dac0[row])).abs() < 0.002);
        assert!((y[row] - volts(dac1[row])).abs() < 0.002);
    }
    let window = &dac0[75_000..77_000];
    let lag = (1..20_000).find(|lag| window == &dac0[75_000 + lag..77_000 + lag]);
    let refresh_hz = 500e3 / lag.unwrap() as f64;
    assert!((refresh_hz - report["min_refresh_hz"].as_f64().unwrap()).abs() < 0.01);
}

#[test]
fn a_sweep_csv_has_the_adders_output() {
    let folder = Folder::with_level();
    folder.run("render level.csv --rig sweep --seconds 0.1 --dac0-ohms 20000 -o a.csv");
    let [_, dac0, dac1, _, y] = columns(&folder, "a.csv");
    for row in 1..y.len() {
        // DAC1 converts late, so after a jump the adder has not quite settled.
        let unsettled = 0.08 * (volts(dac1[row]) - volts(dac1[row - 1])).abs();
        let error = y[row] + volts(dac0[row]) / 2.0 + volts(dac1[row]);
        assert!(error.abs() < 0.01 + unsettled, "{error} V in row {row}");
    }
}

#[test]
fn a_wav_written_and_then_viewed_gives_the_same_picture() {
    let folder = Folder::new();
    let scene = "render --screen test --seconds 0.25";
    let direct = folder.picture(scene);
    for (rate, least) in [(48_000, 0.85), (192_000, 0.95)] {
        folder.run(&format!("{scene} --sample-rate {rate} -o a.wav"));
        let (spec, samples) = samples(&folder, "a.wav");
        assert_eq!((spec.channels, spec.sample_rate), (2, rate));
        assert_eq!(samples.len() as u32, 2 * rate / 4);
        let likeness = likeness(&direct, &folder.picture("view a.wav"));
        assert!(likeness > least, "{rate}: {likeness}");
    }
}

#[test]
fn a_csv_written_and_then_viewed_gives_the_same_picture_on_both_rigs() {
    let folder = Folder::with_level();
    for rig in ["xy", "sweep"] {
        let scene = format!("render level.csv --rig {rig} --seconds 0.15");
        folder.run(&format!("{scene} -o a.csv"));
        let likeness = likeness(&folder.picture(&scene), &folder.picture("view a.csv"));
        assert!(likeness > 0.9, "{rig}: {likeness}");
    }
}

#[test]
fn the_z_channel_is_full_scale_for_ink_or_for_jumps() {
    let folder = Folder::with_level();
    let high_part = |flag| {
        folder.run(&format!(
            "render level.csv --skip 0.1 --seconds 0.1 {flag} -o a.wav"
        ));
        let (spec, samples) = samples(&folder, "a.wav");
        assert_eq!(spec.channels, 3);
        let high = samples.chunks(3).filter(|frame| frame[2] == i16::MAX);
        3.0 * high.count() as f64 / samples.len() as f64
    };
    let (bright, blank) = (high_part("--z-channel"), high_part("--z-channel=blank"));
    assert!(bright > 0.7 && blank > 0.001 && (bright + blank - 1.0).abs() < 1e-9);
}

#[test]
fn the_sound_has_the_music_and_adds_a_jump_when_it_happens() {
    let folder = Folder::with_level();
    // One track, which holds the A at 440 Hz for four seconds.
    let song =
        b"MThd\0\0\0\x06\0\0\0\x01\0\x08MTrk\0\0\0\x0c\0\x90\x45\x60\x40\x80\x45\0\0\xff\x2f\0";
    folder.write("song.mid", song);
    let header = "trace-runner replay 1\ngame runner\n";
    let [standing, jumping] = ["60\n", "30\n30 A\n"].map(|ticks| {
        folder.write("run.replay", format!("{header}{ticks}"));
        folder.run(
            "render level.csv song.mid --replay run.replay --seconds 1 --size 128 --sound a.wav -o a.png",
        );
        samples(&folder, "a.wav").1
    });
    assert_eq!(standing.len(), 48_000);
    let rises = standing[24_000..]
        .windows(2)
        .filter(|pair| pair[0] <= 0 && pair[1] > 0);
    assert!(rises.count().abs_diff(220) <= 1);
    let first_change = standing.iter().zip(&jumping).position(|(a, b)| a != b);
    assert!((23_200..25_600).contains(&first_change.unwrap()));
}

#[test]
fn only_an_svg_shows_the_drawing() {
    let folder = Folder::new();
    let ring = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
        <circle cx="5" cy="5" r="5" fill="none" stroke="black"/></svg>"#;
    folder.write("ring.svg", ring);
    let picture = folder.picture("render ring.svg --seconds 0.2");
    let radius = |[column, row]: [usize; 2]| (column as f64 - 127.5).hypot(row as f64 - 127.5);
    let radii: Vec<_> = ink(&picture).map(radius).collect();
    let mean = radii.iter().sum::<f64>() / radii.len() as f64;
    assert!(mean > 80.0 && radii.iter().all(|radius| (radius - mean).abs() < 4.0));
}

#[test]
fn a_steady_scene_does_not_flicker_in_a_gif() {
    let folder = Folder::new();
    folder.run("render --screen test --seconds 0.4 --size 256 -o a.gif");
    let frames = read_gif(&folder.path("a.gif"));
    assert_eq!(frames.len(), 12);
    for (picture, _) in &frames {
        assert!(likeness(picture, &frames[0].0) > 0.995);
    }
}

#[test]
fn the_time_view_shows_the_triangle_beside_the_picture() {
    let folder = Folder::with_level();
    let both = folder.picture("render level.csv --rig sweep --view both --seconds 0.2");
    assert_eq!((both.width, both.height()), (512, 256));
    let triangle: Vec<_> = ink(&both)
        .filter(|&[column, row]| column > 256 && row < 128)
        .collect();
    let peak = triangle.iter().min_by_key(|[_, row]| *row).unwrap();
    let columns = || triangle.iter().map(|[column, _]| *column);
    let middle = (columns().min().unwrap() + columns().max().unwrap()) / 2;
    assert!(peak[0].abs_diff(middle) < 4);
    assert!(brightest(&both, 256..512, 128..256) > 150);
}

#[test]
fn a_wav_file_reaches_the_fighters_microphones() {
    let folder = Folder::new();
    // Any stereo sound will do, and the picture makes a loud one.
    folder.run("render --screen test --seconds 0.3 -o loud.wav");
    let heard = |flags: &str| {
        folder.picture(&format!(
            "render --game fighter --seconds 0.2 --record run.replay {flags}"
        ));
        ["voice1=", "voice2="].map(|voice| folder.read("run.replay").contains(voice))
    };
    assert_eq!(heard(""), [false, false]);
    assert_eq!(heard("--mic-file loud.wav"), [true, false]);
    assert_eq!(heard("--mic-file loud.wav --mics 2"), [true, true]);
}
