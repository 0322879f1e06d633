//! Builds everything that users get.

use anyhow::Result;
use xshell::Shell;

use crate::wasm::{self, Effort};
use crate::{package, setup, site};

/// The local models. Each waits in target/, in a folder of its name, to be copied into the site.
pub const MODELS: [&str; 3] = ["encoder", "reader", "ocr"];

/// Writes target/release/flowreader, dist/ and pkg/.
pub fn all(sh: &Shell, effort: Effort) -> Result<()> {
    app(sh, effort, true)?;
    package(sh, effort)
}

/// Writes dist/. The command line exports the models, so it is built if they may have changed.
pub fn app(sh: &Shell, effort: Effort, with_command_line: bool) -> Result<()> {
    setup::npm_packages(sh)?;
    wasm::READER.build(sh, effort)?;
    let is_stale = wasm::ENCODER.build(sh, effort)? || with_command_line;
    for model in MODELS {
        let folder = format!("target/{model}");
        if is_stale || sh.read_dir(&folder).unwrap_or_default().is_empty() {
            sh.remove_path(&folder)?;
            let export =
                ["run", "--locked", "--release", "--", &format!("export-{model}"), &folder];
            setup::cargo(sh).args(export).run()?;
        }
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
