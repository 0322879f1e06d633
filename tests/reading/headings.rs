//! What sets a heading apart, and what only looks as if it did.

use crate::maker::*;
use crate::support::*;

/// The headings of a page with two paragraphs, and room at 240 for a line between them.
fn headings(page: Page) -> Vec<String> {
    let opening = [&["Far inland, in the wettest part of the land,"], &PROSE[1..]].concat();
    let page = page.lines(72.0, 130.0, &PROSE).lines(72.0, 258.0, &opening);
    texts_of(&read(page.into_pdf()), "heading").into_iter().map(str::to_owned).collect()
}

fn in_red(text: &str) -> Page {
    let page = Page::new().draw(|content| content.set_fill_rgb(0.8, 0.0, 0.0));
    page.text(72.0, 240.0, text).draw(|content| content.set_fill_gray(0.0))
}

#[test]
fn knows_a_heading_by_its_colour_its_capitals_or_its_space_alone() {
    assert_eq!(headings(in_red("Where does it rise?")), ["Where does it rise?"]);
    for title in ["SOURCES, 1900 TO 1950", "Sources of the river"] {
        assert_eq!(headings(Page::new().text(72.0, 240.0, title)), [title]);
    }
}

#[test]
fn a_short_sentence_a_greeting_or_a_source_is_no_heading() {
    for line in ["It never runs dry.", "Dear Pilot,", "Source: Harbour Office", "x = a + b"] {
        assert_eq!(headings(in_red(line)), [""; 0]);
    }
}

#[test]
fn joins_the_lines_of_a_title_but_not_two_numbered_headings() {
    let stacked = |[first, second]: [&str; 2]| {
        headings(
            Page::new().set(BOLD, 18.0, 72.0, 80.0, first).set(BOLD, 18.0, 72.0, 104.0, second),
        )
    };
    assert_eq!(stacked(["Silt", "And Its Many Remedies"]), ["Silt And Its Many Remedies"]);
    assert_eq!(stacked(["2 Silt", "2.1 Its Many Remedies"]), ["2 Silt", "2.1 Its Many Remedies"]);
}

#[test]
fn the_number_over_a_chapters_title_starts_the_chapter() {
    let page = Page::new().text(72.0, 80.0, "Chapter 2").set(BOLD, 18.0, 72.0, 108.0, "Silt");
    assert_eq!(headings(page), ["Chapter 2", "Silt"]);
    let page = Page::new().set(BOLD, 24.0, 72.0, 80.0, "2").set(BOLD, 18.0, 72.0, 108.0, "Silt");
    assert_eq!(headings(page), ["2 Silt"]);
}

#[test]
fn a_series_of_bold_names_is_no_stack_of_headings() {
    let names = ["North Quay", "South Quay", "Fish Dock", "Old Basin"].into_iter().enumerate();
    let name = |page: Page, (at, name)| page.set(BOLD, BODY, 72.0, 400.0 + 24.0 * at as f32, name);
    assert_eq!(headings(names.fold(Page::new(), name)), [""; 0]);
}

#[test]
fn the_running_head_of_a_single_page_is_no_heading() {
    let head = Page::new().set(BOLD, BODY, 72.0, 45.0, "Harbour Survey");
    assert_eq!(headings(head.set(BOLD, BODY, 72.0, 115.0, "Silt")), ["Silt"]);
    let high = Page::new().set(BOLD, BODY, 72.0, 45.0, "Silt").lines(72.0, 62.0, &PROSE[..4]);
    assert_eq!(headings(high), ["Silt"]);
}

#[test]
fn the_authors_of_a_paper_are_no_headings() {
    let page =
        Page::new().set(BOLD, 20.0, 72.0, 70.0, "Silt").set(BOLD, 12.0, 72.0, 90.0, "A. Pilot");
    assert_eq!(headings(page.set(BOLD, 12.0, 72.0, 116.0, "Abstract")), ["Silt", "Abstract"]);
}

#[test]
fn a_title_stands_out_on_a_page_that_has_little_else() {
    let page = Page::new().set(REGULAR, 24.0, 72.0, 200.0, "The Silting of Tidal Harbours");
    let document = read(page.set(REGULAR, 14.0, 72.0, 240.0, "June 1950").into_pdf());
    assert_eq!(kinds(&document), ["heading", "paragraph"]);
}
