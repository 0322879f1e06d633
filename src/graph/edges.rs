//! The edges that a document's structure gives.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{EdgeKind, Graph, Label, Labelled, Modality, Node, Role, Section, assemble};
use crate::document::{BlockId, BlockKind, Destination, Document, LinkTarget};
use crate::solve::Ranked;

/// How many of the nodes that follow a node are joined to it.
const ORDER_REACH: u32 = 2;
/// How many of a section's nodes are joined to its first.
const SECTION_REACH: usize = 12;
/// How many nodes a mention leads to, and how many links of a page count.
const MENTION_REACH: usize = 3;
const LINKS_PER_PAGE: usize = 100;

/// Joins nodes by reading order, section, caption, mention, link and continuation. `similarity`
/// gives the cosine of two nodes. Two nodes get one edge, of their strongest kind.
pub fn connect(
    document: &Document,
    nodes: Vec<Node>,
    sections: &[Section],
    labels: &[Labelled],
    similarity: impl Fn(u32, u32) -> f32,
) -> Graph {
    let mut found = order(&nodes);
    for section in sections {
        let members = section.nodes.clone().skip(1).take(SECTION_REACH);
        found.extend(members.map(|member| (section.nodes.start, member, EdgeKind::Section)));
    }
    found.extend(titled(document, &nodes));
    found.extend(mentions(&nodes, labels));
    found.extend(links(document, &nodes));

    let pair = |&(from, to, _): &Found| (from.min(to), from.max(to));
    let strongest_first = found
        .into_iter()
        .filter(|(from, to, _)| from != to)
        .ordered_by(|a, b| pair(a).cmp(&pair(b)).then(b.2.weight(0.0).total_cmp(&a.2.weight(0.0))));
    let distinct = strongest_first.dedup_by(|a, b| pair(a) == pair(b));
    let edges = distinct.map(|(from, to, kind)| (from, to, kind.edge(similarity(from, to))));
    assemble(nodes, edges.collect())
}

type Found = (u32, u32, EdgeKind);

fn order(nodes: &[Node]) -> Vec<Found> {
    let flowing: Vec<u32> =
        (0..).zip(nodes).filter(|(_, node)| node.role != Role::Running).map(|(id, _)| id).collect();
    let at_distance = |distance: u32| {
        let later = flowing.iter().skip(distance as usize);
        flowing.iter().zip(later).map(|(&from, &to)| (from, to, EdgeKind::Order))
    };
    (1..=ORDER_REACH).flat_map(at_distance).collect()
}

/// From the text that presents a table or figure to it, and from each part of it to the next.
fn titled(document: &Document, nodes: &[Node]) -> Vec<Found> {
    let mut found = Vec::new();
    let mut last_part: BTreeMap<BlockId, u32> = BTreeMap::new();
    for (id, node) in (0_u32..).zip(nodes).filter(|(_, node)| node.modality != Modality::Text) {
        let Some(block) = node.last_block() else { continue };
        let continues = match document.block(block).map(|block| &block.kind) {
            Some(BlockKind::Table(table)) => table.continues,
            _ => None,
        };
        let earlier_page = || last_part.get(&continues?).copied();
        if let Some(previous) = last_part.get(&block).copied().or_else(earlier_page) {
            found.push((previous, id, EdgeKind::Continuation));
        } else if let Some(before) = id.checked_sub(1) {
            let text = &nodes[before as usize];
            let captions = node.spans.iter().any(|span| Some(span.block) == text.last_block());
            if text.modality == Modality::Text && (captions || text.text.ends_with([':', '：'])) {
                found.push((before, id, EdgeKind::Caption));
            }
        }
        last_part.insert(block, id);
    }
    found
}

fn mentions<'a>(nodes: &'a [Node], labels: &'a [Labelled]) -> impl Iterator<Item = Found> {
    (0..).zip(nodes).flat_map(move |(id, node)| {
        let named = Label::find_all(&node.text).map(|(label, _)| Labelled::lookup(labels, &label));
        let elsewhere =
            named.filter(move |named| !named.iter().any(|entry| entry.nodes.contains(&id)));
        let targets = elsewhere.flat_map(|named| named.iter().take(MENTION_REACH));
        targets.map(move |entry| (id, entry.nodes.start, EdgeKind::Reference))
    })
}

fn links<'a>(document: &'a Document, nodes: &'a [Node]) -> impl Iterator<Item = Found> {
    let on_page = move |page: u32| {
        let start = nodes.partition_point(|node| node.page < page);
        (start as u32..).zip(&nodes[start..]).take_while(move |(_, node)| node.page == page)
    };
    let all = document.pages.iter().flat_map(|page| {
        page.links.iter().take(LINKS_PER_PAGE).map(move |link| (page.number, link))
    });
    all.filter_map(move |(page, link)| {
        let LinkTarget::Internal(Destination { page: to_page, y }) = link.target else {
            return None;
        };
        let (from, _) = on_page(page).find(|(_, node)| node.rect.intersects(link.rect))?;
        let below = on_page(to_page).filter(|(_, node)| node.rect.y1 > y);
        let (to, target) = below.min_by(|(_, a), (_, b)| a.rect.y0.total_cmp(&b.rect.y0))?;
        (target.role == Role::Body).then_some((from, to, EdgeKind::Link))
    })
}
