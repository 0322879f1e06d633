//! A whole question on each back end.

use std::fs;

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::model::Model;
use crate::{flowreader, printed};

const PAGES: [&str; 3] = [
    "The harbour was dredged in spring, and the pilots moved to a new quay.",
    "Volunteers counted 412 eels at the mill during the autumn survey.",
    "The ferry carried fewer passengers, since the bridge had reopened.",
];

fn report() -> Vec<u8> {
    let mut pdf = Pdf::new();
    let [catalog, tree, font] = [1, 2, 3].map(Ref::new);
    let pages = [10, 20, 30].map(Ref::new);
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(pages).count(3);
    pdf.type1_font(font).base_font(Name(b"Helvetica"));
    for (id, text) in pages.into_iter().zip(PAGES) {
        let (stream, mut content) = (Ref::new(id.get() + 1), Content::new());
        content.begin_text().set_font(Name(b"F"), 11.0).next_line(60.0, 400.0);
        content.show(Str(text.as_bytes())).end_text();
        pdf.stream(stream, &content.finish());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, 600.0, 800.0)).contents(stream);
        page.resources().fonts().pair(Name(b"F"), font);
    }
    pdf.finish()
}

fn ask(backend: &str) -> Value {
    let home = tempdir().unwrap();
    Model::new().save(&home.path().join("tiny"));
    fs::write(home.path().join("report.pdf"), report()).unwrap();
    let mut command = flowreader(home.path());
    command.args([
        "ask",
        "report.pdf",
        "How many eels were counted at the mill?",
        "--reader",
        "none",
    ]);
    command.args(["--encoder", "tiny", "--backend", backend, "--json", "--trace"]);
    let output = command.output().unwrap();
    assert!(!String::from_utf8_lossy(&output.stderr).contains("the CPU"), "{output:?}");
    serde_json::from_str(&printed(output)).unwrap()
}

#[test]
fn a_forced_gpu_runs_every_kernel_and_finds_what_the_cpu_does() {
    let (on_gpu, on_cpu) = (ask("gpu"), ask("cpu"));
    let every = [
        "attention",
        "closest",
        "cosines",
        "embed",
        "linear",
        "norm",
        "pool",
        "propagate",
        "replicate",
    ];
    assert_eq!((&on_gpu["gpu_kernels"], &on_cpu["gpu_kernels"]), (&json!(every), &json!([])));
    assert_eq!(on_gpu["citations"][0]["page"], 2);
    assert_eq!(on_gpu["answer"], on_cpu["answer"]);
}
