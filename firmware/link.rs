//! Each board's build script: links with its `memory.x` and the shared `cartridge.x`.

fn main() {
    let board = env!("CARGO_MANIFEST_DIR");
    let checkout = env!("TRACE_RUNNER_CHECKOUT");
    println!("cargo::rustc-link-search={board}");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-T{checkout}/firmware/cartridge.x");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rerun-if-changed=../cartridge.x");
}
