//! The parts that one question fetched, as a document that has a page for each.

use super::{Part, Ranking};
use crate::article::{self, BlockType, CELL_END};
use crate::document::{
    Block, BlockId, BlockKind, CELL_SEPARATOR, Destination, Document, Figure, Link, LinkTarget,
    Page, Rect, Table,
};
use crate::graph::EdgeKind;
use crate::index::{Segment, Surroundings};
use crate::select::Evidence;

/// Each page opens with its part's outer headings and then its own.
const HEADINGS: u32 = 2;
/// Blocks have no boxes, but links and pictures are found by them. So each gets a row this high.
const ROW: f32 = 1000.0;

/// Some of a site's parts, with their numbers, in the site's order.
#[derive(Debug, Clone, Default)]
pub struct Excerpt {
    parts: Vec<(u32, Part)>,
}

impl Excerpt {
    /// Adds a part, unless it is there.
    pub fn insert(&mut self, number: u32, part: Part) {
        if let Err(at) = self.parts.binary_search_by_key(&number, |&(number, _)| number) {
            self.parts.insert(at, (number, part));
        }
    }

    /// Its parts, with their numbers.
    pub fn parts(&self) -> &[(u32, Part)] {
        &self.parts
    }

    /// The part that is this page, from 1, of [`Self::document`].
    pub fn on_page(&self, page: u32) -> &Part {
        &self.parts[page as usize - 1].1
    }

    /// The blocks that a passage of [`Self::document`] has text from, and any code that they end by
    /// announcing. For a passage that has only headings, it is the first block under them.
    pub fn blocks_of(&self, passage: &Evidence) -> &[article::SiteBlock] {
        let blocks = &self.on_page(passage.page).blocks;
        let inside = passage.spans.iter().filter_map(|span| span.block.index.checked_sub(HEADINGS));
        let (first, last) = (inside.clone().min().unwrap_or(0), inside.max().unwrap_or(0));
        let announced =
            blocks.get(last as usize + 1).is_some_and(|next| next.kind == BlockType::Code);
        blocks.get(first as usize..=last as usize + usize::from(announced)).unwrap_or_default()
    }

    /// The address of the picture in a region of a page of [`Self::document`].
    pub fn picture(&self, page: u32, region: Rect) -> Option<&str> {
        let row = (region.y0.midpoint(region.y1) / ROW) as u32;
        self.on_page(page).blocks.get(row.checked_sub(HEADINGS)? as usize)?.picture.as_deref()
    }

    /// The parts as a document. Links among them are its links.
    pub fn document(&self) -> Document {
        let pages = (1..).zip(&self.parts).map(|(number, (_, part))| Page {
            number,
            label: part.page_label.clone().unwrap_or_default(),
            blocks: blocks(number, part),
            links: part
                .links
                .iter()
                .filter_map(|&(block, key)| {
                    let target = self.parts.iter().position(|(_, part)| part.key == Some(key))?;
                    let target =
                        LinkTarget::Internal(Destination { page: target as u32 + 1, y: 0.0 });
                    Some(Link { rect: row(block.saturating_add(HEADINGS)), target })
                })
                .collect(),
            ..Page::default()
        });
        Document { pages: pages.collect(), ..Document::default() }
    }

    /// The index of [`Self::document`], which knows how its words and pages stand in the site.
    pub fn segment(&self, document: &Document, ranking: &Ranking, overview: bool) -> Segment {
        let standing = self.parts.iter().map(|&(number, _)| ranking.score(number)).collect();
        let surroundings = Surroundings { rarities: ranking.rarities.clone(), standing, overview };
        let mut segment = Segment::of_excerpt(document, surroundings);
        // Most pages follow each other only here.
        segment.graph.retain_edges(|graph, edge| {
            let Some((from, to)) = graph.edge_endpoints(edge) else { return false };
            let [(first, earlier), (second, later)] =
                [from, to].map(|node| &self.parts[graph[node].page as usize - 1]);
            let are_neighbours =
                first.abs_diff(*second) <= 1 && earlier.trail.first() == later.trail.first();
            are_neighbours || graph[edge].kind == EdgeKind::Link
        });
        segment
    }
}

fn row(index: u32) -> Rect {
    Rect::new(0.0, index as f32 * ROW, ROW, (index as f32 + 0.9) * ROW)
}

fn blocks(page: u32, part: &Part) -> Vec<Block> {
    let (own, outer) = part.trail.split_last().map_or(("", &[][..]), |(own, outer)| (own, outer));
    let headings = [(1, outer.join(" / ")), (2, own.to_owned())]
        .map(|(level, text)| (BlockKind::Heading { level }, text));
    let content = (0_u32..).zip(&part.blocks).map(|(at, block)| {
        let caption = |at: u32| {
            let is_caption = part.blocks.get(at as usize)?.kind == BlockType::Caption;
            is_caption.then_some(BlockId { page, index: at + HEADINGS })
        };
        let table = |header_rows| {
            let caption = at.checked_sub(1).and_then(caption);
            let kind = BlockKind::Table(Table { header_rows, caption, ..Table::default() });
            (kind, block.text.replace(CELL_END, CELL_SEPARATOR))
        };
        let kind = match block.kind {
            BlockType::Table => return table(1),
            BlockType::Rows => return table(0),
            BlockType::Figure => BlockKind::Figure(Figure { caption: caption(at + 1) }),
            BlockType::Caption => BlockKind::Caption,
            BlockType::Item => BlockKind::ListItem,
            BlockType::Paragraph | BlockType::Code => BlockKind::Paragraph,
        };
        (kind, block.text.clone())
    });
    let all = (0..).zip(headings.into_iter().chain(content));
    all.map(|(index, (kind, text))| Block { kind, text, rect: row(index), words: Vec::new() })
        .collect()
}
