//! The solvers on a back end. The CPU takes over whatever the GPU does not finish.

#[cfg(feature = "full")]
use super::Backend;
use super::{Neighbour, Vector, Vectors, neighbours};
use crate::solve::{Iterate, Propagation, Replicator};

/// The smallest block whose neighbours `auto` seeks on the GPU. An H200 draws level with 16 cores at
/// 128 rows. Below this size, though, there are only milliseconds to gain, and shaders to compile.
const GPU_NEIGHBOUR_ROWS: usize = 512;

/// The back end of the builds that have neither the encoder nor the GPU.
#[cfg(not(feature = "full"))]
#[derive(Debug, Clone, Default)]
pub struct Backend(());

impl Backend {
    /// The only one there is.
    #[cfg(not(feature = "full"))]
    pub fn cpu() -> Self {
        Self(())
    }

    /// The cosine of each row with the query.
    pub(crate) async fn similarities(&self, vectors: &Vectors, query: Vector<'_>) -> Vec<f32> {
        #[cfg(feature = "full")]
        if let Some(gpu) = self.gpu(false)
            && let Some(cosines) = gpu.similarities(vectors, query).await
        {
            return cosines;
        }
        vectors.iter().map(|row| row.cosine(query)).collect()
    }

    /// For each row, the `k` other rows closest to it, closest first. Ties break by row. Of a very
    /// tall matrix, each row is compared only with a block of those around it.
    pub(crate) async fn nearest_neighbours(
        &self,
        vectors: &Vectors,
        k: usize,
    ) -> Vec<Vec<Neighbour>> {
        let mut all = Vec::with_capacity(vectors.len());
        for block in neighbours::blocks(vectors.len()) {
            #[cfg(feature = "full")]
            if let Some(gpu) = self.gpu(block.len() >= GPU_NEIGHBOUR_ROWS)
                && let Some(found) = gpu.neighbours(vectors, block.clone(), k).await
            {
                all.extend(found);
                continue;
            }
            all.extend(neighbours::within(vectors, block, k));
        }
        all
    }

    pub(crate) async fn propagate(&self, propagation: &Propagation) -> Iterate {
        #[cfg(feature = "full")]
        if let Some(gpu) = self.gpu(false)
            && let Some(iterate) = gpu.propagate(propagation).await
        {
            return iterate;
        }
        propagation.run()
    }

    pub(crate) async fn replicate(&self, replicator: &Replicator) -> Iterate {
        #[cfg(feature = "full")]
        if let Some(gpu) = self.gpu(false)
            && let Some(iterate) = gpu.replicate(replicator).await
        {
            return iterate;
        }
        replicator.run()
    }
}
