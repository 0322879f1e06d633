//! Dual evolution without a language model: links refine vectors, and vectors refine links.

use nalgebra::DVector;
use serde::{Deserialize, Serialize};

use super::{EdgeKind, Graph, Role, neighbours};
use crate::compute::{Backend, Neighbour, Vectors};

/// How many of a node's nearest nodes may become its semantic neighbours, and how many do.
const CANDIDATES: usize = 5;
const SEMANTIC_NEIGHBOURS: usize = 2;
const LEAST_COSINE: f32 = 0.5;

/// The constants of evolution.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Evolution {
    /// How often vectors and links are revised.
    pub rounds: u8,
    /// The share of a vector that comes from its neighbours.
    pub context: f32,
}

impl Default for Evolution {
    fn default() -> Self {
        Self { rounds: 3, context: 0.2 }
    }
}

/// Weighs the graph's edges by the vectors of its nodes, adds semantic edges, and returns vectors
/// that also reflect each node's surroundings.
pub async fn evolve(
    graph: &mut Graph,
    encoded: &Vectors,
    params: Evolution,
    backend: &Backend,
) -> Vectors {
    let candidates = backend.nearest_neighbours(encoded, CANDIDATES).await;
    revise_links(graph, encoded, &candidates);
    let mut vectors = encoded.clone();
    for _ in 0..params.rounds {
        vectors = revise_vectors(graph, encoded, &vectors, params.context);
        revise_links(graph, &vectors, &candidates);
    }
    vectors
}

fn revise_links(graph: &mut Graph, vectors: &Vectors, candidates: &[Vec<Neighbour>]) {
    let cosine = |a: usize, b: usize| vectors.row(a).cosine(vectors.row(b));
    graph.retain_edges(|graph, edge| graph[edge].kind != EdgeKind::Semantic);
    for edge in graph.edge_indices() {
        if let Some((from, to)) = graph.edge_endpoints(edge) {
            graph[edge].weight = graph[edge].kind.weight(cosine(from.index(), to.index()));
        }
    }
    for (node, candidates) in graph.node_indices().zip(candidates) {
        let says_something = |id: u32| {
            let node = &graph.raw_nodes()[id as usize].weight;
            node.role == Role::Body && !node.text.is_empty()
        };
        let mut near: Vec<(u32, f32)> = (candidates.iter())
            .filter(|other| says_something(other.row) && says_something(node.index() as u32))
            .map(|other| (other.row, cosine(node.index(), other.row as usize)))
            .filter(|&(_, cosine)| cosine >= LEAST_COSINE)
            .collect();
        near.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (other, cosine) in near.into_iter().take(SEMANTIC_NEIGHBOURS) {
            if graph.find_edge_undirected(node, other.into()).is_none() {
                graph.add_edge(node, other.into(), EdgeKind::Semantic.edge(cosine));
            }
        }
    }
}

/// Each round starts again from a node's own vector, so that no number of rounds blurs it away.
fn revise_vectors(graph: &Graph, encoded: &Vectors, current: &Vectors, context: f32) -> Vectors {
    let current: Vec<_> = current.iter().map(|row| DVector::from_vec(row.to_f32())).collect();
    let revised = (0..).zip(encoded.iter()).map(|(node, own)| {
        let mut vector = DVector::from_vec(own.to_f32()) * (1.0 - context);
        let total: f32 = neighbours(graph, node).map(|(_, edge)| edge.weight).sum();
        for (other, edge) in neighbours(graph, node) {
            vector.axpy(context * edge.weight / total, &current[other as usize], 1.0);
        }
        Vec::from(vector.data)
    });
    Vectors::from_rows(encoded.dimensions(), revised)
}
