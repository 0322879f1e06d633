//! One file of a site, as sections that an address can point to.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::{self, BlockId, Document, LinkTarget, Page};

/// What separates the cells in the text of a [`BlockType::Table`]. No cell holds one.
pub const CELL_END: &str = "\t";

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
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
pub struct SiteBlock {
    /// What it is.
    pub kind: BlockType,
    /// Its text. A table has a line for each row, with tabs between the cells.
    pub text: String,
    /// The address of a figure's picture.
    pub picture: Option<String>,
}

/// The role of a block in a site's page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum BlockType {
    /// Running text.
    #[default]
    Paragraph,
    /// One item of a list.
    Item,
    /// Preformatted text.
    Code,
    /// The caption of the table or figure beside it.
    Caption,
    /// A table whose first row is its header.
    Table,
    /// A table without a header.
    Rows,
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

impl SiteBlock {
    /// A block without a picture.
    pub fn new(kind: BlockType, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), picture: None }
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
                } else if let Some(content) = pdf_block(block) {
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

fn pdf_block(block: &document::Block) -> Option<SiteBlock> {
    use document::BlockKind as Kind;
    let kind = match &block.kind {
        Kind::Header | Kind::Footer | Kind::Contents => return None,
        Kind::Table(table) => {
            let headers = (table.header_rows > 0).then(|| table.column_headers());
            let kind = if headers.is_some() { BlockType::Table } else { BlockType::Rows };
            let rows = headers.iter().chain(table.rows.iter().skip(table.header_rows as usize));
            let lines: Vec<String> = rows.map(|row| row.join(CELL_END)).collect();
            return Some(SiteBlock::new(kind, lines.join("\n")));
        }
        Kind::Figure(_) => BlockType::Figure,
        Kind::Caption => BlockType::Caption,
        _ => BlockType::Paragraph,
    };
    Some(SiteBlock::new(kind, &block.text))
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
