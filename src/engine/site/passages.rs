//! The passages that stand for an answer when no model writes one.

use super::SiteCitation;
use crate::article::{BlockType, CELL_END, SiteBlock};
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
            let quote = telling_sentence(blocks, selection);
            if quote.is_empty() || !said.contains(quote) {
                floor = f32::max(floor, LEAST_SCORE * score);
                chosen.push(SiteCitation::new(chosen.len() + 1, part, blocks, quote));
            }
        }
    }
    chosen
}

/// The sentence, cell or line of code that has most of the question's weight; else the first.
fn telling_sentence<'a>(blocks: &'a [SiteBlock], selection: &Selection) -> &'a str {
    let text: Vec<&str> = blocks.iter().map(|block| block.text.as_str()).collect();
    let mut analyzer = Analyzer::with_camel_parts(Language::detect(&text.join(" ")));
    let sought: Vec<(Option<Term>, f32)> =
        selection.words.iter().map(|word| (analyzer.term(&word.text), word.weight)).collect();
    let mut best = ("", 0.0);
    for block in blocks {
        let worth = if block.kind == BlockType::Code { 0.5 } else { 1.0 };
        for cell in block.text.split(CELL_END) {
            for sentence in sentences(cell).into_iter().map(|range| &cell[range]) {
                let terms = analyzer.terms(sentence);
                let held = sought
                    .iter()
                    .filter(|(term, _)| term.is_some_and(|term| terms.contains(&term)));
                let score = worth * held.fold(0.01, |sum, (_, weight)| sum + weight);
                if score > best.1 {
                    best = (sentence, score);
                }
            }
        }
    }
    best.0
}
