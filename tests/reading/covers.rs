//! What a document's first pages say that it is.

use flowreader::document::Profile;
use pdf_writer::Str;

use crate::maker::*;
use crate::support::*;

/// A page of lines, of which the first is the largest.
fn cover(lines: &[&str]) -> Page {
    let page = Page::new().set(BOLD, 20.0, 72.0, 90.0, lines[0]);
    (1_u16..)
        .zip(&lines[1..])
        .fold(page, |page, (at, line)| page.text(72.0, 90.0 + 36.0 * f32::from(at), line))
}

fn profile(pages: impl IntoIterator<Item = Page>) -> Profile {
    read(pdf(pages.into_iter().chain([Page::new().lines(72.0, 100.0, &PROSE)]))).profile()
}

fn form(filer: &[&str]) -> Page {
    let head = [
        "THE HARBOUR COMMISSION",
        "FORM 10-K",
        "ANNUAL REPORT PURSUANT TO SECTION 13 OF THE ACT OF 1934",
        "For the fiscal year ended January 1, 2023",
        "Commission file number 1-0001",
    ];
    cover(&[&head, filer].concat())
}

const CAPTION: &str = "(Exact name of registrant as specified in its charter)";

#[test]
fn a_filing_is_named_after_its_company_and_year() {
    let expected = Profile {
        title: Some("Tarrow Mills 2022 annual report (10-K)".into()),
        authors: Vec::new(),
        organisation: Some("Tarrow Mills".into()),
        date: Some("2023-01-01".into()),
        kind: Some("annual report".into()),
    };
    assert_eq!(profile([form(&["Tarrow Mills", CAPTION])]), expected);
    assert_eq!(profile([cover(&["A year of growth"]), form(&["Tarrow Mills", CAPTION])]), expected);
}

#[test]
fn a_filer_is_found_without_its_caption_and_behind_a_logo() {
    let uncaptioned = profile([form(&["TARROW MILLS PLC", "Quay Exchange, Inc."])]);
    assert_eq!(uncaptioned.organisation.as_deref(), Some("TARROW MILLS PLC"));
    let prose = [
        "The Tarrow Company grinds rye for Quay Inc. in the north.",
        "Shares of The Tarrow Company are listed.",
    ];
    let pictured = profile([form(&[CAPTION]), Page::new().lines(72.0, 100.0, &prose)]);
    assert_eq!(pictured.organisation.as_deref(), Some("Tarrow Company"));
}

#[test]
fn a_page_that_only_mentions_a_form_is_no_filing() {
    let lines = [
        "Reading Accounts",
        "Each Form 10-K is an annual report pursuant to the law.",
        "March 2021",
    ];
    let read = profile([cover(&lines)]);
    assert_eq!(
        (read.title.as_deref(), read.date.as_deref(), read.kind),
        (Some("Reading Accounts"), Some("2021-03"), None)
    );
}

#[test]
fn a_press_release_has_its_issuer_and_dateline() {
    let dateline =
        "Corran, May 4, 2020 - Tarrow Mills (NYSE: TRW) today gave its results for 2019.";
    let read = profile([cover(&["RESULTS", "FOR IMMEDIATE RELEASE", dateline])]);
    assert_eq!(read.title.as_deref(), Some("Tarrow Mills 2020-05-04 press release"));
}

#[test]
fn an_affiliation_is_no_author() {
    let lines = [
        "Silt in Tidal Harbours",
        "First Author and Second Author",
        "University of Corran, Port Ellen",
        "Abstract",
    ];
    let read = profile([cover(&lines).lines(72.0, 240.0, &PROSE)]);
    assert_eq!(read.authors, ["First Author", "Second Author"]);
    assert_eq!(read.kind.as_deref(), Some("paper"));
}

#[test]
fn a_raised_letter_is_no_part_of_a_name() {
    let byline = cover(&["Silt in Tidal Harbours"]).draw(|content| {
        content.begin_text().set_font(REGULAR, 12.0).next_line(72.0, 660.0).show(Str(b"Ada Corra"));
        content.set_font(REGULAR, 8.0).set_rise(5.0).show(Str(b"a")).end_text()
    });
    assert_eq!(profile([byline]).authors, ["Ada Corra"]);
    assert_eq!(
        profile([cover(&["Tarrow Mills", "Strategic Plan", "March 2021"])]).authors,
        [""; 0]
    );
}

#[test]
fn a_byline_may_share_its_block_with_an_affiliation_in_any_language() {
    let page = cover(&["Silt in Tidal Harbours"])
        .lines(72.0, 130.0, &["First Author", "Universidade do Corran"])
        .lines(72.0, 180.0, &["Second Author", "Hafeninstitut Port Ellen"]);
    assert_eq!(profile([page]).authors, ["First Author", "Second Author"]);
}

#[test]
fn a_journals_name_is_no_title_and_nor_is_a_subtitle() {
    let title = |top, small_print: &[&str]| {
        let page = cover(&[&[top], small_print].concat())
            .set(BOLD, 17.0, 72.0, 170.0, "How Silt Settles in Tidal Harbours")
            .text(72.0, 210.0, "Abstract");
        profile([page.lines(72.0, 240.0, &PROSE)]).title.unwrap()
    };
    assert_eq!(title("Harbour Letters", &["Volume 3"]), "How Silt Settles in Tidal Harbours");
    assert_eq!(title("Muddy Waters", &[]), "Muddy Waters");
}
