//! Lints and tests.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::wasm::{self, Effort};
use crate::{build, setup};

/// Checks formatting, lints and types.
pub fn lint(sh: &Shell) -> Result<()> {
    lint_sources(sh)?;
    wasm::shipped().try_for_each(|module| module.build(sh, Effort::Quick))?;
    check_types(sh)
}

/// Lints, builds, then runs the Rust tests and those that drive the build from Node.
pub fn test(sh: &Shell) -> Result<()> {
    setup::programs(sh, &[setup::CHROMIUM, setup::FIREFOX, setup::TESSERACT])?;
    if let Err(error) = setup::software_vulkan(sh) {
        eprintln!("note: the GPU kernels may go untested: {error}");
    }
    if let Err(error) = setup::nginx(sh) {
        eprintln!("note: the proxy's configuration goes untested: {error}");
    }
    setup::site_generators(sh)?;
    lint_sources(sh)?;
    build::all(sh, Effort::Quick)?;
    wasm::KERNEL_CHECKS.build(sh, Effort::Quick)?;
    check_types(sh)?;
    setup::cargo(sh).args(["test", "--locked", "--release", "--no-fail-fast"]).run()?;

    let mut files = Vec::new();
    for folder in ["tests/browser", "tests/providers", "tests/widget"] {
        files.extend(sh.read_dir(folder)?);
    }
    files.retain(|file| file.to_string_lossy().ends_with(".test.mjs"));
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
    for module in wasm::shipped().chain([&wasm::KERNEL_CHECKS]) {
        module.cargo(sh, "clippy", "release")?.args(deny).run()?;
    }
    Ok(())
}

/// The TypeScript is checked against the types that the WASM build generates.
fn check_types(sh: &Shell) -> Result<()> {
    for project in [".", "www/site"] {
        setup::npm_program(sh, "tsc")?.args(["--project", project]).run()?;
    }
    Ok(())
}
