//! Comments, typed notes, tick boxes and the values of forms.

use flowreader::document::Rect;
use flowreader::pdf::Pdf;

use crate::maker::*;
use crate::support::*;
use crate::syntax::*;

/// A box that follows a short label at the place of [`saying`].
const BOX: &str = "/Rect [104 488 204 502]";
const OUTDATED: &str = "/AcroForm << /NeedAppearances true >>";

/// Object 60, a form for [`BOX`] that says this.
fn appearance(text: &str) -> (i32, String) {
    let instructions = format!("BT /Helvetica 10 Tf 2 4 Td ({text}) Tj ET");
    (60, stream("/Subtype /Form /BBox [0 0 100 14]", instructions))
}

fn field(entries: &str, drawn: &str, form: &str) -> Vec<u8> {
    let widget = format!("/Subtype /Widget {BOX} /AP << /N 60 0 R >> {entries}");
    annotated(saying("Price:"), &[&widget], form, &[appearance(drawn)])
}

#[test]
fn reads_comments_after_the_page_and_cites_what_they_mark() {
    let comments = [
        "/Subtype /Text /Rect [100 676 116 692] /Contents (Ask the\\rharbour master.)",
        "/Subtype /Highlight /Rect [72 688 150 702] /RC (<p>It is <b>two</b> hills.</p>)",
    ];
    let document = read(annotated(Page::new().lines(72.0, 100.0, &PROSE), &comments, "", &[]));
    assert_eq!(texts(&document), [&PROSE.join(" "), "Ask the harbour master.", "It is two hills."]);
    assert_eq!(document.pages[0].blocks[1].rect, Rect::new(100.0, 100.0, 116.0, 116.0));
}

#[test]
fn takes_nothing_else_for_a_comment() {
    let others = [
        "/Subtype /Text /Rect [9 9 29 29] /F 2 /Contents (Hidden)",
        "/Subtype /Popup /Rect [9 9 29 29] /Contents (Repeated)",
        "/Subtype /Link /Rect [9 9 29 29] /Contents (Described)",
        "/Subtype /Text /Rect [9 9 29 29] /StateModel (Review) /Contents (Accepted)",
        "/Subtype /Highlight /Rect [70 488 120 502] /Contents (Low tide)",
    ];
    assert_eq!(said(annotated(saying("Low tide"), &others, "", &[])), "Low tide");
}

#[test]
fn reads_a_typed_note_once_with_or_without_an_appearance() {
    let note = format!("/Subtype /FreeText {BOX} /DA (/Helv 10 Tf) /Contents (Paid in May)");
    assert_eq!(said(annotated(Page::new(), &[&note], "", &[])), "Paid in May");
    let drawn = format!("{note} /AP << /N 60 0 R >>");
    assert_eq!(said(annotated(Page::new(), &[&drawn], "", &[appearance("Paid")])), "Paid");
}

#[test]
fn draws_what_a_file_leaves_to_the_viewer() {
    let render = |bytes| Pdf::open(bytes, None).unwrap().render(1, None, 1.0).unwrap();
    let note = format!("/Subtype /FreeText {BOX} /Contents (Paid in May)");
    assert!(render(annotated(Page::new(), &[&note], "", &[])).rgba.iter().any(|&part| part < 128));

    let filled = |drawn, form| render(field("/FT /Tx /V (640)", drawn, form));
    assert!(filled("125", OUTDATED) == filled("138", OUTDATED));
    assert!(filled("125", "") != filled("138", ""));
}

#[test]
fn an_annotation_hides_text_only_if_it_is_opaque() {
    let black = [(60, stream("/Subtype /Form /BBox [0 0 1 1]", "0 0 1 1 re f"))];
    let under = |entries: &str| {
        let annotation = format!("/Rect [92 488 120 502] {entries}");
        said(annotated(saying("Low tide"), &[&annotation], "", &black))
    };
    assert_eq!(under("/Subtype /Square /AP << /N 60 0 R >>"), "Low");
    assert_eq!(under("/Subtype /Square /IC [0]"), "Low");
    assert_eq!(under("/Subtype /Square /IC [0] /CA 0.3"), "Low tide");
    assert_eq!(under("/Subtype /Square"), "Low tide");
    assert_eq!(under("/Subtype /Highlight /AP << /N 60 0 R >>"), "Low tide");
}

#[test]
fn puts_a_box_before_the_label_of_each_tick() {
    let tick = |entries: &str, form: &str| {
        let states = "/AP << /N << /Yes 60 0 R /Off 60 0 R >> >>";
        let widget = format!("/Subtype /Widget /Rect [56 490 67 501] {states} {entries}");
        let group = (61, "<< /FT /Btn /Ff 32768 /V /Other >>".to_owned());
        said(annotated(saying("Courier"), &[&widget], form, &[appearance("4"), group]))
    };
    assert_eq!(tick("/FT /Btn /V /Yes /AS /Yes", ""), "☒ Courier");
    assert_eq!(tick("/FT /Btn /V /Off /AS /Off", ""), "☐ Courier");
    assert_eq!(tick("/FT /Btn /V /Yes /AS /Off", OUTDATED), "☒ Courier");
    assert_eq!(tick("/Parent 61 0 R /AS /Off", OUTDATED), "☐ Courier");
    assert_eq!(said(field("/FT /Btn /Ff 65536", "Send", "")), "Price: Send");
}

#[test]
fn reads_the_current_value_of_an_outdated_form() {
    assert_eq!(said(field("/FT /Tx /V (640)", "125", OUTDATED)), "Price: 640");
    assert_eq!(said(field("/FT /Tx /V ()", "125", OUTDATED)), "Price:");
    let choice = "/FT /Ch /V (b) /Opt [[(a) (Low)] [(b) (High)]]";
    assert_eq!(said(field(&format!("{choice} /Ff 131072"), "Low", OUTDATED)), "Price: High");
    let comb = "/FT /Tx /Ff 16777216 /V (640)";
    assert_eq!(said(field(comb, "6   4   0", "")), "Price: 640");
    assert_eq!(said(field(choice, "Low High", "")), "Price: High");
}

#[test]
fn keeps_an_appearance_that_viewers_show() {
    assert_eq!(said(field("/FT /Tx /V (640)", "125", "")), "Price: 125");
    assert_eq!(said(field("/FT /Tx /V (1640.5)", "$1,640.50", OUTDATED)), "Price: $1,640.50");
}

#[test]
fn reads_a_value_in_the_place_of_the_blank_that_it_fills() {
    let page = saying("Price: __________________ crowns").lines(72.0, 330.0, &PROSE);
    let widget = format!("/Subtype /Widget {BOX} /FT /Tx /V (six hundred and forty)");
    let document = read(annotated(page, &[&widget], "", &[]));
    assert_eq!(texts(&document)[0], "Price: six hundred and forty crowns");

    let flattened = saying("Price:").text(106.0, 300.0, "six hundred and forty");
    assert_eq!(said(annotated(flattened, &[&widget], "", &[])), "Price: six hundred and forty");
}

#[test]
fn a_printed_box_stays_with_its_label() {
    let options = [("☒", "Annual report"), ("☐", "Half-year report"), ("☐", "Final report")];
    let page = (0..).zip(options).fold(Page::new(), |page, (row, (tick, label))| {
        let y = 300.0 + 16.0 * row as f32;
        page.set(UNICODE, BODY, 72.0, y, tick).text(100.0, y, label)
    });
    let document = read(page.into_pdf());
    assert!(tables(&document).is_empty() && texts(&document)[0].starts_with("☒ Annual report"));
}
