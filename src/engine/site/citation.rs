//! A passage of a site as it is shown, with the words or rows that are quoted from it.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use super::fragment;
use crate::article::{BlockType, SiteBlock};
use crate::document::{Table, row_in_words};
use crate::graph::TableRow;
use crate::site::Part;

/// A passage of a site.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct SiteCitation {
    /// The `n` of `[n]`.
    pub number: usize,
    /// The address of its heading, or of its page in a PDF.
    pub url: String,
    /// What follows `:~:text=` in an address that leads on to the quote.
    pub text_fragment: Option<String>,
    /// The title of its page and then the headings above it.
    pub trail: Vec<String>,
    /// In a PDF, its page's number as printed.
    pub page_label: Option<String>,
    /// Its content.
    pub passage: Vec<PassageBlock>,
    /// The words in it that bear most on the question or the claim, after the name of their tab.
    /// The cells of a row come with their headers.
    pub quote: String,
}

/// A paragraph or other unit of a passage.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct PassageBlock {
    /// What it is.
    pub kind: BlockType,
    /// Its text. A table has a line for each row, which names the header of each cell.
    pub text: String,
    /// The words of that text that are quoted, unless it is a table.
    pub quoted: Option<String>,
    /// The cells of a table.
    pub table: Option<PassageTable>,
    /// The address of a figure's picture.
    pub picture: Option<String>,
    /// How many items of lists it lies in, counting one that it opens.
    pub depth: u8,
    /// The name of the tab or column that it stands in.
    pub label: Option<String>,
}

/// The cells of a table in a passage.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct PassageTable {
    /// What its title and unit say that no block of the passage does.
    pub caption: Option<String>,
    /// What heads each column; nothing if the table has no header.
    pub header: Vec<String>,
    /// The rows under that.
    pub rows: Vec<Vec<String>>,
    /// The positions of the rows that are quoted.
    pub quoted: Vec<usize>,
}

/// Some bytes of a block's text or some of the rows under a table's header.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Spot {
    /// The block's position in its passage.
    pub block: usize,
    pub range: Range<usize>,
}

impl SiteCitation {
    pub(super) fn new(number: usize, part: &Part, passage: &[SiteBlock], spots: &[Spot]) -> Self {
        let text_fragment = spots.iter().find_map(|Spot { block, range }| match &passage[*block] {
            _ if part.page_label.is_some() => None,
            block if block.table.is_some() => fragment::of_row(block, range.start),
            block => fragment::of_words(block, range.clone()),
        });
        let shown = |(at, block): (usize, &SiteBlock)| {
            let own = spots.iter().filter(|spot| spot.block == at).map(|spot| spot.range.clone());
            PassageBlock::new(block, own.collect(), passage)
        };
        Self {
            number,
            url: part.url.clone(),
            text_fragment,
            trail: part.trail.clone(),
            page_label: part.page_label.clone(),
            passage: passage.iter().enumerate().map(shown).collect(),
            quote: spots.iter().map(|spot| spot.words(passage)).join("\n"),
        }
    }
}

impl Spot {
    /// What it says to one who does not see the page.
    pub fn words(&self, passage: &[SiteBlock]) -> String {
        let block = &passage[self.block];
        let words = match &block.table {
            Some(table) => {
                let rows = rows_in_words(table, self.range.clone());
                table.unit.iter().fold(rows, |rows, unit| format!("{rows} {unit}"))
            }
            None => block.text[self.range.clone()].to_owned(),
        };
        block.label.iter().fold(words, |words, label| format!("{label}: {words}"))
    }
}

impl PassageBlock {
    fn new(block: &SiteBlock, quoted: Vec<Range<usize>>, passage: &[SiteBlock]) -> Self {
        let shown = Self {
            kind: block.kind,
            text: block.text.clone(),
            quoted: None,
            table: None,
            picture: block.picture.clone(),
            depth: block.depth,
            label: block.label.clone(),
        };
        let Some(table) = &block.table else {
            let words = quoted.first().map(|range| block.text[range.clone()].to_owned());
            return Self { quoted: words, ..shown };
        };
        let header =
            table.rows.iter().take(table.header_rows as usize).flatten().cloned().collect_vec();
        let said = passage.iter().map(|other| &other.text).chain(&header);
        let cells = PassageTable {
            caption: caption(table, &said.map(String::as_str).collect_vec()),
            header,
            rows: table.body().to_vec(),
            quoted: quoted.into_iter().flatten().collect(),
        };
        Self { text: rows_in_words(table, 0..table.body().len()), table: Some(cells), ..shown }
    }
}

/// The lines of a table's title, and its unit, as far as they are not `said` already.
fn caption(table: &Table, said: &[&str]) -> Option<String> {
    let title = table.title.as_deref().unwrap_or_default();
    let unit = table.unit.as_deref().filter(|unit| !title.contains(unit));
    let mut new =
        title.lines().chain(unit).filter(|line| !said.iter().any(|text| text.contains(line)));
    Some(new.join(" ")).filter(|caption| !caption.is_empty())
}

/// A line for each of some rows under the header.
fn rows_in_words(table: &Table, rows: Range<usize>) -> String {
    let (columns, text) = (table.column_headers(), table.text());
    let body = TableRow::all(&[], table).into_iter().take(rows.end).skip(rows.start);
    let mut lines = body.map(|row| row_in_words(&columns, &row.labelled(&text)));
    lines.join("\n")
}
