//! A passage as it is shown, with the words or rows that are quoted from it.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use super::fragment;
use crate::answer::Citation;
use crate::document::{
    Block, BlockId, BlockKind, BlockType, Document, Rect, SiteBlock, Table, row_in_words,
};
use crate::engine::{Indexed, Library};
use crate::graph::TableRow;
use crate::select::{Evidence, Selection};

/// A passage of a site or a PDF.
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
    /// In a PDF that is no part of a site, the physical page, from 1.
    pub page: Option<u32>,
    /// The name of its PDF, unless it is from a site.
    #[tsify(optional)]
    pub file: Option<String>,
    /// Where the quote is on that page.
    pub rects: Vec<Rect>,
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
    /// The stretches of that text that are quoted, in order, unless it is a table.
    pub quoted: Vec<String>,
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

/// A block of a passage, with the bytes of its text or the rows of its table that are quoted.
struct Marked {
    block: SiteBlock,
    quoted: Vec<Range<usize>>,
}

impl SiteCitation {
    /// The passage of the evidence that has this number, with what is `cited` of it.
    pub(super) fn new(
        library: &Library,
        selection: &Selection,
        number: usize,
        cited: &[Citation],
    ) -> Self {
        let passage = &selection.evidence[number - 1];
        let no_document = Document::default();
        let document = library.get(&passage.document).map_or(&no_document, Indexed::document);
        let marked = Marked::all(document, passage, cited);
        let said = marked.iter().map(|marked| marked.block.text.as_str()).collect_vec();
        let quote =
            Some(marked.iter().flat_map(Marked::words).join("\n")).filter(|it| !it.is_empty());
        let unmarked = cited.first().map_or(&passage.summary, |heading| &heading.quote);
        let page_label = Some(passage.label.clone()).filter(|label| !label.is_empty());
        let fragment = marked.iter().find_map(Marked::fragment);
        let page = passage.page_number();
        let title = page.map(|_| passage.profile.title.as_ref().unwrap_or(&passage.file));
        Self {
            number,
            url: passage.anchor.url(passage.page),
            text_fragment: fragment.filter(|_| page_label.is_none()),
            trail: title.into_iter().chain(&passage.headings).dedup().cloned().collect(),
            page_label,
            page,
            file: page.map(|_| passage.file.clone()),
            rects: page.iter().flat_map(|_| cited).flat_map(|cited| cited.rects.clone()).collect(),
            passage: marked.iter().map(|marked| marked.shown(&said)).collect(),
            quote: quote.unwrap_or_else(|| unmarked.clone()),
        }
    }
}

impl Marked {
    /// The blocks that a passage has text from, without the headings that its trail gives.
    fn all(document: &Document, passage: &Evidence, cited: &[Citation]) -> Vec<Self> {
        let marked = |(index, block): (u32, &Block)| {
            let id = BlockId { page: passage.page, index };
            let spans = passage.spans.iter().filter(|span| span.block == id);
            let is_title = spans.clone().next()?.end <= passage.title;
            if is_title && matches!(block.kind, BlockKind::Heading { .. }) {
                return None;
            }
            let shown = SiteBlock::of(document, block);
            let bytes = cited.iter().flat_map(|cited| {
                spans.clone().filter_map(|span| span.in_block(cited.range.clone()))
            });
            let quoted = bytes.map(|bytes| quoted(block, &shown, bytes));
            Some(Self { quoted: quoted.filter(|range| !range.is_empty()).collect(), block: shown })
        };
        let blocks = document.page(passage.page).into_iter().flat_map(|page| &page.blocks);
        (0..).zip(blocks).filter_map(marked).collect()
    }

    /// What each quote says to one who does not see the page.
    fn words(&self) -> impl Iterator<Item = String> {
        self.quoted.iter().cloned().map(|range| {
            let words = match &self.block.table {
                Some(table) => [rows_in_words(table, range)].iter().chain(&table.unit).join(" "),
                None => self.block.text[range].to_owned(),
            };
            self.block.label.iter().chain([&words]).join(": ")
        })
    }

    fn fragment(&self) -> Option<String> {
        self.quoted.iter().find_map(|range| match self.block.table {
            Some(_) => fragment::of_row(&self.block, range.start),
            None => fragment::of_words(&self.block, range.clone()),
        })
    }

    /// `said` is the text of each block of its passage.
    fn shown(&self, said: &[&str]) -> PassageBlock {
        let SiteBlock { kind, text, table, picture, depth, label, .. } = self.block.clone();
        let ranges = self.quoted.iter().cloned();
        let (text, quoted, table) = match table {
            None => {
                let quoted = ranges.map(|range| text[range].to_owned()).collect();
                (text, quoted, None)
            }
            Some(table) => {
                let header = table.rows.iter().take(table.header_rows as usize).flatten();
                let said = said.iter().copied().chain(header.clone().map(String::as_str));
                let cells = PassageTable {
                    caption: caption(&table, &said.collect_vec()),
                    header: header.cloned().collect(),
                    rows: table.body().to_vec(),
                    quoted: ranges.flatten().collect(),
                };
                (rows_in_words(&table, 0..table.body().len()), Vec::new(), Some(cells))
            }
        };
        PassageBlock { kind, text, quoted, table, picture, depth, label }
    }
}

/// What some bytes of a block's text are in the block as it is `shown`: bytes, or a table's rows.
fn quoted(block: &Block, shown: &SiteBlock, bytes: Range<usize>) -> Range<usize> {
    if let BlockKind::Table(table) = &block.kind {
        let rows = table.cell_ranges().split_off(table.rows.len() - table.body().len());
        let start =
            rows.partition_point(|row| row.last().is_some_and(|cell| cell.end <= bytes.start));
        return start
            ..rows.partition_point(|row| row.first().is_some_and(|cell| cell.start < bytes.end));
    }
    // A model reads the block after its indent and the name of its tab.
    let lead = block.text.len() - shown.text.len();
    let [start, end] = [bytes.start, bytes.end].map(|at| at.saturating_sub(lead));
    let follows_number =
        shown.kind == BlockType::Step && !shown.text[..start].trim_end().contains(' ');
    if follows_number { 0..end } else { start..end }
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
