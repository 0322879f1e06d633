//! Pages that OCR reads, with the real `tesseract`.

use flowreader::document::TextSource;
use flowreader::pdf::Pdf;

use crate::maker::*;
use crate::support::*;

const WHOLE_PAGE: [f32; 4] = [0.0, 0.0, WIDTH, HEIGHT];

/// A page of text, and then two with a picture of a page.
fn partly_scanned() -> Vec<u8> {
    let original = Page::new().set(BOLD, 24.0, 72.0, 100.0, "Harbour Survey");
    let original = Pdf::open(original.lines(72.0, 140.0, &PROSE).into_pdf(), None).unwrap();
    let image = original.render_for_ocr(1).unwrap();
    let greys: Vec<u8> = image.rgba.iter().step_by(4).copied().collect();
    let scan = || Page::new().own_object(WHOLE_PAGE);
    let pages = [saying("Typed"), scan(), scan().text(72.0, 600.0, "Stamped on receipt")];
    let size = [image.width, image.height];
    pdf_with(pages, |_| {}, |pdf| write_picture(pdf, OWN_OBJECT, size, &greys))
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
fn reads_a_scan_into_placed_blocks() {
    let desk = Desk::with(&partly_scanned());
    let outcome = desk.extract(&["--json"]);
    assert_eq!(outcome.err, "");
    let pages = &outcome.json()["pages"];
    assert_eq!([&pages[0]["source"], &pages[1]["source"]], ["embedded", "ocr"]);
    let (heading, text) = (&pages[1]["blocks"][0], &pages[1]["blocks"][1]);
    assert_eq!([&heading["kind"], &heading["text"]], ["heading", "Harbour Survey"]);
    assert_eq!(text["text"], PROSE.join(" "));
    for (edge, printed) in [("x0", 72.0), ("y0", 132.0), ("y1", 226.0)] {
        assert!((text["rect"][edge].as_f64().unwrap() - printed).abs() < 3.0, "{text}");
    }
    assert_eq!(pages[2]["blocks"].to_string().matches("Stamped on receipt").count(), 1);
}

#[test]
#[cfg(unix)]
fn what_tesseract_read_is_remembered_for_that_version_alone() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with(&partly_scanned());
    // With a version of its own, and an end to any page that it is given if it is broken.
    let read_by = |version: &str, is_broken: bool| {
        let on_page = if is_broken { "exit 1" } else { ":" };
        let cases = format!("--version) echo {version}; exit;; stdin) {on_page};;");
        let program = desk.folder.path().join("ocr");
        fs::write(&program, format!("#!/bin/sh\ncase $1 in {cases} esac\ntesseract \"$@\""))
            .unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o700)).unwrap();
        let mut ask = std::process::Command::new(env!("CARGO_BIN_EXE_flowreader"));
        ask.args(["ask", "file.pdf", "Which survey?", "--encoder", "none", "--tesseract", "./ocr"]);
        let asked = ask.args(["--cache", "cache"]).current_dir(desk.folder.path()).output();
        [asked.unwrap().into(), desk.extract(&["--tesseract", "./ocr"])]
            .map(|outcome| outcome.out.contains("Harbour Survey"))
    };
    assert_eq!(read_by("5.0", false), [true; 2]);
    assert_eq!(read_by("5.0", true), [true; 2]);
    assert_eq!(read_by("6.0", true), [false; 2]);
}

#[test]
fn says_which_pages_went_unread_and_how_to_mend_that() {
    let desk = Desk::with(&partly_scanned());
    let remedies = [
        (&["--tesseract", "./absent"][..], "apt install tesseract-ocr,"),
        (&["--ocr-language", "eng+no_such"], "apt install tesseract-ocr-no-such"),
        (&["--no-ocr"], "OCR is turned off"),
    ];
    for (options, remedy) in remedies {
        let Outcome { status, out, err } = desk.extract(options);
        assert!(status == Some(0) && out.contains("Typed"), "{err}");
        assert!(err.contains("Pages 2-3 ") && err.contains(remedy), "{err}");
    }
}
