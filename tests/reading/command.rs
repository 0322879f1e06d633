//! What `flowreader extract` prints.

use std::fs;

use pdf_writer::writers::PageLabel;
use pdf_writer::{Pdf, Ref, TextStr};
use serde_json::json;

use crate::maker::*;
use crate::support::*;

fn report() -> Desk {
    let rows: [&[&str]; 3] = [&["Fish", "2021"], &["Cod", "3,310"], &["Sole", "2,001"]];
    let first = Page::new()
        .set(BOLD, 16.0, 72.0, 150.0, "Landings")
        .lines(72.0, 180.0, &["• Mostly cod", "• Some sole"])
        .rows(&[72.0, 300.0], 260.0, &rows)
        .text(300.0, 760.0, "7");
    Desk::with(&pdf([first, saying("The end.").text(300.0, 760.0, "8")]))
}

#[test]
fn prints_markdown_without_running_text() {
    let markdown = "<!-- page 1, labelled 7 -->\n\n# Landings\n\n- Mostly cod\n- Some sole\n\n\
        | Fish | 2021 |\n| --- | --- |\n| Cod | 3,310 |\n| Sole | 2,001 |\n\n\
        <!-- page 2, labelled 8 -->\n\nThe end.\n";
    assert_eq!(report().extract(&[]).out, markdown);
}

#[test]
fn prints_json_with_every_block() {
    let page = &report().extract(&["--json"]).json()["pages"][0];
    assert_eq!((&page["page"], &page["label"]), (&json!(1), &json!("7")));
    let (table, footer) = (&page["blocks"][3], &page["blocks"][4]);
    assert_eq!(table["rows"], json!([["Fish", "2021"], ["Cod", "3,310"], ["Sole", "2,001"]]));
    assert_eq!(table["text"], "Fish | 2021\nCod | 3,310\nSole | 2,001");
    assert_eq!([&footer["kind"], &footer["text"]], ["footer", "7"]);
}

#[test]
fn selects_pages() {
    assert_eq!(
        report().extract(&["--pages", "2-"]).out,
        "<!-- page 2, labelled 8 -->\n\nThe end.\n"
    );
    report().extract(&["--pages", "3"]).assert_refused("There is no page 3; the last is 2.");
}

#[test]
fn draws_each_blocks_box_kind_and_order() {
    let desk = report();
    desk.extract(&["--overlay", "drawn"]);
    let svg = fs::read_to_string(desk.folder.path().join("drawn/page-1.svg")).unwrap();
    assert_eq!(svg.matches("<rect ").count(), 5);
    assert!(svg.contains(">1 heading 1<") && svg.contains(">4 table 3×2<"));
}

#[test]
#[cfg(unix)]
fn no_escape_reaches_the_terminal() {
    const HOSTILE: &str = "\u{1b}]0;title\u{7}\u{9b}2J\u{202e}\r--><script>shown";
    let [info, root, item, label] = [60, 61, 62, 63].map(Ref::new);
    let objects = |pdf: &mut Pdf| {
        let text = TextStr(&HOSTILE[1..]);
        pdf.document_info(info).title(text).author(text);
        pdf.outline(root).first(item);
        pdf.outline_item(item).title(text).dest().page(page_id(1)).fit();
        pdf.indirect(label).start::<PageLabel>().prefix(text);
    };
    let bytes = pdf_with(
        [Page::new().set(UNICODE, BODY, 72.0, 300.0, HOSTILE)],
        |catalog| _ = catalog.outlines(root).page_labels().nums().insert(0, label),
        objects,
    );
    let markdown = Desk::with(&bytes).extract(&[]).out;
    assert_eq!(markdown.matches("<script").count(), markdown.matches("\\<script").count());
    let json = Desk::with(&bytes).extract(&["--json"]).out;
    let refusal = Desk::with_named(HOSTILE, b"").extract(&[]).err;
    for printed in [markdown, json, refusal] {
        assert!(printed.contains("shown"), "{printed:?}");
        let steers = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(!printed.contains(steers) && !printed.contains("\\u00"), "{printed:?}");
    }
}
