//! Set-up, build, test and benchmark commands. Each installs what it needs.

mod build;
mod checks;
mod setup;
mod site;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

use crate::build::Effort;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Build the app, serve it on loopback and print its address.
    Serve {
        /// The port to try first. A browser keeps a separate library for each.
        #[arg(long, default_value_t = 8417)]
        port: u16,
    },
    /// Write dist/ (the static site), pkg/ and target/release/flowreader.
    Build {
        /// Skip link-time optimisation, as `serve` and `test` do.
        #[arg(long)]
        quick: bool,
    },
    /// Write dist/ again from the last build's WASM, without compiling Rust.
    Site,
    /// Check formatting, lints and types.
    Lint,
    /// Lint, then run every test.
    Test,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match task {
        Task::Serve { port } => {
            build::all(sh, Effort::Quick)?;
            let port = port.to_string();
            Ok(cmd!(sh, "node xtask/serve.mjs {port}").quiet().run()?)
        }
        Task::Build { quick } => build::all(sh, if quick { Effort::Quick } else { Effort::Full }),
        Task::Site => site::write(sh),
        Task::Lint => checks::lint(sh),
        Task::Test => checks::test(sh),
    }
}
