//! The architecture page's rules, checked against the source.

use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// Heavy crates, and the modules that may use them.
const HOMES: &[(&str, &[&str])] = &[
    ("hayro", &["pdf"]),
    ("skrifa", &["pdf"]),
    ("rten_onnx", &["ocr"]),
    ("wgpu", &["compute"]),
    ("tokenizers", &["embed"]),
    ("ureq", &["native"]),
    ("web_sys", &["web"]),
    ("gloo", &["web"]),
];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The top modules, in the order in which `lib.rs` declares them.
fn layers() -> Vec<String> {
    let declaration = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    declaration
        .captures_iter(&read("src/lib.rs"))
        .map(|found| found[1].to_owned())
        .filter(|name| !["tests", "bench"].contains(&&**name))
        .collect()
}

/// Each file of a top module, with its code and without its comments.
fn sources(layer: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let inside = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .filter(|path| {
            Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap()).file_stem().unwrap()
                == layer
        });
    let code = |text: String| {
        text.lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let found: Vec<_> =
        inside.map(|path| (path.display().to_string(), code(read(&path)))).collect();
    assert!(!found.is_empty(), "{layer} has no source");
    found
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let layers = layers();
    for (position, layer) in layers.iter().enumerate() {
        for (path, code) in sources(layer) {
            assert!(!code.contains("crate::{"), "{path}: name one module in each import");
            for later in &layers[position + 1..] {
                let import = Regex::new(&format!(r"\bcrate::{later}\b")).unwrap();
                assert!(!import.is_match(&code), "{path} imports from {later}");
            }
        }
    }
}

#[test]
fn heavy_crates_stay_at_home() {
    for (name, homes) in HOMES {
        let used = Regex::new(&format!(r"\b{name}\w*::")).unwrap();
        for layer in layers().iter().filter(|layer| !homes.contains(&layer.as_str())) {
            for (path, code) in sources(layer) {
                assert!(!used.is_match(&code), "{path} uses {name}");
            }
        }
    }
}

#[test]
fn the_architecture_page_lists_the_modules_in_order() {
    let (page, lines) =
        (read("docs/architecture.md"), Regex::new(r"(?ms)^src/(.*?)^www/").unwrap());
    let listed: Vec<_> =
        lines.captures(&page).unwrap()[1].split('‹').map(|name| name.trim().to_owned()).collect();
    assert_eq!(listed, layers());
}

#[test]
fn the_front_door_has_at_most_five_modules() {
    assert!(read("src/lib.rs").matches("pub mod ").count() <= 5);
}
