//! A table as data. Its text is made from its cells, and is never read back.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::BlockId;
use crate::text::quantity::UnitNote;

/// What stands between the cells in the text of a table's row.
pub const CELL_SEPARATOR: &str = " | ";

/// The cells of a table, and how it relates to its surroundings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Table {
    /// The cells. All rows are equally long, and row `n` is line `n` of the block's text.
    pub rows: Vec<Vec<String>>,
    /// How many of the leading rows are headers.
    pub header_rows: u32,
    /// The cells that cover several columns. Their text is in the first of those.
    pub spans: Vec<CellSpan>,
    /// The lines printed above it that name it, which are also blocks of their own.
    pub title: Option<String>,
    /// The unit and scale of all its numbers, as printed: `(in thousands, except per share)`.
    pub unit: Option<String>,
    /// Its caption.
    pub caption: Option<BlockId>,
    /// The table on an earlier page that this one continues.
    pub continues: Option<BlockId>,
}

/// A cell that covers several columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct CellSpan {
    /// Its row, from 0.
    pub row: u32,
    /// Its first column, from 0.
    pub column: u32,
    /// How many columns it covers.
    pub columns: u32,
}

impl Table {
    /// The text of its block: a line for each row. A blank cell keeps its place between two
    /// separators, so that the cells after it stay under their headers.
    pub fn text(&self) -> String {
        self.rows.iter().map(|row| filled(row).join(CELL_SEPARATOR)).join("\n")
    }

    /// The bytes of each cell in [`Self::text`], row by row.
    pub fn cell_ranges(&self) -> Vec<Vec<Range<usize>>> {
        let mut end = 0;
        let row = |cells: &Vec<String>| {
            let written = filled(cells).len();
            let range = |(column, cell): (usize, &String)| {
                let start =
                    end + if (1..written).contains(&column) { CELL_SEPARATOR.len() } else { 0 };
                end = start + cell.len();
                start..end
            };
            let ranges = cells.iter().enumerate().map(range).collect();
            end += 1;
            ranges
        };
        self.rows.iter().map(row).collect()
    }

    /// The rows under the header.
    pub fn body(&self) -> &[Vec<String>] {
        self.rows.get(self.header_rows as usize..).unwrap_or_default()
    }

    /// The header rows that are one cell from edge to edge, and so name the whole table.
    pub fn banners(&self) -> impl Iterator<Item = &str> {
        let rows = (0..self.header_rows).zip(&self.rows).filter(|&(row, _)| self.is_banner(row));
        let banners = rows.filter_map(|(_, cells)| cells.first());
        banners.filter(|&banner| self.unit.as_ref() != Some(banner)).map(String::as_str)
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub(crate) fn is_banner(&self, row: u32) -> bool {
        self.spans.contains(&CellSpan { row, column: 0, columns: self.width() as u32 })
    }

    /// What heads each column: its header cells from the top down, spanning ones included. The
    /// table's unit and banners head none.
    pub fn column_headers(&self) -> Vec<String> {
        let mut headers = vec![String::new(); self.width()];
        let rows = (0..self.header_rows).zip(&self.rows).filter(|&(row, _)| !self.is_banner(row));
        for (row, cells) in rows {
            let is_unit = |column, cell| column == 0 && self.unit.as_ref() == Some(cell);
            let named =
                (0..).zip(cells).filter(|&(at, cell)| !cell.is_empty() && !is_unit(at, cell));
            for (column, cell) in named {
                let span = self.spans.iter().find(|span| (span.row, span.column) == (row, column));
                let covered = span.map_or(1, |span| span.columns as usize);
                for header in headers.iter_mut().skip(column as usize).take(covered) {
                    header.push_str(if header.is_empty() { "" } else { " " });
                    header.push_str(cell);
                }
            }
        }
        headers
    }

    /// Takes [`Self::unit`] from the header's first column or else from the title. One that heads
    /// another column is that column's alone.
    pub(crate) fn find_unit(&mut self) {
        let corner = self.rows.iter().take(self.header_rows as usize).filter_map(|row| row.first());
        // "Rate (%)" over the labels is the unit of the labels.
        let in_corner = corner.filter_map(|cell| {
            let note = UnitNote::find(cell)?;
            (!note.scales.is_empty() || note.range.len() == cell.len()).then(|| &cell[note.range])
        });
        let in_title =
            self.title.iter().filter_map(|title| Some(&title[UnitNote::find(title)?.range]));
        self.unit = in_corner.chain(in_title).next().map(str::to_owned);
    }
}

/// A row without the blank cells at its end.
fn filled(row: &[String]) -> &[String] {
    &row[..row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
}

/// A row as a person would read it out: "Refund — Paid in: 40.00; Balance: 160.00".
pub fn row_in_words(columns: &[impl AsRef<str>], cells: &[impl AsRef<str>]) -> String {
    let header = |column: usize| columns.get(column).map_or("", AsRef::as_ref);
    let named = |header: &str, cell: &str| match header.trim_end_matches([':', ',']) {
        "" => cell.to_owned(),
        header => format!("{header}: {cell}"),
    };
    // A label in words says what the row is. A number needs its header.
    let label = cells.first().map(AsRef::as_ref).filter(|label| !label.is_empty());
    let label = label.map(|label| match label.contains(char::is_alphabetic) {
        true => label.to_owned(),
        false => named(header(0), label),
    });
    let filled = cells.iter().map(AsRef::as_ref).enumerate().skip(1);
    let filled = filled.filter(|(_, cell)| !cell.is_empty()).collect_vec();
    let said = shared_opening(&filled.iter().map(|&(column, _)| header(column)).collect_vec());
    let mut values = filled.iter().enumerate().map(|(at, &(column, cell))| {
        named(&header(column)[if at == 0 { 0 } else { said.len() }..], cell)
    });
    let values = Some(values.join("; ")).filter(|values| !values.is_empty());
    label.into_iter().chain(values).join(" — ")
}

/// The phrase that several headers all begin with and go on from, and that is best said once:
/// "Year ended June 30, ". A single word may be needed to make sense of the rest.
pub fn shared_opening<'a>(headers: &[&'a str]) -> &'a str {
    let [first, others @ ..] = headers else { return "" };
    let phrases = first.match_indices(' ').skip(1).map(|(space, _)| &first[..=space]);
    let is_shared =
        |phrase: &&str| !others.is_empty() && others.iter().all(|own| own.starts_with(phrase));
    phrases.take_while(is_shared).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn table(rows: &[&[&str]], header_rows: u32) -> Table {
        let rows = rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect();
        Table { rows, header_rows, ..Table::default() }
    }

    #[test]
    fn a_blank_cell_keeps_its_place() {
        let ledger = table(&[&["", "Out", "In", "Note"], &["Refund", "", "40", ""]], 1);
        assert_eq!(ledger.text(), " | Out | In | Note\nRefund |  | 40");
        assert_eq!(row_in_words(&ledger.column_headers(), &ledger.rows[1]), "Refund — In: 40");
        assert_eq!(row_in_words(&["No.", "Area"], &["3", "Law"]), "No.: 3 — Area: Law");
    }

    #[test]
    fn what_all_headers_begin_with_is_said_once() {
        let columns = ["", "Year to June 2021", "Year to June 2020"];
        let read = row_in_words(&columns, &["Cod", "7", "5"]);
        assert_eq!(read, "Cod — Year to June 2021: 7; 2020: 5");
        let read = row_in_words(&["", "Net tonnes", "Net value"], &["Cod", "7", "5"]);
        assert_eq!(read, "Cod — Net tonnes: 7; Net value: 5");
    }

    #[test]
    fn a_unit_is_the_table_s_unless_it_heads_one_column() {
        let unit = |header: &[&str], title: &str| {
            let mut table = Table { title: Some(title.to_owned()), ..table(&[header], 1) };
            table.find_unit();
            table.unit
        };
        assert_eq!(unit(&["($ millions)", "2021"], "Sales").as_deref(), Some("($ millions)"));
        assert_eq!(unit(&["", "2021"], "Catch (in tonnes)").as_deref(), Some("(in tonnes)"));
        assert_eq!(unit(&["Depth (feet)", "Shares (thousands)"], "A loan of $5 million"), None);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn each_cell_is_where_its_range_says(rows in vec(vec("( \\| |é|1)?", 4), 0..5)) {
            let table = Table { rows, ..Table::default() };
            let text = table.text();
            for (cells, ranges) in table.rows.iter().zip(table.cell_ranges()) {
                prop_assert_eq!(cells, &ranges.into_iter().map(|range| &text[range]).collect_vec());
            }
        }
    }
}
