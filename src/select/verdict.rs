//! What a reader made of the passages, which decides where the flow may end.

use itertools::Itertools;

use super::terrain::{Entry, Exit, Terrain};
use super::{Evidence, Pool};
use crate::index::DocumentId;
use crate::score::{Lead, Link, Place, Search, WorkingGraph};
use crate::solve::Ranked;

/// How likely a chain of passages is to answer, as a reader found.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// Each passage by its document and number, with the link that leads to it.
    steps: Vec<((DocumentId, u32), Option<Link>)>,
    chance: f32,
    /// Its share of the chance that anything which was read answers.
    favour: f32,
}

/// A verdict, with the rank of the candidate at each of its steps.
pub(super) struct Ending<'a> {
    ranks: Vec<usize>,
    verdict: &'a Verdict,
}

impl Verdict {
    /// On one passage.
    pub fn new(passage: &Evidence, chance: f32, favour: f32) -> Self {
        Self { steps: vec![((passage.document.clone(), passage.passage), None)], chance, favour }
    }

    /// On the same chain after a passage that leads to it by a link, unless that is part of it.
    pub fn after(mut self, near: &Evidence, link: &Link) -> Self {
        let near = (near.document.clone(), near.passage);
        if self.steps.iter().all(|(passage, _)| *passage != near) {
            self.steps[0].1 = Some(link.clone());
            self.steps.insert(0, (near, None));
        }
        self
    }

    /// On a passage that is as much needed, but as a step towards the answer.
    pub fn on_the_way(self) -> Self {
        Self { chance: 0.0, ..self }
    }

    /// Makes candidates of its passages, which the search of a part may have found. There is none
    /// if this search has left out one of their documents.
    pub(super) fn ending(&self, search: &Search, working: &mut WorkingGraph) -> Option<Ending<'_>> {
        let ranks = self.steps.iter().map(|((document, node), _)| {
            let source = search.sources.iter().position(|source| source.id == *document)?;
            Some(working.admit(search, Place { source: source as u32, node: *node }))
        });
        Some(Ending { ranks: ranks.collect::<Option<_>>()?, verdict: self })
    }
}

/// The candidates with their scores as read, best first: each on its own, as the flow would weigh it.
pub(super) fn ranked(
    Pool { working, params, .. }: Pool,
    distinct: &[usize],
    endings: &[Ending],
) -> Vec<(usize, f32)> {
    let cost = |rank: usize| {
        let own = endings.iter().filter(|ending| ending.ranks.contains(&rank));
        let favour = own.map(|ending| ending.verdict.favour).sum();
        params.cost_as_read(params.cost_of(working.get(rank).scores.score), favour)
    };
    let ranks = distinct.iter().chain(endings.iter().flat_map(|ending| &ending.ranks)).unique();
    let costs = ranks.map(|&rank| (rank, cost(rank))).best_first(|&(_, cost)| -cost).collect_vec();
    let score = |cost: f32| ((costs[0].1 - cost) / params.steepness).exp();
    costs.iter().map(|&(rank, cost)| (rank, score(cost))).collect()
}

impl Terrain {
    /// The same terrain, in which it is cheap to end where a reader found answers, and a chain can
    /// take as much more of the budget as it is likely to answer.
    pub(super) fn judged(mut self, pool: Pool, endings: &[Ending]) -> Self {
        let ends = endings.iter().map(|it| (self.traced(pool, it), it.verdict)).collect_vec();
        let mut changes = Vec::new();
        for (at, lead) in self.leads.iter().enumerate() {
            let favour = ends.iter().filter(|end| end.0 == at).map(|(_, it)| it.favour).sum();
            changes.push(pool.params.cost_as_read(lead.cost, favour) - lead.cost);
        }
        // Every path takes one exit, so a common toll changes nothing, and keeps all costs positive.
        let toll = -changes.iter().copied().fold(f32::MAX, f32::min);
        self.exits.iter_mut().zip(changes).for_each(|(exit, change)| exit.cost += change + toll);
        for (last, verdict) in ends {
            self.exits[last].outlet += verdict.chance;
            let first = Lead::way(&self.leads, last).next();
            let entries = self.entries.iter_mut().filter(|entry| Some(entry.lead) == first);
            entries.for_each(|entry| entry.intake += verdict.chance);
        }
        self
    }

    /// The position of the lead at which a verdict's chain ends. What the terrain lacks of the chain
    /// is added, and is entered as dearly as anything can be.
    fn traced(&mut self, pool @ Pool { working, params, .. }: Pool, ending: &Ending) -> usize {
        let mut last: Option<usize> = None;
        for (&rank, (_, link)) in ending.ranks.iter().zip(&ending.verdict.steps) {
            let at = self.position(rank, last).unwrap_or(self.leads.len());
            let lead = match last.zip(link.clone()) {
                Some((near, link)) => Lead::after(&self.leads, near, link, working, rank),
                None => Lead::opening(working, rank, params.ceiling),
            };
            if at == self.leads.len() {
                let entry = Entry { aspect: 0, lead: at, cost: lead.cost, intake: 0.0 };
                self.entries.extend(last.is_none().then_some(entry));
                self.exits.push(Exit::of(pool, &lead));
                self.leads.push(lead);
            } else if last.is_some() {
                // The reader may know the link by a better name.
                self.leads[at] = lead;
            }
            last = Some(at);
        }
        last.unwrap_or_default()
    }
}
