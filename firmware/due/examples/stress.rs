//! The console with 1,500 moving segments drawn over every frame: the load that the board tests
//! measure the Due under.

#![no_std]
#![no_main]

use scope_scenes::stars;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut frame = 0;
    firmware_due::board().play_with(|canvas| {
        stars::draw_over_game(canvas, frame);
        frame = frame.wrapping_add(1);
    })
}
