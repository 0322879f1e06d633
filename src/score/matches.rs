//! One pass over the postings and vectors of each source.

use super::aspects::WordSet;
use super::search::Sought;
use super::{Search, Source};
use crate::compute::Backend;
use crate::index::{Embeddings, Family, Posting};

/// BM25's saturation and length normalisation.
const K1: f32 = 1.2;
const B: f32 = 0.5;
/// How far an English encoder is believed about another language.
const FOREIGN_TRUST: f32 = 0.2;

/// How a node or page matches the question's words.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lexical {
    pub bm25: f32,
    pub matched: WordSet,
    pub titled: WordSet,
}

/// How one source's nodes and pages match the question.
#[derive(Debug, Default)]
pub struct Matches {
    pub nodes: Vec<Lexical>,
    pub pages: Vec<Lexical>,
    /// The cosine of each node; empty without vectors.
    pub cosines: Vec<f32>,
    /// How far the cosines are believed, from 0 to 1.
    pub trust: f32,
    /// The share of the question's words for which the cosines must stand in.
    pub untranslated: f32,
}

impl Search {
    pub(super) async fn matches(
        &self,
        encoded: Option<&Embeddings>,
        backend: &Backend,
    ) -> Vec<Matches> {
        let total = |count: fn(&Source) -> usize| {
            self.sources.iter().map(count).sum::<usize>().max(1) as f32
        };
        let terms = total(|source| source.segment.postings.length());
        let mean_node = terms / total(|source| source.segment.graph.node_count());
        let mean_page = terms / total(|source| source.segment.pages.len());

        let mut all = Vec::new();
        for (position, Source { segment, .. }) in self.sources.iter().enumerate() {
            let mut matches = self.lexical(position, mean_node, mean_page);
            if let Some(encoded) = encoded
                && let Some(vectors) = segment.vectors_of(encoded.encoder())
                && let Some(query) = encoded.get(&self.aspects[0].text)
            {
                let is_foreign = encoded.encoder().english_only
                    && Family::of([self.language, segment.language]) != Family::English;
                matches.trust = if is_foreign { FOREIGN_TRUST } else { 1.0 };
                matches.untranslated = matches.trust * self.untranslated(position);
                matches.cosines = backend.similarities(vectors, query).await;
            }
            all.push(matches);
        }
        all
    }

    /// The share of the question's weight that a source lacks, if it is in another language. That
    /// says nothing against it: names and numbers are all that the two have in common.
    pub(super) fn untranslated(&self, source: usize) -> f32 {
        let segment = &self.sources[source].segment;
        if segment.language == self.language {
            return 0.0;
        }
        let lacks = |word: &&Sought| segment.postings.of(word.terms[source]).is_empty();
        let lacking: f32 = self.words.iter().filter(lacks).map(|word| word.weight).sum();
        lacking / self.weight_of(WordSet::MAX)
    }

    fn lexical(&self, source: usize, mean_node: f32, mean_page: f32) -> Matches {
        let segment = &self.sources[source].segment;
        let mut nodes = vec![Lexical::default(); segment.graph.node_count()];
        let mut pages = vec![Lexical::default(); segment.pages.len()];
        for (bit, word) in self.words.iter().enumerate() {
            let add = |unit: &mut Lexical, count: f32, titled: bool, relative_length: f32| {
                let count = count.max(0.5);
                unit.bm25 += word.weight * count / (count + K1 * (1.0 - B + B * relative_length));
                unit.matched |= 1 << bit;
                unit.titled |= WordSet::from(titled) << bit;
            };
            let page_of = |node: u32| segment.node(node).page as usize - 1;
            let postings = segment.postings.of(word.terms[source]);
            for on_page in postings.chunk_by(|a, b| page_of(a.node) == page_of(b.node)) {
                for posting in on_page {
                    let Posting { node, count, titled } = *posting;
                    let length = segment.postings.terms(node).len() as f32;
                    add(&mut nodes[node as usize], count.into(), titled, length / mean_node);
                }
                let page = page_of(on_page[0].node);
                let count = on_page.iter().map(|posting| f32::from(posting.count)).sum();
                let titled = on_page.iter().any(|posting| posting.titled);
                add(&mut pages[page], count, titled, segment.pages[page].length as f32 / mean_page);
            }
        }
        Matches { nodes, pages, ..Matches::default() }
    }
}
