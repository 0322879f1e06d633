//! The proof that a flow is optimal, checked without trusting the solver.

use super::{Flow, Network, Vertex};

/// The dual solution of a flow problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Certificate {
    /// A price for each vertex, under which no rerouting gains anything.
    pub potentials: Vec<i64>,
    /// When the budget did not fit, whether each vertex is on the source's side of a full cut.
    pub source_side: Option<Vec<bool>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Violation {
    /// This arc carries more than its capacity.
    Overfull(usize),
    /// Flow appears or vanishes at the vertex with this index.
    Leak(usize),
    /// Moving flow on to or off this arc would be cheaper.
    NotCheapest(usize),
    /// The value is neither the budget nor the capacity of a cut.
    NotLargest,
    WrongCost,
}

impl Flow {
    /// Checks, in linear time, that this is an optimal flow of `network`.
    pub fn verify(&self, network: &Network) -> Result<(), Violation> {
        let Certificate { potentials, source_side } = &self.certificate;
        let mut surplus = vec![0_i64; network.vertices as usize];
        surplus[Vertex::SOURCE.index()] = self.value.into();
        surplus[Vertex::SINK.index()] = -i64::from(self.value);
        let mut cost = 0;

        for (position, (arc, &carried)) in network.arcs.iter().zip(&self.on_arcs).enumerate() {
            let (from, to) = (arc.from.index(), arc.to.index());
            let reduced_cost = i64::from(arc.cost) + potentials[from] - potentials[to];
            if carried > arc.capacity {
                return Err(Violation::Overfull(position));
            }
            if (reduced_cost < 0 && carried < arc.capacity) || (reduced_cost > 0 && carried > 0) {
                return Err(Violation::NotCheapest(position));
            }
            surplus[from] -= i64::from(carried);
            surplus[to] += i64::from(carried);
            cost += u64::from(carried) * u64::from(arc.cost);
        }

        if let Some(vertex) = surplus.iter().position(|&surplus| surplus != 0) {
            return Err(Violation::Leak(vertex));
        }
        if cost != self.cost {
            return Err(Violation::WrongCost);
        }
        let cut = source_side.as_deref().and_then(|side| cut_capacity(network, side));
        let ceiling = cut.unwrap_or(u64::MAX).min(network.budget.into());
        if u64::from(self.value) == ceiling { Ok(()) } else { Err(Violation::NotLargest) }
    }
}

/// What can leave `source_side`, if that separates the source from the sink.
fn cut_capacity(network: &Network, source_side: &[bool]) -> Option<u64> {
    let separates =
        |from: Vertex, to: Vertex| source_side[from.index()] && !source_side[to.index()];
    let crossing = network.arcs.iter().filter(|arc| separates(arc.from, arc.to));
    separates(Vertex::SOURCE, Vertex::SINK)
        .then(|| crossing.map(|arc| u64::from(arc.capacity)).sum())
}
