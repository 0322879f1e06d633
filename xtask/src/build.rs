//! Builds everything that users get.

use anyhow::Result;
use xshell::Shell;

use crate::wasm::{self, Effort};
use crate::{package, setup, site};

/// Where the encoder waits to be copied into the site.
pub const ENCODER: &str = "target/encoder";

/// Writes target/release/flowreader, dist/ and pkg/.
pub fn all(sh: &Shell, effort: Effort) -> Result<()> {
    app(sh, effort, wasm::shipped())?;
    package::write(sh)
}

/// Writes target/release/flowreader, these modules and dist/.
pub fn app<'a>(
    sh: &Shell,
    effort: Effort,
    modules: impl IntoIterator<Item = &'a wasm::Module>,
) -> Result<()> {
    setup::npm_packages(sh)?;
    if let Err(error) = setup::programs(sh, &[setup::TESSERACT]) {
        eprintln!("note: the command line cannot read scans yet: {error}");
    }
    modules.into_iter().try_for_each(|module| module.build(sh, effort))?;
    setup::cargo(sh).args(["build", "--locked", "--release"]).run()?;
    encoder(sh)?;
    site::write(sh)
}

fn encoder(sh: &Shell) -> Result<()> {
    sh.remove_path(ENCODER)?;
    let export = ["run", "--quiet", "--release", "--", "export-encoder", ENCODER];
    Ok(setup::cargo(sh).args(export).run()?)
}
