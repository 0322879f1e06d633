//! What all selectors share: dropping repeats, keeping to the budget, and reporting the choice.

use std::sync::Arc;

use itertools::Itertools;

use super::{AspectFlow, Evidence, Pool, Selection, Why};
use crate::document::TextSource;
use crate::graph::{Modality, Node};
use crate::score::{Aspect, Candidate, Marked, Place, Search, Source, WorkingGraph};
use crate::solve::Ranked;
use crate::text::{Analyzer, length_in_words};

/// The lexical cosine from which two passages say the same.
const SAME: f32 = 0.97;

/// The ranks of the candidates that repeat no better one of their document, in order. A named
/// passage, or one with a main point, is kept in any case.
pub fn distinct(search: &Search, working: &WorkingGraph) -> Vec<usize> {
    let length = |candidate: &Candidate| {
        search.segment(candidate.place).postings.terms(candidate.place.node).len()
    };
    let mut kept: Vec<(usize, &Candidate, usize)> = Vec::new();
    for (rank, candidate) in working.candidates().enumerate() {
        let own = length(candidate);
        let repeats = |&(_, better, length): &(usize, &Candidate, usize)| {
            better.place.source == candidate.place.source
                && length.abs_diff(own) * 16 <= own
                && better.bag.cosine(&candidate.bag) >= SAME
        };
        let has_point = search.sample.points_in(candidate.place).next().is_some();
        if candidate.scores.signals.named >= 0.8 || has_point || !kept.iter().any(repeats) {
            kept.push((rank, candidate, own));
        }
    }
    kept.into_iter().map(|(rank, ..)| rank).collect()
}

/// The same order, but that the passages with an overview's main points lead it.
pub fn points_first(Pool { search, working, .. }: Pool, order: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let lead = |chain: &Vec<usize>| {
        let best = search.sample.points_in(working.get(chain[0]).place).next();
        best.filter(|point| point.round == 0).map_or(f32::MIN, |point| -(point.rank as f32))
    };
    order.into_iter().best_first(lead).collect()
}

/// The marked passages as far as they fit, and how many words of the budget they leave.
fn marked(Pool { search, params, words, .. }: Pool<'_>) -> (&[(Place, Marked)], usize) {
    let mut left = words;
    let fitting = search.marked.iter().take(params.passages);
    let count = fitting.take_while(|(_, marked)| spend(&mut left, &marked.excerpt)).count();
    (&search.marked[..count], left)
}

/// The passages that fit after the marked ones and add to them. Chains are taken in order, each
/// whole or not at all.
pub fn within_budget(pool: Pool, order: Vec<Vec<usize>>) -> Vec<usize> {
    let Pool { search, working, params, .. } = pool;
    let (marked, mut left) = marked(pool);
    let adds = |&rank: &usize| {
        let place = working.get(rank).place;
        let node = search.node(place);
        let own = marked.iter().filter(|(at, _)| *at == place);
        let said = own.flat_map(|(_, marked)| marked.excerpt.text.lines()).collect_vec();
        // A figure shows more than a crop of it, whatever their words.
        let is_marked_whole =
            node.modality != Modality::Figure && node.text.lines().all(|line| said.contains(&line));
        !is_marked_whole
    };
    let mut chosen = Vec::new();
    for chain in order {
        let new =
            chain.into_iter().filter(|rank| !chosen.contains(rank) && adds(rank)).collect_vec();
        let (mut rest, has_room) =
            (left, marked.len() + chosen.len() + new.len() <= params.passages);
        if has_room
            && new.iter().all(|&rank| spend(&mut rest, search.node(working.get(rank).place)))
        {
            chosen.extend(new);
            left = rest;
        }
    }
    chosen
}

/// Takes a node's words from those that are left, if there are enough.
fn spend(left: &mut usize, node: &Node) -> bool {
    left.checked_sub(length_in_words(&node.text)).inspect(|&rest| *left = rest).is_some()
}

/// Describes what is marked and the `chosen` candidates, as if no flow had run.
pub fn selection(pool @ Pool { search, working, .. }: Pool, chosen: &[usize]) -> Selection {
    let mut analyzers = search.analyzers();
    let why = |rank: usize| Why { scores: working.get(rank).scores, ..Why::default() };
    let (marked, _) = marked(pool);
    let mut evidence = Vec::new();
    for (place, marked) in marked {
        let rank = working.candidates().position(|candidate| candidate.place == *place);
        let (why, analyzer) = (rank.map(why), &mut analyzers[place.source as usize]);
        evidence.push(Evidence {
            summary: marked.words(),
            marked: true,
            marked_columns: marked.columns.clone(),
            region: marked.region,
            ..describe(
                search.source(*place),
                place.node,
                &marked.excerpt,
                why.unwrap_or_default(),
                analyzer,
            )
        });
    }
    evidence.extend(chosen.iter().map(|&rank| {
        let place = working.get(rank).place;
        let analyzer = &mut analyzers[place.source as usize];
        let passage =
            describe(search.source(place), place.node, search.node(place), why(rank), analyzer);
        Evidence { points: search.sample.points_in(place).cloned().collect(), ..passage }
    }));

    let served = |aspect: &Aspect| AspectFlow { text: aspect.text.clone(), saturation: 1.0 };
    Selection {
        evidence,
        aspects: search.aspects.iter().map(served).collect(),
        saturation: 1.0,
        words: search.sought_words(),
        aliases: search.aliases.clone(),
        not_found: search.not_found.iter().unique().cloned().collect(),
        overview: search.overview,
        unread_pages: search.unread_pages(),

        ..Selection::default()
    }
}

/// `node` is the source's passage of this number, or an excerpt of it.
pub fn describe(
    source: &Source,
    number: u32,
    node: &Node,
    why: Why,
    analyzer: &mut Analyzer,
) -> Evidence {
    let Source { id, name, segment, .. } = source;
    let (page, digest) = (segment.page_of(node), segment.digest(number, analyzer));
    let opened =
        &segment.sections[segment.sections.partition_point(|it| it.nodes.start < number)..];
    let opened = opened.iter().take_while(|section| section.nodes.start == number);
    let mut headings = segment.sections_of(node).map(|section| section.title.clone()).collect_vec();
    headings.reverse();
    Evidence {
        document: id.clone(),
        file: name.clone(),
        profile: Arc::clone(&source.profile),
        passage: number,
        page: node.page,
        anchor: page.anchor.clone(),
        label: page.label.clone(),
        language: segment.language,
        splits_camels: segment.splits_camels,
        headings,
        own_headings: opened.map(|section| section.title.clone()).collect(),
        role: node.role,
        modality: node.modality,
        text: node.text.clone(),
        title: node.title,
        lead: node.lead,
        table: node.table.clone(),
        summary: digest.summary,
        keywords: digest.keywords,
        rect: node.rect,
        picture: node.picture.clone(),
        scanned: matches!(page.source, TextSource::Ocr | TextSource::AwaitingOcr),
        spans: node.spans.clone(),
        why,
        ..Evidence::default()
    }
}
