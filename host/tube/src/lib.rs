//! A simulated oscilloscope that sees only DAC samples. It uses no file, clock or window.
//!
//! A [`Bench`] turns the samples of a [`SampleSource`] into a [`Trace`] of volts. A [`Scope`]
//! turns traces into a [`Picture`], for a window's [`Glass`] or a [`Camera`]'s PNG or GIF.
//!
//! ```
//! use scope_gfx::{Edge, Rig, Sample, Settings};
//! use scope_tube::{Bench, BenchSetup, Camera, Converter, Knobs, SampleSource, Scope};
//!
//! struct Diagonal(u16);
//!
//! impl SampleSource for Diagonal {
//!     fn fill(&mut self, samples: &mut [Sample]) {
//!         for sample in samples {
//!             self.0 = (self.0 + 1) % 4096;
//!             (sample.dac0, sample.dac1) = (self.0, self.0);
//!         }
//!     }
//!
//!     fn trigger(&mut self, _: Edge, _: u32) {}
//! }
//!
//! let (setup, settings) = (BenchSetup::default(), Settings::default());
//! let mut bench = Bench::new(Rig::Xy, &setup, &settings, Converter::Board);
//! let mut camera = Camera::png(Scope::new(Knobs::default(), 256));
//! let mut file = Vec::new();
//! camera.push(bench.run_frame(&mut Diagonal(0)), &mut file)?;
//! camera.finish(&mut file)?;
//! assert!(file.starts_with(b"\x89PNG"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod bench;
mod camera;
mod framer;
mod phosphor;
mod picture;
mod scope;
mod sound;
mod trace;

pub use bench::{Adder, Bench, BenchSetup, Converter, SampleSource};
pub use camera::Camera;
pub use framer::Framer;
pub use phosphor::{Move, Phosphor};
pub use picture::{Banner, Glass, Palette, Picture};
pub use scope::Scope;
pub use scope::knobs::{Colour, Knobs, Preset, Switch, View};
pub use sound::{XySound, Z};
pub use trace::{Axis, FRAME_SECONDS, Probe, Trace, samples_in_frame};
