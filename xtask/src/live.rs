//! The test against a real vision model, which runs on this machine.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::wasm::Effort;
use crate::{build, setup};

const MODEL: &str = "HuggingFaceTB/SmolVLM-256M-Instruct";
const CONDA_PACKAGES: [&str; 4] = ["python=3.12", "pytorch-cpu", "torchvision=*=cpu*", "pip"];
const PIP_PACKAGES: [&str; 3] = ["transformers[serving]==5.23.0", "pillow", "requests"];

/// Installs the model and its server (2 GB, once), builds the app and asks the model through it.
pub fn test(sh: &Shell) -> Result<()> {
    setup::programs(sh, &[setup::CHROMIUM])?;
    let bin = setup::conda_packages(sh, "live", &CONDA_PACKAGES)?;
    let server = bin.join("transformers");
    if !server.exists() {
        cmd!(sh, "{bin}/pip install --quiet {PIP_PACKAGES...}").run()?;
    }
    let model = bin.with_file_name("model");
    if !model.exists() {
        let partial = model.with_extension("partial");
        cmd!(sh, "{bin}/hf download {MODEL} --local-dir {partial} --exclude onnx/*").run()?;
        // Cutting each image into tiles makes a call seven times slower.
        let settings = partial.join("preprocessor_config.json");
        let tiles = |on: bool| format!("\"do_image_splitting\": {on}");
        sh.write_file(&settings, sh.read_file(&settings)?.replace(&tiles(true), &tiles(false)))?;
        std::fs::rename(partial, &model)?;
    }

    build::all(sh, Effort::Quick)?;
    let test = cmd!(sh, "node --test --test-reporter=spec tests/providers/live.mjs");
    Ok(test.env("LIVE_SERVER", server).env("LIVE_MODEL", model).run()?)
}
