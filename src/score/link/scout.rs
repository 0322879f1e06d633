//! Weighing a passage's ties by what the question still lacks after it.

use std::ops::Range;

use itertools::Itertools;

use super::ties::{Near, Tie};
use super::{Cues, Link, LinkKind};
use crate::graph::Role;
use crate::score::aspects::WordSet;
use crate::score::candidates::Screening;
use crate::score::matches::Matches;
use crate::score::{Place, Search, WorkingGraph};
use crate::solve::{Ranked, logistic, weighed, whether};
use crate::text::{Analyzer, Term, Token, sentences};

/// How many of the passages to which one tie leads are weighed in full.
const PER_TIE: usize = 8;
/// How many of the best candidates may supply the rest of the question without any tie.
const UNTIED: usize = 40;
/// The sum of rarities from which a name is as rare as any.
const RAREST: f32 = 20.0;
/// Odds and rarities run to about this, and cues to about 1.
const ODDS_PER_CUE: f32 = 10.0;

/// A link and its far end.
pub struct Found {
    pub place: Place,
    pub link: Link,
    pub cues: Cues,
}

pub struct Scout<'a> {
    search: &'a Search,
    screening: Screening<'a>,
    analyzers: Vec<Analyzer>,
    best: Vec<Place>,
    best_odds: f32,
}

/// The end of a chain, from which links are sought.
struct Stand<'a> {
    near: Near<'a>,
    sentences: Vec<Range<usize>>,
    lacking: WordSet,
    depth: usize,
}

impl<'a> Scout<'a> {
    pub fn new(search: &'a Search, matches: &'a [Matches], working: &WorkingGraph) -> Self {
        let screening = Screening::new(search, matches);
        let best = working.candidates().take(UNTIED).map(|it| it.place).collect_vec();
        let best_odds = best.first().map_or(0.0, |&best| screening.quick_odds(best));
        Self { search, screening, analyzers: search.analyzers(), best, best_odds }
    }

    /// The links out of a `chain`, which has `matched` some words.
    pub fn links(&mut self, chain: &[Place], matched: WordSet) -> Vec<Found> {
        let (search, place) = (self.search, chain[chain.len() - 1]);
        let (node, analyzer) = (search.node(place), &mut self.analyzers[place.source as usize]);
        let tokens = &analyzer.tokens(&node.text);
        let near = Near { search, place, node, tokens };
        let mut ties = near.ties(analyzer);
        ties.push(Tie::unspoken(LinkKind::Rest, self.best.clone()));
        let sentences = sentences(&node.text);
        let stand = Stand { near, sentences, lacking: !matched, depth: chain.len() - 1 };

        let mut found = Vec::new();
        for tie in &ties {
            let is_open = |&far: &Place| {
                let is_idle = tie.kind == LinkKind::Rest && self.gained(&stand, far) == 0;
                search.node(far).role == Role::Body && !chain.contains(&far) && !is_idle
            };
            let promise = |&far: &Place| {
                let is_titled = whether(self.is_titled(far, &tie.terms));
                self.search.coverage(self.gained(&stand, far)) + is_titled + self.odds(far) / 2.0
            };
            let shared = self.cues_of(&stand, tie);
            let likely = tie.targets.iter().copied().filter(is_open).best_first(promise);
            found.extend(likely.take(PER_TIE).map(|far| self.found(&stand, tie, shared, far)));
        }
        found
    }

    /// The cues that a tie has wherever it leads.
    fn cues_of(&self, Stand { near, sentences, depth, .. }: &Stand, tie: &Tie) -> Cues {
        use LinkKind::*;
        let Near { search, place, node, tokens } = *near;
        let is = |kinds: &[LinkKind]| whether(kinds.contains(&tie.kind));
        let bit = |term: Term| search.word_of(place.source, term).map_or(0, |word| 1 << word);
        let own = self.screening.lexical(place);
        let in_sentence = tie.bytes.as_ref().map_or(0, |bytes| {
            let sentence = sentences.iter().find(|it| it.contains(&bytes.start)).unwrap_or(bytes);
            let inside = |token: &&Token| sentence.contains(&token.range.start);
            tokens.iter().filter(inside).fold(own.titled, |set, token| set | bit(token.term))
        });
        let postings = &search.segment(place).postings;
        let rarity: f32 = tie.terms.iter().map(|&term| postings.rarity(term)).sum();
        let asked = tie.terms.iter().filter(|&&term| bit(term) != 0).count();
        Cues {
            heading: is(&[Heading]),
            mention: is(&[Mention]),
            name: is(&[Name]),
            reference: is(&[Reference, Note]),
            edge: is(&[Link, Caption, Continuation, Order, Semantic]),
            rest: is(&[Rest]),
            common: (1.0 - is(&[Rest])) * (tie.targets.len() as f32).ln(),
            rare: rarity.min(RAREST) / ODDS_PER_CUE,
            asked: asked as f32 / tie.terms.len().max(1) as f32,
            sentence: self.search.coverage(in_sentence)
                / (self.search.coverage(own.matched) + 0.01),
            late: is(&[Heading, Name]) * (1.0 + tie.position as f32).ln() / 3.0,
            row: is(&[Heading, Name]) * whether(node.table.is_some()),
            length: (search.words.len().max(1) as f32).ln(),
            described: whether(tie.kind.is_spoken() && search.indirection.has_clause),
            nested: whether(tie.kind.is_spoken()) * (search.indirection.phrases as f32).sqrt(),
            depth: *depth as f32,
            ..Cues::default()
        }
    }

    fn found(&self, stand: &Stand, tie: &Tie, shared: Cues, far: Place) -> Found {
        let Self { search, screening, .. } = self;
        let (near, gained) = (&stand.near, self.gained(stand, far));
        let (gain, spoken) = (self.search.coverage(gained).sqrt(), whether(tie.kind.is_spoken()));
        let [near_share, far_share] =
            [near.place, far].map(|it| self.search.coverage(screening.lexical(it).matched));
        let closer = screening.trusted_cosine(far).zip(screening.trusted_cosine(near.place));
        let is_name = tie.kind == LinkKind::Name;
        let is_defined = is_name && defines(&search.node(far).text, &tie.name);
        // A heading that is mentioned is meant, however little its document fits the question.
        let gap = search.source(near.place).standing - search.source(far).standing;
        let is_heading = whether(tie.kind == LinkKind::Heading);
        let odds =
            self.odds(far) + is_heading * gap * search.params.weights.document / ODDS_PER_CUE;
        let cues = Cues {
            defined: whether(is_defined),
            titled: whether(is_name && self.is_titled(far, &tie.terms)),
            gain,
            spoken_gain: spoken * gain,
            page_gain: self.search.coverage(screening.page(far).matched & stand.lacking),
            coverage: far_share,
            // Cosines lie about half as far apart as shares of the words do.
            closer: closer.map_or((far_share - near_share) / 2.0, |(far, near)| far - near),
            odds,
            spoken_odds: spoken * odds,
            ..shared
        };
        let (kind, name) = match tie.kind {
            LinkKind::Rest => (tie.kind, search.words_outside(!gained)),
            _ if is_defined || (is_name && defines(&near.node.text, &tie.name)) => {
                (LinkKind::Definition, tie.name.clone())
            }
            kind => (kind, tie.name.clone()),
        };
        let chance = logistic(weighed(&cues, &search.params.links.weights));
        Found { place: far, link: Link { kind, name, chance, mention: tie.bytes.clone() }, cues }
    }

    fn gained(&self, stand: &Stand, far: Place) -> WordSet {
        self.screening.lexical(far).matched & stand.lacking
    }

    fn odds(&self, place: Place) -> f32 {
        (self.screening.quick_odds(place) - self.best_odds) / ODDS_PER_CUE
    }

    fn is_titled(&self, place: Place, terms: &[Term]) -> bool {
        let postings = &self.search.segment(place).postings;
        !terms.is_empty() && terms.iter().all(|&term| postings.is_titled(place.node, term))
    }
}

/// Whether a text sets a name in brackets or quotation marks, or explains it in brackets.
fn defines(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        (before.ends_with(['(', '“', '"']) && after.starts_with([')', '”', '"']))
            || after.starts_with(" (")
    })
}
