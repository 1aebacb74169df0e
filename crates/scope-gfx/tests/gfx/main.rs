//! The library through its public interface.

mod bench;
mod drawing;
mod overload;
mod properties;
mod sweep_rig;
mod trigger;
mod xy_rig;
