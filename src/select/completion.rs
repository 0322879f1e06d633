//! Making whole the tables of which the best evidence has only some rows.

use std::iter::successors;

use itertools::Itertools;

use super::packing::describe;
use super::{Evidence, Selection, Why};
use crate::graph::{self, EdgeKind, Modality, Origin};
use crate::index::Segment;
use crate::score::{Search, Source};
use crate::solve::Ranked;
use crate::text::length_in_words;

/// How many of the best passages have their tables completed, and with how many words in all.
const BEST: usize = 5;
const WORDS: usize = 400;

/// Adds the other rows of the best tables, the nearest first. They come after all the evidence, so
/// no passage changes its number.
pub fn complete_tables(search: &Search, selection: &mut Selection) {
    let evidence = &mut selection.evidence;
    let mut left = WORDS;
    for best in 0..evidence.len().min(BEST) {
        let chosen = evidence[best].passage;
        let source = search.sources.iter().find(|source| source.id == evidence[best].document);
        let Some(source @ Source { id, segment, .. }) = source else { continue };
        let has = |evidence: &[Evidence], node: u32| {
            evidence.iter().any(|it| it.passage == node && it.document == *id)
        };
        let fits = |&node: &u32| {
            let rest = left.checked_sub(length_in_words(&segment.node(node).text));
            rest.inspect(|&rest| left = rest).is_some()
        };
        let lacking = other_groups(segment, chosen).filter(|&node| !has(evidence, node));
        for number in lacking.take_while(fits).ordered_by(Ord::cmp) {
            let node = segment.node(number);
            let mut rows = describe(source, number, node, Why::default(), &mut segment.analyzer());
            let goes_on = |before| segment.node(before).page == node.page && has(evidence, before);
            if continuation(segment, number, false).is_some_and(goes_on) {
                drop_lead(&mut rows);
            }
            evidence.push(rows);
        }
    }
}

/// The other groups of a node's table, if it is one, on its own pages and others, nearest first.
fn other_groups(segment: &Segment, node: u32) -> impl Iterator<Item = u32> {
    let towards = move |onward| {
        successors(Some(node), move |&node| continuation(segment, node, onward)).skip(1)
    };
    towards(false).interleave(towards(true))
}

/// The group of rows after, or before, a node.
fn continuation(segment: &Segment, node: u32, onward: bool) -> Option<u32> {
    let mut joined = graph::neighbours(&segment.graph, node);
    joined.find_map(|(other, edge)| {
        let is_rows =
            edge.kind == EdgeKind::Continuation && segment.node(other).modality == Modality::Table;
        (is_rows && (other > node) == onward).then_some(other)
    })
}

/// Leaves rows without the title and header that the rows before them have given.
fn drop_lead(rows: &mut Evidence) {
    let Some(first) = rows.spans.last().copied() else { return };
    let cut = first.start;
    rows.text.drain(..cut as usize);
    (rows.title, rows.lead) = (0, 0);
    rows.spans = vec![Origin { start: 0, end: first.end - cut, ..first }];
    let cells =
        rows.table.iter_mut().flat_map(|table| &mut table.rows).flat_map(|row| &mut row.cells);
    cells.for_each(|(start, end)| (*start, *end) = (*start - cut, *end - cut));
}
