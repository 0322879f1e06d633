//! The passages that stand for an answer when no model writes one.

use std::ops::Range;

use super::citation::{SiteCitation, Spot};
use crate::article::{BlockType, SiteBlock};
use crate::select::Selection;
use crate::site::Excerpt;
use crate::text::{Analyzer, Language, Term, sentences};

const PASSAGES: usize = 4;
const OVERVIEW_PASSAGES: usize = 8;
/// A passage that scores less than this share of the best would only distract.
const LEAST_SCORE: f32 = 0.05;

/// The best passage of each of the best sections. Those that `said` quotes are passed over.
pub fn best(excerpt: &Excerpt, selection: &Selection, said: &str) -> Vec<SiteCitation> {
    let most = if selection.overview { OVERVIEW_PASSAGES } else { PASSAGES };
    let mut chosen: Vec<SiteCitation> = Vec::new();
    let mut floor = 0.0;
    for passage in &selection.evidence {
        let (part, blocks) = (excerpt.on_page(passage.page), excerpt.blocks_of(passage));
        let score = passage.why.scores.score;
        let is_new =
            chosen.iter().all(|shown| (&shown.url, &shown.trail) != (&part.url, &part.trail));
        if chosen.len() < most && is_new && score >= floor {
            let spot = telling_spot(blocks, selection);
            let cited = SiteCitation::new(chosen.len() + 1, part, blocks, spot.as_slice());
            if cited.quote.is_empty() || !said.contains(&cited.quote) {
                floor = f32::max(floor, LEAST_SCORE * score);
                chosen.push(cited);
            }
        }
    }
    chosen
}

/// The sentence, row or line of code that has most of the question's weight; else the first.
fn telling_spot(blocks: &[SiteBlock], selection: &Selection) -> Option<Spot> {
    let text: Vec<&str> = blocks.iter().flat_map(SiteBlock::texts).collect();
    let mut analyzer = Analyzer::with_camel_parts(Language::detect(&text.join(" ")));
    let sought: Vec<(Option<Term>, f32)> =
        selection.words.iter().map(|word| (analyzer.term(&word.text), word.weight)).collect();
    let mut best = (None, 0.0);
    for (at, block) in blocks.iter().enumerate() {
        let worth = if block.kind == BlockType::Code { 0.5 } else { 1.0 };
        let named = analyzer.terms(block.label.as_deref().unwrap_or_default());
        for spot in units(block).into_iter().map(|range| Spot { block: at, range }) {
            let terms = analyzer.terms(&spot.words(blocks));
            let held = sought.iter().filter_map(|&(term, weight)| {
                let term = term.filter(|term| terms.contains(term))?;
                Some(if named.contains(&term) { weight } else { worth * weight })
            });
            let score = 0.01 * worth + held.sum::<f32>();
            if score > best.1 {
                best = (Some(spot), score);
            }
        }
    }
    best.0
}

/// What can be quoted of a block.
fn units(block: &SiteBlock) -> Vec<Range<usize>> {
    let text = &block.text;
    match (&block.table, block.kind) {
        (Some(table), _) => (0..table.body().len()).map(|row| row..row + 1).collect(),
        // A full stop or question mark in code ends nothing.
        (None, BlockType::Code) => {
            let ends = text.split('\n').scan(0, |start, line| {
                let end = std::mem::replace(start, *start + line.len() + 1) + line.len();
                Some(end - line.trim_start().len()..end)
            });
            ends.filter(|line| !line.is_empty()).collect()
        }
        // A step's number is no sentence.
        (None, BlockType::Step) => {
            let words = text.find(' ').unwrap_or(text.len());
            let own = sentences(&text[words..]).into_iter().enumerate();
            own.map(|(at, own)| if at == 0 { 0 } else { words + own.start }..words + own.end)
                .collect()
        }
        (None, _) => sentences(text),
    }
}
