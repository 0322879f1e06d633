//! Questions about whole documents, whose evidence is a sample of every section.

use std::ops::Range;

use itertools::Itertools;

use super::aspects::Stretch;
use super::instructions::is_asking_word;
use super::question::Question;
use super::{Aspect, Scope, Source};
use crate::graph::{Modality, Role};
use crate::index::Segment;
use crate::solve::Ranked;
use crate::text::{Term, fold, is_listed, is_unspaced, words};

/// About as many passages as the budget of words holds.
const STRETCHES: usize = 30;
/// How many of a stretch's nodes are compared with each other.
const SAMPLE: usize = 16;

/// Words that ask for an overview.
const ASKING: &str = "summary summarise summarize overview outline gist recap tldr tl takeaway compare \
    comparison differ difference about main key zusammen zusammenfassung vergleiche resume resumer resumez \
    resumen resuma compara comparer riassumi 要約 概要 总结 總結 摘要";
/// Words that may stand beside those without giving the question a subject.
const GENERAL: &str = "all article book brief contrast deck detail dr entire few file finding five four idea \
    make message paper point presentation provide report sentence short slide text theme three topic two up \
    whole write fasse dokument documento bericht rapport";

/// Whether a question about a site asks for an overview of the visitor's page.
pub fn asks_for_overview(question: &str) -> bool {
    let mut question = Question::read_literally(question);
    let is_aside = |folded: &str| is_asking_word(folded) || is_listed("page site doc", folded);
    for clause in &mut question.clauses {
        clause.words.retain(|word| !is_aside(&fold(&word.text)));
    }
    is_wanted(&question, &[])
}

/// Whether a question asks for an overview, and has no subject but the documents themselves.
pub fn is_wanted(question: &Question, naming: &[Term]) -> bool {
    let asks = |folded: &str| is_listed(ASKING, folded);
    let is_general = |folded: &str| asks(folded) || is_listed(GENERAL, folded);
    let subject = question
        .words()
        .filter(|word| !naming.contains(&word.term) && !is_general(&fold(&word.text)));
    // Unspaced scripts give each character and pair, so "this document" is many words.
    let subject: usize =
        subject.map(|word| if word.text.starts_with(is_unspaced) { 1 } else { 24 }).sum();
    question.places.is_empty()
        && subject < 24
        && words(&question.text).any(|range| asks(&fold(&question.text[range])))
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
            Aspect { text, scope: Scope::Within(Stretch { source, nodes, sureness: 1.0 }) }
        });
        aspects.collect_vec()
    };
    (0..).zip(sources).flat_map(cut).collect()
}

/// At most `count` stretches: the outermost sections that fit, then halves of the longest.
fn stretches(segment: &Segment, count: usize) -> Vec<Range<u32>> {
    let end = segment.graph.node_count() as u32;
    let mut cuts = vec![0, end];
    for level in segment.sections.iter().map(|section| section.level).sorted().dedup() {
        let starts = segment
            .sections
            .iter()
            .filter(|section| section.level == level)
            .map(|section| section.nodes.start);
        let finer = cuts.iter().copied().chain(starts).sorted().dedup().collect_vec();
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
    cuts.into_iter()
        .tuple_windows()
        .map(|(start, end)| start..end)
        .filter(|nodes| !nodes.is_empty())
        .collect()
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
        let wants = |text| is_wanted(&Question::read(text), &[]);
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
        ] {
            assert!(!wants(text), "{text}");
        }
    }
}
