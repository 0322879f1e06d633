//! The headings of a document, by which other passages may mention its sections.

use itertools::Itertools;

use super::Segment;
use crate::graph::Label;
use crate::solve::Ranked;
use crate::text::Term;

/// The most terms of a heading that a sentence would repeat.
const LONGEST: usize = 8;

/// The terms of each heading and the node that it opens, sorted by those terms.
#[derive(Debug, Clone, Default)]
pub struct Titles(Vec<(Vec<Term>, u32)>);

impl Titles {
    /// Those of the sections, and the document's own, which stands for its first node.
    pub(super) fn of(segment: &Segment) -> Self {
        let mut analyzer = segment.analyzer();
        let sections = segment.sections.iter().filter(|section| !section.nodes.is_empty());
        let titles = sections.map(|section| (section.title.as_str(), section.nodes.start));
        let own = segment.title.as_deref().map(|title| (title, 0));
        let entries = titles.chain(own).map(|(title, node)| (analyzer.terms(name_in(title)), node));
        let named = entries.filter(|(terms, _)| (1..=LONGEST).contains(&terms.len()));
        Self(named.ordered_by(Ord::cmp).dedup().collect())
    }

    /// The longest heading with which some terms begin: its number of terms, and the nodes that it
    /// opens.
    pub fn opening(&self, terms: &[Term]) -> Option<(usize, impl Iterator<Item = u32>)> {
        let first = terms.first()?;
        let from = &self.0[self.0.partition_point(|(title, _)| title[0] < *first)..];
        let alike = &from[..from.partition_point(|(title, _)| title[0] == *first)];
        let (longest, _) = alike.iter().rfind(|(title, _)| terms.starts_with(title))?;
        let equal = alike.iter().filter(move |(title, _)| title == longest);
        Some((longest.len(), equal.map(|&(_, node)| node)))
    }
}

/// A heading without its number, and without what only tells it from a namesake: "Brand (play)".
pub fn name_in(title: &str) -> &str {
    let title = Label::opening(title).map_or(title, |(_, rest)| rest);
    let (first, rest) = title.trim_start().split_once(' ').unwrap_or_default();
    let is_number = first.contains('.') && !first.contains(char::is_alphabetic);
    let name = if is_number { rest } else { title };
    name.split(['(', ',']).next().unwrap_or_default().trim_matches([' ', '.', ':', '-', '–', '—'])
}
