//! Min-cost flow: as much as fits within a budget, at least cost.
//!
//! Costs and capacities have 16 bits, so that no sum of their products can overflow.

mod certificate;
mod decompose;
mod simplex;
#[cfg(test)]
mod tests;
mod tree;

use serde::{Deserialize, Serialize};

pub use self::certificate::{Certificate, Violation};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Vertex(u32);

impl Vertex {
    pub const SOURCE: Self = Self(0);
    pub const SINK: Self = Self(1);

    /// The position in the order in which vertices were added.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arc {
    pub from: Vertex,
    pub to: Vertex,
    pub capacity: u16,
    /// The price of each unit that it carries.
    pub cost: u16,
}

/// A flow problem. Parallel arcs and cycles are allowed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Network {
    vertices: u32,
    arcs: Vec<Arc>,
    budget: u32,
}

impl Network {
    /// A network of a source and a sink, between which at most `budget` units are to flow.
    pub fn new(budget: u32) -> Self {
        Self { vertices: 2, arcs: Vec::new(), budget }
    }

    pub fn add_vertex(&mut self) -> Vertex {
        self.vertices += 1;
        Vertex(self.vertices - 1)
    }

    /// Adds an arc and returns its position in [`Self::arcs`].
    pub fn add_arc(&mut self, from: Vertex, to: Vertex, capacity: u16, cost: u16) -> usize {
        self.arcs.push(Arc { from, to, capacity, cost });
        self.arcs.len() - 1
    }

    /// The arcs, in the order in which they were added.
    pub fn arcs(&self) -> &[Arc] {
        &self.arcs
    }

    pub fn budget(&self) -> u32 {
        self.budget
    }

    /// Routes as much of the budget as fits, at the least cost.
    pub fn solve(&self) -> Flow {
        let flow = simplex::solve(self);
        debug_assert_eq!(flow.verify(self), Ok(()));
        flow
    }
}

/// An optimal flow, with its proof.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flow {
    /// How much reaches the sink.
    pub value: u32,
    pub cost: u64,
    pub on_arcs: Vec<u16>,
    /// Why no flow is larger, and none as large is cheaper.
    pub certificate: Certificate,
}
