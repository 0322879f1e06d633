//! The reasons for which a passage may be evidence, and the scores made of them.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What speaks for a passage, each from 0 to 1; or the weight of each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
#[repr(C)]
pub struct Signals {
    /// BM25 of its text.
    pub words: f32,
    /// BM25 of its whole page.
    pub page_words: f32,
    /// The share of the weight of the question's words that it has.
    pub coverage: f32,
    /// The question's words in its heading, title or caption.
    pub title: f32,
    /// The same for the best title on its page.
    pub page_title: f32,
    /// Pairs of words that follow each other as they do in the question.
    pub phrases: f32,
    /// The same for its page.
    pub page_phrases: f32,
    /// Titles and row labels that the question repeats in full.
    pub labels: f32,
    /// The same for its page.
    pub page_labels: f32,
    /// The cosine of its vector with the question's.
    pub meaning: f32,
    /// The same for the best passage on its page.
    pub page_meaning: f32,
    /// The cosine with the closest clause.
    pub part_meaning: f32,
    /// The question names its page, figure, table or section, or points at it.
    pub named: f32,
    /// It is a table and the question wants a number or a table.
    pub table: f32,
    /// Its page is mostly table, and the question wants a number.
    pub page_table: f32,
    /// It is a figure, which has few words to match; the more so if the question is about a sight.
    pub figure: f32,
    /// It is near the start of its document.
    pub opening: f32,
    /// It is a running header, a contents page or a bibliography that was not asked for.
    pub apparatus: f32,
    /// How well its document fits the question.
    pub document: f32,
    /// The relevance, by all the signals above, of the page before or after its own.
    pub next_door: f32,
}

impl Signals {
    pub(super) const WEIGHTS: Self = Self {
        words: 1.1,
        page_words: 2.2,
        coverage: 2.7,
        title: 0.3,
        page_title: 0.1,
        phrases: 0.6,
        page_phrases: 1.6,
        labels: 1.3,
        page_labels: 1.0,
        meaning: 2.5,
        page_meaning: 1.6,
        part_meaning: 1.0,
        named: 9.5,
        table: 0.4,
        page_table: 2.8,
        figure: 2.5,
        opening: 1.0,
        apparatus: -2.0,
        document: 13.0,
        next_door: 0.9,
    };
}

/// How a passage stands with a question.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Tsify)]
pub struct Scores {
    /// What speaks for it.
    pub signals: Signals,
    /// r: the signals weighed, from 0 to 1 for the best passage.
    pub relevance: f32,
    /// φ: relevance smoothed along the edges.
    pub smoothed: f32,
    /// ψ: PageRank from the most relevant passages, from 0 to 1 for the highest.
    pub rank: f32,
    /// h: the three together.
    pub score: f32,
    /// The share of the weight of the question's words that it has. Unlike the scores above, this
    /// is not relative to the best passage.
    pub coverage: f32,
    /// The cosine of its vector with the question's, if the encoder can be trusted with both.
    pub cosine: Option<f32>,
}
