//! A document as a graph: passages, tables and figures, joined by typed edges.

mod edges;
mod evolution;
mod excerpt;
mod labels;
mod node;
mod passages;
mod rows;

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use serde::{Deserialize, Serialize};

pub use self::edges::connect;
pub use self::evolution::{Evolution, evolve};
pub use self::labels::{Label, Labelled, labels_of};
pub use self::node::{Modality, Node, Origin, Role};
pub use self::passages::{Passages, Section, lines};
pub use self::rows::{TableRow, TableRows};

/// Nodes in reading order. Each edge is stored once, from the earlier or the referring node.
pub type Graph = DiGraph<Node, Edge>;

/// Why two nodes are joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum EdgeKind {
    /// One follows the other closely.
    Order,
    /// One opens the section that holds the other.
    Section,
    /// One is the caption or introduction of the other.
    Caption,
    /// One mentions the other, as in "see Table 3".
    Reference,
    /// One has a link to the other.
    Link,
    /// Both are parts of one table.
    Continuation,
    /// Their vectors are close.
    Semantic,
    /// They are alike and in different documents. Made for one question.
    Across,
}

impl EdgeKind {
    /// Such an edge between nodes of this similarity.
    pub fn edge(self, similarity: f32) -> Edge {
        Edge { kind: self, weight: self.weight(similarity) }
    }

    /// The weight of such an edge between nodes of this similarity. Structure vouches for part of
    /// it, so that an edge can lead to evidence that shares no words with its start.
    pub fn weight(self, similarity: f32) -> f32 {
        let floor = match self {
            Self::Caption | Self::Continuation => 0.7,
            Self::Reference | Self::Link => 0.6,
            Self::Order => 0.3,
            Self::Section => 0.1,
            Self::Semantic | Self::Across => 0.0,
        };
        floor + (1.0 - floor) * similarity.clamp(0.0, 1.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub kind: EdgeKind,
    /// Its strength, from 0 to 1.
    pub weight: f32,
}

/// The graph of some nodes, and of edges between their positions.
pub fn assemble<N>(nodes: Vec<N>, edges: Vec<(u32, u32, Edge)>) -> DiGraph<N, Edge> {
    let mut graph = DiGraph::with_capacity(nodes.len(), edges.len());
    nodes.into_iter().for_each(|node| _ = graph.add_node(node));
    edges.into_iter().for_each(|(from, to, edge)| _ = graph.add_edge(from.into(), to.into(), edge));
    graph
}

/// The nodes at the far ends of a node's edges, whichever way those point.
pub fn neighbours<N>(graph: &DiGraph<N, Edge>, node: u32) -> impl Iterator<Item = (u32, Edge)> {
    let node = NodeIndex::from(node);
    let onward = graph.edges_directed(node, Outgoing).map(|edge| (edge.target(), *edge.weight()));
    let back = graph.edges_directed(node, Incoming).map(|edge| (edge.source(), *edge.weight()));
    onward.chain(back).map(|(other, edge)| (other.index() as u32, edge))
}
