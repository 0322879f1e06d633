//! Sums up documents, pages and sections without a model, by their own main points.

use std::ops::Range;

use itertools::Itertools;

use super::{Body, BodyBlock, Citation, Locate, Span};
use crate::select::{Evidence, Selection};
use crate::solve::Ranked;

/// The summary, if the question asked for one and anything is left to say. It has the best points
/// that `already_said` lacks, in reading order, and for several documents an entry each.
pub fn summary(selection: &Selection, already_said: &str, locate: Locate) -> Option<Body> {
    let evidence = &selection.evidence;
    let summed_up = evidence.iter().filter(|passage| !passage.points.is_empty());
    let by_name = summed_up.ordered_by(|a, b| (&a.file, &a.document).cmp(&(&b.file, &b.document)));
    let documents = by_name.dedup_by(|a, b| a.document == b.document).collect_vec();

    let (mut blocks, mut citations) = (Vec::new(), Vec::new());
    for first in &documents {
        let points = unsaid_points(evidence, first, already_said);
        if documents.len() > 1 && !points.is_empty() {
            blocks.push(BodyBlock::Heading { spans: vec![Span::plain(&first.file)] });
        }
        for (at, range) in points {
            let citation = Citation::new(evidence, at, range, locate);
            let spans =
                vec![Span::plain(&citation.quote), Span::Citation { index: citations.len() }];
            blocks.push(BodyBlock::Quote { spans });
            citations.push(citation);
        }
    }
    (!citations.is_empty()).then(|| Body::new(blocks, citations))
}

/// The points for one reply on the document of a passage, each with its position in the evidence.
fn unsaid_points(
    evidence: &[Evidence],
    of: &Evidence,
    already_said: &str,
) -> Vec<(usize, Range<usize>)> {
    let own = evidence.iter().enumerate().filter(|(_, passage)| passage.document == of.document);
    let points = own.flat_map(|(at, passage)| passage.points.iter().map(move |point| (at, point)));
    let unsaid = points.filter(|(at, point)| {
        !already_said.contains(&as_shown(&evidence[*at].text[point.range.clone()]))
    });
    let round = unsaid.clone().map(|(_, point)| point.round).min();
    let next = unsaid.filter(|(_, point)| Some(point.round) == round);
    let place = |(at, range): &(usize, Range<usize>)| (evidence[*at].passage, range.start);
    let next = next.map(|(at, point)| (at, point.range.clone()));
    next.ordered_by(|a, b| place(a).cmp(&place(b))).collect()
}

/// Some words as they stand in the text of an answer.
fn as_shown(words: &str) -> String {
    Body::new(vec![BodyBlock::Paragraph { spans: vec![Span::plain(words)] }], Vec::new()).text
}
