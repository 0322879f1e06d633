//! Links: how one passage leads to another that the question does not name.
//!
//! A passage has [`ties`] to others whatever is asked. A [`scout`] gives each the [`cues`] that say
//! whether its far end has what the question still lacks, and the likeliest become [`Lead`]s, from
//! which the next are sought in turn.

mod cues;
mod entry;
mod kind;
mod scout;
mod ties;
mod trial;
mod weights;

use std::iter::successors;
use std::rc::Rc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::cues::Cues;
pub use self::entry::EntryCues;
pub use self::kind::{Link, LinkKind};
use self::scout::{Found, Scout};
pub use self::trial::Trial;
use super::aspects::WordSet;
use super::{Place, Search, WorkingGraph};
use crate::solve::Ranked;

/// The end of a chain of passages, from which it may go on.
#[derive(Debug, Clone, PartialEq)]
pub struct Lead {
    /// The rank of its last candidate.
    pub rank: usize,
    /// The position of the lead that it goes on from, and how. One that opens a chain has none.
    pub from: Option<(usize, Link)>,
    /// Minus the logarithm of its chance, against that of the best passage.
    pub cost: f32,
    /// The question's words that the chain has so far.
    pub matched: WordSet,
}

/// The constants of following links.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    /// What each cue adds to the log-odds of a link.
    pub weights: Cues,
    /// The same for a passage at which a part of the question enters.
    pub entry_weights: EntryCues,
    /// How many chains of one, of two and of three passages are followed further.
    pub beam: [usize; 3],
    /// The most links that are kept of each.
    pub branches: usize,
    /// Whether a selection keeps what the weights are fitted to.
    pub trials: bool,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            weights: weights::LINK,
            entry_weights: weights::ENTRY,
            beam: [8, 4, 2],
            branches: 5,
            trials: false,
        }
    }
}

impl Search {
    /// Adds the chains that go on from the cheapest `leads`, as far as they cost at most `ceiling`.
    /// The passages that they reach join the candidates, and are none of the `repeats`.
    pub fn follow(
        &self,
        working: &mut WorkingGraph,
        leads: &mut Vec<Lead>,
        repeats: &[Place],
        ceiling: f32,
        widening: usize,
    ) -> Vec<Trial> {
        let params = &self.params.links;
        let matches = Rc::clone(&working.matches);
        let mut scout = Scout::new(self, &matches, working);
        let (mut newest, mut trials) = (0..leads.len(), Vec::new());
        for width in params.beam {
            let start = leads.len();
            for near in newest.best_first(|&at| -leads[at].cost).take(width * widening) {
                let Lead { cost, matched, .. } = leads[near];
                let chain = Lead::way(leads, near).map(|at| working.get(leads[at].rank).place);
                let mut found = scout.links(&chain.collect_vec(), matched);
                found.retain(|it| {
                    cost - it.link.chance.ln() <= ceiling && !repeats.contains(&it.place)
                });
                let trial = |it: &Found| {
                    Some(Trial { link: Some(it.cues), ..Trial::new(self, it.place, cost)? })
                };
                trials.extend(found.iter().map_while(trial));
                let likeliest = found.into_iter().best_first(|it| it.link.chance);
                for far in likeliest.unique_by(|it| it.place).take(params.branches * widening) {
                    let rank = working.admit(self, far.place);
                    leads.push(Lead::after(leads, near, far.link, working, rank));
                }
            }
            newest = start..leads.len();
        }
        trials
    }
}

impl Lead {
    /// One that opens a chain at a candidate.
    pub fn opening(working: &WorkingGraph, rank: usize, cost: f32) -> Self {
        Self { rank, from: None, cost, matched: working.get(rank).matched }
    }

    /// One that goes on from the lead at position `near` to a candidate.
    pub fn after(
        leads: &[Self],
        near: usize,
        link: Link,
        working: &WorkingGraph,
        rank: usize,
    ) -> Self {
        let (cost, matched) =
            (leads[near].cost - link.chance.ln(), leads[near].matched | working.get(rank).matched);
        Self { rank, from: Some((near, link)), cost, matched }
    }

    /// The positions of the leads of the chain that ends at `last`, from its first.
    pub fn way(leads: &[Self], last: usize) -> impl Iterator<Item = usize> + use<> {
        let back = successors(Some(last), |&at| Some(leads[at].from.as_ref()?.0));
        back.collect_vec().into_iter().rev()
    }

    /// The link that led to it.
    pub fn link(&self) -> Option<&Link> {
        self.from.as_ref().map(|(_, link)| link)
    }
}
