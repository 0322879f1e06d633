//! Numeric kernels, on the CPU or the GPU.

mod vectors;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::solve::{Iterate, Propagation, Replicator};
pub use vectors::{Vector, Vectors};

/// Which back end the user asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    /// A hardware GPU for work that is large enough to gain from it, otherwise the CPU.
    #[default]
    Auto,
    /// The CPU alone.
    Cpu,
    /// The GPU for every kernel, even through a software adapter.
    Gpu,
}

/// A row that is close to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// Its index among the vectors.
    pub row: u32,
    /// The cosine of the two rows.
    pub cosine: f32,
}

/// Where kernels run. Cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Backend {}

impl Backend {
    /// The CPU alone.
    pub fn cpu() -> Self {
        Self::default()
    }

    /// The best back end that this machine has for the preference.
    pub async fn select(_preference: Preference) -> Self {
        Self::cpu()
    }

    /// The fixed point of a propagation.
    pub async fn propagate(&self, propagation: &Propagation) -> Iterate {
        propagation.run()
    }

    /// Where replicator dynamics end.
    pub async fn replicate(&self, game: &Replicator) -> Iterate {
        game.run()
    }

    /// The cosine of each row with the query.
    pub async fn similarities(&self, vectors: &Vectors, query: Vector<'_>) -> Vec<f32> {
        vectors.iter().map(|row| row.cosine(query)).collect()
    }

    /// For each row, the `k` other rows closest to it, closest first. Ties break by row.
    pub async fn nearest_neighbours(&self, vectors: &Vectors, k: usize) -> Vec<Vec<Neighbour>> {
        let closest = |(index, query): (u32, Vector<'_>)| {
            let others = (0..).zip(vectors.iter()).filter(|&(row, _)| row != index);
            let mut all: Vec<_> =
                others.map(|(row, other)| Neighbour { row, cosine: other.cosine(query) }).collect();
            all.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
            all[..k.min(all.len())].to_vec()
        };
        (0..).zip(vectors.iter()).map(closest).collect()
    }
}
