//! What a web page says of a block besides its words.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Table;

/// A paragraph or other unit of a site's page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SiteBlock {
    /// What it is.
    pub kind: BlockType,
    /// Its text. A table has none besides its cells.
    pub text: String,
    /// The cells of a table, under at most one row of headers.
    pub table: Option<Table>,
    /// The address of a figure's picture.
    pub picture: Option<String>,
    /// How many items of lists it lies in, counting one that it opens.
    pub depth: u8,
    /// The name of the tab or column that it stands in.
    pub label: Option<String>,
    /// Where the page's own text differs, in order: bytes of `text`, or cells counted row by row.
    /// An empty range is a place where the page has more.
    pub departures: Vec<Range<u32>>,
}

/// The role of a block in a site's page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum BlockType {
    /// Running text.
    #[default]
    Paragraph,
    /// The start of an item of a list without numbers.
    Item,
    /// The start of a numbered item. Its text opens with the number.
    Step,
    /// Preformatted text.
    Code,
    /// The caption of the table or figure beside it.
    Caption,
    /// A table.
    Table,
    /// A picture, with its description or labels as text.
    Figure,
}

impl BlockType {
    /// Whether a block of this type is the first of an item of a list.
    pub(crate) fn opens_item(self) -> bool {
        matches!(self, Self::Item | Self::Step)
    }
}

impl SiteBlock {
    pub(crate) fn new(kind: BlockType, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), ..Self::default() }
    }

    /// The block of a table. A header with nothing under it is a row like any other.
    pub(crate) fn of_table(mut table: Table) -> Self {
        if table.rows.len() <= table.header_rows as usize {
            table.header_rows = 0;
        }
        Self { kind: BlockType::Table, table: Some(table), ..Self::default() }
    }

    /// Its text, or that of each of its cells.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let cells = self.table.iter().flat_map(|table| table.rows.iter().flatten());
        cells.chain([&self.text]).map(String::as_str)
    }

    /// About how many bytes its content takes.
    pub(crate) fn size(&self) -> usize {
        self.texts().map(|text| text.len() + 1).sum::<usize>() - 1
    }

    /// Its departures, as far as they lie in a range.
    pub(crate) fn departures_in(&self, range: Range<u32>) -> impl Iterator<Item = Range<u32>> {
        let first = self.departures.partition_point(|departure| departure.end <= range.start);
        let inside = self.departures[first..].iter().take_while(move |d| d.start < range.end);
        inside.map(move |departure| departure.start.max(range.start)..departure.end.min(range.end))
    }

    /// Whether the page lacks the text of one of its table's cells, or has it elsewhere.
    pub(crate) fn cell_departs(&self, row: usize, column: usize) -> bool {
        let cell = (row * self.table.as_ref().map_or(0, Table::width) + column) as u32;
        self.departures_in(cell..cell + 1).next().is_some()
    }
}
