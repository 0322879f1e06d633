//! Compiles the WASM modules and writes their bindings.

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Cmd, Shell};

use crate::files;
use crate::setup::{self, WASM_TARGET};

/// How hard the compiler works on the modules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// All as for any release build, for the shortest wait after an edit.
    Draft,
    /// The widget's as they are published.
    Quick,
    /// The large ones with link-time optimisation too.
    Full,
}

/// One build of the crate.
pub struct Module {
    /// Its path, without the endings that its files have.
    stem: &'static str,
    features: &'static str,
    /// Whether a file, by its path under src/, has any part in it.
    holds: fn(&str) -> bool,
}

/// Everything, and the local models alone with relaxed SIMD.
pub const READER: Module = Module { stem: "pkg/flowreader", features: "full", holds: in_reader };
pub const ENCODER: Module =
    Module { stem: "pkg/flowreader_relaxed", features: "full,relaxed-simd", holds: in_encoder };
/// The widget's: one that quotes, and one that can also call a model.
pub const WIDGET: [Module; 2] = [
    Module { stem: "pkg/flowreader_quote", features: "query", holds: in_widget },
    Module { stem: "pkg/flowreader_ask", features: "models", holds: in_widget },
];
/// The checks of the kernels, for the browser tests.
pub const KERNEL_CHECKS: Module = Module {
    stem: "target/kernel-checks/checks",
    features: "full,relaxed-simd,kernel-checks",
    holds: in_encoder,
};

fn in_reader(path: &str) -> bool {
    !path.starts_with("native/") && !path.ends_with("tests.rs")
}

/// The models, and the little that they use of the rest.
fn in_encoder(path: &str) -> bool {
    let models =
        ["diagnostic", "solve/", "compute/", "embed/", "ocr/", "web/models", "web/mod", "lib"];
    let used = ["document/rect", "pdf/paths", "pdf/render", "engine/ingest/job"];
    models.iter().chain(&used).any(|part| path.starts_with(part))
}

fn in_widget(path: &str) -> bool {
    let only_full = ["pdf/", "ocr/", "html/", "layout/", "embed/", "engine/ingest/", "site/build/"];
    in_reader(path) && !only_full.iter().any(|part| path.starts_with(part))
}

/// The modules that users get.
pub fn shipped() -> impl Iterator<Item = &'static Module> {
    [&READER, &ENCODER].into_iter().chain(&WIDGET)
}

impl Module {
    /// A cargo command for this build.
    pub fn cargo<'a>(&self, sh: &'a Shell, command: &str, profile: &str) -> Result<Cmd<'a>> {
        Ok(setup::wasm_cargo(sh)?
            .args([command, "--locked", "--lib", "--target-dir=target", "--target", WASM_TARGET])
            .args(["--profile", profile, "--no-default-features", "--features", self.features]))
    }

    /// Writes the module and its bindings unless they are up to date, and says whether it did.
    pub fn build(&self, sh: &Shell, effort: Effort) -> Result<bool> {
        let profile = match effort {
            Effort::Quick | Effort::Full if !self.features.contains("full") => "query",
            Effort::Draft | Effort::Quick => "release",
            Effort::Full => "wasm",
        };
        // Cargo keeps one cdylib for each profile, so it would compile each of them every time.
        let (stamp, sources) = (format!("{}.stamp", self.stem), self.sources(sh)?);
        let serves = |built: &str| built == profile || effort == Effort::Draft;
        if sh.read_file(&stamp).unwrap_or_default().strip_prefix(&sources).is_some_and(serves) {
            return Ok(false);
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
            .omit_default_module_path(!self.features.contains("full"))
            .remove_name_section(profile != "release")
            .generate(sh.current_dir().join(folder))?;
        if profile == "query" {
            let file = format!("{}_bg.wasm", self.stem);
            setup::npm_program(sh, "wasm-opt")?
                .args([
                    &file,
                    "-Oz",
                    "--converge",
                    "--one-caller-inline-max-function-size=20",
                    "-o",
                    &file,
                ])
                .run()?;
        }
        sh.write_file(stamp, sources + profile)?;
        Ok(true)
    }

    /// A fingerprint of all that the module is made from.
    fn sources(&self, sh: &Shell) -> Result<String> {
        let mut held = files::fingerprints(sh, "src")?;
        held.retain(|path, _| (self.holds)(path));
        let mut all = format!("{held:?}");
        for file in ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "xtask/src/wasm.rs"] {
            all += &sh.read_file(file)?;
        }
        Ok(files::fingerprint(all.as_bytes()))
    }
}
