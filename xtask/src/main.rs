//! Set-up, build, test and benchmark commands. Each installs what it needs.

mod bench;
mod build;
mod checks;
mod files;
mod live;
mod package;
mod setup;
mod site;
mod wasm;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

use crate::wasm::Effort;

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
        /// The app's sentence encoder, by its name on the model hub or as a folder.
        #[arg(long, value_name = "NAME|FOLDER")]
        encoder: Option<String>,
    },
    /// Write dist/ and the package again from the last build's WASM, without compiling Rust.
    Site,
    /// Check formatting, lints and types.
    Lint,
    /// Lint, then run every test; or run only some.
    Test {
        /// Parts of the names of Rust tests; or a path to Node tests, and parts of their names.
        #[arg(conflicts_with = "live")]
        filters: Vec<String>,
        /// Instead, install a real vision model (2 GB) and ask it through the browser.
        #[arg(long)]
        live: bool,
    },
    /// Measure speed and size, as ratios to peers in the same run.
    Bench(bench::Options),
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
    // It shortens the wait after an edit, and slows the result a little.
    if matches!(task, Task::Serve { .. } | Task::Lint | Task::Test { .. }) {
        sh.set_var("CARGO_PROFILE_RELEASE_INCREMENTAL", "true");
    }
    match task {
        Task::Serve { port } => {
            build::app(sh, Effort::Quick, true)?;
            let port = port.to_string();
            Ok(cmd!(sh, "node xtask/serve.mjs {port}").quiet().run()?)
        }
        Task::Build { quick, encoder } => {
            if let Some(encoder) = encoder {
                sh.set_var("FLOWREADER_BUILD_ENCODER", encoder);
            }
            build::all(sh, if quick { Effort::Quick } else { Effort::Full })
        }
        Task::Site => site::write(sh).and_then(|()| package::write(sh)),
        Task::Lint => checks::lint(sh),
        Task::Bench(options) => bench::run(sh, options),
        Task::Test { live: true, .. } => live::test(sh),
        Task::Test { filters, .. } if filters.is_empty() => checks::test(sh),
        Task::Test { filters, .. } => checks::test_some(sh, filters),
    }
}
