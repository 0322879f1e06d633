//! Titles, headings, lists, notes, running text, links and page labels.

use flowreader::document::{BlockKind, Destination, Document, LinkTarget};
use pdf_writer::types::{ActionType, AnnotationType, NumberingStyle};
use pdf_writer::writers::PageLabel;
use pdf_writer::{Name, Pdf, Rect, Ref, Str, TextStr};

use crate::maker::*;
use crate::support::*;

fn section(page: Page, size: f32, baseline: f32, heading: &str) -> Page {
    page.set(BOLD, size, 72.0, baseline, heading).lines(72.0, baseline + 20.0, &PROSE)
}

fn headings(document: &Document) -> Vec<(u8, &str)> {
    let headings = document.blocks().filter_map(|(_, block)| match block.kind {
        BlockKind::Heading { level } => Some((level, block.text.as_str())),
        _ => None,
    });
    headings.collect()
}

fn labels(document: &Document) -> Vec<&str> {
    document.pages.iter().map(|page| page.label.as_str()).collect()
}

fn body() -> Page {
    Page::new().lines(72.0, 300.0, &PROSE)
}

#[test]
fn reads_the_title_and_authors_from_print_when_the_metadata_is_junk() {
    let page = Page::new()
        .set(BOLD, 20.0, 150.0, 100.0, "Silt in Tidal Harbours")
        .text(150.0, 130.0, "First Author, Second Author and Third Author")
        .text(150.0, 150.0, "Example University");
    let junk = |pdf: &mut Pdf| {
        pdf.document_info(Ref::new(60)).title(TextStr("draft7.docx")).author(TextStr("admin"));
    };
    let document = read(pdf_with([section(page, 12.0, 200.0, "Abstract")], |_| {}, junk));
    assert_eq!(document.title.as_deref(), Some("Silt in Tidal Harbours"));
    assert_eq!(document.authors, ["First Author", "Second Author", "Third Author"]);
}

#[test]
fn ranks_headings_by_their_type_and_numbers() {
    let page = section(Page::new(), 16.0, 130.0, "1 Rivers");
    let page = section(page, 12.0, 270.0, "1.1 Sources");
    let page = section(page, 12.0, 410.0, "1.1.1 Springs");
    let document = read(section(page, 16.0, 550.0, "2 Coasts").into_pdf());
    let expected = [(1, "1 Rivers"), (2, "1.1 Sources"), (3, "1.1.1 Springs"), (1, "2 Coasts")];
    assert_eq!(headings(&document), expected);
    assert_eq!(document.outline.len(), 4);
}

#[test]
fn takes_headings_from_bookmarks_even_if_those_form_a_loop() {
    let page = Page::new().text(72.0, 150.0, "Rivers").lines(72.0, 175.0, &PROSE);
    let page = page.text(72.0, 300.0, "Sources").lines(72.0, 325.0, &PROSE);
    let [root, outer, inner] = [60, 61, 62].map(Ref::new);
    let bookmarks = |pdf: &mut Pdf| {
        pdf.outline(root).first(outer);
        pdf.outline_item(outer).title(TextStr("Rivers")).first(inner).dest().page(page_id(1)).fit();
        pdf.outline_item(inner).title(TextStr("Sources")).next(outer).dest().page(page_id(1)).fit();
    };
    let document = read(pdf_with([page], |catalog| _ = catalog.outlines(root), bookmarks));
    assert_eq!(headings(&document), [(1, "Rivers"), (2, "Sources")]);
    assert_eq!(document.outline.len(), 2);
}

#[test]
fn finds_list_items_and_footnotes() {
    let page = body().lines(72.0, 420.0, &["• Ropes", "• Sails", "1. Cast off", "2. Hoist"]);
    let page = page.set(REGULAR, 8.0, 72.0, 700.0, "1 The record begins with the first ferry.");
    let document = read(page.into_pdf());
    assert_eq!(texts_of(&document, "list_item"), ["• Ropes", "• Sails", "1. Cast off", "2. Hoist"]);
    assert_eq!(texts_of(&document, "footnote"), ["1 The record begins with the first ferry."]);
}

#[test]
fn reads_the_notes_of_both_columns_after_their_text() {
    let column =
        |page: Page, x, note| page.lines(x, 600.0, &PROSE).set(REGULAR, 8.0, x, 705.0, note);
    let page = column(column(Page::new(), 72.0, "1 By ferry."), 320.0, "2 By road.");
    assert_eq!(kinds(&read(page.into_pdf())), ["paragraph", "paragraph", "footnote", "footnote"]);
}

#[test]
fn knows_notes_that_outweigh_the_text() {
    let note = |page: Page, line: usize| {
        let mark = if line == 0 { "1 See: " } else { "" };
        page.set(REGULAR, 8.0, 72.0, 600.0 + 10.0 * line as f32, &[mark, PROSE[line % 7]].concat())
    };
    assert_eq!(kinds(&read((0..11).fold(body(), note).into_pdf())), ["paragraph", "footnote"]);
}

#[test]
fn sets_running_text_apart_and_reads_the_printed_page_numbers() {
    let printed = ["", "ii", "iii", "1", "2", "", "4"];
    let pages = printed.map(|n| body().text(72.0, 40.0, "Harbour Survey").text(300.0, 760.0, n));
    let document = read(pdf(pages));
    assert_eq!(texts_of(&document, "header"), ["Harbour Survey"; 7]);
    assert_eq!(texts_of(&document, "footer"), ["ii", "iii", "1", "2", "4"]);
    assert_eq!(labels(&document), ["i", "ii", "iii", "1", "2", "3", "4"]);
}

#[test]
fn an_offprint_keeps_its_journals_page_numbers() {
    let pages = (127..130).map(|n| body().text(72.0, 760.0, &format!("Tides 12, 2020 | {n}")));
    assert_eq!(labels(&read(pdf(pages))), ["127", "128", "129"]);
}

#[test]
fn takes_page_labels_from_the_file() {
    let (front, annex) = (Ref::new(60), Ref::new(61));
    let formats = |pdf: &mut Pdf| {
        pdf.indirect(front).start::<PageLabel>().style(NumberingStyle::UpperRoman);
        let mut label = pdf.indirect(annex).start::<PageLabel>();
        label.style(NumberingStyle::Arabic).prefix(TextStr("A-")).offset(7);
    };
    let bytes = pdf_with(
        [body(), body(), body()],
        |catalog| _ = catalog.page_labels().nums().insert(0, front).insert(2, annex),
        formats,
    );
    assert_eq!(labels(&read(bytes)), ["I", "II", "A-7"]);
}

#[test]
fn recognises_contents_and_a_bibliography() {
    let dots = ".".repeat(60);
    let entries: [&[&str]; 3] =
        [&["Rivers", &dots, "3"], &["Coasts", &dots, "9"], &["Tides", &dots, "14"]];
    let contents = Page::new().set(BOLD, 14.0, 72.0, 150.0, "Contents");
    let contents = contents.rows(&[72.0, 120.0, 300.0], 180.0, &entries);
    let references = ["[1] First Author. Silt. 2001.", "[2] Second Author. Sand. 2003."];
    let end = body().set(BOLD, 14.0, 72.0, 430.0, "References").lines(72.0, 450.0, &references);
    let document = read(pdf([contents, section(end, 14.0, 510.0, "Appendix")]));
    assert_eq!(texts_of(&document, "contents"), ["Rivers 3\nCoasts 9\nTides 14"]);
    assert_eq!(texts_of(&document, "bibliography"), references);
    assert_eq!(texts_of(&document, "paragraph").len(), 2);
}

#[test]
fn keeps_links_that_lead_to_a_page_or_the_web_and_no_others() {
    let ids = [60, 61, 62, 63].map(Ref::new);
    let links = |pdf: &mut Pdf| {
        let addresses = ["", "https://a.example/", "javascript:alert(1)", "file:///notes"];
        for (id, address) in ids.into_iter().zip(addresses) {
            let mut link = pdf.annotation(id);
            link.subtype(AnnotationType::Link).rect(Rect::new(72.0, 490.0, 100.0, 500.0));
            if address.is_empty() {
                link.pair(Name(b"Dest"), Name(b"tides"));
            } else {
                link.action().action_type(ActionType::Uri).uri(Str(address.as_bytes()));
            }
        }
        let mut named = pdf.destinations(Ref::new(64));
        named.insert(Name(b"tides")).page(page_id(2)).xyz(0.0, 692.0, None);
    };
    let pages = [body().with_entries(move |page| _ = page.annotations(ids)), body()];
    let document = read(pdf_with(pages, |catalog| _ = catalog.destinations(Ref::new(64)), links));
    let targets: Vec<_> = document.pages[0].links.iter().map(|link| link.target.clone()).collect();
    let inside = LinkTarget::Internal(Destination { page: 2, y: 100.0 });
    assert_eq!(targets, [inside, LinkTarget::External("https://a.example/".into())]);
}
