//! The parts that one question fetched, as a document that has a page for each.

use std::ops::Range;

use super::{Part, Ranking};
use crate::article::{BlockType, SiteBlock};
use crate::document::{
    Block, BlockId, BlockKind, Destination, Document, Figure, Link, LinkTarget, Page, Rect, Table,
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
    pub fn blocks_of(&self, passage: &Evidence) -> &[SiteBlock] {
        self.on_page(passage.page).blocks.get(self.extent(passage)).unwrap_or_default()
    }

    fn extent(&self, passage: &Evidence) -> Range<usize> {
        let blocks = &self.on_page(passage.page).blocks;
        let inside = passage.spans.iter().filter_map(|span| span.block.index.checked_sub(HEADINGS));
        let (first, last) = (inside.clone().min().unwrap_or(0), inside.max().unwrap_or(0));
        let announced =
            blocks.get(last as usize + 1).is_some_and(|next| next.kind == BlockType::Code);
        first as usize..last as usize + 1 + usize::from(announced)
    }

    /// Where some bytes of a passage came from: positions among [`Self::blocks_of`], each with bytes
    /// of that block's text or with rows under its table's header. Headings are left out.
    pub fn origins(&self, passage: &Evidence, bytes: Range<usize>) -> Vec<(usize, Range<usize>)> {
        let (blocks, first) = (self.blocks_of(passage), self.extent(passage).start);
        let origins = passage.spans.iter().filter_map(|span| {
            let at = span.block.index.checked_sub(HEADINGS)? as usize - first;
            let (block, range) = (blocks.get(at)?, span.in_block(bytes.clone())?);
            let range = match &block.table {
                Some(table) => rows_within(table, &range),
                None => {
                    let own = |at: usize| at.saturating_sub(lead(block).len());
                    own(range.start)..own(range.end)
                }
            };
            (!range.is_empty()).then_some((at, range))
        });
        origins.collect()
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

/// The rows under a table's header that some bytes of its text touch.
fn rows_within(table: &Table, bytes: &Range<usize>) -> Range<usize> {
    let rows = table.cell_ranges().split_off(table.rows.len() - table.body().len());
    let start = rows.partition_point(|row| row.last().is_some_and(|cell| cell.end <= bytes.start));
    start..rows.partition_point(|row| row.first().is_some_and(|cell| cell.start < bytes.end))
}

/// What a model reads before a block's text. Each block names its tab, since a passage may begin or
/// end with any, and is indented as far as its list is nested.
fn lead(block: &SiteBlock) -> String {
    let indent = "  ".repeat(block.depth.saturating_sub(block.kind.opens_item().into()).into());
    match (&block.label, block.kind) {
        (Some(label), BlockType::Code) => format!("{label}:\n"),
        (None, BlockType::Code) => String::new(),
        (Some(label), _) => format!("{indent}{label}: "),
        (None, _) => indent,
    }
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
        if let Some(table) = &block.table {
            let caption = at.checked_sub(1).and_then(caption);
            let title =
                block.label.iter().chain(&table.title).cloned().reduce(|a, b| a + "\n" + &b);
            return (BlockKind::Table(Table { caption, title, ..table.clone() }), table.text());
        }
        let kind = match block.kind {
            BlockType::Figure => BlockKind::Figure(Figure { caption: caption(at + 1) }),
            BlockType::Caption => BlockKind::Caption,
            BlockType::Item | BlockType::Step => BlockKind::ListItem,
            BlockType::Paragraph | BlockType::Code | BlockType::Table => BlockKind::Paragraph,
        };
        (kind, lead(block) + &block.text)
    });
    let all = (0..).zip(headings.into_iter().chain(content));
    all.map(|(index, (kind, text))| Block { kind, text, rect: row(index), words: Vec::new() })
        .collect()
}
