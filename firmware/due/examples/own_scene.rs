//! Your own scene on a Due, from the same file that the simulator's example draws.

#![no_std]
#![no_main]

#[path = "../../../scope-sim/examples/own_scene/scene.rs"]
mod scene;

use scope_gfx::Settings;

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware_due::board().show(Settings::DEFAULT, |canvas, moment| {
        scene::draw(canvas, moment.frame);
    })
}
