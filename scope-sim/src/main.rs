//! The `scope-sim` command.

fn main() {}
