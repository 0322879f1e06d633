//! Answers without a model, by quoting the sentences and rows that fit the question best.

use std::ops::Range;

use itertools::Itertools;

use super::{Body, BodyBlock, Citation, Locate, Span};
use crate::document::CELL_SEPARATOR;
use crate::graph::Modality;
use crate::select::{Evidence, Selection};
use crate::text::{Analyzer, Language, Term, length_in_words, sentences};

const MAX_QUOTES: usize = 4;
const MAX_OVERVIEW_QUOTES: usize = 8;

struct Candidate {
    passage: usize,
    range: Range<usize>,
    score: f32,
}

/// The best quotes, each cited. Whatever `already_said` holds is passed over.
pub fn quote(question: &str, selection: &Selection, already_said: &str, locate: Locate) -> Body {
    let _ = question;
    let evidence = &selection.evidence;
    let language = Language::detect(&evidence.iter().map(|passage| &passage.text).join("\n"));
    let mut analyzer = Analyzer::new(language);
    let sought: Vec<(Term, f32)> = (selection.words.iter())
        .filter_map(|word| Some((analyzer.term(&word.text)?, word.weight)))
        .collect();
    let mut candidates = Vec::new();
    for (at, passage) in evidence.iter().enumerate() {
        let context = analyzer.terms(&passage.text[..passage.lead as usize]);
        for range in sentences(&passage.text) {
            let text = &passage.text[range.clone()];
            let terms = analyzer.terms(text);
            let credit = |term| match () {
                () if terms.contains(term) => 1.0,
                () if context.contains(term) => 0.5,
                () => 0.0,
            };
            let held: f32 = sought.iter().map(|(term, weight)| weight * credit(term)).sum();
            let is_lead = range.start < passage.lead as usize;
            let score = match selection.overview {
                true => f32::from(text == passage.summary),
                false => (held + 0.05) * if is_lead { 0.5 } else { 1.0 } / (1.0 + 0.15 * at as f32),
            };
            if !already_said.contains(text) && length_in_words(text) > 1 {
                candidates.push(Candidate { passage: at, range, score });
            }
        }
    }
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let floor = candidates.first().map_or(0.0, |best| best.score / 2.0);
    let chosen = (candidates.iter().filter(|candidate| candidate.score >= floor))
        .unique_by(|candidate| &evidence[candidate.passage].text[candidate.range.clone()])
        .take(if selection.overview { MAX_OVERVIEW_QUOTES } else { MAX_QUOTES });
    let (mut blocks, mut citations) = (Vec::new(), Vec::new());
    for Candidate { passage, range, .. } in chosen {
        let text = shown(&evidence[*passage], range.clone());
        let spans = vec![Span::plain(text), Span::Citation { index: citations.len() }];
        blocks.push(BodyBlock::Quote { spans });
        citations.push(Citation::new(evidence, *passage, range.clone(), locate));
    }
    Body::new(blocks, citations)
}

/// A row means little without its table's header.
fn shown(passage: &Evidence, range: Range<usize>) -> String {
    let is_row = passage.modality == Modality::Table && range.start >= passage.lead as usize;
    let lead = passage.text[..passage.lead as usize].lines();
    let header = lead.filter(|line| is_row && line.contains(CELL_SEPARATOR));
    header.chain([&passage.text[range]]).join("\n")
}
