//! Assembles in pkg/ what the npm package ships. pkg/README.md says what each folder holds.

use std::fmt::Write;

use anyhow::Result;
use xshell::{Cmd, Shell};

use crate::site::ENGINE_WORKERS;
use crate::{files, setup};

const FOLDERS: [&str; 5] = ["app", "bin", "lib", "site", "types"];

/// Lets the CommonJS packages that the commands bundle run in an ES module.
const COMMON_JS: &str = "--banner:js=import{createRequire as requireFrom}from'node:module';\
    const require=requireFrom(import.meta.url),__dirname='';";

/// Writes the package from the sources, the WASM modules and dist/.
pub fn write(sh: &Shell) -> Result<()> {
    for folder in FOLDERS {
        sh.remove_path(format!("pkg/{folder}"))?;
    }
    files::copy_folder(sh, "dist", "pkg/app")?;

    let library = ["index=www/api/index.ts", "element=www/widget/index.ts"];
    for_browsers(sh, "lib", &library, "../app")?.arg("--splitting").run()?;
    for_browsers(sh, "lib", &ENGINE_WORKERS, "../app")?.run()?;
    setup::npm_program(sh, "tsc")?.args(["--project", "www/api"]).run()?;

    bundle(sh, "site", &["widget=www/widget/script.ts"])?.run()?;
    let on_demand =
        ["panel=www/widget/panel.ts", "quote=pkg/flowreader_quote.js", "ask=pkg/flowreader_ask.js"];
    for_browsers(sh, "site/code", &on_demand, ".")?.arg("--splitting").run()?;
    for (module, copy) in [
        ("flowreader", "lib/flowreader"),
        ("flowreader_relaxed", "lib/flowreader_relaxed"),
        ("flowreader_quote", "site/code/quote"),
        ("flowreader_ask", "site/code/ask"),
    ] {
        sh.copy_file(format!("pkg/{module}_bg.wasm"), format!("pkg/{copy}.wasm"))?;
    }

    let commands = ["site=www/site/main.ts", "app=www/site/app.ts", "html-worker=www/site/html.ts"];
    let bins = bundle(sh, "bin", &commands)?.args(&ENGINE_WORKERS[..2]);
    Ok(bins.args(["--platform=node", COMMON_JS]).run()?)
}

/// Code that finds the models and OCR in a folder, named from its own.
fn for_browsers<'a>(
    sh: &'a Shell,
    folder: &str,
    entries: &[&str],
    models: &str,
) -> Result<Cmd<'a>> {
    const MODEL_FILES: &str = "target/model-files.js";
    sh.write_file(MODEL_FILES, model_files(sh, models)?)?;
    Ok(bundle(sh, folder, entries)?
        .arg("--conditions=package")
        .arg(format!("--define:MODELS={models:?}"))
        .arg(format!("--alias:model-files=./{MODEL_FILES}")))
}

/// The module that www/api/model-files.d.ts describes.
fn model_files(sh: &Shell, models: &str) -> Result<String> {
    let (mut manifests, mut pieces) = (String::new(), String::new());
    for model in ["encoder", "reader"] {
        let path = format!("{model}/{model}.json");
        let manifest: serde_json::Value = sh.read_file(format!("dist/{path}"))?.parse()?;
        write!(manifests, "{path:?}: {manifest},")?;
        for file in files::files_in(sh, &format!("dist/{model}"))? {
            if file.extension().is_some_and(|extension| extension == "bin") {
                let path = format!("{model}/{}", file.display());
                write!(pieces, "{path:?}: new URL('{models}/{path}', import.meta.url),")?;
            }
        }
    }
    Ok(format!("export const manifests = {{{manifests}}}, pieces = () => ({{{pieces}}});"))
}

fn bundle<'a>(sh: &'a Shell, folder: &str, entries: &[&str]) -> Result<Cmd<'a>> {
    let options = ["--format=esm", "--loader:.css=text", &format!("--outdir=pkg/{folder}")];
    Ok(setup::esbuild(sh)?.args(entries).args(options))
}
