//! Files within files.

use flowreader::document::LinkTarget;
use flowreader::pdf::Pdf;

use crate::maker::*;
use crate::support::*;
use crate::syntax::*;

const PORTFOLIO: &str = "/Collection << >>";

fn holding(kind: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let names: String = (60..)
        .zip(files)
        .map(|(id, (name, _))| format!("({name}) << /F ({name}) /EF << /F {id} 0 R >> >>"))
        .collect();
    let streams: Vec<_> = (60..).zip(files).map(|(id, (_, data))| (id, stream("", data))).collect();
    let entries = format!("{kind} /Names << /EmbeddedFiles << /Names [{names}] >> >>");
    with_objects(vec![saying("Cover")], &entries, &streams)
}

fn warnings(bytes: Vec<u8>) -> Vec<String> {
    Pdf::open(bytes, None).unwrap().info().warnings.into_iter().map(|w| w.message).collect()
}

#[test]
fn the_files_of_a_portfolio_are_further_pages() {
    let first = pdf([saying("Kiln"), saying("Glaze")]);
    let link = format!("/Subtype /Link /Rect [9 9 29 29] /Dest [{} 0 R /Fit]", page_id(1).get());
    let second = annotated(saying("Clay"), &[&link], "", &[]);
    let bytes = holding(PORTFOLIO, &[("a.pdf", &first), ("b.pdf", &second)]);

    let document = read(bytes.clone());
    assert_eq!(texts(&document), ["Cover", "Kiln", "Glaze", "Clay"]);
    let outline = document.outline.iter().map(|entry| (&*entry.title, entry.destination.page));
    assert_eq!(outline.collect::<Vec<_>>(), [("a.pdf", 2), ("b.pdf", 4)]);
    assert!(matches!(document.pages[3].links[0].target, LinkTarget::Internal(to) if to.page == 4));

    let render = |bytes, page| Pdf::open(bytes, None).unwrap().render(page, None, 0.5).ok();
    assert!(render(bytes.clone(), 3) == render(first, 2));
    assert!(render(bytes.clone(), 5).is_none() && warnings(bytes).is_empty());
}

#[test]
fn reports_the_attachments_that_are_not_read() {
    let (plain, locked) = (saying("Kiln").into_pdf(), include_bytes!("fixtures/rc4.pdf"));
    let ordinary = holding("", &[("a.pdf", &plain)]);
    assert_eq!(said(ordinary.clone()), "Cover");
    let pin = "/Subtype /FileAttachment /Rect [9 9 29 29] /FS << /F (a.pdf) /EF << /F 60 0 R >> >>";
    let files = [
        (ordinary, "only a portfolio's"),
        (annotated(saying("Cover"), &[pin], "", &[(60, stream("", &plain))]), "only a portfolio's"),
        (holding(PORTFOLIO, &[("a.pdf", b"1,2,3")]), "only PDFs"),
        (holding(PORTFOLIO, &[("a.pdf", locked)]), "password"),
        (holding(PORTFOLIO, &[("a.pdf", &plain[..40])]), "damaged"),
    ];
    for (bytes, cause) in files {
        let [warning] = &warnings(bytes)[..] else { panic!("no single warning of {cause}") };
        assert!(["attach", "a.pdf", cause].iter().all(|part| warning.contains(part)), "{warning}");
    }
}

#[test]
fn portfolios_nest_only_so_deep() {
    let nested =
        (0..5).fold(saying("Kiln").into_pdf(), |inner, _| holding(PORTFOLIO, &[("a.pdf", &inner)]));
    assert_eq!(Pdf::open(nested.clone(), None).unwrap().page_count(), 4);
    assert!(warnings(nested)[0].contains("limit"));
}
