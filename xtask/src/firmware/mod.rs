//! Cross builds of the three firmwares, and their use of flash and RAM.

mod budget;
mod ram;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use scope_build::{Build, Product, Program, Sources};
use scope_upload::Board;
use xshell::Shell;

use crate::{linter, root, setup};
use budget::{Memory, Spec};
use ram::RamUse;

/// A buffer that starts as anything but zeros is stored in flash as well. This has no room for a frame.
const MOST_INITIALISED_BYTES: usize = 4096;

/// Where `level-tools` and the board tests look for the images.
pub fn folder() -> PathBuf {
    root().join("target").join("firmware")
}

pub fn product(board: Board) -> Product {
    let mut products = Product::ALL.iter().copied();
    (products.find(|product| product.board() == Some(board))).expect("every board has firmware")
}

/// Where Cargo works on `product`.
pub fn build_folder(product: Product) -> PathBuf {
    product.build_folder(&folder())
}

/// The build of `product` and its crate's examples, under the lints if they are on.
pub fn cross_build(product: Product) -> Result<Build> {
    let sources = Sources::Folder(root().to_owned());
    let mut build = Build::of(product, &sources, &build_folder(product))?;
    build.cargo().arg("--examples").envs(linter::variable());
    Ok(build)
}

/// Builds each board's program as `BOARD.bin`, and any other it has as `BOARD-NAME.bin`.
pub fn build(boards: &[Board]) -> Result<()> {
    if boards.contains(&Board::Uno) {
        setup::install(setup::AVR_LINKER)?;
    }
    for &board in boards {
        for program in cross_build(product(board))?.run()? {
            export(board, &program)?;
        }
    }
    Ok(())
}

fn export(board: Board, program: &Program) -> Result<()> {
    let (shell, spec) = (Shell::new()?, Spec::of(board));
    let name = [Some(product(board).name()), program.example.as_deref()];
    let name = Vec::from_iter(name.into_iter().flatten()).join("-");
    let (image, elf) = (&program.file, &program.linked);
    let used = RamUse::from_elf(elf)?;
    let stack_bytes = used.stack_bytes.or(spec.stack_bytes);
    let stack_bytes = stack_bytes.context("memory.x does not set _stack_allowance")?;
    let ram = Memory::beside_stack(board.ram_bytes(), stack_bytes);
    println!(
        "{name:<12} flash {}   RAM {}",
        spec.flash.describe(image.len(), "content"),
        ram.describe(used.static_bytes, "the stack"),
    );
    ensure!(
        image.len() <= spec.flash.budget_bytes && used.static_bytes <= ram.budget_bytes,
        "{name} is over its budget (see xtask/src/firmware/budget.rs)"
    );
    ensure!(
        used.initialised_bytes <= MOST_INITIALISED_BYTES,
        "{name} keeps {} bytes of variables in flash: fill the large ones in at run time",
        used.initialised_bytes
    );
    shell.write_file(folder().join(format!("{name}.elf")), elf)?;
    shell.write_file(folder().join(format!("{name}.bin")), image)?;
    Ok(())
}
