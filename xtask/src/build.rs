//! Builds everything that users get.

use anyhow::Result;
use xshell::Shell;

use crate::wasm::{self, Effort};
use crate::{package, setup, site};

/// Where the encoder waits to be copied into the site.
pub const ENCODER: &str = "target/encoder";

/// Writes target/release/flowreader, dist/ and pkg/.
pub fn all(sh: &Shell, effort: Effort) -> Result<()> {
    app(sh, effort, true)?;
    package(sh, effort)
}

/// Writes dist/. The command line exports the encoder, so it is built if that may have changed.
pub fn app(sh: &Shell, effort: Effort, with_command_line: bool) -> Result<()> {
    setup::npm_packages(sh)?;
    if let Err(error) = setup::programs(sh, &[setup::TESSERACT]) {
        eprintln!("note: the command line cannot read scans yet: {error}");
    }
    wasm::READER.build(sh, effort)?;
    if wasm::ENCODER.build(sh, effort)? || with_command_line || !sh.path_exists(ENCODER) {
        sh.remove_path(ENCODER)?;
        let export = ["run", "--locked", "--release", "--", "export-encoder", ENCODER];
        setup::cargo(sh).args(export).run()?;
    }
    site::write(sh)
}

/// Writes pkg/, from dist/.
pub fn package(sh: &Shell, effort: Effort) -> Result<()> {
    for module in &wasm::WIDGET {
        module.build(sh, effort)?;
    }
    package::write(sh)
}
