//! Tables, as rows of cells that stay under their headers.

use itertools::Itertools;
use scraper::ElementRef;

use super::Scope;
use super::inline::Line;
use crate::article::{BlockType, CELL_END, SiteBlock};

/// The most rows or columns that a cell may cover.
const MAX_SPAN: usize = 32;

/// Whether a table arranges the page, or numbers the lines of code, and so holds no data.
pub fn is_layout(table: ElementRef) -> bool {
    let mut inside = table.descendent_elements().skip(1).map(|element| element.value().name());
    table.attr("role") == Some("presentation")
        || inside.any(|name| matches!(name, "table" | "pre" | "h1" | "h2" | "h3" | "dl"))
}

/// A table's block and its links, unless it is empty or a menu.
pub fn read(table: ElementRef, scope: &Scope) -> Option<(SiteBlock, Vec<(String, String)>)> {
    let mut whole = Line::of(table, scope);
    if whole.text.is_empty() || whole.is_all_links() {
        return None;
    }
    let is = |element: &ElementRef, names: &[&str]| names.contains(&element.value().name());
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut header_rows = 0;
    // For each column, the cell from above and how many more rows it covers.
    let mut hanging: Vec<(String, usize)> = Vec::new();
    for row in table.descendent_elements().filter(|row| is(row, &["tr"]) && !scope.ignores(*row)) {
        let cells = row.child_elements().filter(|cell| is(cell, &["td", "th"])).collect_vec();
        let in_head = row.parent().and_then(ElementRef::wrap).is_some_and(|up| is(&up, &["thead"]));
        if rows.len() == header_rows && (in_head || cells.iter().all(|cell| is(cell, &["th"]))) {
            header_rows += 1;
        }
        let mut own = cells.into_iter().flat_map(|cell| {
            let text = if scope.ignores(cell) { String::new() } else { Line::of(cell, scope).text };
            std::iter::repeat_n((text, span(cell, "rowspan") - 1), span(cell, "colspan"))
        });
        let mut above = std::mem::take(&mut hanging).into_iter();
        while let Some(cell) = match above.next() {
            Some((text, left @ 1..)) => Some((text, left - 1)),
            Some(_) => Some(own.next().unwrap_or_default()),
            None => own.next(),
        } {
            hanging.push(cell);
        }
        rows.push(hanging.iter().map(|(text, _)| text.clone()).collect());
    }

    let (headers, body) = rows.split_at(header_rows);
    let header = headers.last().map(|last| {
        let stacked = |column| headers.iter().filter_map(|row| row.get(column)).dedup().join(" ");
        (0..last.len()).map(stacked).collect_vec()
    });
    let kind = if header.is_some() { BlockType::Table } else { BlockType::Rows };
    let text = header.iter().chain(body).map(|row| row.join(CELL_END)).join("\n");
    Some((SiteBlock::new(kind, text), std::mem::take(&mut whole.links)))
}

fn span(cell: ElementRef, attribute: &str) -> usize {
    cell.attr(attribute).and_then(|count| count.trim().parse().ok()).unwrap_or(1).clamp(1, MAX_SPAN)
}
