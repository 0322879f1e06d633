//! What is printed beside or across the text and is no part of it: line numbers and watermarks.

use pdf_writer::Str;

use crate::maker::*;
use crate::support::*;

fn numbered(page: Page, x: f32, first_baseline: f32, step: f32, numbers: &[u32]) -> Page {
    let baselines = (0..).map(|index| first_baseline + step * index as f32);
    baselines.zip(numbers).fold(page, |page, (y, number)| page.text(x, y, &number.to_string()))
}

#[test]
fn reads_across_line_numbers_in_either_margin() {
    for x in [40.0, 52.0, 290.0] {
        let page = Page::new().lines(72.0, 200.0, &PROSE);
        let page = numbered(page, x, 200.0, PITCH, &Vec::from_iter(97..105));
        assert_eq!(texts(&read(page.into_pdf())), [PROSE.join(" ")]);
    }
}

#[test]
fn reads_across_numbers_on_every_fifth_line() {
    let lines = [&PROSE[..7], &PROSE].concat();
    let page = Page::new().lines(72.0, 200.0, &lines);
    let page = numbered(page, 45.0, 200.0 + 4.0 * PITCH, 5.0 * PITCH, &[5, 10, 15]);
    assert_eq!(texts(&read(page.into_pdf())), [lines.join(" ")]);
}

#[test]
fn leaves_out_the_scale_of_pleading_paper() {
    let page = numbered(Page::new(), 40.0, 72.0, 24.0, &Vec::from_iter(1..=28));
    let page = page.stroke(&[[60.0, 0.0], [60.0, HEIGHT]]).lines(72.0, 200.0, &PROSE);
    assert_eq!(texts(&read(page.into_pdf())), [PROSE.join(" ")]);
}

#[test]
fn keeps_the_numbers_of_a_list_or_a_table() {
    let steps = ["Cast off the lines at the bow and stern", "Hoist the sails as the wind allows"];
    let list = Page::new().lines(100.0, 200.0, &steps.repeat(3));
    let wrapped = (0..6).fold(Page::new(), |page, item| {
        page.lines(100.0, 200.0 + 2.0 * PITCH * item as f32, &PROSE[1..3])
    });
    let table = Page::new().lines(100.0, 200.0, &PROSE[..6]).lines(330.0, 200.0, &["9.5"; 6]);
    for (page, step) in [(list, PITCH), (wrapped, 2.0 * PITCH), (table, PITCH)] {
        let document = read(numbered(page, 72.0, 200.0, step, &[1, 2, 3, 4, 5, 6]).into_pdf());
        assert!(('1'..='6').all(|number| texts(&document).concat().contains(number)));
    }
}

fn stamp(page: Page, size: f32, degrees: f32, [x, y]: [f32; 2], text: &str) -> Page {
    let (sin, cos) = degrees.to_radians().sin_cos();
    page.draw(|content| {
        content.save_state().set_fill_gray(0.8).begin_text().set_font(BOLD, size);
        content.set_text_matrix([cos, sin, -sin, cos, x, HEIGHT - y]);
        content.show(Str(text.as_bytes())).end_text().restore_state()
    })
}

fn report(page: Page) -> Page {
    let rows: [&[&str]; 3] = [&["Fish", "Spring"], &["Cod", "410"], &["Sole", "96"]];
    let page = page.lines(72.0, 200.0, &PROSE).rows(&[76.0, 176.0], 322.0, &rows);
    let across = [310.0, 326.0, 342.0, 358.0].map(|y| [[72.0, y], [272.0, y]]);
    let down = [72.0, 172.0, 272.0].map(|x| [[x, 310.0], [x, 358.0]]);
    across.iter().chain(&down).fold(page, |page, rule| page.stroke(rule))
}

#[test]
fn sets_a_watermark_apart_from_what_it_lies_on() {
    let plain = read(report(Page::new()).into_pdf());
    let expected = [texts(&plain), vec!["DRAFT"]].concat();
    let places = [(45.0, [120.0, 400.0]), (0.0, [70.0, 260.0]), (0.0, [220.0, 450.0])];
    for (degrees, origin) in places {
        let stamped = |page| stamp(page, 54.0, degrees, origin, "DRAFT");
        for page in [stamped(report(Page::new())), report(stamped(Page::new()))] {
            let document = read(page.into_pdf());
            assert_eq!(texts(&document), expected);
            assert_eq!(kinds(&document), ["paragraph", "table", "footer"]);
        }
    }
}

#[test]
fn sets_small_tiled_watermarks_apart() {
    let page = [260.0, 350.0, 600.0].into_iter().fold(report(Page::new()), |page, y| {
        stamp(page, BODY, 30.0, [90.0, y], "Copy of A. Pilot")
    });
    assert_eq!(kinds(&read(page.into_pdf())), ["paragraph", "table", "footer"]);
}

#[test]
fn a_large_title_or_a_slanted_label_is_no_watermark() {
    let page = report(Page::new().set(BOLD, 54.0, 72.0, 185.0, "Landings"));
    let document = read(stamp(page, BODY, 45.0, [400.0, 300.0], "North quay").into_pdf());
    assert_eq!(kinds(&document), ["heading", "paragraph", "table", "paragraph"]);
}
