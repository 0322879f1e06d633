//! A table in Markdown: with pipes, or as HTML where merged cells would be lost in those.

use itertools::Itertools;

use super::markdown::{escaped, line_of};
use crate::document::{Block, Rect, Table};

pub fn render(block: &Block, table: &Table) -> String {
    // A title or a unit that is printed across the header has no column to stand over.
    let is_in_header =
        |unit: &&str| table.rows.iter().any(|row| row.first().is_some_and(|cell| cell == unit));
    let above = table.banners().chain(table.unit.as_deref().filter(is_in_header));
    let rows = merged_rows(block, table);
    let (header, body) = rows.split_at(rows.len() - table.body().len());
    // One heading over several columns reads as well before the name of each.
    let has_groups = header.iter().flatten().filter(|cell| cell.columns > 1).count() > 1;
    let is_merged = |cell: &Cell<'_>| cell.rows > 1 || (cell.columns > 1 && cell.column > 0);
    let cells = match has_groups || body.iter().flatten().any(is_merged) {
        true => html(header, body),
        false => piped(table),
    };
    above.map(line_of).chain([cells]).join("\n\n")
}

/// Pipes need exactly one header row, so each column gets its headers in full.
fn piped(table: &Table) -> String {
    let row = |cells: &Vec<String>| {
        format!("| {} |", cells.iter().map(|cell| escaped(cell).replace('|', "\\|")).join(" | "))
    };
    let headers =
        Some(table.column_headers()).filter(|names| names.iter().any(|name| !name.is_empty()));
    let mut rows = headers.iter().chain(table.body()).map(row);
    let rule = "|".to_owned() + &" --- |".repeat(table.width());
    rows.next().into_iter().chain([rule]).chain(rows).join("\n")
}

fn html(header: &[Vec<Cell<'_>>], body: &[Vec<Cell<'_>>]) -> String {
    let row = |cells: &Vec<Cell<'_>>, tag: &str| {
        let cell = |&Cell { text, columns, rows, .. }: &Cell<'_>| {
            let spans = [("colspan", columns), ("rowspan", rows)]
                .into_iter()
                .filter(|&(_, count)| count > 1);
            let spans = spans.map(|(name, count)| format!(" {name}=\"{count}\"")).join("");
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!("<{tag}{spans}>{text}</{tag}>")
        };
        format!("<tr>{}</tr>", cells.iter().map(cell).join(""))
    };
    let mut rows = header
        .iter()
        .map(|cells| row(cells, "th"))
        .chain(body.iter().map(|cells| row(cells, "td")));
    format!("<table>\n{}\n</table>", rows.join("\n"))
}

struct Cell<'a> {
    text: &'a str,
    column: usize,
    columns: usize,
    rows: usize,
    /// Where its first word is printed.
    place: Option<Rect>,
}

/// The cells that start in each row, banners aside.
fn merged_rows<'a>(block: &Block, table: &'a Table) -> Vec<Vec<Cell<'a>>> {
    let widths = table
        .spans
        .iter()
        .map(|span| ((span.row as usize, span.column as usize), span.columns as usize));
    let widths: std::collections::BTreeMap<_, _> = widths.collect();
    let mut rows: Vec<Vec<Cell<'_>>> = Vec::new();
    // For each column, the row and index of the latest cell that starts in it.
    let mut latest: Vec<Option<(usize, usize)>> = vec![None; table.width()];
    for (row, (texts, ranges)) in table.rows.iter().zip(table.cell_ranges()).enumerate() {
        let is_header = row < table.header_rows as usize;
        if is_header && table.is_banner(row as u32) {
            continue;
        }
        if row == table.header_rows as usize {
            latest.fill(None);
        }
        let (mut cells, mut column) = (Vec::new(), 0);
        while let Some(text) = texts.get(column) {
            let blanks = texts[column + 1..].iter().take_while(|text| text.is_empty());
            let most = widths.get(&(row, column)).map_or(0, |width| width - 1);
            let columns = 1 + blanks.take(most).count();
            let word =
                block.words.binary_search_by_key(&ranges[column].start, |word| word.start as usize);
            let place = word.ok().filter(|_| !text.is_empty()).map(|word| block.words[word].rect);
            let cell = Cell { text, column, columns, rows: 1, place };
            // A cell that covers several rows is repeated in each. In a header, blanks are part of
            // the name above or below them.
            let is_same = |above: &&mut Cell<'_>| {
                let is_repeat = place.is_some() && above.place == place;
                above.columns == columns
                    && (is_repeat || (is_header && (text.is_empty() || above.text.is_empty())))
            };
            match latest[column].map(|(row, index)| &mut rows[row][index]).filter(is_same) {
                Some(above) => {
                    above.rows += 1;
                    above.text = above.text.max(text);
                }
                None => {
                    latest[column..column + columns].fill(None);
                    latest[column] = Some((rows.len(), cells.len()));
                    cells.push(cell);
                }
            }
            column += columns;
        }
        rows.push(cells);
    }
    rows
}
