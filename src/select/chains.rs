//! The flow's paths as chains: they compete for their places in the evidence, and explain it.

use itertools::Itertools;

use super::evidence::Referrer;
use super::network::{BUDGET, Route, Routing};
use super::terrain::Terrain;
use super::{Chain, Evidence, Params, Pool, Selection, Step};
use crate::compute::Backend;
use crate::score::Lead;
use crate::solve::{Ranked, paths, whether};

/// How many of the cheapest routes play.
const PLAYERS: usize = 96;
/// The quality of the dearest. The game needs it to be positive.
const LEAST_QUALITY: f32 = 1e-9;

/// The routes in the order in which the replicator game leaves them, each with its share of the
/// population. A route's quality is its chance, and it loses to a better one that ends on its page.
pub async fn compete(
    terrain: &Terrain,
    routes: &[Route],
    params: &Params,
    backend: &Backend,
) -> Vec<(Route, f32)> {
    let routes = routes.iter().copied().best_first(|route| -route.cost).take(PLAYERS).collect_vec();
    let Some(least) = routes.first().map(|route| route.cost) else { return Vec::new() };
    let qualities =
        routes.iter().map(|it| (least - it.cost).exp().max(LEAST_QUALITY)).collect_vec();
    let page = |player: usize| terrain.exits[routes[player].lead].page;
    let overlap = |k, l| params.rivalry * whether(page(k) == page(l));
    let game = paths::game(&qualities, overlap, params.generations);
    let shares = backend.replicate(&game).await.values;
    routes.into_iter().zip(shares).best_first(|&(_, share)| share).collect()
}

/// A selection with the `chains` that lie within its evidence, and all else that the flow says of it.
pub fn described(
    mut selection: Selection,
    Pool { search, working, .. }: Pool,
    Terrain { leads, trials, .. }: Terrain,
    Routing { network, routes, saturations }: Routing,
    chains: &[(Route, f32)],
) -> Selection {
    let evidence = &mut selection.evidence;
    let position = |lead: &Lead| {
        let place = working.get(lead.rank).place;
        let is_it =
            |it: &Evidence| it.passage == place.node && it.document == search.source(place).id;
        evidence.iter().position(is_it).map(|at| at as u32)
    };
    let positions = leads.iter().map(position).collect_vec();
    let share = |route: &Route| f32::from(route.amount) / f32::from(BUDGET);
    let steps = |route: &Route| {
        let step =
            |at: usize| Some(Step { evidence: positions[at]?, via: leads[at].link().cloned() });
        Lead::way(&leads, route.lead).map(step).collect_vec()
    };
    for route in &routes {
        let passed = steps(route).into_iter().flatten();
        passed.for_each(|step| evidence[step.evidence as usize].why.flow += share(route));
    }
    let chains = chains.iter().filter_map(|(route, population)| {
        let steps = steps(route).into_iter().collect::<Option<_>>()?;
        Some(Chain { aspect: route.aspect as u32, steps, flow: share(route), share: *population })
    });
    let chains = chains.collect_vec();
    note_referrers(evidence, &chains);
    selection.aspects.iter_mut().zip(saturations).for_each(|(it, own)| it.saturation = own);
    let saturation = routes.iter().map(share).fold(0.0, |all, own| all + own);
    let linked = routes.iter().filter(|route| leads[route.lead].from.is_some());
    let chained_share =
        linked.map(share).fold(0.0, |all, own| all + own) / saturation.max(f32::MIN_POSITIVE);
    Selection { chains, saturation, chained_share, network: Some(network), trials, ..selection }
}

/// Tells each passage which other names it in the first chain that has it.
fn note_referrers(evidence: &mut [Evidence], chains: &[Chain]) {
    let steps = chains
        .iter()
        .flat_map(|chain| [None].into_iter().chain(chain.steps.iter().map(Some)).zip(&chain.steps));
    for (before, step) in steps.unique_by(|(_, step)| step.evidence) {
        let link = step.via.as_ref().filter(|link| link.kind.is_spoken());
        evidence[step.evidence as usize].why.led_by = before.zip(link).map(|(near, link)| {
            let Evidence { document, passage, .. } = &evidence[near.evidence as usize];
            Referrer { document: document.clone(), passage: *passage, name: link.name.clone() }
        });
    }
}
