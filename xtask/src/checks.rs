//! Lints and tests.

use std::path::PathBuf;
use std::thread;

use anyhow::{Result, ensure};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::wasm::{self, Effort};
use crate::{build, setup};

/// Checks formatting, lints and types.
pub fn lint(sh: &Shell) -> Result<()> {
    lint_sources(sh)?;
    for module in wasm::shipped() {
        module.build(sh, Effort::Draft)?;
    }
    check_types(sh)
}

/// Lints, builds, then runs the Rust tests and those that drive the build from Node.
pub fn test(sh: &Shell) -> Result<()> {
    set_up(sh)?;
    lint_sources(sh)?;
    build::all(sh, Effort::Quick)?;
    wasm::KERNEL_CHECKS.build(sh, Effort::Quick)?;
    check_types(sh)?;
    rust_tests(sh, &[])?;
    node_tests(sh, &node_files(sh, &["tests".to_owned()])?, &[])
}

/// Builds only what some tests need, and runs them. A filter is a path, which chooses the Node
/// tests under it, or part of a test's name. Without a path, the tests are Rust's.
pub fn test_some(sh: &Shell, filters: Vec<String>) -> Result<()> {
    set_up(sh)?;
    let (paths, names): (Vec<_>, Vec<_>) = filters.into_iter().partition(|it| it.contains('/'));
    if paths.is_empty() {
        return rust_tests(sh, &names);
    }
    let files = node_files(sh, &paths)?;
    ensure!(!files.is_empty(), "there is no *.test.mjs at {}", paths.join(" or "));
    let code = files.iter().map(|file| sh.read_file(file)).collect::<Result<String, _>>()?;
    build::app(sh, Effort::Draft, code.contains("/command-line.mjs"))?;
    if code.contains("/sites.mjs") {
        build::package(sh, Effort::Draft)?;
    }
    if code.contains("kernel-checks") {
        wasm::KERNEL_CHECKS.build(sh, Effort::Draft)?;
    }
    node_tests(sh, &files, &names)
}

fn set_up(sh: &Shell) -> Result<()> {
    setup::programs(sh, &[setup::CHROMIUM, setup::FIREFOX])?;
    if let Err(error) = setup::software_vulkan(sh) {
        eprintln!("note: the GPU kernels may go untested: {error}");
    }
    if let Err(error) = setup::nginx(sh) {
        eprintln!("note: the proxy's configuration goes untested: {error}");
    }
    setup::site_generators(sh)
}

fn rust_tests(sh: &Shell, names: &[String]) -> Result<()> {
    let test = setup::cargo(sh).args(["test", "--locked", "--release", "--no-fail-fast"]);
    // Compiling the examples of the docs would only delay the tests that were named.
    Ok(test.args((!names.is_empty()).then_some("--tests")).arg("--").args(names).run()?)
}

fn node_files(sh: &Shell, paths: &[String]) -> Result<Vec<PathBuf>> {
    let under = |path| {
        let all = WalkDir::new(sh.current_dir().join(path)).sort_by_file_name().into_iter();
        all.filter_entry(|entry| entry.file_name() != "node_modules")
    };
    let mut files = paths
        .iter()
        .flat_map(under)
        .map(|entry| Ok(entry?.into_path()))
        .collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.mjs"));
    Ok(files)
}

fn node_tests(sh: &Shell, files: &[PathBuf], names: &[String]) -> Result<()> {
    // A file spends much of its time waiting, so each core can take one.
    let cores = thread::available_parallelism().map_or(1, usize::from).to_string();
    let names = names.iter().map(|name| format!("--test-name-pattern={name}"));
    let node = cmd!(sh, "node --test --test-reporter=spec --test-concurrency={cores} {names...}");
    Ok(node.args(files).run()?)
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
    setup::cargo(sh).args(clippy).args(["--all-targets", "--features=bench"]).args(deny).run()?;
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
