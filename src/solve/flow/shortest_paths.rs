//! Successive shortest paths. Potentials keep every reduced cost non-negative, so that Dijkstra's
//! search applies and can stop at the sink.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Certificate, Flow, Network, Vertex};
use crate::solve::row_starts;

const SOURCE: usize = Vertex::SOURCE.0 as usize;
const SINK: usize = Vertex::SINK.0 as usize;
const UNREACHED: i64 = i64::MAX;

pub(super) fn solve(network: &Network) -> Flow {
    let mut residual = Residual::new(network);
    let mut search = Search::new(network.vertices as usize);
    let mut value = 0;
    while value < network.budget && search.reaches_sink(&residual) {
        value += residual.augment(&search.arrived_by, network.budget - value);
    }

    let on_arcs: Vec<u16> = (network.arcs.iter().zip(&residual.forward))
        .map(|(arc, &half)| arc.capacity - residual.halves[half as usize].room)
        .collect();
    let cost = (network.arcs.iter().zip(&on_arcs))
        .map(|(arc, &carried)| u64::from(arc.cost) * u64::from(carried))
        .sum();
    let source_side = (value < network.budget)
        .then(|| search.distances.iter().map(|&distance| distance != UNREACHED).collect());
    let certificate = Certificate { potentials: search.potentials, source_side };
    Flow { value, cost, on_arcs, certificate }
}

/// One direction of an arc.
#[derive(Clone, Copy, Default)]
struct Half {
    to: u32,
    twin: u32,
    cost: i32,
    room: u16,
}

/// What can still be sent or taken back, with each vertex's halves side by side.
struct Residual {
    starts: Vec<u32>,
    halves: Vec<Half>,
    /// The forward half of each of the network's arcs.
    forward: Vec<u32>,
}

impl Residual {
    fn new(network: &Network) -> Self {
        let ends = network.arcs.iter().flat_map(|arc| [arc.from.index(), arc.to.index()]);
        let starts = row_starts(network.vertices as usize, ends);
        let mut free = starts.clone();
        let mut claim = |vertex: Vertex| {
            free[vertex.index()] += 1;
            free[vertex.index()] - 1
        };
        let mut halves = vec![Half::default(); 2 * network.arcs.len()];
        let mut forward = Vec::with_capacity(network.arcs.len());
        for arc in &network.arcs {
            let (out, back, cost) = (claim(arc.from), claim(arc.to), i32::from(arc.cost));
            halves[out as usize] = Half { to: arc.to.0, twin: back, cost, room: arc.capacity };
            halves[back as usize] = Half { to: arc.from.0, twin: out, cost: -cost, room: 0 };
            forward.push(out);
        }
        Self { starts, halves, forward }
    }

    fn leaving(&self, vertex: usize) -> impl Iterator<Item = (u32, &Half)> {
        let (start, end) = (self.starts[vertex], self.starts[vertex + 1]);
        (start..).zip(&self.halves[start as usize..end as usize])
    }

    /// Sends up to `limit` along the path that leads to the sink, and returns how much went.
    fn augment(&mut self, arrived_by: &[u32], limit: u32) -> u32 {
        let mut amount = u16::try_from(limit).unwrap_or(u16::MAX);
        let mut vertex = SINK;
        while vertex != SOURCE {
            let half = self.halves[arrived_by[vertex] as usize];
            amount = amount.min(half.room);
            vertex = self.halves[half.twin as usize].to as usize;
        }
        vertex = SINK;
        while vertex != SOURCE {
            let half = &mut self.halves[arrived_by[vertex] as usize];
            half.room -= amount;
            let twin = half.twin as usize;
            self.halves[twin].room += amount;
            vertex = self.halves[twin].to as usize;
        }
        amount.into()
    }
}

/// Dijkstra's search, with its buffers kept between runs.
#[derive(Default)]
struct Search {
    potentials: Vec<i64>,
    distances: Vec<i64>,
    arrived_by: Vec<u32>,
    frontier: BinaryHeap<Reverse<(i64, u32)>>,
    /// Vertices as near as the one in hand. Most are, so they skip the heap.
    level: Vec<u32>,
}

impl Search {
    fn new(vertices: usize) -> Self {
        let (potentials, arrived_by) = (vec![0; vertices], vec![0; vertices]);
        Self { potentials, distances: vec![UNREACHED; vertices], arrived_by, ..Self::default() }
    }

    /// Finds a cheapest path to the sink, and moves the potentials so that it costs nothing.
    /// Without one, the vertices that have a distance are the source's side of a minimum cut.
    fn reaches_sink(&mut self, residual: &Residual) -> bool {
        self.distances.fill(UNREACHED);
        self.distances[SOURCE] = 0;
        self.frontier.clear();
        self.frontier.push(Reverse((0, SOURCE as u32)));
        while let Some(Reverse((distance, vertex))) = self.frontier.pop() {
            if distance >= self.distances[SINK] {
                break;
            }
            if distance == self.distances[vertex as usize] {
                self.level.push(vertex);
                self.settle_level(residual, distance);
            }
        }

        let to_sink = self.distances[SINK];
        if to_sink != UNREACHED {
            for (potential, &distance) in self.potentials.iter_mut().zip(&self.distances) {
                *potential += distance.min(to_sink);
            }
        }
        to_sink != UNREACHED
    }

    fn settle_level(&mut self, residual: &Residual, distance: i64) {
        while let Some(vertex) = self.level.pop() {
            if distance == self.distances[SINK] {
                return self.level.clear();
            }
            let base = distance + self.potentials[vertex as usize];
            for (position, half) in residual.leaving(vertex as usize) {
                let to = half.to as usize;
                let through = base + i64::from(half.cost) - self.potentials[to];
                if half.room > 0 && through < self.distances[to].min(self.distances[SINK]) {
                    self.distances[to] = through;
                    self.arrived_by[to] = position;
                    match through == distance {
                        true => self.level.push(half.to),
                        false => self.frontier.push(Reverse((through, half.to))),
                    }
                }
            }
        }
    }
}
