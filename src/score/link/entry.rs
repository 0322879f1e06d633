//! Where a part of the question enters the passages, and how likely each of those is to be needed.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::score::{Candidate, Scope, Search, WorkingGraph};
use crate::solve::{logistic, weighed, whether};

/// The cues of a passage for one clause or name of the question, or what each is worth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[serde(default, deny_unknown_fields)]
#[repr(C)]
pub struct EntryCues {
    /// One, for every passage.
    pub any: f32,
    /// The logarithm of its score for the part.
    pub fit: f32,
    /// That of its score for the whole question.
    pub score: f32,
    /// That of its rank for the part.
    pub rank: f32,
    /// How much it has of what the part seeks.
    pub substance: f32,
    /// The share of the part's words that it has.
    pub words: f32,
    /// The share that its title has.
    pub title: f32,
    /// The part's share of the question.
    pub share: f32,
    /// The share of the part that the best passage for the whole lacks.
    pub unserved: f32,
    /// Whether the part is a name.
    pub proper: f32,
    /// The logarithm of how many passages have the part's rarest word.
    pub holders: f32,
}

impl Search {
    /// The chance that a passage with these cues is needed.
    pub fn entry_chance(&self, cues: &EntryCues) -> f32 {
        logistic(weighed(cues, &self.params.links.entry_weights))
    }

    /// The cues of the candidate that is `nth` best for an aspect, if that seeks some words.
    pub fn entry_cues(
        &self,
        working: &WorkingGraph,
        aspect: usize,
        rank: usize,
        nth: usize,
    ) -> Option<EntryCues> {
        let (Scope::Clause(words) | Scope::Name(words)) = self.aspects[aspect].scope else {
            return None;
        };
        let Candidate { place, scores, fits, matched, .. } = working.get(rank);
        let share = |matched| self.share_of(words, matched).unwrap_or(0.0);
        let own = (0..).zip(&self.words).filter(|(bit, word)| word.found && words >> bit & 1 == 1);
        let postings = &self.segment(*place).postings;
        let holders =
            own.clone().map(|(_, word)| postings.of(word.terms[place.source as usize]).len());
        Some(EntryCues {
            any: 1.0,
            fit: fits[aspect].score.ln(),
            score: scores.score.max(1e-3).ln(),
            rank: (1.0 + nth as f32).ln(),
            substance: fits[aspect].substance,
            words: share(*matched),
            title: share(working.matches[place.source as usize].nodes[place.node as usize].titled),
            share: self.coverage(words),
            unserved: share(!working.get(0).matched),
            proper: whether(own.clone().all(|(_, word)| word.is_proper)),
            holders: (holders.min().unwrap_or(1).max(1) as f32).ln(),
        })
    }
}
