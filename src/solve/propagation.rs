//! Spreading scores along weighted links.

use super::{Iterate, row_starts};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    /// The strength, which is positive.
    pub weight: f32,
}

/// A square matrix in compressed rows.
#[derive(Debug, Clone, PartialEq)]
pub struct SparseMatrix {
    /// Row `i` has the entries `row_starts[i]..row_starts[i + 1]`.
    pub row_starts: Vec<u32>,
    pub columns: Vec<u32>,
    pub values: Vec<f32>,
}

impl SparseMatrix {
    /// The matrix that has `value(link)` in row `link.to` and column `link.from`.
    fn incoming(size: usize, links: &[Link], value: impl Fn(&Link) -> f32) -> Self {
        let row_starts = row_starts(size, links.iter().map(|link| link.to as usize));
        let mut free = row_starts.clone();
        let (mut columns, mut values) = (vec![0; links.len()], vec![0.0; links.len()]);
        for link in links {
            let entry = &mut free[link.to as usize];
            (columns[*entry as usize], values[*entry as usize]) = (link.from, value(link));
            *entry += 1;
        }
        Self { row_starts, columns, values }
    }

    fn row_times(&self, row: usize, vector: &[f32]) -> f32 {
        let entries = self.row_starts[row] as usize..self.row_starts[row + 1] as usize;
        let products = self.columns[entries.clone()].iter().zip(&self.values[entries]);
        products.map(|(&column, value)| value * vector[column as usize]).sum()
    }
}

/// The fixed point of `x = bias + matrix · x`, sought from `x = bias`.
#[derive(Debug, Clone, PartialEq)]
pub struct Propagation {
    /// A contraction, so that the fixed point is unique.
    pub matrix: SparseMatrix,
    /// What each node has of its own.
    pub bias: Vec<f32>,
    /// The iteration ends when no entry changes by more than this.
    pub tolerance: f32,
    pub max_steps: u32,
}

impl Propagation {
    const TOLERANCE: f32 = 1e-6;
    const MAX_STEPS: u32 = 100;

    /// Each node keeps `1 - blend` of its score and takes the rest from the weighted mean of its
    /// predecessors. One without predecessors keeps all of its score.
    pub fn smoothing(scores: &[f32], links: &[Link], blend: f32) -> Self {
        let received = weight_totals(scores.len(), links, |link| link.to);
        let matrix = SparseMatrix::incoming(scores.len(), links, |link| {
            blend * link.weight / received[link.to as usize]
        });
        let own = |(&score, &total): (&f32, &f32)| {
            if total > 0.0 { (1.0 - blend) * score } else { score }
        };
        Self::new(matrix, scores.iter().zip(&received).map(own).collect())
    }

    /// PageRank that restarts in proportion to `seeds`. A walk ends at a node without links, which
    /// gives the same ranks as restarting there, up to a common factor.
    pub fn page_rank(seeds: &[f32], links: &[Link], damping: f32) -> Self {
        let given = weight_totals(seeds.len(), links, |link| link.from);
        let matrix = SparseMatrix::incoming(seeds.len(), links, |link| {
            damping * link.weight / given[link.from as usize]
        });
        let total = seeds.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        Self::new(matrix, seeds.iter().map(|seed| (1.0 - damping) * seed / total).collect())
    }

    fn new(matrix: SparseMatrix, bias: Vec<f32>) -> Self {
        Self { matrix, bias, tolerance: Self::TOLERANCE, max_steps: Self::MAX_STEPS }
    }

    pub fn run(&self) -> Iterate {
        let mut values = self.bias.clone();
        let mut next = values.clone();
        for _ in 0..self.max_steps {
            let mut change = 0.0_f32;
            for (row, value) in next.iter_mut().enumerate() {
                *value = self.bias[row] + self.matrix.row_times(row, &values);
                change = change.max((*value - values[row]).abs());
            }
            std::mem::swap(&mut values, &mut next);
            if change <= self.tolerance {
                return Iterate { values, settled: true };
            }
        }
        Iterate { values, settled: false }
    }
}

fn weight_totals(size: usize, links: &[Link], end: impl Fn(&Link) -> u32) -> Vec<f32> {
    let mut totals = vec![0.0; size];
    for link in links {
        totals[end(link) as usize] += link.weight;
    }
    totals
}

#[cfg(test)]
mod tests {
    use nalgebra::{DMatrix, DVector};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn graphs() -> impl Strategy<Value = (Vec<f32>, Vec<Link>)> {
        (1..12_u32).prop_flat_map(|size| {
            let link = |(from, to, weight)| Link { from, to, weight };
            let links = vec((0..size, 0..size, 0.1..1.0_f32).prop_map(link), 0..40);
            (vec(0.01..1.0_f32, size as usize), links)
        })
    }

    fn dense(size: usize, links: &[Link]) -> DMatrix<f32> {
        let mut weights = DMatrix::zeros(size, size);
        for link in links {
            weights[(link.to as usize, link.from as usize)] += link.weight;
        }
        weights
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn smoothing_blends_each_score_with_its_predecessors((scores, links) in graphs()) {
            let smooth = Propagation::smoothing(&scores, &links, 0.5).run();
            prop_assert!(smooth.settled);
            let (weights, x) = (dense(scores.len(), &links), DVector::from_vec(smooth.values));
            for (node, row) in weights.row_iter().enumerate() {
                let mean = if row.sum() > 0.0 { (row * &x)[0] / row.sum() } else { scores[node] };
                prop_assert!((x[node] - 0.5 * (scores[node] + mean)).abs() < 1e-4);
            }
        }

        #[test]
        fn page_rank_is_the_walk_that_restarts_at_dead_ends((seeds, links) in graphs()) {
            let size = seeds.len();
            let restart = DVector::from_vec(seeds.clone()) / seeds.iter().sum::<f32>();
            let mut walk = dense(size, &links);
            for mut column in walk.column_iter_mut() {
                let total = column.sum();
                if total > 0.0 { column /= total } else { column.copy_from(&restart) }
            }
            let system = DMatrix::identity(size, size) - walk * 0.85;
            let exact = system.lu().solve(&(restart * 0.15)).unwrap();

            let ranks = DVector::from_vec(Propagation::page_rank(&seeds, &links, 0.85).run().values);
            prop_assert!((&ranks / ranks.sum() - exact).amax() < 1e-3);
        }
    }
}
