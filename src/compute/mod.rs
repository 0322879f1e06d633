//! Numeric kernels, on the CPU or the GPU.

mod bert;
mod cpu;
mod neighbours;
mod signed_bytes;
mod vectors;
pub mod weights;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::bert::Bert;
pub use self::neighbours::Neighbour;
pub use self::vectors::{Vector, Vectors};
use crate::diagnostic::Warning;
use crate::solve::{Iterate, Propagation, Replicator};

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

    /// The cosine of each row with the query.
    pub async fn similarities(&self, vectors: &Vectors, query: Vector<'_>) -> Vec<f32> {
        vectors.iter().map(|row| row.cosine(query)).collect()
    }

    /// For each row, the `k` other rows closest to it, closest first. Ties break by row. Of a very
    /// tall matrix, each row is compared only with a block of those around it.
    pub async fn nearest_neighbours(&self, vectors: &Vectors, k: usize) -> Vec<Vec<Neighbour>> {
        neighbours::blocks(vectors.len())
            .flat_map(|block| neighbours::within(vectors, block, k))
            .collect()
    }

    /// Iterates to the propagation's fixed point.
    pub async fn propagate(&self, propagation: &Propagation) -> Iterate {
        propagation.run()
    }

    /// Runs the replicator dynamics.
    pub async fn replicate(&self, replicator: &Replicator) -> Iterate {
        replicator.run()
    }

    /// The processor in use, for people.
    pub fn describe(&self) -> String {
        format!("CPU ({})", cpu::fastest().name())
    }

    /// Why the CPU is doing work that was meant for the GPU, if it is.
    pub fn warning(&self) -> Option<Warning> {
        None
    }
}

/// Maps on every core natively. In the browser, each core has a worker of its own instead.
fn in_parallel<T: Sync, R: Send>(items: &[T], map: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(not(target_family = "wasm"))]
    use rayon::prelude::*;
    #[cfg(not(target_family = "wasm"))]
    let items = items.par_iter();
    #[cfg(target_family = "wasm")]
    let items = items.iter();
    items.map(map).collect()
}
