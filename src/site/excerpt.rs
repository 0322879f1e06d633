//! The parts that one question fetched, as a document that has a page at the address of each.

use super::{Key, Part, Ranking};
use crate::document::{
    Anchor, Block, BlockId, BlockKind, BlockType, Document, Figure, Page, SiteBlock, Table,
};
use crate::graph::EdgeKind;
use crate::index::{Remainder, Segment};

/// The handicap of a part that the postings do not rank at all. They know the whole site's links
/// and headings, and so count for more than a document's standing does.
const HANDICAP: f32 = 2.0;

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

    /// The keys of the parts that some of its own link to, and that it lacks.
    pub fn links_out_of(&self, numbers: &[u32]) -> impl Iterator<Item = Key> {
        let own = numbers.iter().filter_map(|&from| self.parts.iter().find(|part| part.0 == from));
        let targets = own.flat_map(|(_, part)| &part.links).map(|&(_, key)| key);
        targets.filter(|&key| self.position(key).is_none())
    }

    fn position(&self, key: Key) -> Option<usize> {
        self.parts.iter().position(|(_, part)| part.key == Some(key))
    }

    /// The parts as a document, and its index, which knows how they stand in the site.
    pub fn indexed(&self, ranking: &Ranking) -> (Document, Segment) {
        let pages = (1..).zip(&self.parts).map(|(number, (_, part))| Page {
            number,
            anchor: Anchor::Address(part.url.clone()),
            label: part.page_label.clone().unwrap_or_default(),
            blocks: blocks(number, part),
            ..Page::default()
        });
        let document = Document { pages: pages.collect(), ..Document::default() };
        let mut segment = Segment::analysed(&document, true);
        for (page, &(number, _)) in segment.pages.iter_mut().zip(&self.parts) {
            page.handicap = HANDICAP * (1.0 - ranking.score(number));
        }
        let elsewhere =
            |&(term, all): &(_, usize)| (term, all.saturating_sub(segment.postings.of(term).len()));
        segment.remainder = Remainder {
            passages: ranking.scores.len() - self.parts.len(),
            holders: ranking.holders.iter().map(elsewhere).collect(),
        };
        self.part_strangers(&mut segment);
        self.add_links(&mut segment);
        (document, segment)
    }

    /// Drops the edges between parts that follow each other only here.
    fn part_strangers(&self, segment: &mut Segment) {
        segment.graph.retain_edges(|graph, edge| {
            let Some((from, to)) = graph.edge_endpoints(edge) else { return false };
            let [(first, earlier), (second, later)] =
                [from, to].map(|node| &self.parts[graph[node].page as usize - 1]);
            first.abs_diff(*second) <= 1 && earlier.trail.first() == later.trail.first()
        });
    }

    /// Joins the passage that holds a link to the first passage of the part that it leads to.
    fn add_links(&self, segment: &mut Segment) {
        for ((_, part), page) in self.parts.iter().zip(&segment.pages) {
            for &(block, key) in &part.links {
                let index = block.saturating_add(part.trail.len() as u32);
                let holds = |&node: &u32| {
                    segment.node(node).spans.iter().any(|span| span.block.index == index)
                };
                if let (Some(from), Some(target)) =
                    (page.nodes.clone().find(holds), self.position(key))
                {
                    let to = segment.pages[target].nodes.start;
                    let similarity = segment.postings.bag(from).cosine(&segment.postings.bag(to));
                    let link = EdgeKind::Link.edge(similarity);
                    segment.graph.update_edge(from.into(), to.into(), link);
                }
            }
        }
    }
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

/// The headings above a part, and then its content.
fn blocks(page: u32, part: &Part) -> Vec<Block> {
    let headings = (1..=u8::MAX).zip(&part.trail);
    let headings =
        headings.map(|(level, text)| Block::new(text.clone(), BlockKind::Heading { level }));
    let caption = |at: usize| {
        let is_caption = part.blocks.get(at)?.kind == BlockType::Caption;
        is_caption.then_some(BlockId { page, index: (part.trail.len() + at) as u32 })
    };
    let content = part.blocks.iter().enumerate().map(|(at, block)| {
        let kind = match (&block.table, block.kind) {
            (Some(table), _) => {
                let title =
                    block.label.iter().chain(&table.title).cloned().reduce(|a, b| a + "\n" + &b);
                let caption = at.checked_sub(1).and_then(caption);
                BlockKind::Table(Table { caption, title, ..table.clone() })
            }
            (_, BlockType::Figure) => BlockKind::Figure(Figure { caption: caption(at + 1) }),
            (_, BlockType::Caption) => BlockKind::Caption,
            _ => BlockKind::Paragraph,
        };
        let text = block.table.as_ref().map_or_else(|| lead(block) + &block.text, Table::text);
        Block { markup: Some(Box::new(block.clone())), ..Block::new(text, kind) }
    });
    headings.chain(content).collect()
}
