//! Lists this folder's content files, so that adding one needs no change to any code.

use std::path::Path;
use std::{env, fs, io};

const EXTENSIONS: [&str; 3] = ["csv", "mid", "svg"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut names = Vec::new();
    for entry in fs::read_dir(".")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let extension = name.rsplit('.').next().unwrap_or_default();
        if EXTENSIONS.contains(&extension) && !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort();

    let files: String = names.iter().map(|name| embed(name)).collect();
    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("files.rs"), format!("&[{files}]"))
}

fn embed(name: &str) -> String {
    let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {name:?})"#);
    format!("File {{ name: {name:?}, bytes: include_bytes!({path}) }},")
}
