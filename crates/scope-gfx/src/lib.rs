//! Heap-free vector graphics for oscilloscopes.

#![no_std]
#![expect(dead_code, reason = "the sample generators read these")]

mod canvas;
mod display_list;
mod geometry;
mod perspective;
mod shape;
mod text;

pub use canvas::Canvas;
pub use display_list::{DisplayList, Priority, Stroke};
pub use geometry::{Angle, Fixed, Point, Rect, SCREEN_MAX, Transform};
pub use perspective::{Camera, Point3, Pose, Wireframe};
#[doc(hidden)]
pub use shape::Route;
pub use shape::{Pen, Shape, Step};
pub use text::{Align, TextStyle};

/// How often the picture is drawn, whatever is in it.
pub const FRAMES_PER_SECOND: u32 = 60;
