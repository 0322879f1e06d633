//! Optimisation on plain numbers. Nothing here knows about documents.

pub mod dominant_set;
pub mod flow;
mod linear;
pub mod paths;
mod propagation;
mod ranking;
mod replicator;

pub use self::linear::{logistic, weighed, whether};
pub use self::propagation::{Link, Propagation};
pub use self::ranking::Ranked;
pub use self::replicator::Replicator;

/// Where a capped fixed-point iteration ended.
#[derive(Debug, Clone, PartialEq)]
pub struct Iterate {
    pub values: Vec<f32>,
    /// Whether it had stopped changing, rather than run out of steps.
    pub settled: bool,
}

/// Where each of `size` rows starts, and where the last ends, once entries are grouped by row.
fn row_starts(size: usize, rows: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut starts = vec![0; size + 1];
    rows.for_each(|row| starts[row + 1] += 1);
    (0..size).for_each(|row| starts[row + 1] += starts[row]);
    starts
}
