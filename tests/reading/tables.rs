//! Ruled and borderless tables.

use flowreader::document::{BlockId, CellSpan};

use crate::maker::*;
use crate::support::*;

const XS: [f32; 3] = [72.0, 300.0, 400.0];
const LANDINGS: [&[&str]; 3] =
    [&["Herring", "1,204", "1,118"], &["Cod", "3,310", "2,975"], &["Plaice", "(412)", "1,020"]];

fn landings(page: Page, baseline: f32) -> Page {
    page.row(BOLD, &XS, baseline, &["Species", "2021", "2020"]).rows(
        &XS,
        baseline + 16.0,
        &LANDINGS,
    )
}

#[test]
fn reads_a_borderless_table_with_its_title_and_units() {
    let page = Page::new().lines(72.0, 130.0, &PROSE).set(BOLD, 12.0, 72.0, 260.0, "Landings");
    let document = read(landings(page.text(72.0, 276.0, "(in tonnes)"), 300.0).into_pdf());
    let [table] = tables(&document)[..] else { panic!("{document:?}") };
    assert_eq!(table.rows[0], ["Species", "2021", "2020"]);
    assert_eq!(table.rows[1..], LANDINGS);
    assert_eq!(table.header_rows, 1);
    assert_eq!(table.title.as_deref(), Some("Landings (in tonnes)"));
    assert_eq!(table.unit.as_deref(), Some("(in tonnes)"));
}

#[test]
fn a_unit_under_or_over_one_year_is_the_whole_table_s() {
    let header = |y| Page::new().row(BOLD, &XS, y, &["Species", "2021", "2020"]);
    let below = header(288.0).text(385.0, 302.0, "(in thousands)");
    let above = header(302.0).text(385.0, 288.0, "(in thousands)");
    for page in [below, above] {
        let document = read(page.rows(&XS, 318.0, &LANDINGS).into_pdf());
        let table = tables(&document)[0];
        assert_eq!(table.column_headers(), ["Species", "2021", "2020"]);
        assert_eq!(table.unit.as_deref(), Some("(in thousands)"));
        assert_eq!(table.body(), LANDINGS);
    }
}

#[test]
fn a_scale_further_up_the_page_holds_unless_it_is_a_footnote() {
    let sums: [&[&str]; 2] = [&["Herring", "$1,204", "$1,118"], &["Cod", "3,310", "2,975"]];
    for (line, holds) in
        [("In millions", true), ("(a) In millions", false), ("* In millions", false)]
    {
        let page = Page::new().text(72.0, 100.0, line).lines(72.0, 130.0, &PROSE);
        let page = page.row(BOLD, &XS, 300.0, &["Species", "2021", "2020"]);
        let document = read(page.rows(&XS, 316.0, &sums).into_pdf());
        assert_eq!(tables(&document)[0].unit.as_deref(), holds.then_some(line), "{line}");
    }
}

#[test]
fn a_unit_that_finishes_the_name_of_a_column_stays_with_it() {
    let page = Page::new().row(BOLD, &XS, 288.0, &["Species", "Boats", "Value"]);
    let page = page.set(BOLD, BODY, 400.0, 300.0, "(thousands)").rows(&XS, 318.0, &LANDINGS);
    let document = read(page.into_pdf());
    let table = tables(&document)[0];
    assert_eq!(table.column_headers(), ["Species", "Boats", "Value (thousands)"]);
    assert_eq!(table.unit, None);
}

#[test]
fn typed_rules_and_notes_are_no_rows() {
    let page = landings(Page::new(), 300.0)
        .row(REGULAR, &XS, 360.0, &["", "-------", "-------"])
        .row(REGULAR, &XS, 374.0, &["All", "4,102", "5,113"])
        .text(72.0, 386.0, "______________")
        .row(REGULAR, &[72.0, 100.0], 398.0, &["(1)", "121 boats were out of the water."]);
    let document = read(page.into_pdf());
    assert_eq!(
        tables(&document)[0].body(),
        [&LANDINGS[..], &[&["All", "4,102", "5,113"]]].concat()
    );
    assert_eq!(texts(&document).last(), Some(&"(1) 121 boats were out of the water."));
}

#[test]
fn a_note_mark_that_is_drawn_last_stays_with_its_header() {
    let page = landings(Page::new(), 300.0).set(REGULAR, 6.0, 323.0, 295.0, "(1)");
    let document = read(page.into_pdf());
    assert_eq!(tables(&document)[0].column_headers(), ["Species", "2021 (¹)", "2020"]);
}

#[test]
fn keeps_a_currency_sign_with_its_amount_and_a_wrapped_label_in_its_row() {
    let xs = [72.0, 280.0, 310.0, 380.0, 410.0];
    let page = Page::new()
        .row(BOLD, &xs, 284.0, &["", "", "2021", "", "2020"])
        .row(REGULAR, &xs, 300.0, &["Dues", "$", "1,204", "$", "1,118"])
        .text(72.0, 316.0, "Rent from the sheds and the")
        .row(REGULAR, &xs, 328.0, &["slipway", "", "3,310", "", "2,975"])
        .row(REGULAR, &xs, 344.0, &["Total", "$", "4,514", "$", "4,093"]);
    let rows = [
        ["", "2021", "2020"],
        ["Dues", "$1,204", "$1,118"],
        ["Rent from the sheds and the slipway", "3,310", "2,975"],
        ["Total", "$4,514", "$4,093"],
    ];
    assert_eq!(tables(&read(page.into_pdf()))[0].rows, rows);
}

#[test]
fn a_spanning_header_heads_each_of_its_columns() {
    let page = Page::new().set(BOLD, BODY, 325.0, 284.0, "Year to March");
    let document = read(landings(page.stroke(&[[295.0, 288.0], [430.0, 288.0]]), 300.0).into_pdf());
    let table = tables(&document)[0];
    assert_eq!(table.spans, [CellSpan { row: 0, column: 1, columns: 2 }]);
    assert_eq!(table.column_headers(), ["Species", "Year to March 2021", "Year to March 2020"]);
}

#[test]
fn headings_that_stand_over_as_many_columns_share_them_evenly() {
    let xs = [72.0, 220.0, 290.0, 360.0, 430.0];
    let page = Page::new().set(BOLD, BODY, 250.0, 286.0, "Inshore");
    let page = page.set(BOLD, BODY, 386.0, 286.0, "Offshore");
    let page = page.row(BOLD, &xs, 300.0, &["", "Boats", "Tonnes", "Boats", "Tonnes"]);
    let rows: [&[&str]; 2] =
        [&["Cod", "14", "3,310", "9", "975"], &["Ling", "6", "412", "2", "88"]];
    let document = read(page.rows(&xs, 316.0, &rows).into_pdf());
    let headers = ["", "Inshore Boats", "Inshore Tonnes", "Offshore Boats", "Offshore Tonnes"];
    assert_eq!(tables(&document)[0].column_headers(), headers);
}

#[test]
fn a_banner_across_a_ruled_table_heads_no_column() {
    let across = [280.0, 300.0, 320.0, 340.0, 360.0].map(|y| [[70.0, y], [370.0, y]]);
    let down = [(70.0, 280.0), (170.0, 300.0), (270.0, 300.0), (370.0, 280.0)];
    let rules = across.into_iter().chain(down.map(|(x, top)| [[x, top], [x, 360.0]]));
    let xs = [75.0, 175.0, 275.0];
    let page = rules
        .fold(Page::new(), |page, rule| page.stroke(&rule))
        .set(BOLD, BODY, 75.0, 294.0, "Berths")
        .row(BOLD, &xs, 314.0, &["Quay", "Use", "State"])
        .row(REGULAR, &xs, 334.0, &["North", "Ferries", "Open"])
        .row(REGULAR, &xs, 354.0, &["South", "Tugs", "Closed"]);
    let document = read(page.into_pdf());
    let table = tables(&document)[0];
    assert_eq!(table.column_headers(), ["Quay", "Use", "State"]);
    assert_eq!(table.banners().collect::<Vec<_>>(), ["Berths"]);
}

#[test]
fn reads_a_ruled_table_with_merged_and_wrapped_cells() {
    let across = [280.0, 300.0, 332.0, 352.0].map(|y| [[70.0, y], [370.0, y]]);
    let down = [70.0, 170.0, 370.0].map(|x| [[x, 280.0], [x, 352.0]]);
    let rules = across.into_iter().chain(down).chain([[[270.0, 300.0], [270.0, 352.0]]]);
    let xs = [75.0, 175.0, 275.0];
    let page = rules
        .fold(Page::new(), |page, rule| page.stroke(&rule))
        .row(BOLD, &xs, 294.0, &["Berth", "Use"])
        .row(REGULAR, &xs, 314.0, &["North", "Ferries and", "Open"])
        .text(175.0, 326.0, "Tugs")
        .row(REGULAR, &xs, 346.0, &["South", "", "Closed"]);
    let document = read(page.into_pdf());
    let table = tables(&document)[0];
    let rows =
        [["Berth", "Use", ""], ["North", "Ferries and Tugs", "Open"], ["South", "", "Closed"]];
    assert_eq!(table.rows, rows);
    assert_eq!(table.spans, [CellSpan { row: 0, column: 1, columns: 2 }]);
    assert!(texts(&document)[0].ends_with("South |  | Closed"));
}

#[test]
fn a_table_that_continues_is_linked_and_keeps_its_header_and_caption() {
    let first = landings(Page::new().text(72.0, 600.0, "Table 1: Landings"), 624.0);
    let rest: [&[&str]; 2] = [&["Sole", "2,001", "1,870"], &["Crab", "7,150", "6,930"]];
    let document = read(pdf([first, Page::new().rows(&XS, 130.0, &rest)]));
    let [start, end] = tables(&document)[..] else { panic!("{document:?}") };
    assert_eq!(start.caption, Some(BlockId { page: 1, index: 0 }));
    assert_eq!(end.continues, Some(BlockId { page: 1, index: 1 }));
    assert_eq!(end.title.as_deref(), Some("Table 1: Landings"));
    assert_eq!(end.rows, [&["Species", "2021", "2020"], rest[0], rest[1]]);
}

#[test]
fn rows_that_a_long_label_parts_from_their_table_keep_its_header() {
    let label = "Landings by boats that are registered at other ports along the coast, by species";
    let page = landings(Page::new(), 300.0).text(72.0, 368.0, label).rows(&XS, 386.0, &LANDINGS);
    let document = read(page.into_pdf());
    let [_, resumed] = tables(&document)[..] else { panic!("{document:?}") };
    assert_eq!(resumed.column_headers(), ["Species", "2021", "2020"]);
    assert_eq!(resumed.body(), LANDINGS);
}

#[test]
fn a_new_table_on_the_next_page_is_not_a_continuation() {
    let other = Page::new().set(BOLD, 12.0, 72.0, 130.0, "Discards");
    let document = read(pdf([landings(Page::new(), 624.0), landings(other, 154.0)]));
    assert_eq!(tables(&document)[1].continues, None);
}

#[test]
fn prose_in_ruled_columns_is_not_a_table() {
    let frame = [[60.0, 280.0], [540.0, 280.0], [540.0, 400.0], [60.0, 400.0], [60.0, 280.0]];
    let page = Page::new().stroke(&frame).stroke(&[[300.0, 280.0], [300.0, 400.0]]);
    let document = read(page.lines(72.0, 300.0, &PROSE).lines(320.0, 300.0, &PROSE).into_pdf());
    assert_eq!(kinds(&document), ["paragraph"; 2]);
}
