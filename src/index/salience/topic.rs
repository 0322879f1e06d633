//! The words that a run of nodes is about.

use std::ops::Range;

use itertools::Itertools;

use crate::index::{Posting, Postings};
use crate::text::Term;

/// Into how many slices the nodes are cut. A word counts once in each, so that what one notice
/// repeats weighs less than what comes up throughout.
const SLICES: usize = 48;
/// What a passing use of a word counts for, beside one that is repeated or is in a title.
const PASSING: f32 = 0.3;
/// How many terms without weight every text is taken to have, so that a short one cannot win.
const BALLAST: f32 = 5.0;

pub struct Topic<'a> {
    postings: &'a Postings,
    nodes: Range<u32>,
}

/// How typical a text is, given the weight and the number of its distinct terms.
pub fn centrality(weight: f32, terms: usize) -> f32 {
    weight / (terms as f32 + BALLAST)
}

impl<'a> Topic<'a> {
    pub fn of(postings: &'a Postings, nodes: Range<u32>) -> Self {
        Self { postings, nodes }
    }

    pub fn weight(&self, term: Term) -> f32 {
        self.weight_of(self.within(self.postings.of(term)))
    }

    /// The centrality of each node.
    pub fn centralities(&self) -> Vec<f32> {
        let mut sums = vec![(0.0, 0); self.nodes.len()];
        for holders in self.postings.of_each().map(|all| self.within(all)) {
            let weight = self.weight_of(holders);
            for holder in holders.iter().filter(|holder| holder.count > 0) {
                let sum = &mut sums[(holder.node - self.nodes.start) as usize];
                *sum = (sum.0 + weight, sum.1 + 1);
            }
        }
        sums.into_iter().map(|(weight, terms)| centrality(weight, terms)).collect()
    }

    fn within(&self, all: &'a [Posting]) -> &'a [Posting] {
        let position = |node| all.partition_point(|holder| holder.node < node);
        all.get(position(self.nodes.start)..position(self.nodes.end)).unwrap_or_default()
    }

    fn weight_of(&self, holders: &[Posting]) -> f32 {
        let slices = |counts: fn(&&Posting) -> bool| {
            let offsets = holders.iter().filter(counts).map(|it| it.node - self.nodes.start);
            offsets.map(|offset| offset as usize * SLICES / self.nodes.len()).dedup().count() as f32
        };
        slices(|it| it.count > 1 || it.titled).ln_1p() + PASSING * slices(|_| true).ln_1p()
    }
}
