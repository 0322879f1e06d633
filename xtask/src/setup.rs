//! Installs what the other tasks need. System packages are installed only when running as root;
//! everything else stays in the project's folder.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, Shell, cmd};

/// The target of the browser build.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Where tools that are not part of the system are kept.
const TOOLS: &str = ".tools";

/// The compiler to use if the system's cannot get the WASM target.
const CONDA_RUST: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// A program that comes from the system's packages.
pub struct Program {
    /// The commands under which it may be installed.
    names: &'static [&'static str],
    /// The variable that names it where it is not on the PATH.
    variable: Option<&'static str>,
    /// Its Debian package.
    package: &'static str,
}

/// The browser of the tests and benchmarks.
pub const CHROMIUM: Program = Program {
    names: &["chromium", "chromium-browser", "google-chrome"],
    variable: Some("CHROMIUM"),
    package: "chromium",
};

/// The second browser of the tests.
pub const FIREFOX: Program = Program {
    names: &["firefox-esr", "firefox"],
    variable: Some("FIREFOX"),
    package: "firefox-esr",
};

impl Program {
    fn is_installed(&self) -> bool {
        self.variable.and_then(env::var_os).is_some()
            || self.names.iter().any(|name| which::which(name).is_ok())
    }
}

/// Installs those of the programs that are missing, or fails with the command that would.
pub fn programs(sh: &Shell, programs: &[Program]) -> Result<()> {
    let missing = programs.iter().filter(|program| !program.is_installed());
    system_packages(sh, &missing.map(|program| program.package).collect::<Vec<_>>())
}

/// Installs a software Vulkan device, so that the GPU kernels are tested without a GPU.
pub fn software_vulkan(sh: &Shell) -> Result<()> {
    let drivers = sh.read_dir("/usr/share/vulkan/icd.d").unwrap_or_default();
    if cfg!(target_os = "linux") && drivers.is_empty() {
        system_packages(sh, &["mesa-vulkan-drivers"])?;
    }
    Ok(())
}

fn system_packages(sh: &Shell, packages: &[&str]) -> Result<()> {
    if packages.is_empty() {
        return Ok(());
    }
    let is_root = cmd!(sh, "id -u").read().is_ok_and(|user| user == "0");
    if !is_root || which::which("apt-get").is_err() {
        let list = packages.join(" ");
        bail!("system packages are missing. On Debian, run: sudo apt-get install {list}");
    }
    cmd!(sh, "apt-get update -qq").run()?;
    cmd!(sh, "apt-get install -qq --no-install-recommends {packages...}")
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    Ok(())
}

/// Installs the npm packages, unless they are newer than the lock file.
pub fn npm_packages(sh: &Shell) -> Result<()> {
    let modified = |path| sh.current_dir().join(path).metadata().and_then(|file| file.modified());
    let locked = modified("package-lock.json")?;
    if !modified("node_modules/.package-lock.json").is_ok_and(|installed| installed >= locked) {
        let npm = which::which("npm").context("npm is missing. Install Node.js 20.19 or later")?;
        cmd!(sh, "{npm} ci --include=dev --ignore-scripts --no-audit --no-fund").run()?;
    }
    Ok(())
}

/// A program from an npm package.
pub fn npm_program<'a>(sh: &'a Shell, name: &str) -> Result<Cmd<'a>> {
    let folder = sh.current_dir().join("node_modules/.bin");
    Ok(sh.cmd(which::which_in(name, Some(&folder), &folder)?))
}

/// The bundler, with the options that every bundle has.
pub fn esbuild(sh: &Shell) -> Result<Cmd<'_>> {
    let options = ["--bundle", "--minify", "--target=es2023", "--log-level=warning"];
    Ok(npm_program(sh, "esbuild")?.args(options).quiet())
}

/// Installs the generators of the sites that the widget is tested in.
pub fn site_generators(sh: &Shell) -> Result<()> {
    let environment = sh.current_dir().join(TOOLS).join("sites");
    if !environment.join("bin/sphinx-build").exists() {
        if cmd!(sh, "python3 -c 'import ensurepip'").quiet().ignore_stderr().run().is_err() {
            system_packages(sh, &["python3-venv"])?;
        }
        cmd!(sh, "python3 -m venv {environment}").run()?;
        cmd!(sh, "{environment}/bin/pip install --quiet -r tests/widget/requirements.txt").run()?;
    }
    let _sites = sh.push_dir("tests/widget");
    npm_packages(sh)
}

/// Installs the proxy whose configuration the docs give.
pub fn nginx(sh: &Shell) -> Result<()> {
    if sh.path_exists("/usr/lib/nginx/modules/ngx_http_js_module.so") {
        return Ok(());
    }
    system_packages(sh, &["nginx", "libnginx-mod-http-js"])
}

/// Installs rustfmt and clippy, which a minimal toolchain lacks.
pub fn rust_linters(sh: &Shell) -> Result<()> {
    let works = |tool| cargo(sh).args([tool, "--version"]).ignore_stderr().read().is_ok();
    if !works("fmt") || !works("clippy") {
        cmd!(sh, "rustup component add rustfmt clippy").run()?;
    }
    Ok(())
}

/// Cargo, as if called from the user's shell.
pub fn cargo(sh: &Shell) -> Cmd<'_> {
    isolated(sh.cmd("cargo"))
}

/// A cargo that can build for the browser.
pub fn wasm_cargo(sh: &Shell) -> Result<Cmd<'_>> {
    let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    let has_fallback = sh.path_exists(Path::new(TOOLS).join("rust/bin/cargo"));
    if sh.path_exists(libraries)
        || (!has_fallback && cmd!(sh, "rustup target add {WASM_TARGET}").run().is_ok())
    {
        return Ok(cargo(sh));
    }
    let bin = conda_packages(sh, "rust", &CONDA_RUST).with_context(|| {
        format!("Rust cannot build for the browser. Run: rustup target add {WASM_TARGET}")
    })?;
    // Unless its own folder comes first, this cargo runs the system's rustc.
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?;
    Ok(isolated(sh.cmd(bin.join("cargo"))).env("PATH", path).env_remove("LD_LIBRARY_PATH"))
}

/// Drops what `cargo run` says about xtask itself. Build scripts watch those variables, so they
/// would rebuild whatever a plain `cargo build` had built.
fn isolated(cargo: Cmd<'_>) -> Cmd<'_> {
    let describes_xtask = |name: &String| {
        name == "CARGO" || name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
    };
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names.filter(describes_xtask).fold(cargo, Cmd::env_remove)
}

/// The checker of GitHub workflows.
pub fn actionlint(sh: &Shell) -> Result<PathBuf> {
    which::which("actionlint")
        .or_else(|_| Ok(conda_packages(sh, "actionlint", &["actionlint"])?.join("actionlint")))
}

/// Installs conda-forge packages in the project's folder, once for each `name`. Returns the folder
/// of their programs.
pub fn conda_packages(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = sh.current_dir().join(TOOLS).join(name);
    let bin = prefix.join("bin");
    if !bin.exists() {
        let micromamba = which::which("micromamba").context("micromamba is not installed")?;
        cmd!(sh, "{micromamba} create -qy -p {prefix} -c conda-forge {packages...}").run()?;
    }
    Ok(bin)
}
