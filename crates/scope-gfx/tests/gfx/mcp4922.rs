//! The worked port, against a model of the chip.

#[path = "../../examples/mcp4922.rs"]
mod port;

use crate::harness::{Harness, point};
use embedded_hal::{digital, spi};
use port::{Mcp4922, SETTINGS, Trim};
use scope_gfx::{Beam, Canvas, DisplayList, Frame, Planner, Point, Rect, fixed, xy};
use std::cell::RefCell;
use std::convert::Infallible;

/// Each output has an input register, which it follows for as long as LDAC is low.
#[derive(Default)]
struct Chip {
    inputs: [i32; 2],
    ldac_is_high: bool,
    /// Where the outputs have been, after each event that could move them.
    spots: Vec<Point>,
}

impl Chip {
    fn follow(&mut self) {
        if !self.ldac_is_high {
            self.spots.push(xy(self.inputs[0], self.inputs[1]));
        }
    }
}

struct Wire<'c>(&'c RefCell<Chip>);

impl spi::ErrorType for Wire<'_> {
    type Error = Infallible;
}

impl spi::SpiDevice for Wire<'_> {
    fn transaction(&mut self, operations: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        let &mut [spi::Operation::Write(&[high, low])] = operations else {
            panic!("the chip takes 16 clocks for each chip select, and has no output");
        };
        assert_eq!(
            high & 0b0011_0000,
            0b0011_0000,
            "shut down, or at a gain of two"
        );
        let mut chip = self.0.borrow_mut();
        chip.inputs[usize::from(high >> 7)] = i32::from(high & 0x0F) << 8 | i32::from(low);
        chip.follow();
        Ok(())
    }
}

impl digital::ErrorType for Wire<'_> {
    type Error = Infallible;
}

impl digital::OutputPin for Wire<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().ldac_is_high = false;
        self.0.borrow_mut().follow();
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().ldac_is_high = true;
        Ok(())
    }
}

fn square(canvas: &mut Canvas) {
    canvas.rect(Rect::around(Point::CENTER, 2000, 2000));
}

#[test]
fn the_chip_shows_the_beams_points_and_takes_a_new_trim_while_it_runs() {
    const POINTS: usize = 4000;
    let chip = RefCell::new(Chip::default());
    let mut dac = Mcp4922::new(Wire(&chip), Wire(&chip));
    let mut beam = Beam::new(&SETTINGS, [Box::new(Frame::new()), Box::new(Frame::new())]);
    let (mut list, mut planner) = (DisplayList::new(), Planner::new());
    let mut run = |dac: &mut Mcp4922<_, _>| {
        for _ in 0..POINTS {
            if let Some(mut request) = beam.take_request() {
                square(&mut list.canvas());
                planner.plan(&list, &SETTINGS, request.rig, &mut request.frame);
                beam.submit(request.frame);
            }
            dac.put_point(&mut beam).unwrap();
        }
        std::mem::take(&mut chip.borrow_mut().spots)
    };

    let samples = Harness::new(SETTINGS).run(POINTS, |canvas, _| square(canvas));
    assert!(run(&mut dac).into_iter().eq(samples.iter().map(point)));

    dac.trims = [(fixed!(0.5), 100), (fixed!(2), 1000)].map(|(gain, offset)| Trim { gain, offset });
    let spots = run(&mut dac);
    let span =
        |axis: fn(&Point) -> i32| [spots.iter().map(axis).min(), spots.iter().map(axis).max()];
    assert_eq!(span(|spot| spot.x), [Some(1648), Some(2648)]);
    assert_eq!(span(|spot| spot.y), [Some(1048), Some(4095)]);
}
