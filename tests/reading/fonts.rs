//! Glyphs whose fonts say too little of them, or the wrong thing, and scripts that reorder them.

use flowreader::pdf::Pdf;
use hayro_interpret::font::StandardFont;
use pdf_writer::{Content, Name, Str, TextStr};

use crate::maker::*;
use crate::syntax::*;

const OWN: Name<'_> = Name(b"Font");

fn showing(codes: &[u8]) -> Page {
    Page::new().draw(|content| {
        content.begin_text().set_font(OWN, BODY).next_line(72.0, 500.0).show(Str(codes)).end_text()
    })
}

/// A file whose own font has these entries. Object 60 is a program, and 61 a Unicode map.
fn with_font(page: Page, entries: &str, map: &str) -> Vec<u8> {
    // One more byte makes it a program that no standard font has.
    let program = [(*StandardFont::TimesRoman.get_font_data().0).as_ref(), &[0]].concat();
    let map =
        format!("1 begincodespacerange <00> <FF> endcodespacerange 9 beginbfchar {map} endbfchar");
    let font = (OWN_FONT.get(), format!("<< /Type /Font {entries} >>"));
    with_objects(vec![page], "", &[font, (60, stream("", program)), (61, stream("", map))])
}

fn widths(width: u32) -> String {
    format!("/FirstChar 0 /LastChar 255 /Widths [{}]", format!("{width} ").repeat(256))
}

fn embedded(name: &str, entries: &str) -> String {
    let descriptor = "/FontDescriptor << /FontFile3 60 0 R >>";
    format!("/Subtype /Type1 /BaseFont /{name} {descriptor} {} {entries}", widths(500))
}

/// What a page in a font of two-byte codes says, where each glyph has one of these texts or none.
fn glyphs_meaning(texts: &[Option<&str>], marks: &[usize], actual: Option<&str>) -> String {
    let entry = |(code, text): (usize, &Option<&str>)| {
        let units: String = (*text)?.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
        Some(format!("<{:04X}> <{units}> ", 0x4000 + code))
    };
    let map: String = texts.iter().enumerate().filter_map(entry).collect();
    let marks: String = marks.iter().map(|code| format!("{} [0] ", 0x4000 + code)).collect();
    let font = format!(
        "/Subtype /Type0 /Encoding /Identity-H /ToUnicode 61 0 R /DescendantFonts \
         [<< /Subtype /CIDFontType0 /DW 500 /W [{marks}] /FontDescriptor << /FontFile3 60 0 R >> >>]"
    );
    let page = Page::new().draw(|content| {
        let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
        let mut properties = span.properties();
        actual.map(|text| properties.actual_text(TextStr(text)));
        drop(properties);
        drop(span);
        let codes: Vec<u8> = (0..texts.len() as u8).flat_map(|code| [0x40, code]).collect();
        content.begin_text().set_font(OWN, BODY).next_line(72.0, 500.0).show(Str(&codes)).end_text()
    });
    said(with_font(page.draw(Content::end_marked_content), &font, &map))
}

#[test]
fn reads_the_names_of_a_pi_font_and_makes_nothing_of_unknown_ones() {
    let font = embedded("Pi", "/Encoding << /Differences [2 /H11002 /H9262 56 /H77777] >>");
    assert_eq!(said(with_font(showing(b"\x0212 \x03g 8"), &font, "")), "−12 μg \u{fffd}");

    let font = embedded("MathematicalPi-One", "");
    assert_eq!(said(with_font(showing(b"265"), &font, "")), "−±=");
}

#[test]
fn asks_the_program_what_the_map_does_not_tell() {
    let font = embedded("Body", "/ToUnicode 61 0 R");
    assert_eq!(said(with_font(showing(b"Sea"), &font, "<53> <E001> <65> <0002>")), "Sea");
    assert_eq!(said(with_font(showing(b"Sea"), &font, "<53> <0054>")), "Tea");
}

#[test]
fn an_unknown_glyph_keeps_its_box() {
    let page = Page::new().set(UNMAPPED, BODY, 72.0, 300.0, "\u{4}");
    let content = Pdf::open(page.into_pdf(), None).unwrap().content(1).unwrap();
    assert_eq!(content.text, "\u{fffd}");
    assert_eq!((content.glyphs[0].origin, content.glyphs[0].advance), ([72.0, 300.0], 5.0));
}

#[test]
fn reads_private_characters_by_the_font_that_has_them() {
    let read = |font: &str| {
        let font = format!("{font} /ToUnicode 61 0 R");
        said(with_font(showing(b"m\xb1\xb3"), &font, "<6D> <F06D> <B1> <F0B1> <B3> <F0B3>"))
    };
    assert_eq!(read("/Subtype /Type1 /BaseFont /Symbol"), "μ±≥");
    assert_eq!(read(&embedded("ABCDEF+SymbolMT", "")), "μ±≥");
    assert_eq!(read(&format!("/Subtype /TrueType /BaseFont /SymbolMT {}", widths(549))), "μ±≥");
    assert!(!read(&embedded("Wingdings", "")).contains(['μ', '±', '≥']));
    assert_eq!(said(with_font(showing(b"mg"), &embedded("SegoeUISymbol", ""), "")), "mg");
}

#[test]
fn reads_the_ligatures_of_tex_but_not_its_formulas_as_such() {
    let read = |codes: &[u8], width: fn(u8) -> u32| {
        let names: String = codes.iter().map(|code| format!("{code} /a{code} ")).collect();
        let widths: String = (0..=255).map(|code| format!("{} ", width(code))).collect();
        let font = format!(
            "/Subtype /Type3 /FontMatrix [0.001 0 0 0.001 0 0] /FirstChar 0 /LastChar 255 \
             /Widths [{widths}] /Encoding << /Differences [{names}] >>"
        );
        said(with_font(showing(codes), &font, ""))
    };
    assert_eq!(read(b"\x10\x1crst\x11 \x1dood caf\xe9", |_| 500), "“first” flood café");
    assert_eq!(read(b"\x0crst o\x0ece", |_| 500), "first office");
    assert_eq!(read(b"\x0cxyz", |code| 400 + u32::from(code)), "\u{fffd}xyz");
}

#[test]
fn reads_chinese_in_a_font_that_claims_to_be_western() {
    let read = |name: &str| {
        let entries = format!("/BaseFont /{name} /Encoding /WinAnsiEncoding {}", widths(500));
        said(with_font(showing(b"\xc4\xbf\xc2\xbc"), &format!("/Subtype /TrueType {entries}"), ""))
    };
    assert_eq!(read("#CB#CE#CC#E5"), "目录");
    assert_eq!(read("Caf#E9"), "Ä¿Â¼");
}

#[test]
fn reads_an_office_font_by_the_order_of_its_glyphs() {
    let read = |name: &str| {
        let font = format!(
            "/Subtype /Type0 /BaseFont /{name} /Encoding /Identity-H \
             /DescendantFonts [<< /Subtype /CIDFontType2 /DW 500 >>]"
        );
        said(with_font(showing(b"\0\x36\0\x48\0\x44"), &font, ""))
    };
    assert_eq!(read("Arial"), "Sea");
    assert_eq!(read("Unheard"), "\u{fffd}".repeat(3));
}

#[test]
fn a_narrow_font_that_is_not_embedded_keeps_its_words_whole() {
    let font =
        format!("/Subtype /TrueType /BaseFont /Narrow /Encoding /WinAnsiEncoding {}", widths(450));
    assert_eq!(said(with_font(showing(b"Warm MEADOW"), &font, "")), "Warm MEADOW");
}

#[test]
fn further_glyphs_of_a_syllable_add_nothing() {
    assert_eq!(glyphs_meaning(&[Some("कि"), None, Some("ला")], &[], None), "किला");
    assert_eq!(glyphs_meaning(&[Some("a"), Some(""), Some("b")], &[], None), "ab");
    assert_eq!(glyphs_meaning(&[Some("\u{fffd}\u{fffd}"); 9], &[], Some("किताबें")), "किताबें");
    // Its program draws nothing for it, so one with no syllable to belong to is a space.
    assert_ne!(glyphs_meaning(&[Some("क"), None, Some("ल")], &[], None), "कल");
}

#[test]
fn a_mark_that_repeats_its_syllable_adds_nothing_but_a_second_syllable_does() {
    let dog = [Some("কু"), Some("কু"), Some("কু"), Some("কু"), Some("র")];
    assert_eq!(glyphs_meaning(&dog, &[1, 3], None), "কুকুর");
    assert_eq!(glyphs_meaning(&dog[2..], &[], None), "কুকুর");
}

#[test]
fn puts_signs_that_are_drawn_out_of_turn_in_the_order_of_reading() {
    let read = |texts: &[&str], marks| {
        glyphs_meaning(&texts.iter().copied().map(Some).collect::<Vec<_>>(), marks, None)
    };
    assert_eq!(read(&["ि", "स्", "थ", "ि", "त"], &[]), "स्थिति");
    assert_eq!(read(&["व", "ष", "ा", "र्"], &[3]), "वर्षा");
    assert_eq!(read(&["ெ", "க", "ா", "டி"], &[]), "கொடி");
    // These are in order already.
    assert_eq!(read(&["स्", "थ", "ि", "त", "ि"], &[]), "स्थिति");
}

#[test]
fn reads_hebrew_that_is_drawn_from_the_right() {
    let page = Page::new().within(
        |content| content.set_char_spacing(-BODY),
        |page| page.set(UNICODE, BODY, 300.0, 300.0, "סירות"),
    );
    assert_eq!(said(page.into_pdf()), "סירות");
}
