//! The `level-tools` command.

fn main() {}
