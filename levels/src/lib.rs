//! The levels, songs and art bundled with Trace Runner.
