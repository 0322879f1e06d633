//! Past a limit, a file is refused or a page is given up, and the message names the limit. The
//! command runs under a cap on memory and time.

use std::fs::File;

use flowreader::pdf::{self, MAX_FILE_BYTES, MAX_PAGE_GLYPHS, MAX_PAGES, MAX_RENDER_PIXELS};
use pdf_writer::{Filter, Name, Pdf, Rect};

use crate::maker::*;
use crate::support::*;

fn between_good_pages(
    pages: impl IntoIterator<Item = Page>,
    objects: impl FnOnce(&mut Pdf),
) -> Desk {
    let pages = [saying("Before")].into_iter().chain(pages).chain([saying("After")]);
    Desk::with(&pdf_with(pages, |_| {}, objects))
}

#[track_caller]
fn assert_costs_page_two(outcome: &Outcome, cause: &str) {
    let Outcome { status, out, err } = outcome;
    assert!(*status == Some(0) && out.contains("Before") && out.contains("After"), "{outcome:?}");
    assert!(err.starts_with("warning: Page 2: ") && err.contains(cause), "{err}");
    assert_eq!(err.lines().count(), 1, "{err}");
}

/// A second page whose few bytes grow 64-fold at each of `layers` decompressions.
fn bomb(bytes: usize, layers: usize) -> Desk {
    between_good_pages([Page::without_contents()], |pdf| {
        // Each layer ends with the end marks of those inside it, as a literal run, and its own.
        let wrap = |inner: Vec<u8>, _| [vec![inner.len() as u8 - 1], inner, vec![0x80]].concat();
        let data = [vec![0x81; bytes], (1..layers).fold(vec![0x80], wrap)].concat();
        let filters = std::iter::repeat_n(Name(b"RunLengthDecode"), layers);
        pdf.stream(contents_id(2), &data).insert(Name(b"Filter")).array().items(filters);
    })
}

/// Pages that draw a form that draws itself ten times, which no depth limit makes finite.
fn endless(pages: usize) -> Desk {
    let pages = (0..pages).map(|_| Page::new().own_object([0.0, 0.0, 1.0, 1.0]));
    between_good_pages(pages, |pdf| {
        let content = b"/Object Do ".repeat(10);
        pdf.form_xobject(OWN_OBJECT, &content).bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
    })
}

#[test]
fn refuses_a_file_that_is_too_large_without_loading_it() {
    let desk = Desk::with(b"");
    let sparse = File::create(desk.folder.path().join("file.pdf")).unwrap();
    sparse.set_len(8 * MAX_FILE_BYTES).unwrap();
    desk.extract(&[]).assert_refused("The file has 8192 MiB; the limit is 1024 MiB.");
}

#[test]
fn reads_five_thousand_pages_and_refuses_more_than_the_limit() {
    let numbered = |count| pdf((1..=count).map(|page| saying(&format!("Leaf {page}"))));
    assert!(Desk::with(&numbered(5000)).extract(&[]).out.ends_with("Leaf 5000\n"));
    Desk::with(&numbered(MAX_PAGES + 1)).extract(&[]).assert_refused("the limit is 20000");
}

#[test]
fn a_page_that_decompresses_too_far_costs_that_page() {
    assert_costs_page_two(&bomb(18, 4).extract(&[]), "the limit of 256 MiB");
}

#[test]
#[cfg(target_os = "linux")]
fn a_page_that_exhausts_memory_costs_that_page() {
    assert_costs_page_two(&bomb(2, 7).extract(&[]), "the limit of 2 GiB of memory");
}

#[test]
fn an_endless_page_costs_that_page() {
    assert_costs_page_two(&endless(1).extract(&["--page-timeout", "3"]), "the limit of 3 s");
}

#[test]
fn a_picture_with_too_many_pixels_costs_its_page() {
    let page = Page::new().own_object([0.0, 0.0, WIDTH, HEIGHT]);
    let desk = between_good_pages([page], |pdf| write_picture(pdf, OWN_OBJECT, [60_000; 2], &[0]));
    assert_costs_page_two(&desk.extract(&[]), "the limit of 200 megapixels");
}

#[test]
fn a_page_with_too_many_characters_costs_that_page() {
    let page = Page::new().set(REGULAR, 0.001, 72.0, 300.0, &"i".repeat(MAX_PAGE_GLYPHS + 1));
    assert_costs_page_two(&between_good_pages([page], |_| {}).extract(&[]), "the limit of 500000");
}

#[test]
fn a_page_with_damaged_or_missing_content_costs_that_page() {
    let missing = between_good_pages([Page::without_contents()], |_| {});
    let damaged = between_good_pages([Page::without_contents()], |pdf| {
        pdf.stream(contents_id(2), &[0xff; 100]).filter(Filter::FlateDecode);
    });
    for desk in [missing, damaged] {
        assert_costs_page_two(&desk.extract(&[]), "damaged or missing");
    }
}

#[test]
fn deep_nesting_and_a_form_that_draws_itself_do_no_harm() {
    let pages = [Page::without_contents(), Page::new().own_object([0.0, 0.0, 1.0, 1.0])];
    let desk = between_good_pages(pages, |pdf| {
        pdf.stream(
            contents_id(2),
            &["q ", "[", "<< /A "].map(|s| s.repeat(100_000)).concat().into_bytes(),
        );
        pdf.form_xobject(OWN_OBJECT, b"/Object Do").bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
    });
    let outcome = desk.extract(&[]);
    assert!(outcome.status == Some(0) && outcome.out.contains("After"), "{outcome:?}");
}

#[test]
fn a_huge_page_is_rendered_at_a_lower_scale() {
    let page = Page::new().with_entries(|page| _ = page.media_box(Rect::new(0.0, 0.0, 1e6, 1e4)));
    let image = pdf::Pdf::open(page.into_pdf(), None).unwrap().render(1, None, 10.0).unwrap();
    assert!((1..=MAX_RENDER_PIXELS).contains(&(image.width * image.height)));
}

#[cfg(target_os = "linux")]
mod crashes {
    use std::process::{Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use super::*;

    /// Aborts each child that has spent a while on one page, as a panic there would.
    fn extract_aborting_busy_children(desk: &Desk) -> Outcome {
        let mut command = desk.command(&["--page-timeout", "600"]);
        let mut parent = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let parent_id = parent.id();
        let busy_child = |entry: fs::DirEntry| {
            let status = fs::read_to_string(entry.path().join("stat")).ok()?;
            let fields = status.rsplit_once(") ")?.1.split(' ').map(|field| field.parse().ok());
            let fields: Vec<Option<u32>> = fields.collect();
            let (parent, ticks) = (fields[1], fields[11]);
            (parent == Some(parent_id) && ticks > Some(30)).then(|| entry.file_name())
        };
        while parent.try_wait().unwrap().is_none() {
            for child in fs::read_dir("/proc").unwrap().flatten().filter_map(busy_child) {
                Command::new("sh").args(["-c", "kill -ABRT $0"]).arg(child).output().unwrap();
            }
            thread::sleep(Duration::from_millis(20));
        }
        parent.wait_with_output().unwrap().into()
    }

    #[test]
    fn each_crash_costs_only_its_page() {
        let Outcome { status, out, err } = extract_aborting_busy_children(&endless(6));
        assert!(status == Some(0) && out.contains("Before") && out.contains("After"), "{err}");
        let warning = |page| format!("warning: Page {page}: It is damaged in a way that stopped");
        assert!((2..=7).all(|page| err.contains(&warning(page))), "{err}");
    }
}
