//! Words, lines, paragraphs and their order.

use flowreader::document::TextSource;
use flowreader::pdf::{CjkFont, Pdf};
use hayro_interpret::font::StandardFont;
use pdf_writer::types::{AnnotationType, TextRenderingMode};
use pdf_writer::{Name, Rect, Ref, Str, TextStr};

use crate::maker::*;
use crate::support::*;

const OWN: Name<'_> = Name(b"Font");

#[test]
fn joins_lines_and_parts_paragraphs() {
    let page = Page::new().lines(72.0, 100.0, &PROSE).lines(72.0, 210.0, &PROSE);
    assert_eq!(texts(&read(page.into_pdf())), [PROSE.join(" "), PROSE.join(" ")]);
}

#[test]
fn finds_spaces_that_are_only_gaps_and_ignores_kerning() {
    let page = Page::new().draw(|content| {
        content.begin_text().set_font(REGULAR, BODY).next_line(72.0, 500.0);
        (content.show_positioned().items().show(Str(b"W")).adjust(80.0).show(Str(b"ater")))
            .adjust(-280.0)
            .show(Str(b"level"));
        content.end_text()
    });
    assert_eq!(texts(&read(page.into_pdf())), ["Water level"]);
}

#[test]
fn reads_columns_down_however_they_are_drawn() {
    let other = PROSE.map(|line| line.replace("the", "our"));
    let other = other.each_ref().map(String::as_str);
    let title = || Page::new().set(BOLD, 20.0, 150.0, 100.0, "A title across both columns");
    let down = title().lines(72.0, 140.0, &PROSE).lines(320.0, 140.0, &other);
    let backwards = title().lines(320.0, 140.0, &other).lines(72.0, 140.0, &PROSE);
    let across = (0..8).fold(title(), |page, line| {
        page.row(REGULAR, &[72.0, 320.0], 140.0 + PITCH * line as f32, &[PROSE[line], other[line]])
    });
    for page in [down, backwards, across] {
        let document = read(page.into_pdf());
        assert_eq!(texts(&document)[1..], [PROSE.join(" "), other.join(" ")]);
        assert_eq!(kinds(&document), ["heading", "paragraph", "paragraph"]);
    }
}

#[test]
fn keeps_a_sidebar_out_of_the_text_beside_it() {
    let aside = ["Tides turn twice", "a day, and later", "each day."];
    let page = Page::new().lines(72.0, 140.0, &PROSE).fill([310.0, 150.0, 410.0, 200.0]);
    let document = read(page.lines(320.0, 164.0, &aside).into_pdf());
    assert_eq!(texts(&document), [PROSE.join(" "), aside.join(" ")]);
}

#[test]
fn mends_broken_words_but_keeps_the_hyphen_of_a_compound() {
    let lines =
        ["The long-term plan for the har-", "bour is to take out a long-", "term loan this year."];
    let document = read(Page::new().lines(72.0, 300.0, &lines).into_pdf());
    let text = "The long-term plan for the harbour is to take out a long-term loan this year.";
    assert_eq!(texts(&document), [text]);

    let at = text.find("harbour").unwrap();
    assert_eq!(document.pages[0].blocks[0].line_rects(at..at + 7).len(), 2);
}

#[test]
fn keeps_every_hyphen_where_lines_break_only_in_compounds() {
    let lines = [
        "The long-term plan of the well-known port is a long-",
        "term loan from a lender in the north that is a well-",
        "known one, and that has long been asking for a pre-",
        "tax share of all that the harbour takes in as fees.",
    ];
    let document = read(Page::new().lines(72.0, 300.0, &lines).into_pdf());
    assert_eq!(texts(&document), [lines.concat()]);
}

#[test]
fn puts_a_note_mark_that_is_drawn_later_after_its_word() {
    let page = saying("The ferry  runs daily").set(REGULAR, 6.0, 113.0, 296.0, "4");
    assert_eq!(texts(&read(page.into_pdf())), ["The ferry ⁴ runs daily"]);
}

#[test]
fn spells_out_ligatures() {
    let page = Page::new().set(UNICODE, BODY, 72.0, 300.0, "oﬃce ﬂoor");
    assert_eq!(texts(&read(page.into_pdf())), ["office floor"]);
}

#[test]
fn places_words_on_the_page_as_it_is_displayed() {
    let corners =
        [(0, [50.0, 100.0]), (90, [500.0, 50.0]), (180, [350.0, 500.0]), (270, [100.0, 350.0])];
    for (degrees, [x, y]) in corners {
        let page = Page::new().lines(150.0, 192.0, &PROSE).text(10.0, 20.0, "Cropped away");
        let page = page.with_entries(move |page| {
            page.rotate(degrees).crop_box(Rect::new(100.0, 100.0, 500.0, 700.0));
        });
        let document = read(page.into_pdf());
        assert_eq!(texts(&document), [PROSE.join(" ")], "at {degrees}°");

        let first = document.pages[0].blocks[0].words[0].rect.grown(0.1);
        assert!(
            (first.x0..first.x1).contains(&x) && (first.y0..first.y1).contains(&y),
            "{first:?}"
        );
    }
}

#[test]
fn reads_overprinted_and_outlined_text_once_and_as_bold() {
    let overprinted = Page::new().text(72.0, 200.0, "Small mills").text(72.3, 200.0, "Small mills");
    let outlined = Page::new()
        .draw(|content| content.set_text_rendering_mode(TextRenderingMode::FillStroke))
        .text(72.0, 200.0, "Small mills")
        .draw(|content| content.set_text_rendering_mode(TextRenderingMode::Fill));
    for page in [overprinted, outlined] {
        let document = read(page.lines(72.0, 220.0, &PROSE).into_pdf());
        assert_eq!(texts_of(&document, "heading"), ["Small mills"]);
    }
}

#[test]
fn reads_japanese_across_and_down() {
    let [first, second] = ["川は北の山から流れ出して三つの", "谷を通り海に注ぐ。"];
    let across = Page::new().set(JAPANESE, BODY, 72.0, 300.0, first);
    let across = across.set(JAPANESE, BODY, 72.0, 314.0, second);
    let down = Page::new().set(VERTICAL, BODY, 400.0, 300.0, first);
    let down = down.set(VERTICAL, BODY, 386.0, 300.0, second);
    for page in [across, down] {
        assert_eq!(texts(&read(page.into_pdf())), [[first, second].concat()]);
    }
}

#[test]
fn asks_for_a_japanese_font_only_when_a_page_lacks_one() {
    let japanese = Page::new().set(JAPANESE, BODY, 72.0, 300.0, "川");
    let mut file = Pdf::open(pdf([saying("River"), japanese]), None).unwrap();
    file.render(1, None, 0.2).unwrap();
    assert_eq!(file.wanted_font(), None);
    file.render(2, None, 0.2).unwrap();
    assert_eq!(file.wanted_font(), Some(CjkFont::Ja));

    file.add_font(CjkFont::Ja, program(StandardFont::Helvetica));
    file.render(2, None, 0.2).unwrap();
    assert_eq!(file.wanted_font(), None);
}

/// Right-to-left text, in the order in which it is drawn.
fn backwards(text: &str) -> String {
    text.chars().rev().collect()
}

#[test]
fn reads_hebrew_from_the_right_and_its_numbers_from_the_left() {
    let drawn = format!("{} 120 {} {}", backwards("סירות"), backwards("יש"), backwards("בנמל"));
    let page = Page::new().set(UNICODE, BODY, 300.0, 300.0, &drawn);
    assert_eq!(texts(&read(page.into_pdf())), ["בנמל יש 120 סירות"]);
}

#[test]
fn a_right_to_left_line_has_its_brackets_and_stop_around_a_number() {
    for number in [".(120)", ".)120("] {
        let drawn = format!("{number} {} {}", backwards("סירות"), backwards("בנמל"));
        let page = Page::new().set(UNICODE, BODY, 300.0, 300.0, &drawn);
        assert_eq!(texts(&read(page.into_pdf())), ["בנמל סירות (120)."]);
    }
}

#[test]
fn the_ends_of_an_arabic_range_are_read_from_the_right() {
    let drawn = format!("1625-1623 {} 1,200 {}", backwards("في"), backwards("وصل"));
    let page = Page::new().set(UNICODE, BODY, 300.0, 300.0, &drawn);
    assert_eq!(texts(&read(page.into_pdf())), ["وصل 1,200 في 1623-1625"]);
}

#[test]
fn a_number_that_ends_a_right_to_left_sentence_opens_no_list() {
    let (first, second) = ("מספר הסירות שעגנו בנמל הגיע", "עד אל");
    let page = Page::new().set(UNICODE, BODY, 300.0, 300.0, &backwards(first));
    let indent = 0.5 * BODY * (first.chars().count() - second.chars().count() - 4) as f32;
    let drawn = format!(".12 {}", backwards(second));
    let page = page.set(UNICODE, BODY, 300.0 + indent, 300.0 + PITCH, &drawn);
    assert_eq!(texts(&read(page.into_pdf())), [format!("{first} {second} 12.")]);
}

#[test]
fn prefers_actual_text_to_the_glyphs() {
    let page = Page::new().text(72.0, 300.0, "Depth in").draw(|content| {
        let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
        span.properties().actual_text(TextStr("µm"));
        drop(span);
        content
    });
    let page = page.text(113.0, 300.0, "um").draw(|content| content.end_marked_content());
    assert_eq!(texts(&read(page.into_pdf())), ["Depth in µm"]);
}

#[test]
fn reads_form_values_but_not_passwords() {
    let page = Page::new().text(72.0, 300.0, "Vessel:").with_entries(|page| {
        page.annotations([Ref::new(60), Ref::new(61)]);
    });
    let fields = |pdf: &mut pdf_writer::Pdf| {
        for (id, y, value, flags) in
            [(60, 488.0, "Morning Star", 0), (61, 400.0, "secret", 1 << 13)]
        {
            let mut field = pdf.annotation(Ref::new(id));
            field.subtype(AnnotationType::Widget).rect(Rect::new(108.0, y, 250.0, y + 14.0));
            field.pair(Name(b"V"), TextStr(value)).pair(Name(b"Ff"), flags);
        }
    };
    assert_eq!(texts(&read(pdf_with([page], |_| {}, fields))), ["Vessel: Morning Star"]);
}

fn program(font: StandardFont) -> Vec<u8> {
    (*font.get_font_data().0).as_ref().to_vec()
}

/// A file whose own font is embedded under this name, with these names for its codes from 1.
fn with_embedded_font(page: Page, name: Name<'_>, glyph_names: &[&str]) -> Vec<u8> {
    let font = |pdf: &mut pdf_writer::Pdf| {
        let (descriptor, file) = (Ref::new(60), Ref::new(61));
        // One more byte makes it a program that no standard font has.
        let bytes = [program(StandardFont::TimesRoman), vec![0]].concat();
        pdf.stream(file, &bytes).pair(Name(b"Subtype"), Name(b"Type1C"));
        pdf.font_descriptor(descriptor).name(name).font_file3(file);
        let mut font = pdf.type1_font(OWN_FONT);
        font.base_font(name).font_descriptor(descriptor);
        font.first_char(0).last_char(255).widths([500.0; 256]);
        let names = glyph_names.iter().map(|name| Name(name.as_bytes()));
        font.encoding_custom().differences().consecutive(1, names);
    };
    pdf_with([page], |_| {}, font)
}

/// This pins the hash by which hayro names a font program.
#[test]
fn knows_the_weight_of_an_embedded_type_1_font() {
    let page = Page::new().set(OWN, BODY, 72.0, 200.0, "Mills").lines(72.0, 220.0, &PROSE);
    let document = read(with_embedded_font(page, Name(b"ABCDEF+CMBX10"), &[]));
    assert_eq!(texts_of(&document, "heading"), ["Mills"]);
}

#[test]
fn reads_glyphs_that_are_named_by_number() {
    let page = Page::new().set(OWN, BODY, 72.0, 300.0, "\u{1}\u{2}\u{3}");
    let document = read(with_embedded_font(page, Name(b"MSTT31c2"), &["G53", "G65", "G61"]));
    assert_eq!(texts(&document), ["Sea"]);
}

#[test]
fn reads_type_3_glyphs_by_their_codes() {
    let font = |pdf: &mut pdf_writer::Pdf| {
        let mut font = pdf.type3_font(OWN_FONT);
        font.bbox(Rect::new(0.0, 0.0, 500.0, 700.0)).matrix([0.001, 0.0, 0.0, 0.001, 0.0, 0.0]);
        font.first_char(0).last_char(255).widths([500.0; 256]).char_procs();
    };
    let page = Page::new().set(OWN, BODY, 72.0, 300.0, "Low tide");
    assert_eq!(texts(&read(pdf_with([page], |_| {}, font))), ["Low tide"]);
}

#[test]
fn leaves_garbage_to_ocr() {
    let wrongly_mapped = "%#$& @!*+ <=>? ]^{| #$%& *+;< !#%& ~}|{ @[]^ &*+; $%#! =>?@";
    let document = read(saying(wrongly_mapped).into_pdf());
    assert_eq!(document.pages[0].source, TextSource::AwaitingOcr);
    assert!(texts(&document).is_empty());

    let glyph_numbers: String = ('\u{3}'..'\u{1f}').collect();
    let unmapped = Page::new().set(UNMAPPED, BODY, 72.0, 300.0, &glyph_numbers);
    assert_eq!(read(unmapped.into_pdf()).pages[0].source, TextSource::AwaitingOcr);
}

#[test]
fn a_label_stays_with_a_value_that_is_drawn_later() {
    let labels = Page::new().text(72.0, 300.0, "Delivery:").text(72.0, 330.0, "Billing:");
    let form = labels.text(160.0, 300.0, "Courier").text(160.0, 330.0, "Monthly");
    assert_eq!(texts(&read(form.into_pdf())).join(" "), "Delivery: Courier Billing: Monthly");
}
