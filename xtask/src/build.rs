//! Compiles the command line and the WASM modules, and fetches the encoder.

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::setup::{self, WASM_TARGET};
use crate::site;

/// Where the encoder waits to be copied into the site.
pub const ENCODER: &str = "target/encoder";

/// The WASM modules in pkg/, each with its cargo features. The second holds only the encoder.
pub const MODULES: [(&str, &str); 2] = [("flowreader", ""), ("flowreader_relaxed", "relaxed-simd")];

/// How hard the compiler works on the WASM modules.
#[derive(Clone, Copy)]
pub enum Effort {
    /// As for any release build.
    Quick,
    /// With link-time optimisation, for the smallest and fastest modules.
    Full,
}

/// Writes target/release/flowreader, pkg/ and dist/.
pub fn all(sh: &Shell, effort: Effort) -> Result<()> {
    setup::npm_packages(sh)?;
    if let Err(error) = setup::programs(sh, &[setup::TESSERACT]) {
        eprintln!("note: the command line cannot read scans yet: {error}");
    }
    wasm(sh, effort)?;
    setup::cargo(sh).args(["build", "--locked", "--release"]).run()?;
    encoder(sh)?;
    site::write(sh)
}

/// Writes pkg/.
pub fn wasm(sh: &Shell, effort: Effort) -> Result<()> {
    let profile = match effort {
        Effort::Quick => "release",
        Effort::Full => "wasm",
    };
    for (name, features) in MODULES {
        setup::wasm_cargo(sh)?
            .args(["rustc", "--locked", "--lib", "--crate-type=cdylib", "--target-dir=target"])
            .args(["--target", WASM_TARGET, "--profile", profile, "--features", features])
            .run()?;
        let compiled = format!("target/{WASM_TARGET}/{profile}/flowreader.wasm");
        Bindgen::new()
            .input_path(sh.current_dir().join(compiled))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .remove_name_section(matches!(effort, Effort::Full))
            .generate(sh.current_dir().join("pkg"))?;
    }
    Ok(())
}

fn encoder(sh: &Shell) -> Result<()> {
    sh.remove_path(ENCODER)?;
    let export = ["run", "--quiet", "--release", "--", "export-encoder", ENCODER];
    Ok(setup::cargo(sh).args(export).run()?)
}
