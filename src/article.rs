//! One file of a site, as sections that an address can point to.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::{self, BlockId, Document, LinkTarget, Page, Table};

/// The content of a web page or PDF, without its navigation.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Article {
    /// Its title; empty if it has none.
    pub title: String,
    /// Its sections in reading order. None holds another.
    pub sections: Vec<Section>,
}

/// The content between one heading, or the top of a PDF's page, and the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// What follows `#` in its address; empty for the top of the page.
    pub anchor: String,
    /// The other anchors that lead into it.
    pub aliases: Vec<String>,
    /// The headings above it, outermost first. The last is its own.
    pub headings: Vec<String>,
    /// In a PDF, its page's number as printed.
    pub page_label: Option<String>,
    /// Its content.
    pub blocks: Vec<SiteBlock>,
    /// The links in its blocks, in order.
    pub links: Vec<Link>,
}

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

/// A link to somewhere in the site.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The block that holds it, by position in the section.
    pub block: u32,
    /// Its words.
    pub text: String,
    /// Its address, as written.
    pub href: String,
}

impl BlockType {
    /// Whether a block of this type is the first of an item of a list.
    pub fn opens_item(self) -> bool {
        matches!(self, Self::Item | Self::Step)
    }
}

impl SiteBlock {
    /// A block of text.
    pub fn new(kind: BlockType, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), ..Self::default() }
    }

    /// The block of a table. A header with nothing under it is a row like any other.
    pub fn of_table(mut table: Table) -> Self {
        if table.rows.len() <= table.header_rows as usize {
            table.header_rows = 0;
        }
        Self { kind: BlockType::Table, table: Some(table), ..Self::default() }
    }

    /// Its text, or that of each of its cells.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let cells = self.table.iter().flat_map(|table| table.rows.iter().flatten());
        cells.chain([&self.text]).map(String::as_str)
    }

    /// About how many bytes its content takes.
    pub fn size(&self) -> usize {
        self.texts().map(|text| text.len() + 1).sum::<usize>() - 1
    }

    /// Its departures, as far as they lie in a range.
    pub fn departures_in(&self, range: Range<u32>) -> impl Iterator<Item = Range<u32>> {
        let first = self.departures.partition_point(|departure| departure.end <= range.start);
        let inside = self.departures[first..].iter().take_while(move |d| d.start < range.end);
        inside.map(move |departure| departure.start.max(range.start)..departure.end.min(range.end))
    }

    /// Whether the page lacks the text of one of its table's cells, or has it elsewhere.
    pub fn cell_departs(&self, row: usize, column: usize) -> bool {
        let width = self.table.as_ref().and_then(|table| table.rows.first()).map_or(0, Vec::len);
        let cell = (row * width + column) as u32;
        self.departures_in(cell..cell + 1).next().is_some()
    }
}

impl Article {
    /// A PDF's content. `picture` gives the address of a figure's crop.
    pub fn of_pdf(document: &Document, picture: impl Fn(BlockId) -> Option<String>) -> Self {
        let mut trail: Vec<(u8, &str)> = Vec::new();
        let mut sections = Vec::new();
        for page in &document.pages {
            let start = |trail: &[(u8, &str)]| Section {
                anchor: page_anchor(page.number),
                headings: trail.iter().map(|&(_, heading)| heading.to_owned()).collect(),
                page_label: Some(page.label.clone()),
                ..Section::default()
            };
            let mut section = start(&trail);
            for (index, block) in (0..).zip(&page.blocks) {
                if let document::BlockKind::Heading { level } = block.kind {
                    let ends_bare = trail.last().is_some_and(|&(last, _)| last >= level);
                    trail.retain(|&(outer, _)| outer < level);
                    trail.push((level, &block.text));
                    let ended = std::mem::replace(&mut section, start(&trail));
                    // Slides and covers say much in headings alone.
                    sections.extend(Some(ended).filter(|s| ends_bare || !s.blocks.is_empty()));
                } else if let Some(content) = pdf_block(document, block) {
                    section.links.extend(pdf_links(page, block, section.blocks.len() as u32));
                    let picture = picture(BlockId { page: page.number, index });
                    section.blocks.push(SiteBlock { picture, ..content });
                }
            }
            sections.push(section);
        }
        // The top of a page is bare only because the heading above it is on an earlier one.
        sections.dedup_by(|next, last| next.blocks.is_empty() && next.headings == last.headings);
        sections.retain(|section| !section.blocks.is_empty() || !section.headings.is_empty());
        Self { title: document.title.clone().unwrap_or_default(), sections }
    }
}

/// What browsers' PDF viewers understand.
fn page_anchor(page: u32) -> String {
    format!("page={page}")
}

fn pdf_block(document: &Document, block: &document::Block) -> Option<SiteBlock> {
    use document::BlockKind as Kind;
    let kind = match &block.kind {
        Kind::Header | Kind::Footer | Kind::Contents => return None,
        Kind::Table(table) => return Some(SiteBlock::of_table(pdf_table(document, table))),
        Kind::Figure(_) => BlockType::Figure,
        Kind::Caption => BlockType::Caption,
        _ => BlockType::Paragraph,
    };
    Some(SiteBlock::new(kind, &block.text))
}

/// A table that needs no other block, since a part of a site is fetched alone.
fn pdf_table(document: &Document, table: &Table) -> Table {
    let earlier = |table: &&Table| match &document.block(table.continues?)?.kind {
        document::BlockKind::Table(earlier) => Some(earlier),
        _ => None,
    };
    let parts = || std::iter::successors(Some(table), earlier).take(document.pages.len());
    let width = |table: &Table| table.rows.first().map(Vec::len);
    let headed = parts().find(|part| part.header_rows > 0 && width(part) == width(table));
    let body = table.rows.iter().skip(table.header_rows as usize).cloned();
    let caption = || Some(document.block(parts().find_map(|part| part.caption)?)?.text.clone());
    Table {
        rows: headed.map(Table::column_headers).into_iter().chain(body).collect(),
        header_rows: headed.is_some().into(),
        title: parts().find_map(|part| part.title.clone()).or_else(caption),
        unit: parts().find_map(|part| part.unit.clone()),
        ..Table::default()
    }
}

fn pdf_links(page: &Page, from: &document::Block, block: u32) -> impl Iterator<Item = Link> {
    let inside = page.links.iter().filter(|link| link.rect.intersects(from.rect));
    inside.filter_map(move |link| match link.target {
        LinkTarget::Internal(to) => {
            Some(Link { block, text: String::new(), href: format!("#{}", page_anchor(to.page)) })
        }
        LinkTarget::External(_) => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Block, BlockKind, Rect};

    fn page(number: u32, rows: &[[&str; 3]], about: Table) -> Page {
        let rows = rows.iter().map(|row| row.map(String::from).to_vec()).collect();
        let table = Table { rows, ..about };
        let (text, rect) = (table.text(), Rect::default());
        let block = Block { kind: BlockKind::Table(table), text, rect, words: Vec::new() };
        Page { number, blocks: vec![block], ..Page::default() }
    }

    #[test]
    fn a_table_that_goes_on_overleaf_keeps_its_header_title_and_unit() {
        let (title, unit) = (Some("Ledger".to_owned()), Some("(in euros)".to_owned()));
        let named = Table { header_rows: 1, title, unit, ..Table::default() };
        let continued =
            Table { continues: Some(BlockId { page: 1, index: 0 }), ..Table::default() };
        let pages = vec![
            page(1, &[["Entry", "Out", "In"], ["Rent", "80", ""]], named.clone()),
            page(2, &[["Refund", "", "40"]], continued),
        ];
        let article = Article::of_pdf(&Document { pages, ..Document::default() }, |_| None);
        let rows = [["Entry", "Out", "In"], ["Refund", "", "40"]];
        let rows = rows.map(|row| row.map(String::from).to_vec()).to_vec();
        assert_eq!(article.sections[1].blocks, [SiteBlock::of_table(Table { rows, ..named })]);
    }
}
