//! The rules, apart from any drawing. The level solver plays these same rules.

mod item;
mod level;
mod player;
mod route;
pub mod tuning;

pub use item::{Area, Item, ItemKind};
pub use level::{Level, LevelParts};
pub use player::{Event, Keys, Player};
pub use route::Route;
