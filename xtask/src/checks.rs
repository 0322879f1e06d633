//! Lints and tests.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::build::{self, Effort};
use crate::setup::{self, WASM_TARGET};
use crate::site;

/// Checks formatting, lints and types.
pub fn lint(sh: &Shell) -> Result<()> {
    lint_sources(sh)?;
    build::wasm(sh, Effort::Quick)?;
    check_types(sh)
}

/// Lints, builds, then runs the Rust tests and those that drive the build from Node.
pub fn test(sh: &Shell) -> Result<()> {
    setup::programs(sh, &[setup::CHROMIUM, setup::FIREFOX, setup::TESSERACT])?;
    if let Err(error) = setup::software_vulkan(sh) {
        eprintln!("note: the GPU kernels may go untested: {error}");
    }
    lint_sources(sh)?;
    build::all(sh, Effort::Quick)?;
    check_types(sh)?;
    setup::cargo(sh).args(["test", "--locked", "--release", "--no-fail-fast"]).run()?;

    let files = site::files_in(sh, "tests")?.into_iter().map(|file| Path::new("tests").join(file));
    let files = files.filter(|file| file.to_string_lossy().ends_with(".test.mjs"));
    // A file may run a browser with workers of its own, which is load enough.
    Ok(cmd!(sh, "node --test --test-reporter=spec --test-concurrency=1 {files...}").run()?)
}

fn lint_sources(sh: &Shell) -> Result<()> {
    setup::npm_packages(sh)?;
    setup::rust_linters(sh)?;
    setup::cargo(sh).args(["fmt", "--all", "--check"]).run()?;
    setup::npm_program(sh, "biome")?.args(["ci", "--error-on-warnings"]).run()?;
    match setup::actionlint(sh) {
        Ok(actionlint) => cmd!(sh, "{actionlint} .github/workflows/pages.yml").run()?,
        Err(error) => eprintln!("note: skipped actionlint, which is not on the PATH: {error}"),
    }

    let (clippy, deny) = (["clippy", "--locked", "--release"], ["--", "-D", "warnings"]);
    setup::cargo(sh).args(clippy).arg("--all-targets").args(deny).run()?;
    setup::cargo(sh).args(["clippy", "--locked", "--package", "xtask"]).args(deny).run()?;
    for (_, features) in build::MODULES {
        let module = ["--lib", "--target", WASM_TARGET, "--features", features];
        setup::wasm_cargo(sh)?.args(clippy).args(module).args(deny).run()?;
    }
    Ok(())
}

/// The TypeScript is checked against the types that the WASM build generates.
fn check_types(sh: &Shell) -> Result<()> {
    Ok(setup::npm_program(sh, "tsc")?.run()?)
}
