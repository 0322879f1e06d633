//! Compiles the WASM modules and writes their bindings.

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Cmd, Shell};

use crate::files;
use crate::setup::{self, WASM_TARGET};

/// How hard the compiler works on the large modules.
#[derive(Clone, Copy)]
pub enum Effort {
    /// As for any release build.
    Quick,
    /// With link-time optimisation, for the smallest and fastest modules.
    Full,
}

/// One build of the crate.
pub struct Module {
    /// Its path, without the endings that its files have.
    stem: &'static str,
    features: &'static str,
}

/// The reader, and the encoder alone with relaxed SIMD.
pub const APP: [Module; 2] = [
    Module { stem: "pkg/flowreader", features: "full" },
    Module { stem: "pkg/flowreader_relaxed", features: "full,relaxed-simd" },
];
/// The widget's: one that quotes, and one that can also call a model.
const WIDGET: [Module; 2] = [
    Module { stem: "pkg/flowreader_quote", features: "query" },
    Module { stem: "pkg/flowreader_ask", features: "models" },
];
/// The checks of the kernels, for the browser tests.
pub const KERNEL_CHECKS: Module =
    Module { stem: "target/kernel-checks/checks", features: "full,relaxed-simd,kernel-checks" };

/// The modules that users get.
pub fn shipped() -> impl Iterator<Item = &'static Module> {
    APP.iter().chain(&WIDGET)
}

impl Module {
    /// A cargo command for this build.
    pub fn cargo<'a>(&self, sh: &'a Shell, command: &str, profile: &str) -> Result<Cmd<'a>> {
        Ok(setup::wasm_cargo(sh)?
            .args([command, "--locked", "--lib", "--target-dir=target", "--target", WASM_TARGET])
            .args(["--profile", profile, "--no-default-features", "--features", self.features]))
    }

    /// Writes the module and its bindings, unless they are up to date.
    pub fn build(&self, sh: &Shell, effort: Effort) -> Result<()> {
        let profile = match effort {
            _ if !self.features.contains("full") => "query",
            Effort::Quick => "release",
            Effort::Full => "wasm",
        };
        // Cargo keeps one cdylib for each profile, so it would compile each of them every time.
        let (stamp, sources) = (format!("{}.stamp", self.stem), self.sources(sh, profile)?);
        if sh.read_file(&stamp).is_ok_and(|built| built == sources) {
            return Ok(());
        }
        sh.remove_path(&stamp)?;
        self.cargo(sh, "rustc", profile)?.arg("--crate-type=cdylib").run()?;

        let (folder, name) = self.stem.rsplit_once('/').unwrap_or((".", self.stem));
        let compiled = format!("target/{WASM_TARGET}/{profile}/flowreader.wasm");
        Bindgen::new()
            .input_path(sh.current_dir().join(compiled))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(profile == "query")
            .remove_name_section(profile != "release")
            .generate(sh.current_dir().join(folder))?;
        if profile == "query" {
            let file = format!("{}_bg.wasm", self.stem);
            setup::npm_program(sh, "wasm-opt")?
                .args([&file, "-Oz", "--converge", "-o", &file])
                .run()?;
        }
        Ok(sh.write_file(stamp, sources)?)
    }

    /// A fingerprint of all that the module is made from.
    fn sources(&self, sh: &Shell, profile: &str) -> Result<String> {
        let mut all = format!("{profile} {}", files::folder_fingerprint(sh, "src")?);
        for file in ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "xtask/src/wasm.rs"] {
            all += &sh.read_file(file)?;
        }
        Ok(files::fingerprint(all.as_bytes()))
    }
}
