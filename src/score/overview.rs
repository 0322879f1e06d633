//! Questions about whole documents, whose evidence is a sample of every section.

use std::ops::Range;

use itertools::Itertools;

use super::aspects::Stretch;
use super::question::{Question, Word};
use super::{Aspect, Scope, Source};
use crate::graph::{Modality, Role};
use crate::index::Segment;
use crate::solve::Ranked;
use crate::text::{Sense, Term};

/// About as many passages as the budget of words holds.
const STRETCHES: usize = 30;
/// How many of a stretch's nodes are compared with each other.
const SAMPLE: usize = 16;

/// Whether a question asks for an overview, and has no subject but the documents themselves, which
/// the `naming` words name.
pub fn asks_for_overview(question: &Question, naming: &[Term]) -> bool {
    use Sense::*;
    let has = |sense| question.words.iter().any(|word| word.is(sense));
    let is_general = |word: &&Word| {
        word.senses.has_any(&[Overview, Salient, General, Document, Container, Cardinal])
            || word.term.is_some_and(|term| naming.contains(&term))
    };
    // Unspaced scripts give each character and pair, so "this document" is many words.
    let own = question.subject().filter(|word| !is_general(word));
    let subject: usize = own.map(|word| if word.quarters() == 1 { 1 } else { 24 }).sum();
    let is_about_doing = has(Speaker) && has(Interrogative);
    question.places.is_empty()
        && subject < 24
        && (has(Overview) || (has(Salient) && has(General)))
        && !is_about_doing
}

/// Stretches that together cover each source, cut at its sections.
pub fn aspects(sources: &[Source]) -> Vec<Aspect> {
    let each = (STRETCHES / sources.len().max(1)).max(1);
    let cut = |(source, Source { name, segment, .. }): (u32, &Source)| {
        let aspects = stretches(segment, each).into_iter().map(|nodes| {
            let first = segment.node(nodes.start);
            let text = match segment.sections_of(first).next() {
                Some(section) if sources.len() == 1 => section.title.clone(),
                _ => format!("{name}, from page {}", segment.page_of(first).label),
            };
            Aspect { text, scope: Scope::Within(Stretch::sure(source, nodes)) }
        });
        aspects.collect_vec()
    };
    (0..).zip(sources).flat_map(cut).collect()
}

/// At most `count` stretches: the outermost sections that fit, then halves of the longest.
fn stretches(segment: &Segment, count: usize) -> Vec<Range<u32>> {
    let end = segment.graph.node_count() as u32;
    let mut cuts = vec![0, end];
    for level in segment.sections.iter().map(|section| section.level).ordered_by(Ord::cmp).dedup() {
        let sections = segment.sections.iter().filter(|section| section.level == level);
        let starts = sections.map(|section| section.nodes.start);
        let finer = cuts.iter().copied().chain(starts).ordered_by(Ord::cmp).dedup().collect_vec();
        if finer.len() > count + 1 {
            break;
        }
        cuts = finer;
    }
    while cuts.len() <= count
        && let Some((at, pair)) =
            cuts.windows(2).enumerate().max_by_key(|(_, pair)| pair[1] - pair[0])
        && pair[1] - pair[0] > 1
    {
        cuts.insert(at + 1, pair[0].midpoint(pair[1]));
    }
    cuts.into_iter().dedup().tuple_windows().map(|(start, end)| start..end).collect()
}

/// The nodes that best stand for a stretch, best first: early, substantial and like the others.
pub fn representatives(segment: &Segment, nodes: Range<u32>) -> impl Iterator<Item = u32> {
    let step = nodes.len().div_ceil(SAMPLE).max(1);
    let sample = nodes.step_by(step).filter(|&node| segment.node(node).role == Role::Body);
    let bags = sample.map(|node| (node, segment.postings.bag(node))).collect_vec();
    let worth = bags.iter().enumerate().map(|(position, (node, bag))| {
        let typical = bags.iter().map(|(_, other)| bag.cosine(other)).sum::<f32>().sqrt();
        let substance = (segment.postings.terms(*node).len() as f32 / 40.0).min(1.0);
        let prose = if segment.node(*node).modality == Modality::Text { 1.0 } else { 0.6 };
        (*node, typical * substance * prose * (1.0 + 0.3 / (1 + position) as f32))
    });
    worth.best_first(|&(_, score)| score).map(|(node, _)| node)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_question_without_a_subject_wants_an_overview() {
        let wants = |text| asks_for_overview(&Question::read(text, Default::default()), &[]);
        for text in [
            "Summarise this",
            "Compare these three",
            "What is this paper about?",
            "Key points, please",
            "この文書を要約して",
        ] {
            assert!(wants(text), "{text}");
        }
        for text in [
            "Summarise the eel counts",
            "Summarise section 3",
            "What is this?",
            "What is maintenance?",
            "What is the key?",
            "How do I compare two files?",
        ] {
            assert!(!wants(text), "{text}");
        }
    }
}
