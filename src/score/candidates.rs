//! Signals for every node, cheaply, and then in full for the few that may be evidence.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::aspects::WordSet;
use super::matches::{Lexical, Matches};
use super::{Aspect, Candidate, Place, Scope, Scores, Search, Signals};
use crate::graph::{self, Modality, Node, Role};
use crate::index::Embeddings;
use crate::solve::{Ranked, weighed, whether};
use crate::text::Term;

/// How many candidates each part of the question adds.
const PER_ASPECT: usize = 12;
/// How many of the best candidates bring their neighbours, and how many each.
const HOSTS: usize = 24;
const GUESTS: usize = 5;
/// How far a year alone suggests that a table is wanted.
const ONLY_DATED: f32 = 0.5;

/// What scales a question's signals so that the best node has one.
#[derive(Debug, Default)]
struct Scale {
    words: f32,
    page_words: f32,
    title: f32,
    mean_cosine: f32,
    top_cosine: f32,
}

/// The signals of a question's nodes.
pub struct Screening<'a> {
    search: &'a Search,
    matches: &'a [Matches],
    scale: Scale,
}

impl<'a> Screening<'a> {
    pub fn new(search: &'a Search, matches: &'a [Matches]) -> Self {
        let nodes = || matches.iter().flat_map(|matches| &matches.nodes);
        let pages = matches.iter().flat_map(|matches| &matches.pages);
        let cosines = || matches.iter().flat_map(|matches| &matches.cosines).copied();
        let scale = Scale {
            words: peak(nodes().map(|node| node.bm25)),
            page_words: peak(pages.map(|page| page.bm25)),
            title: search.weight_of(WordSet::MAX),
            mean_cosine: cosines().sum::<f32>() / cosines().count().max(1) as f32,
            top_cosine: peak(cosines()),
        };
        Self { search, matches, scale }
    }

    /// The best nodes, the best for each aspect, and the neighbours of the very best.
    pub fn candidates(&self, encoded: Option<&Embeddings>) -> Vec<Candidate> {
        let Self { search, matches, .. } = self;
        let mut all: Vec<(Place, f32)> = Vec::new();
        for (source, matches) in (0..).zip(*matches) {
            let places = (0..matches.nodes.len() as u32).map(|node| Place { source, node });
            all.extend(places.map(|place| (place, self.quick_odds(place))));
        }

        let best = top(all.iter().copied(), search.params.candidates);
        let mut chosen = best.clone();
        for aspect in &search.aspects[1..] {
            let fitting = all.iter().filter_map(|&(place, odds)| match aspect.scope {
                Scope::Clause(words) | Scope::Name(words) => {
                    let coverage = search.share_of(words, self.lexical(place).matched)?;
                    Some((place, odds + 2.0 * search.params.temperature * coverage))
                }
                _ => (aspect.scope.sureness_of(place) > 0.0).then_some((place, odds)),
            });
            chosen.extend(top(fitting, PER_ASPECT));
        }
        for &host in best.iter().take(HOSTS) {
            let around = graph::neighbours(&search.segment(host).graph, host.node);
            let guests = around.map(|(node, edge)| (Place { node, ..host }, edge.weight));
            chosen.extend(top(guests, GUESTS));
        }

        let distinct = chosen.into_iter().ordered_by(Ord::cmp).dedup();
        let mut candidates = distinct.map(|place| self.candidate(place, encoded)).collect_vec();
        self.add_close_signals(&mut candidates);
        self.add_next_door(&mut candidates);
        candidates
    }

    pub fn lexical(&self, place: Place) -> &Lexical {
        &self.matches[place.source as usize].nodes[place.node as usize]
    }

    /// The same for the page of a place.
    pub fn page(&self, place: Place) -> &Lexical {
        &self.matches[place.source as usize].pages[self.search.node(place).page as usize - 1]
    }

    /// The cosine with the question, if the encoder can be trusted with both.
    pub fn trusted_cosine(&self, place: Place) -> Option<f32> {
        let matches = &self.matches[place.source as usize];
        matches.cosines.get(place.node as usize).copied().filter(|_| matches.trust == 1.0)
    }

    /// The log-odds that a node is evidence, by its quick signals.
    pub fn quick_odds(&self, place: Place) -> f32 {
        weighed(&self.quick_signals(place), &self.search.params.weights)
    }

    /// The signals that need no look at a node's text.
    fn quick_signals(&self, place: Place) -> Signals {
        let Self { search, scale, .. } = self;
        let (segment, node, wishes) = (search.segment(place), search.node(place), search.wishes);
        let matches = &self.matches[place.source as usize];
        let (own, page) = (self.lexical(place), self.page(place));
        let (words, page_words) = (own.bm25 / scale.words, page.bm25 / scale.page_words);
        let meaning =
            self.believed(place, matches.cosines.get(place.node as usize).copied(), words);
        let named = search.aspects.iter().filter(|aspect| matches!(aspect.scope, Scope::Named(_)));
        let translated = |signal: f32| signal + matches.untranslated * (meaning - signal);
        Signals {
            words: translated(words),
            page_words: translated(page_words),
            coverage: self.coverage(place) + matches.untranslated * meaning,
            title: (search.weight_of(own.titled) / scale.title).sqrt(),
            page_title: (search.weight_of(page.titled) / scale.title).sqrt(),
            meaning,
            page_meaning: meaning,
            named: peak(named.map(|aspect| aspect.scope.sureness_of(place))),
            table: whether(node.modality == Modality::Table && (wishes.number || wishes.table)),
            figure: whether(node.modality == Modality::Figure)
                * if wishes.picture { 1.0 } else { 0.5 },
            opening: segment.page_number(node).map_or(0.0, |page| 1.0 / (page as f32).sqrt()),
            apparatus: whether(node.role != Role::Body)
                * if wishes.role == Some(node.role) { -1.0 } else { 1.0 },
            document: search.sources[place.source as usize].standing
                - segment.page_of(node).handicap,
            ..Signals::default()
        }
    }

    fn coverage(&self, place: Place) -> f32 {
        let matched = self.lexical(place).matched;
        self.search.weight_of(matched) / self.scale.title * whether(matched != 0)
    }

    /// A cosine on the scale of the other signals. What the encoder is not trusted with, or has not
    /// seen, the words stand in for.
    fn believed(&self, place: Place, cosine: Option<f32>, stand_in: f32) -> f32 {
        let Scale { mean_cosine, top_cosine, .. } = self.scale;
        let trust = self.matches[place.source as usize].trust;
        let scaled = cosine
            .map_or(0.0, |cosine| (cosine - mean_cosine) / (top_cosine - mean_cosine).max(0.05));
        trust * scaled.clamp(0.0, 1.0) + (1.0 - trust) * stand_in
    }

    fn candidate(&self, place: Place, encoded: Option<&Embeddings>) -> Candidate {
        let search = self.search;
        let (segment, node) = (search.segment(place), search.node(place));
        let matches = &self.matches[place.source as usize];
        let mut signals = self.quick_signals(place);
        let on_page = segment.page_of(node).nodes.clone();
        let cosine = |node: u32| matches.cosines.get(node as usize).copied();
        let page_cosine = on_page.clone().filter_map(cosine).reduce(f32::max);
        signals.page_meaning = self.believed(place, page_cosine, signals.page_words);
        let tabular = on_page.filter(|&node| segment.node(node).modality == Modality::Table);
        let tabular: usize = tabular.map(|node| segment.postings.terms(node).len()).sum();
        signals.page_table = whether(search.wishes.number)
            * if search.wishes.is_only_dated { ONLY_DATED } else { 1.0 }
            * tabular as f32
            / segment.page_of(node).length.max(1) as f32;

        let trusted = encoded.filter(|_| matches.trust == 1.0);
        let vectors = trusted.and_then(|encoded| segment.vectors_of(encoded.encoder()));
        let vector = vectors.map(|vectors| vectors.row(place.node as usize));
        let cosine = |aspect: &Aspect| Some(vector?.cosine(encoded?.get(&aspect.text)?));
        let cosines = search.aspects.iter().map(cosine).collect_vec();
        let coverage = self.coverage(place);
        Candidate {
            place,
            scores: Scores { signals, coverage, cosine: cosines[0], ..Scores::default() },
            matched: self.lexical(place).matched,
            page_matched: self.page(place).matched,
            bag: segment.postings.bag(place.node),
            cosines,
            fits: Vec::new(),
        }
    }

    /// What a question needs often runs on over a page's end.
    fn add_next_door(&self, candidates: &mut [Candidate]) {
        let search = self.search;
        let mut pages: BTreeMap<(u32, u32), f32> = BTreeMap::new();
        for (candidate, relevance) in candidates.iter().zip(search.relevance(candidates)) {
            let best = pages.entry(search.page(candidate.place)).or_default();
            *best = best.max(relevance);
        }
        for Candidate { place, scores, .. } in candidates {
            if let Some(page) = search.segment(*place).page_number(search.node(*place)) {
                let beside = [page - 1, page + 1].map(|page| pages.get(&(place.source, page)));
                scores.signals.next_door =
                    beside.into_iter().flatten().copied().fold(0.0, f32::max);
            }
        }
    }

    /// Adds the signals that read a node's terms in order, scaled to the best candidate.
    fn add_close_signals(&self, candidates: &mut [Candidate]) {
        let search = self.search;
        let mut analyzers = search.analyzers();
        let mut on_pages: BTreeMap<(u32, u32), (u128, WordSet)> = BTreeMap::new();
        let sought = &search.phrases[..search.phrases.len().min(u128::BITS as usize)];
        let phrase_weight = |found: u128| -> f32 {
            let phrases = sought.iter().enumerate().filter(|(bit, _)| found >> bit & 1 == 1);
            phrases.map(|(_, &(a, b))| search.words[a].weight + search.words[b].weight).sum()
        };
        for candidate in candidates.iter_mut().filter(|candidate| candidate.matched != 0) {
            let place = candidate.place;
            let segment = search.segment(place);
            let analyzer = &mut analyzers[place.source as usize];
            let bit_of = |term: Term| search.word_of(place.source, term);
            let sequence = segment.postings.terms(place.node).iter().map(|&term| bit_of(term));
            let phrases = sequence.tuple_windows().fold(0_u128, |found, pair| {
                let (Some(first), Some(second)) = pair else { return found };
                let phrase = sought.iter().position(|&phrase| phrase == (first, second));
                found | phrase.map_or(0, |phrase| 1 << phrase)
            });
            let labels = labels(search.node(place)).fold(0, |repeated, label| {
                let terms = analyzer.terms(label);
                let bits = terms.iter().filter_map(|&term| bit_of(term)).collect_vec();
                let is_repeated = bits.len() * 3 >= terms.len() * 2;
                let counted = bits.iter().filter(|_| is_repeated);
                counted.fold(repeated, |set: WordSet, bit| set | 1 << bit)
            });
            candidate.scores.signals.phrases = phrase_weight(phrases);
            candidate.scores.signals.labels = search.weight_of(labels);
            let on_page = on_pages.entry(search.page(place)).or_default();
            *on_page = (on_page.0 | phrases, on_page.1 | labels);
        }

        let top_phrases = peak(on_pages.values().map(|&(phrases, _)| phrase_weight(phrases)))
            .max(0.5 * self.scale.title);
        let top_labels = peak(on_pages.values().map(|&(_, labels)| search.weight_of(labels)))
            .max(0.3 * self.scale.title);
        let top_cosines = (0..search.aspects.len())
            .map(|aspect| peak(candidates.iter().filter_map(|candidate| candidate.cosines[aspect])))
            .collect_vec();
        for Candidate { place, scores: Scores { signals, .. }, cosines, .. } in candidates {
            let (phrases, labels) = on_pages.get(&search.page(*place)).copied().unwrap_or_default();
            signals.phrases /= top_phrases;
            signals.page_phrases = phrase_weight(phrases) / top_phrases;
            signals.labels /= top_labels;
            signals.page_labels = search.weight_of(labels) / top_labels;
            let parts =
                cosines.iter().zip(&top_cosines).filter_map(|(own, top)| Some(top - (*own)?));
            let parts = parts.map(|shortfall| (1.0 - 3.0 * shortfall).max(0.0));
            signals.part_meaning = parts.reduce(f32::max).unwrap_or(signals.words);
        }
    }
}

/// The lines of a node's title and the first cells of its rows.
fn labels(node: &Node) -> impl Iterator<Item = &str> {
    let rows = node.table.iter().flat_map(|table| &table.rows);
    let first_cells = rows.filter_map(|row| row.texts(&node.text).find(|cell| !cell.is_empty()));
    node.title().lines().chain(first_cells).filter(|label| label.contains(char::is_alphabetic))
}

/// The greatest value. It is positive, so that it can divide.
pub fn peak(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MIN_POSITIVE, f32::max)
}

/// The places with the `count` highest values, best first. Ties break by place.
fn top(values: impl Iterator<Item = (Place, f32)>, count: usize) -> Vec<Place> {
    let best = values.k_smallest_by(count, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    best.map(|(place, _)| place).collect()
}
