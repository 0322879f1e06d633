//! The back end of the builds that have neither the encoder nor the GPU.

use super::{Neighbour, Vector, Vectors, neighbours};
use crate::solve::{Iterate, Propagation, Replicator};

/// Runs everything on the CPU.
#[derive(Debug, Clone, Default)]
pub struct Backend(());

impl Backend {
    /// The only one there is.
    pub fn cpu() -> Self {
        Self(())
    }

    /// The cosine of each row with the query.
    pub async fn similarities(&self, vectors: &Vectors, query: Vector<'_>) -> Vec<f32> {
        vectors.iter().map(|row| row.cosine(query)).collect()
    }

    /// The `k` closest rows to each row.
    pub async fn nearest_neighbours(&self, vectors: &Vectors, k: usize) -> Vec<Vec<Neighbour>> {
        let blocks = neighbours::blocks(vectors.len());
        blocks.flat_map(|block| neighbours::within(vectors, block, k)).collect()
    }

    /// Runs a propagation to its end.
    pub async fn propagate(&self, propagation: &Propagation) -> Iterate {
        propagation.run()
    }

    /// Runs replicator dynamics to their end.
    pub async fn replicate(&self, replicator: &Replicator) -> Iterate {
        replicator.run()
    }
}
