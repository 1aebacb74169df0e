//! The console as a player meets it.

mod calibration;
mod cartridges;
mod endurance;
mod machine;
mod menus;
mod notices;
mod player;
mod replays;
