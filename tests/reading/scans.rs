//! What OCR reads, with the real models.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use flowreader::document::{Document, TextSource};
use flowreader::layout::{Draft, Ocr, read_page, sheet};
use flowreader::pdf::Pdf;
use flowreader::{Backend, Code};
use pdf_writer::Name;
use tempfile::TempDir;

use crate::maker::*;
use crate::support::*;

const WHOLE_PAGE: [f32; 4] = [0.0, 0.0, WIDTH, HEIGHT];
const SCAN_SCALE: f32 = 2.5;

/// A folder with the models, by way of the user's cache.
fn models() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut export = Command::new(env!("CARGO_BIN_EXE_flowreader"));
    assert!(export.arg("export-ocr").arg(folder.path()).status().unwrap().success());
    folder
}

/// Reads a file as a program that uses the library does.
fn read_with_ocr(bytes: Vec<u8>) -> Document {
    static OCR: LazyLock<Ocr> = LazyLock::new(|| {
        Ocr::load(&fs::read(models().path().join("models.bin")).unwrap(), &[], &Backend::cpu())
            .unwrap()
    });
    let pdf = Pdf::open(bytes, None).unwrap();
    let mut draft = draft_of(&pdf);
    for page in draft.awaiting_ocr() {
        draft.insert(read_page(&pdf, page, Some(&OCR.read(&sheet(&pdf, page).unwrap()))));
    }
    draft.document()
}

fn draft_of(pdf: &Pdf) -> Draft {
    let mut draft = Draft::new(pdf.info());
    (1..=pdf.page_count()).for_each(|page| draft.insert(read_page(pdf, page, None)));
    draft
}

/// A file of these pages, whose own object is a picture of the original.
fn with_picture_of(original: Page, pages: impl IntoIterator<Item = Page>) -> Vec<u8> {
    let image = Pdf::open(original.into_pdf(), None).unwrap().render(1, None, SCAN_SCALE).unwrap();
    let greys: Vec<u8> = image.rgba.iter().step_by(4).copied().collect();
    pdf_with(
        pages,
        |_| {},
        |pdf| write_picture(pdf, OWN_OBJECT, [image.width, image.height], &greys),
    )
}

fn scan() -> Page {
    Page::new().own_object(WHOLE_PAGE)
}

fn survey() -> Page {
    Page::new().set(BOLD, 24.0, 172.0, 200.0, "Harbour Survey").lines(172.0, 240.0, &PROSE)
}

/// A page of text, and then two with a picture of a page.
fn partly_scanned() -> Vec<u8> {
    with_picture_of(
        survey(),
        [saying("Typed"), scan(), scan().text(72.0, 600.0, "Stamped on receipt")],
    )
}

/// A page, scanned so many degrees clockwise from upright.
fn turned(original: Page, degrees: f32) -> Vec<u8> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let page = Page::new().draw(|content| {
        content.transform([cos, -sin, sin, cos, 0.5 * WIDTH, 0.5 * HEIGHT]);
        content.transform([WIDTH, 0.0, 0.0, HEIGHT, -0.5 * WIDTH, -0.5 * HEIGHT]);
        content.x_object(Name(b"Object"))
    });
    with_picture_of(original, [page])
}

#[test]
fn only_large_pictures_on_pages_with_little_text_await_ocr() {
    let scan = || Page::new().photo(WHOLE_PAGE);
    let illustrated = saying("A thumbnail").photo([72.0, 100.0, 172.0, 200.0]);
    let pages = [scan(), scan().text(72.0, 300.0, "Stamp"), scan().lines(72.0, 300.0, &PROSE)];
    let document = read(pdf(pages.into_iter().chain([illustrated, Page::new()])));
    let awaits = document.pages.iter().map(|page| page.source == TextSource::AwaitingOcr);
    assert_eq!(awaits.collect::<Vec<_>>(), [true, true, false, false, false]);
}

#[test]
fn figures_are_read_after_scans_and_logos_and_backgrounds_are_not() {
    let prose = |page: Page| page.lines(72.0, 500.0, &PROSE);
    let pages = [
        prose(Page::new().photo([72.0, 100.0, 372.0, 300.0])),
        prose(Page::new().photo([72.0, 30.0, 152.0, 70.0])),
        prose(Page::new().photo(WHOLE_PAGE)),
        Page::new().photo(WHOLE_PAGE),
    ];
    assert_eq!(draft_of(&Pdf::open(pdf(pages), None).unwrap()).awaiting_ocr(), [4, 1]);
}

#[test]
fn reads_a_scan_into_placed_blocks() {
    let (desk, models) = (Desk::with(&partly_scanned()), models());
    let outcome = desk.extract(&["--json", "--ocr-models", models.path().to_str().unwrap()]);
    assert_eq!(outcome.err, "");
    let pages = &outcome.json()["pages"];
    assert_eq!([&pages[0]["source"], &pages[1]["source"]], ["embedded", "ocr"]);
    let (heading, text) = (&pages[1]["blocks"][0], &pages[1]["blocks"][1]);
    assert_eq!([&heading["kind"], &heading["text"]], ["heading", "Harbour Survey"]);
    assert_eq!(text["text"], PROSE.join(" "));
    for (edge, printed) in [("x0", 172.0), ("y0", 232.0), ("y1", 326.0)] {
        assert!((text["rect"][edge].as_f64().unwrap() - printed).abs() < 3.0, "{text}");
    }
    assert_eq!(pages[2]["blocks"].to_string().matches("Stamped on receipt").count(), 1);
}

#[test]
fn a_scan_that_is_askew_or_turned_reads_in_order_and_is_marked_where_it_shows() {
    for degrees in [-4.0, 3.0, 90.0, 180.0, 272.0_f32] {
        let document = read_with_ocr(turned(survey(), degrees));
        assert_eq!(texts(&document), ["Harbour Survey", &PROSE.join(" ")], "at {degrees}°");
        // The middle of "Harbour", from that of the page.
        let ([x, y], (sin, cos)) = ([-88.0, -203.0], degrees.to_radians().sin_cos());
        let word = document.pages[0].blocks[0].words[0].rect;
        let shown = [0.5 * WIDTH + x * cos - y * sin, 0.5 * HEIGHT + x * sin + y * cos];
        let off = (word.centre_x() - shown[0]).hypot(word.centre_y() - shown[1]);
        assert!(off < 4.0, "{word:?} at {degrees}°");
    }
}

#[test]
fn long_close_lines_of_a_scan_on_its_side_are_read_whole() {
    let lines = (0..16).map(|at| format!("{} {}", PROSE[at % 8], PROSE[(3 * at + 1) % 7]));
    let lines: Vec<String> = lines.collect();
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    for degrees in [90.0, 271.0] {
        let document = read_with_ocr(turned(Page::new().lines(110.0, 300.0, &lines), degrees));
        assert_eq!(texts(&document).join(" "), lines.join(" "), "at {degrees}°");
    }
}

#[test]
fn one_line_on_its_side_does_not_turn_the_page() {
    let original = survey().draw(|content| content.transform([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]));
    let original = original.text(450.0, HEIGHT + 100.0, "Depth in fathoms");
    let document = read_with_ocr(with_picture_of(original, [scan()]));
    assert_eq!(texts(&document), ["Harbour Survey", &PROSE.join(" "), "Depth in fathoms"]);
}

#[test]
fn light_lettering_on_a_dark_ground_is_read_with_its_numbers() {
    let dark = Page::new().draw(|content| {
        content
            .set_fill_gray(0.25)
            .rect(50.0, 400.0, 400.0, 200.0)
            .fill_nonzero()
            .set_fill_gray(1.0)
    });
    let said = "Sales fell 12.5% to $1,048 in 2019";
    assert_eq!(
        texts(&read_with_ocr(with_picture_of(dark.text(72.0, 300.0, said), [scan()]))),
        [said]
    );
}

#[test]
fn the_text_in_a_figure_joins_a_page_that_has_its_own() {
    let chart = Page::new().set(REGULAR, 24.0, 100.0, 400.0, "Barley 412 tonnes");
    let page = Page::new().own_object([72.0, 60.0, 378.0, 456.0]).lines(72.0, 500.0, &PROSE);
    let document = read_with_ocr(with_picture_of(chart, [page]));
    assert_eq!(kinds(&document), ["figure", "paragraph"]);
    assert_eq!(texts(&document), ["Barley 412 tonnes", &PROSE.join(" ")]);
    assert_eq!(document.pages[0].source, TextSource::Embedded);
}

#[test]
fn struck_text_on_a_picture_is_not_read_back_from_its_pixels() {
    let page = Page::new().photo(WHOLE_PAGE).text(72.0, 280.0, "Rent is due monthly.");
    let page = page.text(72.0, 300.0, "Pets are allowed.").stroke(&[[72.0, 297.0], [148.0, 297.0]]);
    assert_eq!(texts(&read_with_ocr(page.into_pdf())).concat(), "Rent is due monthly.");
}

#[test]
fn an_unknown_bullet_needs_no_warning() {
    let page = Page::new().lines(72.0, 100.0, &PROSE).set(UNMAPPED, BODY, 72.0, 300.0, "\u{3000}");
    let document = read(page.text(86.0, 300.0, "Rope and tar").into_pdf());
    assert_eq!((texts(&document)[1], &document.warnings[..]), ("• Rope and tar", &[][..]));
}

#[test]
fn a_character_of_unknown_meaning_is_read_from_its_picture_or_else_reported() {
    let line = |page: Page, last: &str| page.lines(72.0, 100.0, &PROSE).text(72.0, 300.0, last);
    // The font draws nothing, so the picture under it stands for its glyph.
    let unknown = |page| line(page, "It weighs 7").set(UNMAPPED, BODY, 120.4, 300.0, "\u{3000}");
    let document =
        read_with_ocr(with_picture_of(line(Page::new(), "It weighs 75"), [unknown(scan())]));
    assert_eq!((texts(&document)[1], &document.warnings[..]), ("It weighs 75", &[][..]));

    let document = read_with_ocr(unknown(Page::new()).into_pdf());
    assert_eq!(texts(&document)[1], "It weighs 7\u{fffd}");
    assert_eq!((document.warnings[0].code, document.warnings[0].page), (Code::Illegible, Some(1)));
}

#[test]
fn what_ocr_read_is_remembered_for_its_scripts_alone() {
    let (desk, models) = (Desk::with(&partly_scanned()), models());
    let reads = |folder: &str, language: &str| {
        let outcome = desk.extract(&["--ocr-models", folder, "--ocr-language", language]);
        outcome.out.contains("Harbour Survey")
    };
    assert!(!reads("absent", "eng"));
    assert!(reads(models.path().to_str().unwrap(), "eng"));
    assert!(reads("absent", "deu+fra"));
    assert!(!reads("absent", "kor"));
}

#[test]
fn says_which_pages_went_unread_and_how_to_mend_that() {
    let desk = Desk::with(&partly_scanned());
    let remedies = [
        (&["--ocr-models", "absent"][..], "models.bin cannot be read"),
        (&["--ocr-language", "eng+No/such"], "no model for the language \"No/such\""),
        (&["--no-ocr"], "OCR is turned off"),
    ];
    for (options, remedy) in remedies {
        let Outcome { status, out, err } = desk.extract(options);
        assert!(status == Some(0) && out.contains("Typed"), "{err}");
        assert!(err.contains("Pages 2-3 ") && err.contains(remedy), "{err}");
    }
}
