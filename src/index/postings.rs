//! The terms of each node, and the nodes of each term.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::text::Term;

/// Many short lists in two allocations.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Lists<T> {
    ends: Vec<u32>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    fn new() -> Self {
        Self { ends: Vec::new(), items: Vec::new() }
    }

    fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.ends.push(self.items.len() as u32);
    }

    fn get(&self, index: usize) -> &[T] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.items[start as usize..self.ends[index] as usize]
    }

    fn holds(&self, lists: usize) -> bool {
        let last = self.ends.last().map_or(0, |&end| end as usize);
        self.ends.len() == lists && self.ends.is_sorted() && last == self.items.len()
    }
}

/// A node that has a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posting {
    pub node: u32,
    /// How often its text has the term. Zero if only its section's heading does.
    pub count: u16,
    /// Whether its title or its section's heading has the term.
    pub titled: bool,
}

/// The inverted index of one document, and the forward one that phrases are matched in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Postings {
    terms: Vec<Term>,
    by_term: Lists<Posting>,
    by_node: Lists<Term>,
}

impl Postings {
    /// Indexes nodes, given as the terms of their text and those of their titles.
    pub fn new(nodes: impl Iterator<Item = (Vec<Term>, Vec<Term>)>) -> Self {
        let mut by_node = Lists::new();
        let mut occurrences: Vec<(Term, u32, bool)> = Vec::new();
        for (node, (text, titles)) in (0..).zip(nodes) {
            occurrences.extend(text.iter().map(|&term| (term, node, false)));
            occurrences.extend(titles.into_iter().map(|term| (term, node, true)));
            by_node.push(text);
        }
        occurrences
            .sort_unstable_by_key(|&(term, node, _)| u64::from(term) << 32 | u64::from(node));

        let (mut terms, mut by_term) = (Vec::new(), Lists::new());
        for of_term in occurrences.chunk_by(|a, b| a.0 == b.0) {
            terms.push(of_term[0].0);
            by_term.push(of_term.chunk_by(|a, b| a.1 == b.1).map(|in_node| {
                let count = in_node.iter().filter(|(_, _, titled)| !titled).count();
                let titled = count < in_node.len();
                Posting { node: in_node[0].1, count: count.try_into().unwrap_or(u16::MAX), titled }
            }));
        }
        Self { terms, by_term, by_node }
    }

    /// The nodes that have a term, in order.
    pub fn of(&self, term: Term) -> &[Posting] {
        self.terms.binary_search(&term).map_or(&[], |index| self.by_term.get(index))
    }

    /// The same for every term.
    pub fn of_each(&self) -> impl Iterator<Item = &[Posting]> {
        (0..self.terms.len()).map(|index| self.by_term.get(index))
    }

    /// The terms of a node's text, in order.
    pub fn terms(&self, node: u32) -> &[Term] {
        self.by_node.get(node as usize)
    }

    /// Where a node's text first has some terms in a row, if they are any.
    pub fn find(&self, node: u32, run: &[Term]) -> Option<usize> {
        self.terms(node).windows(run.len().max(1)).position(|own| own == run)
    }

    /// Whether a node's title or heading has a term.
    pub fn is_titled(&self, node: u32, term: Term) -> bool {
        let all = self.of(term);
        all.binary_search_by_key(&node, |posting| posting.node).is_ok_and(|at| all[at].titled)
    }

    /// The number of terms in all nodes.
    pub fn length(&self) -> usize {
        self.by_node.items.len()
    }

    pub fn rarity(&self, term: Term) -> f32 {
        rarity(self.of(term).len(), self.by_node.ends.len())
    }

    pub fn bag(&self, node: u32) -> Bag {
        let mut terms = self.terms(node).to_vec();
        terms.sort_unstable();
        terms.dedup();
        Bag::new(terms.into_iter().map(|term| (term, self.rarity(term))).collect())
    }

    /// The bag of every node, for the price of one pass.
    pub fn bags(&self) -> Vec<Bag> {
        let mut bags = vec![Vec::new(); self.by_node.ends.len()];
        for (index, &term) in self.terms.iter().enumerate() {
            let postings = self.by_term.get(index);
            let rarity = rarity(postings.len(), bags.len());
            for posting in postings.iter().filter(|posting| posting.count > 0) {
                bags[posting.node as usize].push((term, rarity));
            }
        }
        bags.into_iter().map(Bag::new).collect()
    }

    pub(super) fn is_consistent(&self, nodes: usize) -> bool {
        self.by_node.holds(nodes)
            && self.by_term.holds(self.terms.len())
            && self.by_term.items.iter().all(|posting| (posting.node as usize) < nodes)
    }
}

/// BM25's inverse document frequency, for a term that `holders` of `all` have.
pub fn rarity(holders: usize, all: usize) -> f32 {
    ((all as f32 + 1.0) / (holders as f32 + 0.5)).ln().max(0.0)
}

/// A node's distinct terms, weighted by rarity to a unit vector.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bag(Vec<(Term, f32)>);

impl Bag {
    fn new(mut sorted: Vec<(Term, f32)>) -> Self {
        let length = sorted.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        sorted.iter_mut().for_each(|(_, weight)| *weight /= length.max(f32::MIN_POSITIVE));
        Self(sorted)
    }

    /// The lexical cosine of two nodes.
    pub fn cosine(&self, other: &Self) -> f32 {
        let (mut i, mut j, mut sum) = (0, 0, 0.0);
        while let (Some(left), Some(right)) = (self.0.get(i), other.0.get(j)) {
            let order = left.0.cmp(&right.0);
            sum += if order == Ordering::Equal { left.1 * right.1 } else { 0.0 };
            i += usize::from(order.is_le());
            j += usize::from(order.is_ge());
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::text::{Analyzer, Language};

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn agrees_with_counting(nodes in vec(("[bcde ]{0,20}", "[bcde ]{0,4}"), 1..8)) {
            let mut analyzer = Analyzer::new(Language::English);
            let nodes: Vec<_> =
                nodes.iter().map(|(text, title)| (analyzer.terms(text), analyzer.terms(title))).collect();
            let postings = Postings::new(nodes.iter().cloned());
            prop_assert!(postings.is_consistent(nodes.len()));
            for &term in nodes.iter().flat_map(|(text, title)| text.iter().chain(title)) {
                let counted = (0..).zip(&nodes).map(|(node, (text, title))| Posting {
                    node,
                    count: text.iter().filter(|&&other| other == term).count() as u16,
                    titled: title.contains(&term),
                });
                let counted: Vec<_> = counted.filter(|found| found.count > 0 || found.titled).collect();
                prop_assert_eq!(postings.of(term), counted);
            }
            for (node, bag) in (0..).zip(postings.bags()) {
                prop_assert_eq!(&bag, &postings.bag(node));
                prop_assert!(bag.0.is_empty() || (bag.cosine(&bag) - 1.0).abs() < 1e-4);
            }
        }
    }
}
