//! Text, curves and a wireframe, saved once for each rig into the folder given.

use scope_gfx::{Align, Angle, Camera, Canvas, Point, Point3, Pose, Rig, TextStyle, Wireframe};
use scope_sim::Sketch;
use std::path::PathBuf;

#[rustfmt::skip]
const CUBE: Wireframe = Wireframe::new(
    &[
        Point3::new(-500, -500, -500), Point3::new(500, -500, -500),
        Point3::new(500, 500, -500), Point3::new(-500, 500, -500),
        Point3::new(-500, -500, 500), Point3::new(500, -500, 500),
        Point3::new(500, 500, 500), Point3::new(-500, 500, 500),
    ],
    &[
        (0, 1), (1, 2), (2, 3), (3, 0), (0, 4), (4, 5), (5, 6), (6, 7), (7, 4),
        (1, 5), (2, 6), (3, 7),
    ],
);

fn draw(canvas: &mut Canvas<'_>, _frame: u32) {
    let centered = |height| TextStyle::new(height).align(Align::Center);
    canvas.text(Point::new(2048, 3600), centered(300), "scope-gfx");
    let letters =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 !?#$%&@*+=()[]<>";
    canvas.text(Point::new(2048, 800), centered(170), letters);

    let camera = Camera::new(Pose::at(Point3::new(500, -100, -2600))).field_of_view(70);
    let pose = Pose::at(Point3::default())
        .pitched(Angle::from_degrees(25))
        .yawed(Angle::from_degrees(35));
    canvas.wireframe(&camera, &CUBE, &pose);

    canvas.circle(Point::new(3250, 2600), 450);
    let wave = [(2700, 1400), (3100, 2500), (3400, 900), (3800, 1900)];
    canvas.bezier(wave.map(Point::from));
}

fn main() -> anyhow::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    for (rig, name) in [
        (Rig::Xy, "library-xy.png"),
        (Rig::Sweep, "library-sweep.png"),
    ] {
        Sketch::new(draw).rig(rig).save(folder.join(name))?;
    }
    Ok(())
}
