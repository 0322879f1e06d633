//! Discrete replicator dynamics on the simplex.

use nalgebra::{DMatrix, DVector};

use super::Iterate;

/// The iteration `x ← (1 - mixing) · x∘Ax / xᵀAx + mixing / n`.
#[derive(Debug, Clone, PartialEq)]
pub struct Replicator {
    /// `A`, which is symmetric and has no negative entry.
    pub payoff: DMatrix<f32>,
    /// The first `x`, which sums to one.
    pub start: Vec<f32>,
    /// The share that is spread evenly at each step: the entropy regulariser.
    pub mixing: f32,
    /// The iteration ends when a step is shorter than this, in Euclidean length.
    pub tolerance: f32,
    pub max_steps: u32,
}

impl Replicator {
    /// A smaller share counts as none, since arithmetic on subnormal floats is very slow.
    pub const EXTINCT: f32 = 1e-20;

    /// Iterates on the CPU. Where nothing earns a payoff, `x` stays where it is.
    pub fn run(&self) -> Iterate {
        let mut shares = DVector::from_column_slice(&self.start);
        let mut fitness = shares.clone();
        let even_share = self.mixing / shares.len() as f32;
        let settled = (0..self.max_steps).any(|_| {
            fitness.gemv(1.0, &self.payoff, &shares, 0.0);
            let mean_fitness = shares.dot(&fitness);
            if mean_fitness <= 0.0 {
                return true;
            }
            let growth = (1.0 - self.mixing) / mean_fitness;
            let mut squared_step = 0.0;
            for (share, fitness) in shares.iter_mut().zip(&fitness) {
                let next = growth * *share * fitness + even_share;
                squared_step += (next - *share).powi(2);
                *share = if next < Self::EXTINCT { 0.0 } else { next };
            }
            squared_step.sqrt() < self.tolerance
        });
        Iterate { values: shares.data.into(), settled }
    }

    /// One step as the formula reads, in double precision: the reference for tests.
    #[cfg(test)]
    pub(super) fn naive_step(&self, x: &[f64]) -> Vec<f64> {
        let n = x.len();
        let earned: Vec<f64> = (0..n)
            .map(|i| x[i] * (0..n).map(|j| f64::from(self.payoff[(i, j)]) * x[j]).sum::<f64>())
            .collect();
        let (total, mixing) = (earned.iter().sum::<f64>(), f64::from(self.mixing));
        earned.iter().map(|earned| (1.0 - mixing) * earned / total + mixing / n as f64).collect()
    }

    /// How far `steps` steps of [`Self::run`] end from as many naive ones.
    #[cfg(test)]
    pub(super) fn drift_from_naive(&self, steps: u32) -> f64 {
        let fast = Self { max_steps: steps, tolerance: 0.0, ..self.clone() }.run().values;
        let start = self.start.iter().copied().map(f64::from).collect();
        let naive: Vec<f64> = (0..steps).fold(start, |x: Vec<f64>, _| self.naive_step(&x));
        let drifts = naive.iter().zip(fast).map(|(naive, fast)| (naive - f64::from(fast)).abs());
        drifts.fold(0.0, f64::max)
    }
}
