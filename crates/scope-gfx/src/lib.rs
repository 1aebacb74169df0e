//! Heap-free, fixed-point vector graphics for oscilloscopes.
//!
//! A picture passes through three things:
//!
//! 1. A [`Canvas`] draws lines, curves, text and 3D models into a [`DisplayList`].
//! 2. A [`Planner`] fits the list to one [`Frame`] of a [`Rig`], 60 times a second.
//! 3. A [`Beam`] turns frames into [`Sample`]s for two DACs, a sound card or a simulator.
//!
//! The screen runs from 0 to [`SCREEN_MAX`] on both axes, with Y up. The same drawing gives the
//! same samples on every machine. [`Beam`] has an example of the whole chain.

#![no_std]

mod beam;
mod budget;
mod canvas;
mod display_list;
mod frame;
mod geometry;
mod pace;
mod plan;
mod settings;
mod shape;
mod space;
mod text;
mod work;

pub use beam::{Beam, FrameRequest, Sample};
pub use budget::Budget;
pub use canvas::Canvas;
pub use display_list::{DisplayList, Priority, Stroke};
pub use frame::Frame;
pub use geometry::{
    Angle, Circle, Fixed, Hit, Point, Rect, SCREEN_MAX, Segment, Transform, Vector, xy,
};
pub use plan::{FrameReport, Planner};
pub use settings::{Edge, Rig, Settings};
pub use shape::{Pen, Route, Shape, Step};
pub use space::{Camera, Mesh, Point3, Pose, Wireframe};
pub use text::{Align, TextStyle, VerticalAlign};
pub use work::TRIGGER_DELAY_POINTS;

/// How often the picture is drawn, whatever is in it.
pub const FRAMES_PER_SECOND: u32 = 60;
