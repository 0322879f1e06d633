//! Assembles dist/, a static site that needs no special headers and works under any path.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::files::{copy_folder, fingerprints, folder_fingerprint};
use crate::setup::esbuild;
use crate::{build, setup};

/// Nothing runs or shows that is not ours. Providers and `?pdf=` may be anywhere.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self' blob:; font-src 'self'; manifest-src 'self'; \
    connect-src * blob:; base-uri 'none'; form-action 'none'";

const PAGE_ENTRIES: [&str; 2] = ["app=www/app/main.ts", "app=www/styles/app.css"];
const STORAGE_WORKER: &str = "storage-worker=www/storage/worker.ts";
/// The workers that the npm package has too.
pub const ENGINE_WORKERS: [&str; 4] = [
    "pdf-worker=www/engine/pdf/worker.ts",
    "ocr-worker=www/engine/ocr/worker.ts",
    "library-worker=www/engine/library/worker.ts",
    "model-worker=www/engine/models/worker.ts",
];
const CJK_FONTS: [&str; 3] = ["JP", "KR", "SC"];

/// Writes dist/ from the sources, pkg/ and the exported models.
pub fn write(sh: &Shell) -> Result<()> {
    setup::npm_packages(sh)?;
    sh.remove_path("dist")?;
    let code = write_code(sh)?;
    write_page(sh, &code)?;
    copy_folder(sh, "www/public", "dist")?;
    for model in build::MODELS {
        copy_folder(sh, &format!("target/{model}"), &format!("dist/{model}"))?;
    }
    copy_fonts(sh)?;
    cmd!(sh, "node tests/sample/make.mjs dist/sample.pdf").run()?;
    write_service_worker(sh)
}

/// Writes the scripts, styles and WASM to a folder that is named after its contents, so that no
/// cache can mix two releases. Returns that name.
fn write_code(sh: &Shell) -> Result<String> {
    const STAGE: &str = "dist/code";
    let module = ["--format=esm", "--loader:.woff2=file", &format!("--outdir={STAGE}")];
    esbuild(sh)?.args(PAGE_ENTRIES).args(module).arg("--splitting").run()?;
    esbuild(sh)?.arg(STORAGE_WORKER).args(ENGINE_WORKERS).args(module).run()?;
    for name in ["flowreader", "flowreader_relaxed"] {
        sh.copy_file(format!("pkg/{name}_bg.wasm"), format!("{STAGE}/{name}.wasm"))?;
    }
    let name = format!("code-{}", folder_fingerprint(sh, STAGE)?);
    std::fs::rename(sh.current_dir().join(STAGE), sh.current_dir().join("dist").join(&name))?;
    Ok(name)
}

fn write_page(sh: &Shell, code: &str) -> Result<()> {
    const CHARSET: &str = r#"<meta charset="utf-8">"#;
    let page = sh.read_file("index.html")?;
    ensure!(page.contains(CHARSET), "index.html lacks {CHARSET}, which the policy is put after");
    let policy = format!(
        r#"{CHARSET}<meta http-equiv="Content-Security-Policy" content="{CONTENT_SECURITY_POLICY}">"#
    );
    let page = page.replace(CHARSET, &policy).replace("\"./app.", &format!("\"./{code}/app."));
    Ok(sh.write_file("dist/index.html", page)?)
}

fn copy_fonts(sh: &Shell) -> Result<()> {
    sh.create_dir("dist/fonts")?;
    for region in CJK_FONTS {
        let package =
            format!("node_modules/@expo-google-fonts/noto-sans-{}", region.to_lowercase());
        let font = format!("dist/fonts/NotoSans{region}");
        let regular = format!("{package}/400Regular/NotoSans{region}_400Regular.ttf");
        sh.copy_file(regular, format!("{font}.ttf"))?;
        sh.copy_file(format!("{package}/LICENSE_FONT"), format!("{font}-LICENSE.txt"))?;
    }
    Ok(())
}

/// The service worker lists every other file, so it changes whenever one of them does.
fn write_service_worker(sh: &Shell) -> Result<()> {
    let files = serde_json::to_string(&fingerprints(sh, "dist")?)?;
    let entry = ["www/offline/service-worker.ts", "--outfile=dist/service-worker.js"];
    Ok(esbuild(sh)?.args(entry).arg(format!("--define:SITE_FILES={files}")).run()?)
}
