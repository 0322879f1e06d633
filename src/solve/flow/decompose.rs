//! Taking a flow apart into paths.

use super::{Flow, Network, Vertex};
use crate::solve::Ranked;

/// A simple path from the source to the sink.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Path {
    /// Its arcs, as positions in [`Network::arcs`].
    pub arcs: Vec<usize>,
    pub amount: u16,
}

impl Flow {
    /// Paths whose amounts add up to the flow's value. Each takes the cheapest arc that is left
    /// at every turn. Flow that only circles, which costs nothing at the optimum, is dropped.
    pub fn paths(&self, network: &Network) -> Vec<Path> {
        let arcs = network.arcs();
        let mut left = self.on_arcs.clone();
        let used = (0..arcs.len()).filter(|&arc| left[arc] > 0);
        let key = |arc: usize| (arcs[arc].from, arcs[arc].cost);
        let used: Vec<usize> = used.ordered_by(|&a, &b| key(a).cmp(&key(b))).collect();

        let mut paths = Vec::new();
        let mut walk: Vec<usize> = Vec::new();
        loop {
            let at = walk.last().map_or(Vertex::SOURCE, |&arc| arcs[arc].to);
            if at == Vertex::SINK {
                let amount = drain(&mut left, &walk);
                paths.push(Path { arcs: std::mem::take(&mut walk), amount });
                continue;
            }
            let first = used.partition_point(|&arc| arcs[arc].from < at);
            let mut leaving = used[first..].iter().take_while(|&&arc| arcs[arc].from == at);
            // Flow is conserved, so only the source can run dry.
            let Some(&next) = leaving.find(|&&arc| left[arc] > 0) else { return paths };
            walk.push(next);
            if let Some(start) = walk.iter().position(|&arc| arcs[arc].from == arcs[next].to) {
                drain(&mut left, &walk[start..]);
                walk.truncate(start);
            }
        }
    }
}

/// Takes from all of `arcs` as much as the narrowest has left.
fn drain(left: &mut [u16], arcs: &[usize]) -> u16 {
    let amount = arcs.iter().map(|&arc| left[arc]).min().unwrap_or(0);
    for &arc in arcs {
        left[arc] -= amount;
    }
    amount
}
