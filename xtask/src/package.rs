//! Assembles in pkg/ what the npm package ships. pkg/README.md says what each folder holds.

use anyhow::Result;
use xshell::{Cmd, Shell};

use crate::{files, setup};

const FOLDERS: [&str; 5] = ["app", "bin", "lib", "site", "types"];
const MODULES: [(&str, &str); 3] =
    [("flowreader", "flowreader"), ("flowreader_quote", "quote"), ("flowreader_ask", "ask")];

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
    bundle(sh, "lib", &library)?.arg("--splitting").run()?;
    bundle(sh, "lib", &["pdf-worker=www/api/pdf.worker.ts"])?.run()?;
    for (module, name) in MODULES {
        sh.copy_file(format!("pkg/{module}_bg.wasm"), format!("pkg/lib/{name}.wasm"))?;
    }
    setup::npm_program(sh, "tsc")?.args(["--project", "www/api"]).run()?;

    bundle(sh, "site", &["widget=www/widget/script.ts"])?.run()?;
    let on_demand =
        ["panel=www/widget/panel.ts", "quote=pkg/flowreader_quote.js", "ask=pkg/flowreader_ask.js"];
    bundle(sh, "site/code", &on_demand)?.arg("--splitting").run()?;

    let commands = ["site=www/site/main.ts", "app=www/site/app.ts", "worker=www/site/worker.ts"];
    Ok(bundle(sh, "bin", &commands)?.args(["--platform=node", COMMON_JS]).run()?)
}

fn bundle<'a>(sh: &'a Shell, folder: &str, entries: &[&str]) -> Result<Cmd<'a>> {
    let options = ["--format=esm", "--loader:.css=text", &format!("--outdir=pkg/{folder}")];
    Ok(setup::esbuild(sh)?.args(entries).args(options))
}
