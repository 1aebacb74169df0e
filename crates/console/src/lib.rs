//! The board-independent game machine: menu, fixed tick, game to samples.
//!
//! A [`Console`] is everything that a player sees and hears. A board gives it the controls once a
//! tick and a frame to draw into. On a host, a [`Machine`] does the same in lock step with the beam,
//! and puts out the same samples.
//!
//! ```
//! use scope_cartridge::Cartridge;
//! use scope_console::{Console, GameId, Machine, Start};
//! use scope_gfx::{Frame, Sample};
//!
//! let mut console = Console::new(Ok(Cartridge::EMPTY));
//! console.start(Start::new(GameId::Lander));
//!
//! let mut machine = Machine::new(console, [Box::new(Frame::new()), Box::new(Frame::new())]);
//! let mut samples = vec![Sample::default(); 50_000];
//! machine.fill(&mut samples, Console::autopilot);
//! assert!(samples.iter().any(|sample| sample.dac0 != samples[0].dac0));
//! ```

#![no_std]

#[doc(hidden)]
pub mod art;
mod console;
mod games;
pub mod inputs;
mod machine;
mod navigation;
mod panic_sign;
mod records;
pub mod replay;
mod rig;
mod screens;
mod sounds;

pub use console::{Console, Scratch, Tick};
pub use games::{GameId, Start, UnknownGame};
pub use machine::Machine;
pub use panic_sign::PanicSign;
pub use replay::{Recorder, Replay};
pub use rig::{Fitted, RigConfig, Steering};
#[doc(hidden)]
pub use screens::RigLines;
