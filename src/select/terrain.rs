//! Where a question may enter the passages, go on, and be answered, and what each step costs.

use super::{Overlay, Params, Pool};
use crate::score::{Lead, Search, Trial, WorkingGraph};
use crate::solve::{Ranked, whether};

/// At how many passages the whole question may enter, and each of its parts.
const ENTRIES: usize = 64;
const PART_ENTRIES: usize = 16;

/// A way from an aspect to a lead that opens a chain.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub aspect: usize,
    pub lead: usize,
    pub cost: f32,
    /// The share of the aspect's budget that may take it.
    pub intake: f32,
}

/// What it costs to end at a lead, and the share of the budget that may.
#[derive(Debug, Clone, Copy)]
pub struct Exit {
    pub cost: f32,
    pub outlet: f32,
    /// What tells its page from all others.
    pub page: (u32, u32),
}

/// What a network is built from.
#[derive(Debug, Clone, Default)]
pub struct Terrain {
    pub entries: Vec<Entry>,
    pub leads: Vec<Lead>,
    /// One for each lead.
    pub exits: Vec<Exit>,
    pub trials: Vec<Trial>,
}

impl Exit {
    /// As wide as the chain has much of what is sought, and free.
    pub(super) fn of(Pool { search, working, params, .. }: Pool, lead: &Lead) -> Self {
        let candidate = working.get(lead.rank);
        let substance = match &lead.from {
            Some((_, link)) => link.chance * search.coverage(lead.matched),
            None => candidate.fits.iter().map(|fit| fit.substance).fold(0.0, f32::max),
        };
        Self {
            cost: 0.0,
            outlet: params.outlet * substance.powi(2),
            page: search.page(candidate.place),
        }
    }
}

impl Terrain {
    /// Enters at the `distinct` candidates that fit each aspect, and follows their links.
    pub fn survey(
        search: &Search,
        working: &mut WorkingGraph,
        distinct: &[usize],
        overlay: &Overlay,
        params: &Params,
    ) -> Self {
        let (mut terrain, widening, words) = (Self::default(), overlay.widening(), params.words);
        for aspect in 0..search.aspects.len() {
            terrain.enter(Pool { search, working, params, words }, aspect, distinct, widening);
        }
        if !search.overview {
            let repeats =
                working.candidates().enumerate().filter(|(rank, _)| !distinct.contains(rank));
            let repeats: Vec<_> = repeats.map(|(_, candidate)| candidate.place).collect();
            let trials =
                search.follow(working, &mut terrain.leads, &repeats, params.ceiling, widening);
            terrain.trials.extend(trials);
        }
        let exit = |lead: &Lead| Exit {
            cost: params.doubt * whether(overlay.doubts(working.get(lead.rank).place)),
            ..Exit::of(Pool { search, working, params, words }, lead)
        };
        terrain.exits = terrain.leads.iter().map(exit).collect();
        terrain
    }

    /// The position of the lead at a candidate that goes on from the `near` one, or else opens a chain.
    pub fn position(&self, rank: usize, near: Option<usize>) -> Option<usize> {
        let is_it = |lead: &Lead| lead.rank == rank && lead.from.as_ref().map(|it| it.0) == near;
        self.leads.iter().position(is_it)
    }

    /// Lets an aspect enter at its best passage, and at all that are cheap enough.
    fn enter(&mut self, pool: Pool, aspect: usize, distinct: &[usize], widening: usize) {
        let Pool { search, working, params, .. } = pool;
        let fit = |rank: usize| working.get(rank).fits[aspect];
        let intake = if search.aspects[aspect].scope.is_confined() { 1.0 } else { params.intake };
        let fitting = distinct.iter().copied().filter(|&rank| fit(rank).score > 0.0);
        let most = if aspect == 0 { ENTRIES } else { PART_ENTRIES };
        for (nth, rank) in fitting.best_first(|&rank| fit(rank).score).take(most).enumerate() {
            let cues = search.entry_cues(working, aspect, rank, nth);
            let offset = params.cost_of(fit(rank).score) * whether(cues.is_none());
            let cost = cues.map_or(offset, |cues| -search.entry_chance(&cues).ln());
            // However minor a part is, the passage that alone has all of it is needed.
            let alone =
                cues.filter(|_| nth == 0).map_or(0.0, |it| it.unserved * it.substance.powi(2));
            let cost = cost.min(params.cost_of(alone));
            let trial = Trial::new(search, working.get(rank).place, offset);
            self.trials.extend(trial.map(|trial| Trial { entry: cues, ..trial }));
            if nth > 0 && cost > params.ceiling {
                continue;
            }
            let lead = self.position(rank, None).unwrap_or_else(|| {
                self.leads.push(Lead::opening(working, rank, cost));
                self.leads.len() - 1
            });
            self.leads[lead].cost = cost.min(self.leads[lead].cost);
            let is_source = whether(nth < params.sources * widening);
            let intake = intake * is_source * fit(rank).substance.powi(2);
            self.entries.push(Entry { aspect, lead, cost, intake });
        }
    }
}
