//! Ruled tables with blank and merged cells, and those that lie on their side.

use flowreader::document::CellSpan;
use pdf_writer::Str;

use crate::maker::*;
use crate::support::*;

const XS: [f32; 4] = [75.0, 175.0, 275.0, 375.0];
const TOP: f32 = 280.0;
const ROW: f32 = 20.0;

/// A grid of rows with four cells each. `open` are the cells, by row and column, that lack their
/// top edge (`'-'`) or their left one (`'|'`).
fn grid(rows: &[[&str; 4]], open: &[(usize, usize, char)]) -> Page {
    let corner = |row: usize, column: usize| [70.0 + 100.0 * column as f32, TOP + ROW * row as f32];
    let mut page = Page::new();
    for row in 0..=rows.len() {
        for column in 0..=4 {
            if column < 4 && !open.contains(&(row, column, '-')) {
                page = page.stroke(&[corner(row, column), corner(row, column + 1)]);
            }
            if row < rows.len() && !open.contains(&(row, column, '|')) {
                page = page.stroke(&[corner(row, column), corner(row + 1, column)]);
            }
        }
    }
    rows.iter().enumerate().fold(page, |page, (row, cells)| {
        page.row(if row == 0 { BOLD } else { REGULAR }, &XS, corner(row, 0)[1] + 14.0, cells)
    })
}

const HEADER: [&str; 4] = ["Winch", "Measure", "Least", "Most"];
const WINCHES: [[&str; 4]; 5] = [
    HEADER,
    ["Fore", "Load", "3", "12"],
    ["", "Speed", "", "40"],
    ["Aft", "Load", "5", "16"],
    ["", "Speed", "7", "55"],
];

#[test]
fn a_blank_cell_stays_blank_and_keeps_its_place() {
    let document = read(grid(&WINCHES, &[]).into_pdf());
    assert_eq!(tables(&document)[0].rows, WINCHES);
    assert!(texts(&document)[0].contains("\n | Speed |  | 40\n"));
}

#[test]
fn a_label_that_covers_several_rows_is_in_each() {
    let document = read(grid(&WINCHES, &[(2, 0, '-'), (4, 0, '-')]).into_pdf());
    let labels: Vec<_> = tables(&document)[0].body().iter().map(|row| &row[0]).collect();
    assert_eq!(labels, ["Fore", "Fore", "Aft", "Aft"]);
}

#[test]
fn a_column_without_rules_is_not_one_cell() {
    let rows = [HEADER, ["Fore", "Load", "3", "12"], ["Aft", "Load", "5", "16"]];
    let document = read(grid(&rows, &[(2, 0, '-'), (2, 3, '-')]).into_pdf());
    assert_eq!(tables(&document)[0].rows, rows);
}

#[test]
fn a_number_at_one_end_of_a_merged_cell_is_in_that_column() {
    let document = read(grid(&WINCHES, &[(2, 3, '|')]).into_pdf());
    assert_eq!(tables(&document)[0].rows, WINCHES);
}

#[test]
fn a_number_in_the_middle_of_a_merged_cell_covers_its_columns() {
    let rows = [HEADER, WINCHES[1], ["Aft", "Speed", "", ""]];
    let document = read(grid(&rows, &[(2, 3, '|')]).text(365.0, 334.0, "40").into_pdf());
    let table = tables(&document)[0];
    assert_eq!(table.rows[2], ["Aft", "Speed", "40", ""]);
    assert_eq!(table.spans, [CellSpan { row: 2, column: 2, columns: 2 }]);
}

#[test]
fn a_header_of_two_tiers_is_not_repeated() {
    let rows =
        [["Quay", "Use", "State", ""], ["", "", "Day", "Night"], ["North", "Tugs", "Open", "Shut"]];
    let document = read(grid(&rows, &[(0, 3, '|'), (1, 0, '-'), (1, 1, '-')]).into_pdf());
    assert_eq!(tables(&document)[0].column_headers(), ["Quay", "Use", "State Day", "State Night"]);
}

#[test]
fn a_form_is_a_table_and_a_grid_with_stray_words_is_not() {
    let mut rows = [[""; 4]; 9];
    rows[0] = HEADER;
    assert_eq!(tables(&read(grid(&rows, &[]).into_pdf()))[0].rows, [HEADER]);
    rows[0] = ["Sketch", "", "", ""];
    rows[4] = ["", "", "your", ""];
    rows[8] = ["", "", "", "mooring"];
    assert!(tables(&read(grid(&rows, &[]).into_pdf())).is_empty());
}

/// Writes rows of text that run up the page (`sign` 1) or down it (-1), under some prose.
fn sideways(sign: f32, rows: &[&[&str]]) -> Page {
    let page = Page::new().lines(72.0, 100.0, &PROSE);
    (0..).zip(rows).fold(page, |page, (row, cells)| {
        (0..).zip(*cells).fold(page, |page, (column, cell)| {
            let (x, y) = (200.0 + sign * 16.0 * row as f32, 300.0 + sign * 70.0 * column as f32);
            page.draw(|content| {
                content.begin_text().set_font(REGULAR, BODY);
                content.set_text_matrix([0.0, sign, -sign, 0.0, x, y]);
                content.show(Str(cell.as_bytes())).end_text()
            })
        })
    })
}

#[test]
fn reads_a_table_on_its_side_under_upright_prose() {
    let rows: [&[&str]; 3] =
        [&["Catch", "2021", "2022"], &["Cod", "412", "398"], &["Ling", "77", "81"]];
    for sign in [1.0, -1.0] {
        let document = read(sideways(sign, &rows).into_pdf());
        assert_eq!(kinds(&document), ["paragraph", "table"]);
        assert_eq!(tables(&document)[0].rows, rows);
        let place = of_kind(&document, "table")[0].rect;
        assert!(place.height() > 2.0 * place.width() && (150.0..210.0).contains(&place.x0));
    }
}

#[test]
fn names_and_numbers_on_their_side_are_the_labels_of_a_chart() {
    let labels: [&[&str]; 4] = [&["Cod", "41"], &["Ling", "7"], &["Sole", "12"], &["Crab", "30"]];
    assert!(tables(&read(sideways(1.0, &labels).into_pdf())).is_empty());
}
