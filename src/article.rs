//! One file of a site, as sections that an address can point to.

use serde::{Deserialize, Serialize};

use crate::document::{Block, BlockId, BlockKind, Document, LinkTarget, Page, Table};
pub use crate::document::{BlockType, SiteBlock};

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
    pub blocks: Vec<SiteBlock>,
    /// The links in its blocks, in order.
    pub links: Vec<Link>,
}

/// A link to somewhere in the site.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The block that holds it, by position in the section.
    pub block: u32,
    pub text: String,
    /// Its address, as written.
    pub href: String,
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
                if let BlockKind::Heading { level } = block.kind {
                    let ends_bare = trail.last().is_some_and(|&(last, _)| last >= level);
                    trail.retain(|&(outer, _)| outer < level);
                    trail.push((level, &block.text));
                    let ended = std::mem::replace(&mut section, start(&trail));
                    // Slides and covers say much in headings alone.
                    sections.extend(Some(ended).filter(|s| ends_bare || !s.blocks.is_empty()));
                } else if !block.kind.is_running() && block.kind != BlockKind::Contents {
                    section.links.extend(pdf_links(page, block, section.blocks.len() as u32));
                    let picture = picture(BlockId { page: page.number, index });
                    section.blocks.push(SiteBlock { picture, ..SiteBlock::of(document, block) });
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

impl SiteBlock {
    /// A block as its web page has it or, if it is from a PDF, as a web page would.
    pub(crate) fn of(document: &Document, block: &Block) -> Self {
        match (&block.markup, &block.kind) {
            (Some(markup), _) => Self::clone(markup),
            (None, BlockKind::Table(table)) => Self::of_table(pdf_table(document, table)),
            (None, BlockKind::Figure(_)) => Self::new(BlockType::Figure, &block.text),
            (None, BlockKind::Code) => Self::new(BlockType::Code, &block.text),
            (None, BlockKind::Caption) => Self::new(BlockType::Caption, &block.text),
            (None, _) => Self::new(BlockType::Paragraph, &block.text),
        }
    }
}

/// A table that needs no other block, since a part of a site is fetched alone.
fn pdf_table(document: &Document, table: &Table) -> Table {
    let earlier = |table: &&Table| match &document.block(table.continues?)?.kind {
        BlockKind::Table(earlier) => Some(earlier),
        _ => None,
    };
    let parts = || std::iter::successors(Some(table), earlier).take(document.pages.len());
    let width = |table: &Table| table.rows.first().map(Vec::len);
    let headed = parts().find(|part| part.header_rows > 0 && width(part) == width(table));
    let body = table.body().iter().cloned();
    let caption = || Some(document.block(parts().find_map(|part| part.caption)?)?.text.clone());
    Table {
        rows: headed.map(Table::column_headers).into_iter().chain(body).collect(),
        header_rows: headed.is_some().into(),
        title: parts().find_map(|part| part.title.clone()).or_else(caption),
        unit: parts().find_map(|part| part.unit.clone()),
        ..Table::default()
    }
}

fn pdf_links(page: &Page, from: &Block, block: u32) -> impl Iterator<Item = Link> {
    let inside = page.links.iter().filter(|link| link.rect.intersects(from.rect));
    inside.filter_map(move |link| {
        let LinkTarget::Internal(to) = link.target else { return None };
        Some(Link { block, text: String::new(), href: format!("#{}", page_anchor(to.page)) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(number: u32, rows: &[[&str; 3]], about: Table) -> Page {
        let rows = rows.iter().map(|row| row.map(String::from).to_vec()).collect();
        let table = Table { rows, ..about };
        let block = Block::new(table.text(), BlockKind::Table(table));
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
