//! Benchmarks. Each is a script in tests/bench/ that runs a peer beside us.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::wasm::Effort;
use crate::{build, setup};

const FOLDER: &str = "tests/bench";

#[derive(clap::Args)]
pub struct Options {
    /// The benchmarks to run, as their files in tests/bench/ are named. All, if there is none.
    names: Vec<String>,
    /// Print {"name": ratio, ...} last.
    #[arg(long)]
    json: bool,
    /// Measure the last build, without building again.
    #[arg(long)]
    no_build: bool,
}

/// Builds as for publishing, installs the peers and measures.
pub fn run(sh: &Shell, Options { names, json, no_build }: Options) -> Result<()> {
    setup::programs(sh, &[setup::CHROMIUM])?;
    if !no_build {
        build::all(sh, Effort::Full)?;
        let driver =
            ["build", "--locked", "--release", "--features=bench", "--example=bench-driver"];
        setup::cargo(sh).args(driver).run()?;
    }
    {
        let _peers = sh.push_dir(FOLDER);
        setup::npm_packages(sh)?;
    }
    let json = json.then_some("--json");
    Ok(cmd!(sh, "node {FOLDER}/run.mjs {json...} {names...}").quiet().run()?)
}
