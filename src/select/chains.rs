//! Letting the flow's paths compete, and ordering evidence by the outcome.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Pool;
use super::network::Route;
use crate::compute::Backend;
use crate::score::WorkingGraph;
use crate::solve::{Ranked, paths};

const MAX_PATHS: usize = 60;
const MAX_CHAINS: usize = 11;

/// The routes that win the replicator game, best first, each with its share of the population.
/// In an overview each route stands for a section, so all are kept.
pub async fn compete(pool: Pool<'_>, routes: &[Route], backend: &Backend) -> Vec<(Route, f32)> {
    let routes =
        routes.iter().best_first(|route| route.amount.into()).take(MAX_PATHS).collect_vec();
    let Some(widest) = routes.first().map(|route| f32::from(route.amount)) else {
        return Vec::new();
    };
    let quality = |route: &&Route| {
        let scores = route.steps.iter().map(|&(rank, _)| {
            let candidate = pool.working.get(rank);
            candidate.scores.score.midpoint(candidate.fits[route.aspect].score)
        });
        let (peak, mean) =
            (scores.clone().fold(0.0, f32::max), scores.sum::<f32>() / route.steps.len() as f32);
        ((f32::from(route.amount) / widest).powf(0.2) * peak.sqrt() * mean.powf(0.3)).max(1e-3)
    };
    let overlap = |k: usize, l: usize| {
        let (left, right) = (&routes[k].steps, &routes[l].steps);
        let shared = left.iter().filter(|step| right.iter().any(|other| other.0 == step.0)).count();
        shared as f32 / (left.len() + right.len() - shared) as f32
    };
    let game = paths::game(&routes.iter().map(quality).collect_vec(), overlap);
    let shares = backend.replicate(&game).await.values;
    let ranked = routes.into_iter().cloned().zip(shares).best_first(|&(_, score)| score);
    ranked.take(if pool.search.overview { MAX_PATHS } else { MAX_CHAINS }).collect()
}

/// For each part of the question, the passage on its chains that fits it best, and how fully.
fn leaders(working: &WorkingGraph, chains: &[(Route, f32)]) -> Vec<(usize, f32)> {
    let leader = |aspect: usize| {
        let routes = chains.iter().filter(|(route, _)| route.aspect == aspect);
        let steps = routes.flat_map(|(route, _)| &route.steps);
        let fits = steps.map(|&(rank, _)| (rank, working.get(rank).fits[aspect]));
        let (rank, fit) = fits.max_by(|a, b| a.1.score.total_cmp(&b.1.score))?;
        Some((rank, fit.substance.powi(2)))
    };
    (0..working.shares.len()).filter_map(leader).collect()
}

/// The candidates in the order in which they become evidence: by score, raised by the chains that
/// they lie on or lead, and lowered for each earlier passage of the same page.
pub fn order(pool: Pool, chains: &[(Route, f32)]) -> Vec<usize> {
    let Pool { search, working, distinct, params } = pool;
    let mut support: BTreeMap<usize, f32> = BTreeMap::new();
    let top_share = chains.first().map_or(1.0, |&(_, share)| share);
    for (route, share) in chains {
        for &(rank, _) in &route.steps {
            let support = support.entry(rank).or_default();
            *support = support.max(share / top_share);
        }
    }
    let leaders = leaders(working, chains);
    let worth = |rank: usize| {
        let led = leaders.iter().filter(|&&(leader, _)| leader == rank);
        let for_part = params.part_floor * led.map(|&(_, fullness)| fullness).fold(0.0, f32::max);
        working.get(rank).scores.score.max(for_part)
            + params.chain_bonus * support.get(&rank).unwrap_or(&0.0)
    };
    let by_worth = distinct.iter().map(|&rank| (rank, worth(rank))).best_first(|&(_, score)| score);

    let mut decay = BTreeMap::new();
    let decayed = by_worth.map(|(rank, worth)| {
        let candidate = working.get(rank);
        let left = decay.entry(search.page(candidate.place)).or_insert(1.0);
        // Chains stay whole, and a page that was asked for is wanted whole.
        let is_exempt = support.contains_key(&rank) || candidate.scores.signals.named >= 0.8;
        let worth = if is_exempt { worth } else { worth * *left };
        *left *= params.page_decay;
        (rank, worth)
    });
    decayed.best_first(|&(_, score)| score).map(|(rank, _)| rank).collect()
}
