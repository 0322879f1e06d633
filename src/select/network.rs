//! The flow network of a question.
//!
//! ```text
//! source → aspect → lead ⇢ lead ⇢ lead           (⇢ is a link)
//!                     ├──────┴──────┴→ page ───→ sink    a unit each, dearer for each repeat
//!                     └──────┴──────┴→ passage → sink    the rest, at a margin
//! ```
//!
//! Each aspect brings its share of the budget, and a passage takes in as much as it has of what the
//! aspect seeks. One unit may end at every lead for its bare cost. More may end there only at a
//! margin above that, and as far as its passage can answer. So a few good passages take the whole
//! budget and leave nothing for dear ones, while a hard question spreads far.

use std::collections::BTreeMap;

use itertools::izip;

use super::Params;
use super::terrain::Terrain;
use crate::score::Lead;
use crate::solve::Ranked;
use crate::solve::flow::{Flow, Network, Vertex};

/// The budget, in whole units of flow.
pub const BUDGET: u16 = 600;
/// The integer cost of one.
const COST_UNIT: f32 = 1_000.0;
/// How many arcs of rising cost leave a page. The last takes all further repeats.
const PAGE_TIERS: u16 = 4;

/// A path of the flow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Route {
    pub aspect: usize,
    /// The position of the lead at which it ends.
    pub lead: usize,
    pub amount: u16,
    /// What its first unit costs.
    pub cost: f32,
}

/// What an arc stands for. A drain leads from a page or a passage to the sink.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Meaning {
    Share { aspect: usize },
    Entry,
    Link,
    Exit { lead: usize },
    Drain,
}

/// A solved network.
#[derive(Debug)]
pub struct Routing {
    pub network: Network,
    pub routes: Vec<Route>,
    /// The share of each aspect's own budget that arrived.
    pub saturations: Vec<f32>,
}

impl Routing {
    /// Routes the aspects' `shares` of the budget over a terrain.
    pub fn solve(terrain: &Terrain, shares: &[f32], params: &Params) -> Self {
        let mut builder = Builder { network: Network::new(BUDGET.into()), meanings: Vec::new() };
        let leads = builder.add_leads(terrain, params);
        builder.add_aspects(terrain, shares, &leads);
        let Builder { network, meanings } = builder;
        let flow = network.solve();
        let mut saturations = vec![1.0; shares.len()];
        for (meaning, arc, &carried) in izip!(&meanings, network.arcs(), &flow.on_arcs) {
            if let Meaning::Share { aspect } = *meaning {
                saturations[aspect] = f32::from(carried) / f32::from(arc.capacity);
            }
        }
        let routes = with_repeats(routes(&network, &meanings, &flow), terrain, params);
        Self { network, routes, saturations }
    }
}

fn routes(network: &Network, meanings: &[Meaning], flow: &Flow) -> Vec<Route> {
    let mut routes: Vec<Route> = Vec::new();
    for path in flow.paths(network) {
        let mut route = Route { aspect: 0, lead: 0, amount: path.amount, cost: 0.0 };
        for &arc in &path.arcs {
            match meanings[arc] {
                Meaning::Share { aspect } => route.aspect = aspect,
                Meaning::Exit { lead } => route.lead = lead,
                Meaning::Entry | Meaning::Link => {}
                Meaning::Drain => continue,
            }
            route.cost += f32::from(network.arcs()[arc].cost) / COST_UNIT;
        }
        // The first unit and those at the margin take the same passages.
        match routes.iter_mut().find(|it| (it.aspect, it.lead) == (route.aspect, route.lead)) {
            Some(known) => known.amount += route.amount,
            None => routes.push(route),
        }
    }
    routes
}

/// Adds the cost of leaving its page to each route. Any of a page's routes may take any of its
/// tiers, so the cheapest is given the first.
fn with_repeats(routes: Vec<Route>, terrain: &Terrain, params: &Params) -> Vec<Route> {
    let mut next_tiers = BTreeMap::new();
    let repeated = routes.into_iter().best_first(|route| -route.cost).map(|route| {
        let tier: &mut u16 = next_tiers.entry(terrain.exits[route.lead].page).or_default();
        let cost = route.cost + f32::from(*tier) * params.repeat;
        *tier = (*tier + 1).min(PAGE_TIERS - 1);
        Route { cost, ..route }
    });
    repeated.collect()
}

struct Builder {
    network: Network,
    meanings: Vec<Meaning>,
}

impl Builder {
    fn arc(&mut self, from: Vertex, to: Vertex, capacity: u16, cost: f32, meaning: Meaning) {
        if capacity > 0 {
            self.network.add_arc(from, to, capacity, (cost * COST_UNIT).round() as u16);
            self.meanings.push(meaning);
        }
    }

    /// Gives the vertex of each lead.
    fn add_leads(&mut self, terrain: &Terrain, params: &Params) -> Vec<Vertex> {
        let mut vertices: Vec<Vertex> = Vec::new();
        let mut pages: BTreeMap<_, (Vertex, u16)> = BTreeMap::new();
        let mut passages: BTreeMap<usize, (Vertex, u16)> = BTreeMap::new();
        for (at, (lead, exit)) in terrain.leads.iter().zip(&terrain.exits).enumerate() {
            let (vertex, meaning) = (self.network.add_vertex(), Meaning::Exit { lead: at });
            vertices.push(vertex);
            if let Some((near, link)) = &lead.from {
                self.arc(vertices[*near], vertex, BUDGET, -link.chance.ln(), Meaning::Link);
            }
            let (page, ends) =
                pages.entry(exit.page).or_insert_with(|| (self.network.add_vertex(), 0));
            *ends += 1;
            self.arc(vertex, *page, 1, exit.cost, meaning);
            if let outlet @ 1.. = units(exit.outlet) {
                let fresh = || (self.network.add_vertex(), 0);
                let (passage, widest) = passages.entry(lead.rank).or_insert_with(fresh);
                *widest = outlet.max(*widest);
                self.arc(vertex, *passage, outlet, exit.cost, meaning);
            }
        }
        for (passage, outlet) in passages.into_values() {
            self.arc(passage, Vertex::SINK, outlet, params.margin, Meaning::Drain);
        }
        for (page, ends) in pages.into_values() {
            for tier in 0..PAGE_TIERS.min(ends) {
                let capacity = if tier + 1 == PAGE_TIERS { BUDGET } else { 1 };
                let cost = f32::from(tier) * params.repeat;
                self.arc(page, Vertex::SINK, capacity, cost, Meaning::Drain);
            }
        }
        vertices
    }

    fn add_aspects(&mut self, terrain: &Terrain, shares: &[f32], leads: &[Vertex]) {
        // Every entry has room for a unit of each chain that opens there.
        let mut chains = vec![0; leads.len()];
        let firsts = (0..leads.len()).filter_map(|last| Lead::way(&terrain.leads, last).next());
        firsts.for_each(|first| chains[first] += 1);
        // Rounding the running total makes the shares add up to the budget exactly.
        let before = |aspect: usize| units(shares[..aspect].iter().sum());
        for (aspect, share) in shares.iter().enumerate() {
            let (vertex, own) = (self.network.add_vertex(), before(aspect + 1) - before(aspect));
            self.arc(Vertex::SOURCE, vertex, own, 0.0, Meaning::Share { aspect });
            for entry in terrain.entries.iter().filter(|entry| entry.aspect == aspect) {
                let capacity = units(share * entry.intake).max(chains[entry.lead]);
                self.arc(vertex, leads[entry.lead], capacity, entry.cost, Meaning::Entry);
            }
        }
    }
}

/// A share of the budget in whole units.
fn units(share: f32) -> u16 {
    (share * f32::from(BUDGET)).round() as u16
}
