//! The library through its public interface.

mod drawing;
mod fading;
mod geometry;
mod halves;
mod harness;
mod mcp4922;
mod overload;
mod prompt;
mod properties;
mod solids;
mod space;
mod sweep_rig;
mod text;
mod trigger;
mod xy_rig;
