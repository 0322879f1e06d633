//! Tables that have only horizontal rules, only shading or nothing, and what merely looks like them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maker::*;
use crate::support::*;

const XS: [f32; 3] = [72.0, 200.0, 340.0];
const HEADER: [&str; 3] = ["Berth", "Use", "Keeper"];

fn ruled(page: Page, levels: &[f32]) -> Page {
    levels.iter().fold(page, |page, &y| page.stroke(&[[68.0, y], [470.0, y]]))
}

#[derive(Debug, Clone, Copy)]
enum Look {
    ThreeRules,
    RowRules,
    Stripes,
}

/// Draws a table cell by cell. `sink` is 0 for cells at the top of their row, and 1 at its foot.
fn table(rows: &[[Vec<&str>; 3]], look: Look, sink: f32) -> Page {
    let mut page = ruled(Page::new().row(BOLD, &XS, 214.0, &HEADER), &[200.0, 220.0]);
    let mut top = 220.0;
    for (index, cells) in rows.iter().enumerate() {
        let depth = cells.iter().map(Vec::len).max().unwrap();
        let bottom = top + 8.0 + PITCH * depth as f32;
        page = match look {
            Look::RowRules => ruled(page, &[bottom]),
            Look::Stripes if index % 2 == 1 => page.fill([68.0, top, 470.0, bottom]),
            _ => page,
        };
        for (&x, lines) in XS.iter().zip(cells) {
            page = page.lines(x, top + 14.0 + sink * PITCH * (depth - lines.len()) as f32, lines);
        }
        top = bottom;
    }
    ruled(page, &[top])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn cells_are_whole_however_they_wrap_and_are_aligned(
        depths in vec([1..4usize, 1..4usize, 1..4usize], 3..7),
        look in prop::sample::select(&[Look::ThreeRules, Look::RowRules, Look::Stripes][..]),
        sink in prop::sample::select(&[0.0, 0.5, 1.0][..]),
    ) {
        let cell = |depth: usize| ["North Harbour", "Fishing Boats", "Market Road"][..depth].to_vec();
        let rows: Vec<_> = depths.iter().map(|depths| depths.map(cell)).collect();
        let document = read(table(&rows, look, sink).into_pdf());
        prop_assert_eq!(kinds(&document), ["table"]);
        let cells: Vec<_> = rows.iter().map(|row| row.clone().map(|lines| lines.join(" "))).collect();
        prop_assert_eq!(tables(&document)[0].column_headers(), HEADER);
        prop_assert_eq!(tables(&document)[0].body(), cells);
    }
}

#[test]
fn a_staggered_header_is_one_row_for_each_tier() {
    let page = ruled(Page::new(), &[200.0, 236.0, 276.0])
        .text(72.0, 222.0, "Species")
        .text(280.0, 212.0, "Landed")
        .stroke(&[[195.0, 217.0], [400.0, 217.0]])
        .row(REGULAR, &XS, 230.0, &["", "Spring", "Autumn"])
        .rows(&XS, 252.0, &[&["Cod", "310", "975"], &["Ling", "412", "88"]]);
    let document = read(page.into_pdf());
    let table = tables(&document)[0];
    assert_eq!(table.rows[..2], [["", "Landed", ""], ["Species", "Spring", "Autumn"]]);
    assert_eq!(table.column_headers(), ["Species", "Landed Spring", "Landed Autumn"]);
}

#[test]
fn a_label_is_in_each_row_that_it_is_centred_on_and_in_no_other() {
    let labels = |drop: f32| {
        let xs = [72.0, 200.0, 300.0, 400.0];
        let page = Page::new().row(BOLD, &xs, 214.0, &["Winch", "Measure", "Least", "Most"]);
        let page = [(234.0, "Fore"), (266.0, "Aft")].into_iter().fold(page, |page, (y, label)| {
            page.text(72.0, y + drop, label).rows(
                &xs,
                y,
                &[&["", "Load", "3", "12"], &["", "Speed", "7", "40"]],
            )
        });
        let document = read(page.into_pdf());
        tables(&document)[0].body().iter().map(|row| row[0].clone()).collect::<Vec<_>>()
    };
    assert_eq!(labels(8.0), ["Fore", "Fore", "Aft", "Aft"]);
    assert_eq!(labels(0.0), ["Fore", "", "Aft", ""]);
}

#[test]
fn headers_that_nearly_touch_are_parted_by_their_columns() {
    let xs = [72.0, 112.5, 151.0];
    let page = Page::new().row(BOLD, &xs, 214.0, &["Species", "Tonnes", "Boats"]);
    let rows: [&[&str]; 2] = [&["Cod", "310", "9"], &["Ling", "412", "8"]];
    let document = read(page.rows(&xs, 230.0, &rows).into_pdf());
    assert_eq!(tables(&document)[0].column_headers(), ["Species", "Tonnes", "Boats"]);
}

#[test]
fn two_tables_of_one_width_stay_apart() {
    let page = [(200.0, "Spring"), (262.0, "Autumn")].into_iter().fold(
        Page::new(),
        |page, (top, season)| {
            let page = ruled(page, &[top, top + 18.0, top + 54.0]).row(
                BOLD,
                &XS,
                top + 13.0,
                &[season, "Boats", "Tonnes"],
            );
            page.rows(&XS, top + 32.0, &[&["Cod", "9", "310"], &["Ling", "8", "412"]])
        },
    );
    let document = read(page.into_pdf());
    let corners: Vec<_> = tables(&document).iter().map(|table| &table.rows[0][0]).collect();
    assert_eq!(corners, ["Spring", "Autumn"]);
}

#[test]
fn a_form_between_two_rules_keeps_its_empty_column() {
    let page =
        ruled(Page::new(), &[200.0, 270.0]).row(BOLD, &XS, 214.0, &["Berth", "Depth at noon"]);
    let document = read(page.rows(&XS, 230.0, &[&["North"], &["South"], &["East"]]).into_pdf());
    assert_eq!(tables(&document)[0].body(), [["North", ""], ["South", ""], ["East", ""]]);
}

#[test]
fn a_ruled_list_is_a_table_only_in_a_box() {
    let list = || {
        let page = ruled(Page::new(), &[200.0, 216.0, 232.0, 248.0, 264.0]);
        page.set(BOLD, BODY, 72.0, 212.0, "Berths").rows(
            &XS,
            228.0,
            &[&["North"], &["South"], &["East"]],
        )
    };
    let boxed =
        [68.0, 470.0].into_iter().fold(list(), |page, x| page.stroke(&[[x, 200.0], [x, 264.0]]));
    assert_eq!(tables(&read(boxed.into_pdf()))[0].body(), [["North"], ["South"], ["East"]]);
    assert!(tables(&read(list().into_pdf())).is_empty());
}

#[test]
fn columns_of_prose_under_a_ruled_running_header_are_no_table() {
    let page = ruled(Page::new(), &[200.0, 220.0, 420.0]).row(
        REGULAR,
        &[72.0, 280.0],
        214.0,
        &["Harbour news", "Spring"],
    );
    let column = [PROSE, PROSE].concat();
    let document = read(page.lines(72.0, 234.0, &column).lines(280.0, 234.0, &column).into_pdf());
    assert!(tables(&document).is_empty());
}

#[test]
fn bars_over_grid_lines_are_no_table() {
    let page = ruled(Page::new(), &[200.0, 230.0, 260.0, 290.0]);
    let bars = [
        (100.0, 220.0, "Cod"),
        (200.0, 222.0, "Ling"),
        (300.0, 250.0, "Sole"),
        (400.0, 252.0, "Crab"),
    ];
    let page = bars.into_iter().fold(page, |page, (x, top, name)| {
        page.fill([x, top, x + 30.0, 290.0]).text(x, top - 4.0, name)
    });
    assert_eq!(kinds(&read(page.into_pdf())), ["figure"]);
}

#[test]
fn stripes_with_seams_are_no_bars() {
    let rows: [&[&str]; 6] = [&["Cod", "9", "310"]; 6];
    let page = (0..3).fold(Page::new(), |page, stripe| {
        let (top, seam) = (218.0 + 32.0 * stripe as f32, 180.0 + 60.0 * stripe as f32);
        page.fill([68.0, top, seam, top + 16.0]).fill([seam + 2.0, top, 470.0, top + 16.0])
    });
    let page = page.row(BOLD, &XS, 214.0, &["Species", "Boats", "Tonnes"]).rows(&XS, 230.0, &rows);
    assert_eq!(kinds(&read(page.into_pdf())), ["table"]);
}

#[test]
fn a_tip_in_a_drawn_box_is_no_figure() {
    let outline = [[66.0, 200.0], [390.0, 200.0], [396.0, 206.0], [396.0, 280.0], [66.0, 280.0]];
    let page = Page::new().stroke(&outline).text(72.0, 230.0, PROSE[0]).text(230.0, 296.0, "7");
    assert!(of_kind(&read(page.into_pdf()), "figure").is_empty());
}
