//! Set-up, cross builds, the full test run, benchmarks and the release archive.

fn main() {}
