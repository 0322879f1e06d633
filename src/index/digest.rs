//! Extractive summaries and keywords. They are made on demand, since few nodes are ever shown.

use std::ops::Range;

use itertools::Itertools;

use super::Segment;
use crate::document::row_in_words;
use crate::graph::{Modality, Origin, TableRow};
use crate::solve::Ranked;
use crate::text::{Analyzer, sentences};

const KEYWORDS: usize = 5;

/// What a node is about, in its own words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Digest {
    /// Its title or, without one, the sentence or row that holds most of its keywords' weight.
    pub summary: String,
    /// Its words that are frequent in it and rare elsewhere, best first.
    pub keywords: Vec<String>,
}

impl Segment {
    /// The digest of a node. The analyzer is that of the segment's language.
    pub fn digest(&self, node: u32, analyzer: &mut Analyzer) -> Digest {
        let node = self.node(node);
        let mut tokens = analyzer.tokens(&node.text);
        tokens.retain(|token| node.text[token.range.clone()].contains(char::is_alphabetic));
        let counts = tokens.iter().counts_by(|token| token.term);
        let weight = |term| (counts[&term] as f32).sqrt() * self.postings.rarity(term);
        let weighted = tokens.iter().map(|token| (token, weight(token.term))).collect_vec();

        let keywords = (weighted.iter().unique_by(|(token, _)| token.term))
            .best_first(|(_, weight)| *weight)
            .map(|(token, _)| node.text[token.range.clone()].to_owned());
        let telling = |units: Vec<Range<usize>>| {
            let weighed = units.into_iter().enumerate().rev().map(|(at, sentence)| {
                let inside =
                    weighted.iter().filter(|(token, _)| sentence.contains(&token.range.start));
                let weight: f32 = inside.map(|(_, weight)| weight).sum();
                (weight / (sentence.len() as f32).sqrt(), at)
            });
            weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
        };
        let summary = match &node.table {
            _ if node.modality != Modality::Text && node.title > 0 => Some(node.title().to_owned()),
            Some(table) => telling(table.rows.iter().map(TableRow::range).collect()).map(|best| {
                row_in_words(&table.columns, &table.rows[best].texts(&node.text).collect_vec())
            }),
            None => {
                let mut all = sentences(&node.text);
                all.retain(|own| Origin::code_at(&node.spans, own.start).is_none());
                telling(all.clone()).map(|best| node.text[all[best].clone()].to_owned())
            }
        };
        let summary = summary.unwrap_or_default();
        Digest { summary: summary.replace('\n', " "), keywords: keywords.take(KEYWORDS).collect() }
    }
}
