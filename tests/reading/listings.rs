//! Code, and the other things that are typed in fixed pitch.

use flowreader::document::Document;
use pdf_writer::Name;

use crate::maker::*;
use crate::support::*;

fn typed(page: Page, first_baseline: f32, lines: &[&str]) -> Page {
    let baselines = (0..).map(|index| first_baseline + PITCH * index as f32);
    baselines.zip(lines).fold(page, |page, (y, line)| page.set(Name(b"Font"), BODY, 72.0, y, line))
}

fn read_in_courier(page: Page) -> Document {
    let courier = |pdf: &mut pdf_writer::Pdf| {
        let mut font = pdf.type1_font(OWN_FONT);
        font.base_font(Name(b"Courier")).encoding_predefined(Name(b"WinAnsiEncoding"));
    };
    read(pdf_with([page], |_| {}, courier))
}

fn after_prose(lines: &[&str]) -> Document {
    read_in_courier(typed(Page::new().lines(72.0, 150.0, &PROSE), 270.0, lines))
}

const PROGRAM: [&str; 6] = [
    "fn depth(tide: f32) -> f32 {",
    "    let silt  = 0.4;   // metres",
    "    let swell = 1.2;   // at most",
    "",
    "    tide - silt - swell",
    "}",
];

#[test]
fn keeps_the_line_ends_and_indents_of_code() {
    for document in [after_prose(&PROGRAM), read_in_courier(typed(Page::new(), 270.0, &PROGRAM))] {
        assert_eq!(texts_of(&document, "code"), [PROGRAM.join("\n")]);
    }
}

#[test]
fn knows_code_without_signs_by_its_face() {
    let settings = ["harbour:", "  berths: 12", "  pilots:", "    - north"];
    assert_eq!(texts_of(&after_prose(&settings), "code"), [settings.join("\n")]);
}

#[test]
fn leaves_out_the_numbers_of_a_listing() {
    let document = after_prose(&["1  if tide > 2:", "2      sail(boat)", "3  moor(boat)"]);
    assert_eq!(texts_of(&document, "code"), ["if tide > 2:\n    sail(boat)\nmoor(boat)"]);
}

#[test]
fn a_typewritten_letter_is_not_code() {
    let opening = ["Harbour Office", "4 Quay Street", "", "Dear Sir(s),", ""];
    let letter = [&opening[..], &PROSE, &["", "    Yours faithfully,", "    A. Pilot"]].concat();
    let document = read_in_courier(typed(Page::new(), 150.0, &letter));
    assert!(of_kind(&document, "code").is_empty());
    assert!(texts(&document).contains(&&*PROSE.join(" ")));
    assert!(of_kind(&after_prose(&PROSE), "code").is_empty());
}

#[test]
fn a_typed_table_is_not_code() {
    let rows = ["fish      2020    2021", "cod        410     385", "sole        96     120"];
    let document = after_prose(&rows);
    assert_eq!(kinds(&document), ["paragraph", "table"]);
}

#[test]
fn a_japanese_sentence_that_opens_with_a_typed_name_is_no_code() {
    let page = typed(Page::new().lines(72.0, 150.0, &PROSE), 270.0, &["tide_file()"]);
    let page = page.set(JAPANESE, BODY, 72.0 + 11.0 * 0.6 * BODY, 270.0, "は潮の高さを返します。");
    assert_eq!(texts_of(&read_in_courier(page), "code"), [""; 0]);
}
