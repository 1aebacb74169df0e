//! Shows the whole world from on high, and closes in near the ground.

use scope_gfx::{Fixed, Point};

use super::flight::Flight;
use super::landscape::WORLD_METRES;

const ZOOM_IN_ALTITUDE: Fixed = Fixed::lit("36");
/// Higher than the way in, so that the view does not pump over rough ground.
const ZOOM_OUT_ALTITUDE: Fixed = Fixed::lit("56");
const FAR_UNITS_PER_METRE: i32 = 16;
const NEAR_UNITS_PER_METRE: i32 = 36;
const ZOOM_TICKS: i32 = 40;
const SCREEN_UNITS: i32 = FAR_UNITS_PER_METRE * WORLD_METRES as i32;
/// Where the lander is kept, as far as the edges of the world allow.
const FOCUS: Point = Point::new(2048, 2500);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camera {
    is_near: bool,
    /// From 0 when far to [`ZOOM_TICKS`] when near.
    progress: i32,
}

impl Camera {
    pub fn follow(&mut self, flight: &Flight) {
        let threshold = if self.is_near {
            ZOOM_OUT_ALTITUDE
        } else {
            ZOOM_IN_ALTITUDE
        };
        self.is_near = flight.altitude() < threshold;
        self.progress = (self.progress + if self.is_near { 1 } else { -1 }).clamp(0, ZOOM_TICKS);
    }

    pub fn view(&self, flight: &Flight) -> View {
        let range = Fixed::from_num(NEAR_UNITS_PER_METRE - FAR_UNITS_PER_METRE);
        let scale = Fixed::from_num(FAR_UNITS_PER_METRE) + range * self.progress / ZOOM_TICKS;
        let units = |metres: Fixed| (metres * scale).to_num::<i32>();
        let spare = units(WORLD_METRES.into()) - SCREEN_UNITS;
        View {
            units_per_metre: scale,
            left: (units(flight.x) - FOCUS.x).clamp(0, spare),
            bottom: (units(flight.y) - FOCUS.y).clamp(0, spare),
        }
    }
}

/// Turns metres into screen units.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub units_per_metre: Fixed,
    left: i32,
    bottom: i32,
}

impl View {
    pub fn point(&self, x: Fixed, y: Fixed) -> Point {
        let units = |metres: Fixed| (metres * self.units_per_metre).to_num::<i32>();
        Point::new(units(x) - self.left, units(y) - self.bottom)
    }
}
