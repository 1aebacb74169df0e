//! One run of Cargo for another machine.

use crate::toolchain::cross_environment;
use crate::{Cause, Error, Product, Sources, page};
use scope_upload::Firmware;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The phosphor needs vector instructions.
const PAGE_FLAGS: (&str, &str) = (
    "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS",
    "-Ctarget-feature=+simd128",
);

/// A build that is ready to run. Cargo's progress goes to standard error.
#[derive(Debug)]
pub struct Build {
    product: Product,
    cargo: Command,
    /// Where Cargo moves the programs to, after it has said where they are.
    moved_to: Option<PathBuf>,
}

/// A program that was built.
#[derive(Debug)]
#[non_exhaustive]
pub struct Program {
    /// Its name, if it is one of a crate's examples.
    pub example: Option<String>,
    /// What the linker wrote.
    pub linked: Vec<u8>,
    /// The product's file, checked.
    pub file: Vec<u8>,
}

impl Build {
    /// Our own `product`, with Cargo's work kept in `build_folder`.
    pub fn of(product: Product, sources: &Sources, build_folder: &Path) -> Result<Self, Error> {
        if let Sources::Folder(top) = sources {
            let mut build = Self::of_project(product, top, build_folder)?;
            let manifest = top.join(product.folder()).join("Cargo.toml");
            build.cargo.arg("--manifest-path").arg(manifest);
            return Ok(build);
        }
        // Only `install` fetches a crate to build its program, and keeps to its lock file.
        let mut build = Self::new(product, "install", build_folder, build_folder)?;
        let cargo = build.cargo.args(["--locked", "--force", "--no-track"]);
        cargo.args(["--root", "."]);
        cargo.args(sources.install_arguments(product.recipe().package));
        // Otherwise Cargo advises putting the firmware on the path.
        let programs = absolute(build_folder)?.join("bin");
        let path = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::split_paths(&path).chain([programs.clone()]);
        cargo.envs(std::env::join_paths(path).map(|path| ("PATH", path)));
        build.moved_to = Some(programs);
        Ok(build)
    }

    /// The Cargo project in `project`, as a `product`.
    pub fn of_project(
        product: Product,
        project: &Path,
        build_folder: &Path,
    ) -> Result<Self, Error> {
        Self::new(product, "build", project, build_folder)
    }

    fn new(product: Product, task: &str, folder: &Path, build: &Path) -> Result<Self, Error> {
        let build = absolute(build)?;
        let recipe = product.recipe();
        let settings = build.join(format!("{}.toml", recipe.profile));
        (fs::create_dir_all(&build).and_then(|()| fs::write(&settings, recipe.settings)))
            .map_err(blame(&settings))?;
        let mut cargo = Command::new("cargo");
        cargo
            .current_dir(folder)
            .envs(cross_environment(folder, &build)?)
            // Flags that are meant for the host would replace the machine's own.
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .envs([PAGE_FLAGS])
            .args([task, "--bins", "--message-format=json-render-diagnostics"])
            .args(["--target", product.target(), "--profile", recipe.profile])
            .arg(format!("-Zbuild-std={}", recipe.library))
            .arg("--config")
            .arg(settings);
        Ok(Self {
            product,
            cargo,
            moved_to: None,
        })
    }

    /// The command, to add arguments or variables to.
    pub fn cargo(&mut self) -> &mut Command {
        &mut self.cargo
    }

    /// Builds the project's programs.
    pub fn run(mut self) -> Result<Vec<Program>, Error> {
        let output = self.cargo.stderr(Stdio::inherit()).output();
        let output = output.map_err(Error::NoRust)?;
        if !output.status.success() {
            return Err(Error::Failed);
        }
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let messages = lines.filter_map(|line| serde_json::from_slice(line).ok());
        let messages: Vec<Value> = messages.collect();
        let programs = messages.iter().filter_map(|message| {
            let built = Path::new(message["executable"].as_str()?);
            let path = (self.moved_to.as_deref().or(built.parent())?).join(built.file_name()?);
            let program = self.read(&path, &message["target"], &messages);
            Some(program.map_err(blame(&path)))
        });
        programs.collect()
    }

    fn read(&self, path: &Path, target: &Value, messages: &[Value]) -> Result<Program, Cause> {
        let linked = fs::read(path)?;
        let file = match self.product.board() {
            Some(board) => Firmware::parse(board, &linked)?.bytes().to_vec(),
            None => {
                // The scripts must be those of the very sources that the module was built from.
                let ours = (messages.iter()).find(|it| it["target"]["name"] == "scope_web");
                let manifest = ours.and_then(|message| message["manifest_path"].as_str());
                let manifest = manifest.ok_or("it does not depend on scope-web")?;
                page::around(&linked, &Path::new(manifest).with_file_name("page"))?
            }
        };
        let name = target["name"].as_str().map(str::to_owned);
        Ok(Program {
            example: name.filter(|_| target["kind"][0] == "example"),
            linked,
            file,
        })
    }
}

fn absolute(path: &Path) -> Result<PathBuf, Error> {
    std::path::absolute(path).map_err(blame(path))
}

fn blame<C: Into<Cause>>(path: &Path) -> impl FnOnce(C) -> Error {
    move |cause| Error::File {
        path: path.to_owned(),
        cause: cause.into(),
    }
}
