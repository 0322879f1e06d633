//! The flow network of a question.
//!
//! ```text
//! source → aspect → passage in → passage out → page → sink
//!                        ↑____________|  edges of the graph
//! ```
//!
//! Each aspect brings its share of the budget. A passage takes in as much as it has of what the
//! aspect seeks, and gives out as much as it can answer; the rest must move on along an edge.
//! Parallel arcs of rising cost leave each page, so that repeats lose.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use petgraph::visit::EdgeRef;

use super::{Overlay, Params, Pool};
use crate::graph::{Edge, EdgeKind, Modality, Role};
use crate::score::{Candidate, Search, WorkingGraph};
use crate::solve::Ranked;
use crate::solve::flow::{Flow, Network, Vertex};

/// The budget, in whole units of flow.
pub const BUDGET: u16 = 120;
/// The integer cost of one.
const COST_UNIT: f32 = 1_000.0;
/// The weight of a source's score, against its likeness to those chosen before it.
const MMR_RELEVANCE: f32 = 0.7;
/// How many of the best passages may be routed through.
const ROUTED: usize = 64;
const PAGE_TIERS: u16 = 4;
/// The number of terms from which a passage is long enough to hold an answer.
const FULL_LENGTH: f32 = 25.0;

/// A path of the flow, in terms of the working graph.
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub aspect: usize,
    /// Each candidate's rank, and the edge that led to it.
    pub steps: Vec<(usize, Option<EdgeKind>)>,
    pub amount: u16,
}

/// What an arc stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    Share { aspect: usize },
    Entry { rank: usize },
    Passage,
    Edge { from: usize, to: usize, kind: EdgeKind },
    Exit { rank: usize },
    Page,
}

/// A solved network.
#[derive(Debug)]
pub struct Routing {
    pub network: Network,
    pub meanings: Vec<Meaning>,
    pub flow: Flow,
    pub routes: Vec<Route>,
}

impl Routing {
    /// Builds the network over the `distinct` candidates, and routes the budget through it.
    pub(super) fn solve(pool: Pool, overlay: &Overlay) -> Self {
        let Pool { search, working, distinct, params } = pool;
        let widening = if overlay.widen { 2 } else { 1 };
        let (network, meanings, passages) = (Network::new(BUDGET.into()), vec![], BTreeMap::new());
        let mut builder = Builder { search, working, params, network, meanings, passages };
        for &rank in distinct.iter().take(ROUTED) {
            builder.passage(rank);
        }
        let mut sinks = Vec::new();
        for aspect in 0..search.aspects.len() {
            let mut sources = builder.sources(aspect, distinct, params.sources * widening);
            // Each aspect can end at its best passage, however low that ranks for the whole.
            let substance = |rank: usize| working.get(rank).fits[aspect].substance;
            sinks.extend(sources.first().map(|&best| (best, substance(best))));
            if aspect == 0 {
                let is_added = |&&rank: &&usize| overlay.sources.contains(&working.get(rank).place);
                sources.extend(distinct.iter().filter(is_added));
            }
            builder.add_aspect(aspect, sources.into_iter().unique());
        }
        let answerable = builder.passages.keys().best_first(|&&rank| builder.answerability(rank));
        sinks.extend(answerable.take(params.sinks * widening).map(|&rank| (rank, 0.0)));
        builder.add_sinks(sinks.into_iter().unique_by(|&(rank, _)| rank));
        builder.add_edges();

        let Builder { network, meanings, .. } = builder;
        let flow = network.solve();
        let routes = routes(&network, &meanings, &flow);
        Self { network, meanings, flow, routes }
    }

    /// Each arc's meaning, capacity and flow.
    pub fn arcs(&self) -> impl Iterator<Item = (Meaning, u16, u16)> {
        let arcs = izip!(&self.meanings, self.network.arcs(), &self.flow.on_arcs);
        arcs.map(|(&meaning, arc, &carried)| (meaning, arc.capacity, carried))
    }

    /// The meanings of the arcs of the minimum cut. None if the whole budget was routed.
    pub fn cut(&self) -> impl Iterator<Item = Meaning> {
        let side = self.flow.certificate.source_side.as_deref();
        let arcs = self.meanings.iter().zip(self.network.arcs());
        arcs.filter(move |(_, arc)| {
            side.is_some_and(|side| side[arc.from.index()] && !side[arc.to.index()])
        })
        .map(|(&meaning, _)| meaning)
    }
}

fn routes(network: &Network, meanings: &[Meaning], flow: &Flow) -> Vec<Route> {
    let mut routes: Vec<Route> = Vec::new();
    for path in flow.paths(network) {
        let mut route = Route { aspect: 0, steps: Vec::new(), amount: path.amount };
        for &arc in &path.arcs {
            match meanings[arc] {
                Meaning::Share { aspect } => route.aspect = aspect,
                Meaning::Entry { rank } => route.steps.push((rank, None)),
                Meaning::Edge { to, kind, .. } => route.steps.push((to, Some(kind))),
                Meaning::Passage | Meaning::Exit { .. } | Meaning::Page => {}
            }
        }
        // Paths that differ only in the tier by which they leave a page are one.
        let is_same = |it: &&mut Route| (it.aspect, &it.steps) == (route.aspect, &route.steps);
        match routes.iter_mut().find(is_same) {
            Some(known) => known.amount += route.amount,
            None => routes.push(route),
        }
    }
    routes
}

struct Builder<'a> {
    search: &'a Search,
    working: &'a WorkingGraph,
    params: &'a Params,
    network: Network,
    meanings: Vec<Meaning>,
    /// The vertices at which each routed candidate is entered and left.
    passages: BTreeMap<usize, (Vertex, Vertex)>,
}

impl Builder<'_> {
    /// Adds an arc whose capacity is a share of the budget.
    fn arc(&mut self, from: Vertex, to: Vertex, share: f32, cost: f32, meaning: Meaning) {
        let capacity = (share * f32::from(BUDGET)).round() as u16;
        if capacity > 0 {
            self.network.add_arc(from, to, capacity, (cost * COST_UNIT).round() as u16);
            self.meanings.push(meaning);
        }
    }

    fn passage(&mut self, rank: usize) -> (Vertex, Vertex) {
        if let Some(&ends) = self.passages.get(&rank) {
            return ends;
        }
        let (entered, left) = (self.network.add_vertex(), self.network.add_vertex());
        self.arc(entered, left, self.params.intake, 0.0, Meaning::Passage);
        self.passages.insert(rank, (entered, left));
        (entered, left)
    }

    /// An aspect's sources, by maximal marginal relevance.
    fn sources(&self, aspect: usize, distinct: &[usize], count: usize) -> Vec<usize> {
        let score = |rank: usize| self.working.get(rank).fits[aspect].score;
        let fitting = distinct.iter().copied().filter(|&rank| score(rank) > 0.0);
        let best = fitting.best_first(|&rank| score(rank)).take(2 * count);
        let mut open: Vec<(usize, f32)> = best.map(|rank| (rank, 0.0)).collect();
        let marginal = |&(rank, likeness): &(usize, f32)| {
            MMR_RELEVANCE * score(rank) - (1.0 - MMR_RELEVANCE) * likeness
        };
        let mut chosen = Vec::new();
        while chosen.len() < count
            && let Some(next) =
                open.iter().position_min_by(|a, b| marginal(b).total_cmp(&marginal(a)))
        {
            let (rank, _) = open.remove(next);
            for (other, likeness) in &mut open {
                *likeness = likeness
                    .max(self.search.similarity(self.working.get(rank), self.working.get(*other)));
            }
            chosen.push(rank);
        }
        chosen
    }

    fn add_aspect(&mut self, aspect: usize, sources: impl Iterator<Item = usize>) {
        let (vertex, shares) = (self.network.add_vertex(), &self.working.shares);
        // Rounding the running total makes the shares add up to the budget exactly.
        let units =
            |aspects: usize| (shares[..aspects].iter().sum::<f32>() * f32::from(BUDGET)).round();
        let share = (units(aspect + 1) - units(aspect)) / f32::from(BUDGET);
        self.arc(Vertex::SOURCE, vertex, share, 0.0, Meaning::Share { aspect });
        for rank in sources {
            let fit = self.working.get(rank).fits[aspect];
            let is_confined = self.search.aspects[aspect].scope.is_confined();
            let intake = if is_confined { 1.0 } else { self.params.intake * fit.substance };
            let (entered, _) = self.passage(rank);
            let capacity = share * intake * fit.substance;
            self.arc(vertex, entered, capacity, 1.0 - fit.score, Meaning::Entry { rank });
        }
    }

    /// How well a passage could hold the answer itself, rather than point to it.
    fn answerability(&self, rank: usize) -> f32 {
        let Candidate { place, scores, .. } = self.working.get(rank);
        let node = self.search.node(*place);
        let length = self.search.segment(*place).postings.terms(place.node).len() as f32;
        let fullness = match (node.role, node.modality) {
            (Role::Body, Modality::Text) => 0.9 * (length / FULL_LENGTH).clamp(0.3, 1.0),
            (Role::Body, _) => 1.0,
            _ => 0.3,
        };
        scores.score * fullness
    }

    /// Lets flow leave at these candidates, each with at least the given worth.
    fn add_sinks(&mut self, sinks: impl Iterator<Item = (usize, f32)>) {
        let mut pages = BTreeMap::new();
        for (rank, least) in sinks {
            let key = self.search.page(self.working.get(rank).place);
            let page = *pages.entry(key).or_insert_with(|| self.network.add_vertex());
            let (answerability, (_, left)) = (self.answerability(rank), self.passage(rank));
            let outlet = self.params.outlet * answerability.max(least).sqrt();
            self.arc(left, page, outlet, 1.0 - answerability, Meaning::Exit { rank });
        }
        for (page, tier) in pages.into_values().cartesian_product(0..PAGE_TIERS) {
            let share = if tier + 1 == PAGE_TIERS { 1.0 } else { self.params.outlet };
            let cost = f32::from(tier) * self.params.repeat_cost;
            self.arc(page, Vertex::SINK, share, cost, Meaning::Page);
        }
    }

    fn add_edges(&mut self) {
        for edge in self.working.graph.edge_references() {
            let (a, b, &Edge { kind, weight }) =
                (edge.source().index(), edge.target().index(), edge.weight());
            let (Some(&at_a), Some(&at_b)) = (self.passages.get(&a), self.passages.get(&b)) else {
                continue;
            };
            let [score_a, score_b] = [a, b].map(|rank| self.working.get(rank).scores.score);
            let cost = self.params.step_cost * (1.0 - weight * score_a.midpoint(score_b).sqrt());
            let share = self.params.outlet * weight * score_a.max(score_b).sqrt();
            self.arc(at_a.1, at_b.0, share, cost, Meaning::Edge { from: a, to: b, kind });
            self.arc(at_b.1, at_a.0, share, cost, Meaning::Edge { from: b, to: a, kind });
        }
    }
}
