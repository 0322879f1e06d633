//! Cosines between unit vectors. The sums are integers, so they equal the CPU's.

use std::ops::Range;

use wgpu::Buffer;

use super::job::Job;
use super::{Gpu, shader};
use crate::compute::{Neighbour, Vector, Vectors};

/// Rows and queries in a workgroup of `cosines.wgsl`.
const TILE: usize = 16;
const ROWS_AT_ONCE: usize = 1 << 14;

/// Vectors on the device: each a scale, then its integers in whole words.
struct Rows {
    buffer: Buffer,
    count: usize,
    words: usize,
}

impl Gpu {
    pub async fn similarities(&self, vectors: &Vectors, query: Vector<'_>) -> Option<Vec<f32>> {
        let mut cosines = Vec::with_capacity(vectors.len());
        for start in (0..vectors.len()).step_by(ROWS_AT_ONCE) {
            let rows = vectors.iter().skip(start).take(ROWS_AT_ONCE);
            let part = self.submit::<f32, _>(|job| {
                let query = self.rows(vectors, [query].into_iter());
                self.cosines(job, &query, &self.rows(vectors, rows))
            });
            cosines.extend(part.await?);
        }
        Some(cosines)
    }

    /// For each row of the block, the `k` others in it that are closest.
    pub async fn neighbours(
        &self,
        vectors: &Vectors,
        block: Range<usize>,
        k: usize,
    ) -> Option<Vec<Vec<Neighbour>>> {
        let (count, k) = (block.len(), k.min(block.len() - 1));
        if k == 0 {
            return Some(vec![Vec::new(); count]);
        }
        let found = self.submit::<[u32; 2], _>(|job| {
            let rows = self.rows(vectors, block.clone().map(|row| vectors.row(row)));
            let (cosines, closest) = (self.cosines(job, &rows, &rows), self.buffer(2 * count * k));
            let pipeline = self.pipeline(shader!("closest"), &[("K", k)]);
            job.run(&pipeline, &[cosines.slice(..), closest.slice(..)], [count, 1]);
            closest
        });
        let neighbour = |&[row, cosine]: &[u32; 2]| Neighbour {
            row: block.start as u32 + row,
            cosine: f32::from_bits(cosine),
        };
        let found = found.await?;
        Some(found.chunks(k).map(|closest| closest.iter().map(neighbour).collect()).collect())
    }

    /// Uploads rows that are as wide as those of `like`.
    fn rows<'a>(&self, like: &Vectors, rows: impl ExactSizeIterator<Item = Vector<'a>>) -> Rows {
        let (count, words) = (rows.len(), like.dimensions().div_ceil(4));
        let mut packed = vec![0_u32; count * (1 + words)];
        for (place, row) in packed.chunks_exact_mut(1 + words).zip(rows) {
            place[0] = row.scale.to_bits();
            let values = bytemuck::cast_slice_mut::<_, i8>(&mut place[1..]);
            values.iter_mut().zip(row.values).for_each(|(place, &value)| *place = value);
        }
        Rows { buffer: self.upload(&packed), count, words }
    }

    /// For each query, its cosine with each row.
    fn cosines(&self, job: &mut Job<'_>, queries: &Rows, rows: &Rows) -> Buffer {
        let cosines = self.buffer(queries.count * rows.count);
        job.run(
            &self.pipeline(shader!("cosines"), &[("WORDS", rows.words)]),
            &[queries.buffer.slice(..), rows.buffer.slice(..), cosines.slice(..)],
            [rows.count.div_ceil(TILE), queries.count.div_ceil(TILE)],
        );
        cosines
    }
}
