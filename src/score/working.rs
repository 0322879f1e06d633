//! The graph of one question: its candidates, their edges, and r, φ, ψ and h.

use std::rc::Rc;

use itertools::Itertools;
use petgraph::visit::EdgeRef;

use super::aspects::WordSet;
use super::candidates::{Screening, peak};
use super::matches::Matches;
use super::{Place, Scope, Scores, Search, Signals};
use crate::compute::Backend;
use crate::graph::{Edge, EdgeKind};
use crate::index::{Bag, Embeddings};
use crate::solve::{Link, Propagation, Ranked, weighed};

/// The share of φ that comes from a node's neighbours.
const SMOOTHING: f32 = 0.5;
const DAMPING: f32 = 0.85;
/// How many of the most relevant nodes PageRank restarts at.
const SEEDS: usize = 8;
/// How many of the best nodes are joined to their likes in other documents, and how like.
const ACROSS_AMONG: usize = 32;
const ACROSS_SIMILARITY: f32 = 0.4;

/// A node that may be evidence.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub place: Place,
    /// How it stands with the whole question.
    pub scores: Scores,
    /// How it stands with each aspect.
    pub fits: Vec<Fit>,
    /// The question's words that it has.
    pub matched: WordSet,
    /// Its own words.
    pub bag: Bag,
    pub(super) page_matched: WordSet,
    pub(super) cosines: Vec<Option<f32>>,
}

/// How a node stands with one aspect.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fit {
    /// Its score, from 0 to 1 for the aspect's best node.
    pub score: f32,
    /// How much of what the aspect seeks it has, from 0 to 1, whatever other nodes have.
    pub substance: f32,
}

/// The candidates for one question: best first, and then those that only links reach.
#[derive(Debug, Clone)]
pub struct WorkingGraph {
    candidates: Vec<Candidate>,
    /// Each aspect's share of the budget.
    pub shares: Vec<f32>,
    pub(super) matches: Rc<[Matches]>,
}

impl WorkingGraph {
    /// One candidate, by its rank.
    pub fn get(&self, rank: usize) -> &Candidate {
        &self.candidates[rank]
    }

    /// The candidates, in order.
    pub fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter()
    }

    /// The rank of the candidate at a place. One that the search passed over joins with no score.
    pub fn admit(&mut self, search: &Search, place: Place) -> usize {
        self.candidates.iter().position(|known| known.place == place).unwrap_or_else(|| {
            let matched = self.matches[place.source as usize].nodes[place.node as usize].matched;
            let scores = Scores { coverage: search.coverage(matched), ..Scores::default() };
            self.candidates.push(Candidate { matched, ..search.unread(place, scores) });
            self.candidates.len() - 1
        })
    }
}

impl Search {
    pub async fn working_graph(
        &self,
        encoded: Option<&Embeddings>,
        backend: &Backend,
    ) -> WorkingGraph {
        let (mut candidates, mut matches) = (self.overview_candidates(), Vec::new());
        if !self.overview {
            matches = self.matches(encoded, backend).await;
            candidates = self.scored_candidates(&matches, encoded, backend).await;
        }
        self.fit_aspects(&mut candidates);
        let candidates = candidates.into_iter().best_first(|it| it.scores.score).collect();
        WorkingGraph { candidates, shares: self.shares(), matches: matches.into() }
    }

    /// The cosine of two candidates' vectors if one encoder made both, and else of their words.
    pub fn similarity(&self, a: &Candidate, b: &Candidate) -> f32 {
        let cosine = self.segment(a.place).dense().iter().find_map(|own| {
            let other = self.segment(b.place).vectors_of(&own.encoder)?.row(b.place.node as usize);
            Some(own.vectors.row(a.place.node as usize).cosine(other).max(0.0))
        });
        cosine.unwrap_or_else(|| a.bag.cosine(&b.bag))
    }

    fn odds(&self, candidate: &Candidate) -> f32 {
        weighed(&candidate.scores.signals, &self.params.weights)
    }

    /// r: each candidate's signals weighed, from 0 to 1 for the best.
    pub(super) fn relevance(&self, candidates: &[Candidate]) -> Vec<f32> {
        let odds = candidates.iter().map(|candidate| self.odds(candidate)).collect_vec();
        let best = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter().map(|odds| ((odds - best) / self.params.temperature).exp()).collect()
    }

    async fn scored_candidates(
        &self,
        matches: &[Matches],
        encoded: Option<&Embeddings>,
        backend: &Backend,
    ) -> Vec<Candidate> {
        let mut candidates = Screening::new(self, matches).candidates(encoded);
        let relevance = self.relevance(&candidates);

        let mut links = Vec::new();
        for (a, b, edge) in self.edges(&candidates) {
            let weight = edge.weight.max(0.01);
            links.push(Link { from: a, to: b, weight });
            links.push(Link { from: b, to: a, weight });
        }
        let least_seed =
            relevance.iter().copied().best_first(|&r| r).take(SEEDS).next_back().unwrap_or(0.0);
        let seeds = relevance.iter().map(|&r| if r >= least_seed { r } else { 0.0 }).collect_vec();
        let smoothed =
            backend.propagate(&Propagation::smoothing(&relevance, &links, SMOOTHING)).await.values;
        let ranks =
            backend.propagate(&Propagation::page_rank(&seeds, &links, DAMPING)).await.values;

        let (top_rank, [by_smoothing, by_rank]) =
            (peak(ranks.iter().copied()), self.params.propagation);
        for (position, Candidate { scores, .. }) in candidates.iter_mut().enumerate() {
            let (relevance, smoothed, rank) =
                (relevance[position], smoothed[position], ranks[position] / top_rank);
            let score = (1.0 - by_smoothing - by_rank) * relevance
                + by_smoothing * smoothed
                + by_rank * rank;
            *scores = Scores { relevance, smoothed, rank, score, ..*scores };
        }
        candidates
    }

    fn overview_candidates(&self) -> Vec<Candidate> {
        let named = Scope::Named(self.sample.named.clone());
        let candidate = |&(place, score): &(Place, f32)| {
            let signals = Signals { named: named.sureness_of(place), ..Signals::default() };
            let scores =
                Scores { signals, relevance: score, score, coverage: 1.0, ..Scores::default() };
            self.unread(place, scores)
        };
        self.sample.passages.iter().map(candidate).collect()
    }

    /// A candidate whose words and vector were not compared with the question's.
    fn unread(&self, place: Place, scores: Scores) -> Candidate {
        let (bag, cosines) =
            (self.segment(place).postings.bag(place.node), vec![None; self.aspects.len()]);
        Candidate { place, scores, fits: Vec::new(), matched: 0, page_matched: 0, bag, cosines }
    }

    fn fit_aspects(&self, candidates: &mut [Candidate]) {
        for (position, aspect) in self.aspects.iter().enumerate() {
            let substance = |candidate: &Candidate, words: WordSet| {
                let share = |matched| self.share_of(words, matched).unwrap_or(0.0);
                let lexical = share(candidate.matched).midpoint(share(candidate.page_matched));
                // Unrelated texts have a cosine near 0.2, and a passage that answers has about 0.7.
                let semantic = candidate.cosines[position]
                    .map(|cosine| ((cosine - 0.2) / 0.5).clamp(0.0, 1.0));
                let semantic = semantic.unwrap_or(lexical);
                let untranslated = self.untranslated(candidate.place.source as usize);
                (lexical + untranslated * semantic).min(1.0).midpoint(semantic)
            };
            let fit = |candidate: &Candidate| {
                let Scores { score, signals, .. } = candidate.scores;
                match aspect.scope {
                    Scope::Whole => Fit {
                        score,
                        substance: substance(candidate, WordSet::MAX).max(signals.named),
                    },
                    Scope::Clause(words) | Scope::Name(words) => {
                        let (substance, focus) =
                            (substance(candidate, words), self.params.part_focus);
                        let score = score.powf(1.0 - focus) * substance.powf(4.0 * focus);
                        Fit { score, substance }
                    }
                    Scope::Named(_) | Scope::Within(_) => {
                        let sureness = aspect.scope.sureness_of(candidate.place);
                        Fit { score: score * sureness, substance: sureness }
                    }
                }
            };
            let fits = candidates.iter().map(fit).collect_vec();
            let best = peak(fits.iter().map(|fit| fit.score));
            for (candidate, fit) in candidates.iter_mut().zip(fits) {
                candidate.fits.push(Fit { score: fit.score / best, ..fit });
            }
        }
    }

    /// The whole question keeps part of the budget. Clauses split the rest by the weight of their
    /// words, and a named place or document counts as much as all the words.
    fn shares(&self) -> Vec<f32> {
        let claim = |scope: &Scope| match scope {
            Scope::Whole => 0.0,
            Scope::Clause(words) | Scope::Name(words) => {
                self.weight_of(*words) / self.weight_of(WordSet::MAX)
            }
            Scope::Named(_) | Scope::Within(_) => 1.0,
        };
        let claims: f32 = self.aspects.iter().map(|aspect| claim(&aspect.scope)).sum();
        let split = if self.overview { 1.0 } else { self.params.part_share * claims.min(1.0) };
        let share = |scope: &Scope| match scope {
            Scope::Whole => 1.0 - split,
            _ => split * claim(scope) / claims,
        };
        self.aspects.iter().map(|aspect| share(&aspect.scope)).collect()
    }

    /// The stored edges among candidates, and new ones between likes in different documents.
    fn edges(&self, candidates: &[Candidate]) -> Vec<(u32, u32, Edge)> {
        let positions: rustc_hash::FxHashMap<Place, u32> =
            candidates.iter().map(|candidate| candidate.place).zip(0..).collect();
        let mut edges = Vec::new();
        for (from, &Candidate { place, .. }) in (0..).zip(candidates) {
            for edge in self.segment(place).graph.edges(place.node.into()) {
                let target = Place { node: edge.target().index() as u32, ..place };
                edges.extend(positions.get(&target).map(|&to| (from, to, *edge.weight())));
            }
        }

        let ranked = (0..).zip(candidates).best_first(|(_, candidate)| self.odds(candidate));
        let best = ranked.take(ACROSS_AMONG).collect_vec();
        for (rank, &(from, own)) in best.iter().enumerate() {
            let abroad =
                best[rank..].iter().filter(|(_, other)| other.place.source != own.place.source);
            let likes = abroad.map(|&(to, other)| (to, self.similarity(own, other)));
            let closest = likes.max_by(|a, b| a.1.total_cmp(&b.1));
            if let Some((to, similarity @ ACROSS_SIMILARITY..)) = closest {
                edges.push((from, to, EdgeKind::Across.edge(similarity)));
            }
        }
        edges
    }
}
