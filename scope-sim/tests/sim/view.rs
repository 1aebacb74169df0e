//! `scope-sim view`.

use crate::support::{Folder, ink, likeness, read_gif};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::f64::consts::TAU;

/// A figure that no mirroring leaves the same.
fn figure(turns: f64) -> [f64; 2] {
    let angle = TAU * turns;
    [
        0.6 * angle.cos() + 0.2 * (2.0 * angle).sin(),
        0.5 * angle.sin() + 0.3 * (2.0 * angle + 1.0).cos(),
    ]
}

/// 2 ms of the figure, a line for each `[t, x, y]`.
fn table(header: &str, line: impl Fn([f64; 3]) -> String) -> String {
    let rows = (0..=200).map(|row| {
        let [x, y] = figure(f64::from(row) / 200.0).map(|volts| (volts * 1e3).round() / 1e3);
        line([f64::from(row - 100) / 1e5, x, y])
    });
    header.to_owned() + &rows.collect::<String>()
}

fn write_wav(folder: &Folder, channels: u16, bits_per_sample: u16, sample_format: SampleFormat) {
    let spec = WavSpec {
        channels,
        sample_rate: 44_100,
        bits_per_sample,
        sample_format,
    };
    let mut writer = WavWriter::create(folder.path("a.wav"), spec).unwrap();
    let full_scale = 2_f64.powi(i32::from(bits_per_sample) - 1);
    for sample in 0..14_700 {
        let levels = figure(f64::from(sample) * 45.0 / 44_100.0)
            .into_iter()
            .cycle();
        for level in levels.take(channels.into()) {
            match sample_format {
                SampleFormat::Float => writer.write_sample(level as f32).unwrap(),
                SampleFormat::Int => writer.write_sample((level * full_scale) as i32).unwrap(),
            }
        }
    }
    writer.finalize().unwrap();
}

#[test]
fn a_capture_gives_the_same_picture_however_it_was_saved() {
    let folder = Folder::new();
    let show = |bytes: &[u8]| {
        folder.write("a.csv", bytes);
        folder.picture("view a.csv")
    };
    let clean = table("t,x,y\n", |[t, x, y]| format!("{t},{x},{y}\n"));
    let expected = show(clean.as_bytes());
    assert!(ink(&expected).count() > 800);
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n,,\n\n"),
        clean.replace(',', "\t"),
        clean.replace('-', "−"),
        clean.replace("t,x,y", "x-axis,1,2\nsecond,Volt,Volt"),
        table("Time,Channel A,Channel B\n(us),(V),(V)\n\n", |[t, x, y]| {
            format!("{},{x},{y}\n", t * 1e6)
        }),
        clean.replace(',', ";").replace('.', ","),
        format!("\u{FEFF}{}", clean.trim_end()),
        format!("Model,Some scope\nMy \"capture\n\n{clean}"),
        table("Y , notes, X , T\n", |[t, x, y]| {
            format!("{y}, fine, {x}, {t:e}\n")
        }),
        table("Time (ms),CH1 [mV],CH2 (V)\n", |[t, x, y]| {
            format!("{},{},{y}\n", t * 1e3, x * 1e3)
        }),
        table("\"t\",\"x\",\"y\"\n", |[t, x, y]| {
            format!("\"{t}\",\"{x}\",\"{y}\"\n").replace('.', ",")
        }),
    ];
    for variant in variants {
        let likeness = likeness(&expected, &show(variant.as_bytes()));
        assert!(
            likeness > 0.9999,
            "{likeness}: {}",
            variant.lines().next().unwrap()
        );
    }
    let utf16: Vec<u8> = format!("\u{FEFF}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(expected, show(&utf16));
}

#[test]
fn a_bad_capture_is_refused_with_its_line() {
    let folder = Folder::new();
    let long_line = format!("t,x,y\n0,0,0\n{}", "1".repeat(100_000));
    let cases = [
        ("", "no header"),
        ("X,Y\n0,200\n", "no header"),
        ("t,x,y\n0,0,0\n", "at least two samples"),
        (
            "t,x,y\n0,0,0\n\n1,oops,0\n",
            "line 4: column x should be a number, but is `oops`",
        ),
        ("Title\r\nt,x,y\r\n0,0,0\r\n1,0\r\n", "line 4: column y"),
        ("t,x,y\n0,0,0\n1,0,NaN", "line 3: column y"),
        ("t,x,y\n1,0,0\n0,0,0\n", "line 3: the time goes backwards"),
        ("t,x,y\n0,0,0\n0,1,0,5,0,5\n", "decimal commas"),
        ("t,x,y\n0,0,0\n1e9,1,1\n", "the limit is 3600"),
        (&long_line, "line 3 is longer"),
    ];
    for (text, cause) in cases {
        folder.write("a.csv", text);
        folder.fails("view a.csv -o a.png", 1, cause);
    }
}

#[test]
fn every_sample_format_of_wav_gives_the_same_picture() {
    let folder = Folder::new();
    write_wav(&folder, 2, 32, SampleFormat::Float);
    let expected = folder.picture("view a.wav");
    for (channels, bits) in [(2, 8), (2, 16), (2, 24), (2, 32), (6, 16)] {
        write_wav(&folder, channels, bits, SampleFormat::Int);
        let likeness = likeness(&expected, &folder.picture("view a.wav"));
        assert!(likeness > 0.95, "{channels} x {bits}: {likeness}");
    }
    assert!(likeness(&expected, &folder.picture("view a.wav --invert-y")) < 0.5);
}

#[test]
fn a_45_hz_figure_is_whole_and_steady_at_our_60() {
    let folder = Folder::new();
    write_wav(&folder, 2, 16, SampleFormat::Int);
    folder.run("view a.wav --size 256 --no-graticule -o a.gif");
    let frames = read_gif(&folder.path("a.gif"));
    assert_eq!(frames.len(), 10);
    for (picture, _) in &frames[1..] {
        assert!(likeness(picture, &frames[1].0) > 0.995);
    }
}

#[test]
fn a_bad_wav_is_refused_with_its_cause() {
    let folder = Folder::new();
    write_wav(&folder, 1, 16, SampleFormat::Int);
    folder.fails("view a.wav -o a.png", 1, "one channel");
    write_wav(&folder, 2, 16, SampleFormat::Int);
    folder.write(
        "a.wav",
        &std::fs::read(folder.path("a.wav")).unwrap()[..30_001],
    );
    folder.fails("view a.wav -o a.gif", 1, "cut short");
    folder.write("a.wav", "this is no sound file at all");
    folder.fails(
        "view a.wav -o a.png",
        1,
        "a.wav: cannot read it as a WAV file",
    );
    folder.fails(
        "view missing.wav -o a.png",
        1,
        "missing.wav: cannot read it",
    );
}
