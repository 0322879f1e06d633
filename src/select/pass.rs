//! The choice among one search's candidates, which a reader's verdicts may revise.

use itertools::Itertools;

use super::network::Routing;
use super::terrain::Terrain;
use super::{
    Edit, Overlay, Params, Pool, Selection, Selector, Verdict, chains, dominant, packing, verdict,
};
use crate::compute::Backend;
use crate::score::{Candidate, Lead, Search, WorkingGraph};

/// How many of the chosen passages lead the evidence.
const LEADING: usize = 3;

/// The candidates of one search, and what was last chosen of them.
#[derive(Debug)]
pub struct Pass {
    selector: Selector,
    working: WorkingGraph,
    /// The ranks of the candidates that repeat no better one.
    distinct: Vec<usize>,
    /// Only the flow has one.
    terrain: Option<Terrain>,
    edits: Vec<Edit>,
    chosen: Vec<usize>,
}

impl Pass {
    pub fn new(
        search: &Search,
        mut working: WorkingGraph,
        selector: Selector,
        overlay: &Overlay,
        params: &Params,
    ) -> Self {
        let distinct = packing::distinct(search, &working);
        let terrain = (selector == Selector::Flow)
            .then(|| Terrain::survey(search, &mut working, &distinct, overlay, params));
        Self { selector, working, distinct, terrain, edits: overlay.edits(), chosen: Vec::new() }
    }

    /// Chooses the evidence, in the light of a reader's `verdicts` if it has given any.
    pub async fn select(
        &mut self,
        search: &Search,
        verdicts: &[Verdict],
        params: &Params,
        backend: &Backend,
    ) -> Selection {
        let endings =
            verdicts.iter().filter_map(|it| it.ending(search, &mut self.working)).collect_vec();
        let words =
            params.words.min(if verdicts.is_empty() { usize::MAX } else { params.words_read });
        let pool = Pool { search, working: &self.working, params, words };
        let packed = |chains| packing::within_budget(pool, packing::points_first(pool, chains));

        let selection = if let Some(terrain) = &self.terrain {
            let terrain = terrain.clone().judged(pool, &endings);
            let routing = Routing::solve(&terrain, &self.working.shares, params);
            let chains = chains::compete(&terrain, &routing.routes, params, backend).await;
            let ranks =
                |last| Lead::way(&terrain.leads, last).map(|at| terrain.leads[at].rank).collect();
            self.chosen = packed(chains.iter().map(|(route, _)| ranks(route.lead)).collect());
            let unrouted = packing::selection(pool, &self.chosen);
            chains::described(unrouted, pool, terrain, routing, &chains)
        } else {
            let mut ranked = verdict::ranked(pool, &self.distinct, &endings);
            if self.selector == Selector::Cds {
                ranked = dominant::order(pool, ranked, backend).await;
            }
            self.chosen = packed(ranked.into_iter().map(|(rank, _)| vec![rank]).collect());
            packing::selection(pool, &self.chosen)
        };
        Selection { edits: self.edits.clone(), ..selection }
    }

    /// The first few passages of the last choice.
    pub fn leading(&self) -> impl Iterator<Item = &Candidate> {
        self.chosen.iter().take(LEADING).map(|&rank| self.working.get(rank))
    }

    pub(super) fn has_network(&self) -> bool {
        self.terrain.is_some()
    }
}
