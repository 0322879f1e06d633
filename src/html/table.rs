//! Tables, as rows of cells that stay under their headers.

use itertools::Itertools;
use scraper::ElementRef;

use super::line::Line;
use super::page::{Page, SPOKEN};
use super::{css, icon, inline, notation};
use crate::article::SiteBlock;
use crate::document::Table;

/// The most columns that a cell covers, as in browsers.
const MAX_COLUMN_SPAN: usize = 1_000;
/// How many times larger than its own cells spans and short rows may make a table.
const MAX_GROWTH: usize = 64;

#[derive(Clone, Default)]
struct Cell {
    text: String,
    /// Whether the page does not have this text here.
    departs: bool,
    /// How many more rows it covers.
    rows_left: usize,
}

/// Whether a table arranges the page, or holds blocks that a cell's one line would spoil.
pub fn is_layout(table: ElementRef) -> bool {
    let mut inside = table.descendent_elements().skip(1);
    matches!(table.attr("role"), Some("presentation" | "none"))
        || inside.any(|element| css::is(element, "table pre h1 h2 h3 dl"))
}

/// A table's block and its links, unless its cells make no sensible grid.
pub fn read(table: ElementRef, page: &Page) -> Option<(SiteBlock, Vec<(String, String)>)> {
    let groups = table.child_elements().filter(|group| !page.excludes(*group));
    // Browsers show the foot last, wherever it is written.
    let groups = groups.sorted_by_key(|group| css::is(*group, "tfoot"));
    let mut grid = Grid::default();
    for group in groups {
        grid.above.clear();
        for row in group.child_elements().filter(|row| css::is(*row, "tr") && !page.ignores(*row)) {
            grid.add(row, css::is(group, "thead"), page)?;
        }
    }
    let title = table.child_elements().find(|child| css::is(*child, "caption"));
    let title = title.filter(|title| !page.ignores(*title));
    grid.finish(title.map(|title| inline::line(title, page, 0).text))
}

#[derive(Default)]
struct Grid {
    rows: Vec<Vec<Cell>>,
    header_rows: usize,
    /// The row before the next, if its cells can reach into that.
    above: Vec<Cell>,
    links: Vec<(String, String)>,
    /// The size of the cells as the page has them, and as they are laid out here.
    written: usize,
    laid_out: usize,
}

impl Grid {
    fn add(&mut self, row: ElementRef, in_head: bool, page: &Page) -> Option<()> {
        let cells = row.child_elements().filter(|cell| css::is(*cell, "td th")).collect_vec();
        // The corner above the rows' own headers is often an empty `td`.
        let is_corner =
            |cell: &ElementRef| self.rows.is_empty() && cell.children().next().is_none();
        let mut named = cells.iter().skip(usize::from(cells.len() > 1 && is_corner(&cells[0])));
        // A lone `th` under the header names a group of rows.
        let names_columns =
            (cells.len() > 1 || self.rows.is_empty()) && named.all(|cell| css::is(*cell, "th"));
        let is_header = self.rows.len() == self.header_rows && (in_head || names_columns);
        self.header_rows += usize::from(is_header);

        let mut above = std::mem::take(&mut self.above).into_iter();
        let mut laid: Vec<Cell> = Vec::new();
        for element in cells {
            while let Some(cell) = above.next().filter(|cell| cell.rows_left > 0) {
                self.place(&mut laid, cell.continued())?;
            }
            let mut line = content(element, page);
            self.links.append(&mut line.links);
            self.written += line.text.len() + 1;
            let rows_left = span(element, "rowspan").wrapping_sub(1);
            let cell = Cell { departs: !line.is_verbatim(), text: line.text, rows_left };
            // A row's own name, spread over the columns, is no value of theirs.
            let spread = match laid.is_empty() && !is_header {
                true => Cell { rows_left, ..Cell::default() },
                false => Cell { departs: true, ..cell.clone() },
            };
            self.place(&mut laid, cell)?;
            for _ in 1..span(element, "colspan").min(MAX_COLUMN_SPAN) {
                above.next();
                self.place(&mut laid, spread.clone())?;
            }
        }
        above.try_for_each(|cell| self.place(&mut laid, cell.continued()))?;
        self.above.clone_from(&laid);
        self.rows.push(laid);
        Some(())
    }

    fn place(&mut self, row: &mut Vec<Cell>, cell: Cell) -> Option<()> {
        self.laid_out += cell.text.len() + 1;
        row.push(cell);
        self.has_room_for(self.laid_out).then_some(())
    }

    fn has_room_for(&self, size: usize) -> bool {
        size <= MAX_GROWTH * self.written + MAX_COLUMN_SPAN
    }

    fn finish(mut self, title: Option<String>) -> Option<(SiteBlock, Vec<(String, String)>)> {
        let used = |row: &Vec<Cell>| row.iter().rposition(|cell| !cell.text.is_empty());
        let width = self.rows.iter().filter_map(used).max()? + 1;
        self.has_room_for(width.saturating_mul(self.rows.len())).then_some(())?;
        self.rows.iter_mut().for_each(|row| row.resize(width, Cell::default()));

        let (headers, body) = self.rows.split_at(self.header_rows);
        let stacked = |column: usize| {
            let texts = headers.iter().map(|row| &row[column].text).filter(|text| !text.is_empty());
            let departs = headers.len() > 1 || headers[0][column].departs;
            Cell { text: texts.dedup().join(" "), departs, rows_left: 0 }
        };
        let header = (!headers.is_empty()).then(|| (0..width).map(stacked).collect_vec());
        let rows = || header.iter().chain(body.iter().filter(|row| used(row).is_some()));
        let mut table = Table {
            rows: rows().map(|row| row.iter().map(|cell| cell.text.clone()).collect()).collect(),
            header_rows: header.is_some().into(),
            title: title.filter(|title| !title.is_empty()),
            ..Table::default()
        };
        table.find_unit();
        let departing = (0..).zip(rows().flatten()).filter(|(_, cell)| cell.departs);
        let departures = departing.map(|(at, _)| at..at + 1).collect();
        Some((SiteBlock { departures, ..SiteBlock::of_table(table) }, self.links))
    }
}

impl Cell {
    /// What stands under it in the next row.
    fn continued(self) -> Self {
        match self.rows_left.checked_sub(1) {
            Some(rows_left) => Self { rows_left, departs: true, ..self },
            None => Self::default(),
        }
    }
}

/// A cell's text. One that shows anything is never blank, which would say that it has no value.
fn content(cell: ElementRef, page: &Page) -> Line {
    let mut line = Line::default();
    if page.ignores(cell) {
        return line;
    }
    if css::ancestors(cell).next().is_some_and(notation::is_struck) {
        line.write(&notation::struck_out(&inline::line(cell, page, 0).text));
    } else {
        inline::add(&mut line, cell, page, 0);
    }
    let is_shown = |inside: &ElementRef| {
        let path = [*inside].into_iter().chain(css::ancestors(*inside));
        path.take_while(|outer| *outer != cell).all(|outer| !page.excludes(outer))
    };
    let shown = || cell.descendent_elements().filter(is_shown);
    let name = |inside: ElementRef| {
        let spoken = SPOKEN.matches(inside).then(|| inside.text().collect());
        spoken.or_else(|| inside.attr("aria-label").or(inside.attr("title")).map(str::to_owned))
    };
    let is_icon = |inside: ElementRef| {
        let is_glyph = css::is(inside, "i") && inside.attr("class").is_some();
        is_glyph || (icon::is_picture(inside) && inside.attr("alt") != Some(""))
    };
    if line.text.is_empty() {
        let unnamed = || shown().any(is_icon).then(|| "(icon)".to_owned());
        line.write(&shown().find_map(name).or_else(unnamed).unwrap_or_default());
    }
    line
}

/// How many rows or columns a cell covers. For rows, 0 means all that follow.
fn span(cell: ElementRef, attribute: &str) -> usize {
    cell.attr(attribute).and_then(|count| count.trim().parse().ok()).unwrap_or(1)
}
