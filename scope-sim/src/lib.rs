//! A simulated oscilloscope that plays and records vector games.
