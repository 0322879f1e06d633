//! System 2: edits to one question's network. The index never changes.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

use super::Edit;
use super::network::{Meaning, Routing};
use crate::graph::{self, EdgeKind};
use crate::score::{Candidate, Place, Search, WorkingGraph};
use crate::solve::Ranked;

/// The share of an edge's new weight that comes from its ends, and the most that it moves.
const REWEIGHTING: f32 = 0.6;
const MAX_MOVE: f32 = 0.3;
/// The most bridges or sources that one repair adds.
const MAX_ADDED: usize = 8;
/// How many of the leading passages must lack a word for it to count as missing.
const LEADING: usize = 3;

/// Why a second pass is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Too little of the budget reached evidence.
    LowSaturation,
    /// The readers' answers conflict.
    Inconsistent,
    /// No reader found a supported answer.
    Unsupported,
}

/// The changes under which a question is routed again.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Overlay {
    /// What was added to the question as missing.
    pub sought: Option<String>,
    pub(super) widen: bool,
    pub(super) sources: BTreeSet<Place>,
    bridges: Vec<(Place, Place)>,
    reweighted: BTreeSet<(Place, Place)>,
}

impl Overlay {
    /// Adds the bridges and weighs edges again, and lists all that is changed.
    pub(super) fn apply(&self, search: &Search, working: &mut WorkingGraph) -> Vec<Edit> {
        let graph = &mut working.graph;
        let mut reweighted = 0;
        for edge in graph.edge_indices() {
            let Some((a, b)) = graph.edge_endpoints(edge) else { continue };
            if self.reweighted.contains(&pair(graph[a].place, graph[b].place)) {
                // The best fit, since the aspects now include what was missing.
                let fit =
                    |end: &Candidate| end.fits.iter().map(|fit| fit.score).fold(0.0, f32::max);
                let change =
                    REWEIGHTING * (fit(&graph[a]).midpoint(fit(&graph[b])) - graph[edge].weight);
                graph[edge].weight += change.clamp(-MAX_MOVE, MAX_MOVE);
                reweighted += 1;
            }
        }

        let mut bridged = 0;
        for &(from, to) in &self.bridges {
            let find = |place: Place| graph.node_indices().find(|&node| graph[node].place == place);
            if let (Some(from), Some(to)) = (find(from), find(to)) {
                let similarity = search.similarity(&graph[from], &graph[to]);
                graph.add_edge(from, to, EdgeKind::Bridge.edge(similarity));
                bridged += 1;
            }
        }

        let added =
            graph.node_weights().filter(|node| self.sources.contains(&node.place)).count() as u32;
        let edits = [
            self.widen.then_some(Edit::Widened),
            (bridged > 0).then_some(Edit::Bridged(bridged)),
            (reweighted > 0).then_some(Edit::Reweighted(reweighted)),
            (added > 0).then_some(Edit::SourcesAdded(added)),
        ];
        edits.into_iter().flatten().collect()
    }
}

fn pair(a: Place, b: Place) -> (Place, Place) {
    (a.min(b), a.max(b))
}

/// What a finished pass leaves for its repair.
#[derive(Debug)]
pub struct Pass {
    /// The question's words that the documents have and the leading evidence lacks.
    pub unmatched_words: String,
    working: WorkingGraph,
    routing: Option<Routing>,
}

impl Pass {
    pub(super) fn new(
        search: &Search,
        working: WorkingGraph,
        chosen: &[usize],
        routing: Option<Routing>,
    ) -> Self {
        let leading = chosen.iter().take(LEADING);
        let matched = leading.fold(0, |matched, &rank| matched | working.get(rank).matched);
        Self { unmatched_words: search.words_outside(matched), working, routing }
    }

    /// The edits that answer the triggers. Selectors without a network have none.
    pub fn repair(&self, triggers: &[Trigger]) -> Overlay {
        let mut overlay = Overlay::default();
        for (routing, trigger) in self.routing.iter().cartesian_product(triggers) {
            match trigger {
                Trigger::LowSaturation => self.open_cut(routing, &mut overlay),
                Trigger::Inconsistent => self.doubt_busiest_edges(routing, &mut overlay),
                Trigger::Unsupported => self.look_around_sources(routing, &mut overlay),
            }
        }
        overlay
    }

    fn place(&self, rank: usize) -> Place {
        self.working.get(rank).place
    }

    fn around(&self, rank: usize) -> impl Iterator<Item = usize> {
        graph::neighbours(&self.working.graph, rank as u32).map(|(other, _)| other as usize)
    }

    /// Bridges the minimum cut where it lies among the passages, and widens the terminals where it
    /// lies at those.
    fn open_cut(&self, routing: &Routing, overlay: &mut Overlay) {
        let mut stuck = BTreeSet::new();
        for meaning in routing.cut() {
            match meaning {
                Meaning::Edge { from, to, .. } => {
                    overlay.reweighted.insert(pair(self.place(from), self.place(to)));
                    stuck.insert(from);
                }
                Meaning::Exit { rank } => {
                    overlay.widen = true;
                    stuck.insert(rank);
                }
                Meaning::Entry { .. } => overlay.widen = true,
                Meaning::Share { .. } | Meaning::Passage | Meaning::Page => {}
            }
        }
        // Where no arc was wide enough to exist, the cut is empty.
        overlay.widen |= stuck.is_empty();
        let with_room = routing.arcs().filter_map(|(meaning, capacity, carried)| match meaning {
            Meaning::Exit { rank } if carried < capacity => Some(rank),
            _ => None,
        });
        let apart = |&(from, to): &(usize, usize)| !self.around(from).contains(&to);
        let bridges =
            stuck.into_iter().zip(with_room.ordered_by(Ord::cmp)).filter(apart).take(MAX_ADDED);
        overlay.bridges = bridges.map(|(from, to)| (self.place(from), self.place(to))).collect();
    }

    /// Weighs again the tenth of the edges that carry most flow.
    fn doubt_busiest_edges(&self, routing: &Routing, overlay: &mut Overlay) {
        let edges = routing.arcs().filter_map(|(meaning, _, carried)| match meaning {
            Meaning::Edge { from, to, .. } => {
                Some((carried, pair(self.place(from), self.place(to))))
            }
            _ => None,
        });
        let edges = edges.best_first(|&(carried, _)| carried.into()).collect_vec();
        let busiest = edges.iter().take(edges.len().div_ceil(10)).map(|&(_, ends)| ends);
        overlay.reweighted.extend(busiest);
        overlay.widen |= edges.is_empty();
    }

    /// Adds the sources within two hops that have the highest φ, and weighs the edges near them again.
    fn look_around_sources(&self, routing: &Routing, overlay: &mut Overlay) {
        let sources = routing.routes.iter().map(|route| route.steps[0].0).collect_vec();
        let edges_of = |&source| self.around(source).map(move |other| (source, other));
        let edges = sources.iter().flat_map(edges_of).collect_vec();
        let near = edges.iter().flat_map(|&(_, other)| self.around(other).chain([other]));
        let smoothed = |rank: usize| self.working.get(rank).scores.smoothed;
        let added = (near.filter(|rank| !sources.contains(rank)).ordered_by(Ord::cmp).dedup())
            .best_first(|&rank| smoothed(rank))
            .take(MAX_ADDED);
        overlay.widen |= sources.is_empty();
        overlay.sources.extend(added.map(|rank| self.place(rank)));
        overlay.reweighted.extend(edges.iter().map(|&(a, b)| pair(self.place(a), self.place(b))));
    }
}
