//! The primal network simplex method.
//!
//! The whole budget starts on a bypass from the source to the sink, dearer than any real path. A
//! spanning tree gives each vertex a distance to the sink. An edge that undercuts those distances
//! closes a cycle with the tree. Flow goes round it until an edge is full, and that one leaves.
//!
//! The tree stays strongly feasible: every vertex has room to send more along it to the sink. So
//! pivots that move no flow cannot go on for ever (Cunningham, 1976).

use super::tree::Tree;
use super::{Arc, Certificate, Flow, Network, Vertex};

const SOURCE: usize = Vertex::SOURCE.0 as usize;
const SINK: usize = Vertex::SINK.0 as usize;

/// Far above the cost of any simple path, which is below 2⁴⁸.
const BYPASS_COST: i64 = 1 << 52;
/// A tether holds a stranded vertex in the tree, and is so dear that it never carries flow.
const TETHER_COST: i64 = 2 * BYPASS_COST;
/// How many sweeps of Bellman-Ford shape the first tree. Pivots mend what they leave undone.
const SWEEPS: usize = 3;
/// How many arcs compete for each pivot.
const BLOCK_SIZE: usize = 28;

pub(super) fn solve(network: &Network) -> Flow {
    let mut simplex = Simplex::new(network);
    let blocks = network.arcs.len().div_ceil(BLOCK_SIZE);
    let mut turns = (0..blocks).cycle();
    while let Some(entering) =
        turns.by_ref().take(blocks).find_map(|block| simplex.best_shortcut(block, blocks))
    {
        simplex.pivot(entering);
    }
    simplex.into_flow(network)
}

/// An arc, facing either way. In the tree it faces the sink; outside, it has no room back.
#[derive(Clone, Copy)]
struct Edge {
    tail: Vertex,
    head: Vertex,
    cost: i64,
    room: u64,
    room_back: u64,
}

impl Edge {
    fn empty(&Arc { from, to, capacity, cost }: &Arc) -> Self {
        Self { tail: from, head: to, cost: cost.into(), room: capacity.into(), room_back: 0 }
    }

    fn tether(tail: Vertex) -> Self {
        Self { tail, head: Vertex::SINK, cost: TETHER_COST, room: u64::MAX, room_back: 0 }
    }

    fn ends(&self) -> (usize, usize) {
        (self.tail.index(), self.head.index())
    }

    /// The flow on the arc, given the vertex at which it really starts.
    fn carried_from(&self, start: Vertex) -> u64 {
        if self.tail == start { self.room_back } else { self.room }
    }

    fn turn(&mut self) {
        let Self { tail, head, cost, room, room_back } = *self;
        *self = Self { tail: head, head: tail, cost: -cost, room: room_back, room_back: room };
    }

    fn send(&mut self, amount: u64) {
        self.room -= amount;
        self.room_back += amount;
    }

    fn take_back(&mut self, amount: u64) {
        self.room += amount;
        self.room_back -= amount;
    }
}

/// The edge that fills first, on a cycle that runs down the tree, across, and up again.
enum Bottleneck {
    /// The exit of this vertex, on the way down to the entering edge.
    Descent(usize),
    Entering,
    /// The exit of this vertex, on the way up from the entering edge.
    Ascent(usize),
}

struct Simplex {
    /// The network's arcs, then the tether of each vertex. The source's is the bypass.
    edges: Vec<Edge>,
    arcs: usize,
    tree: Tree,
    /// The edge from each vertex to its parent.
    exits: Vec<usize>,
    /// The cost of each vertex's path through the tree to the sink.
    distances: Vec<i64>,
    /// The number of edges on that path.
    depths: Vec<u32>,
}

impl Simplex {
    /// Starts from a tree of short paths to the sink, which saves half of the pivots.
    fn new(network: &Network) -> Self {
        let (vertices, arcs) = (network.vertices as usize, network.arcs.len());
        let tethers = (0..network.vertices).map(Vertex).map(Edge::tether);
        let mut edges: Vec<Edge> = network.arcs.iter().map(Edge::empty).chain(tethers).collect();
        let bypass = &mut edges[arcs + SOURCE];
        bypass.cost = BYPASS_COST;
        bypass.send(network.budget.into());

        let mut exits: Vec<usize> = (arcs..edges.len()).collect();
        let mut distances = vec![TETHER_COST; vertices];
        (distances[SOURCE], distances[SINK]) = (BYPASS_COST, 0);
        for _ in 0..SWEEPS {
            for (position, edge) in edges[..arcs].iter().enumerate().rev() {
                let (tail, head) = edge.ends();
                let distance = edge.cost + distances[head];
                if distance < distances[tail] && edge.room > 0 && tail != SOURCE {
                    (distances[tail], exits[tail]) = (distance, position);
                }
            }
        }

        let mut tree = Tree::new(vertices);
        for vertex in (0..vertices).filter(|&vertex| vertex != SINK) {
            tree.attach(vertex, edges[exits[vertex]].head.index());
        }
        let mut simplex = Self { edges, arcs, tree, exits, distances, depths: vec![0; vertices] };
        simplex.measure_subtree(SINK);
        simplex
    }

    /// The arc of a block that most undercuts the tree. Neighbouring arcs tend to be alike, so the
    /// blocks are interleaved.
    fn best_shortcut(&self, block: usize, blocks: usize) -> Option<usize> {
        let (mut best, mut best_saving) = (0, 0);
        for position in (block..self.arcs).step_by(blocks) {
            let edge = &self.edges[position];
            let (tail, head) = edge.ends();
            let saving = self.distances[tail] - self.distances[head] - edge.cost;
            if saving > best_saving {
                (best, best_saving) = (position, saving);
            }
        }
        (best_saving > 0).then_some(best)
    }

    fn pivot(&mut self, entering: usize) {
        let (apex, amount, bottleneck) = self.survey_cycle(entering);
        if amount > 0 {
            let (tail, head) = self.edges[entering].ends();
            for vertex in self.tree.climb(tail, apex) {
                self.edges[self.exits[vertex]].take_back(amount);
            }
            self.edges[entering].send(amount);
            for vertex in self.tree.climb(head, apex) {
                self.edges[self.exits[vertex]].send(amount);
            }
        }
        match bottleneck {
            Bottleneck::Descent(cut_off) => self.rehang(cut_off, entering),
            Bottleneck::Entering => self.edges[entering].turn(),
            Bottleneck::Ascent(cut_off) => {
                self.edges[self.exits[cut_off]].turn();
                self.edges[entering].turn();
                self.rehang(cut_off, entering);
            }
        }
    }

    /// The top of the cycle that `entering` closes, how much can go round, and what limits that.
    /// Of equal bottlenecks the last from the top is taken, to keep the tree strongly feasible.
    fn survey_cycle(&self, entering: usize) -> (usize, u64, Bottleneck) {
        let (mut descent, mut ascent) = self.edges[entering].ends();
        let (mut amount, mut bottleneck) = (self.edges[entering].room, Bottleneck::Entering);
        while descent != ascent {
            if self.depths[descent] > self.depths[ascent] {
                let room = self.edges[self.exits[descent]].room_back;
                if room < amount {
                    (amount, bottleneck) = (room, Bottleneck::Descent(descent));
                }
                descent = self.tree.parent(descent);
            } else {
                let room = self.edges[self.exits[ascent]].room;
                if room <= amount {
                    (amount, bottleneck) = (room, Bottleneck::Ascent(ascent));
                }
                ascent = self.tree.parent(ascent);
            }
        }
        (ascent, amount, bottleneck)
    }

    /// Hangs the subtree of `cut_off` from `entering`, which leads out of it.
    fn rehang(&mut self, cut_off: usize, entering: usize) {
        let mut exit = entering;
        loop {
            let (vertex, parent) = self.edges[exit].ends();
            self.tree.detach(vertex);
            self.tree.attach(vertex, parent);
            exit = std::mem::replace(&mut self.exits[vertex], exit);
            if vertex == cut_off {
                break;
            }
            self.edges[exit].turn();
        }
        self.measure_subtree(self.edges[entering].tail.index());
    }

    fn measure_subtree(&mut self, top: usize) {
        for vertex in self.tree.subtree(top).filter(|&vertex| vertex != SINK) {
            let parent = self.tree.parent(vertex);
            self.distances[vertex] = self.distances[parent] + self.edges[self.exits[vertex]].cost;
            self.depths[vertex] = self.depths[parent] + 1;
        }
    }

    fn into_flow(self, network: &Network) -> Flow {
        let on_arcs: Vec<u16> = (network.arcs.iter().zip(&self.edges))
            .map(|(arc, edge)| edge.carried_from(arc.from) as u16)
            .collect();
        let cost = (network.arcs.iter().zip(&on_arcs))
            .map(|(arc, &carried)| u64::from(arc.cost) * u64::from(carried))
            .sum();
        let bypassed = self.edges[self.arcs + SOURCE].carried_from(Vertex::SOURCE) as u32;
        // Only a vertex with no real way left to the sink is this far from it.
        let is_stranded = |&distance: &i64| distance > BYPASS_COST / 2;
        let source_side = (bypassed > 0).then(|| self.distances.iter().map(is_stranded).collect());
        let potentials = self.distances.into_iter().map(|distance| -distance).collect();
        let certificate = Certificate { potentials, source_side };
        Flow { value: network.budget - bypassed, cost, on_arcs, certificate }
    }
}
