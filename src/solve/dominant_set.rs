//! The constrained dominant set: a coherent group of vertices that must hold the query.

use nalgebra::DMatrix;

use super::Replicator;

const MARGIN: f32 = 1e-3;
const TOLERANCE: f32 = 1e-7;
const MAX_STEPS: u32 = 10_000;

/// The game whose vertex 0 is the query and whose vertex `i + 1` is node `i`.
///
/// `to_query` holds each node's affinity to the query, and `affinity` is the symmetric affinity
/// of two different nodes. Neither is negative. Each node pays itself a penalty above the spectral
/// radius of the nodes' affinities, so no local optimum can leave the query out.
pub fn game(to_query: &[f32], affinity: impl Fn(usize, usize) -> f32) -> Replicator {
    let size = to_query.len();
    let among_nodes =
        DMatrix::from_fn(size, size, |i, j| if i == j { 0.0 } else { affinity(i, j) });
    let penalty = spectral_radius(&among_nodes) + MARGIN;

    // A constant added to every payoff makes none negative and moves no optimum.
    let shift = penalty + MARGIN;
    let payoff = DMatrix::from_fn(size + 1, size + 1, |i, j| match (i, j) {
        (0, 0) => 0.0,
        (0, node) | (node, 0) => to_query[node - 1],
        _ if i == j => -penalty,
        _ => among_nodes[(i - 1, j - 1)],
    })
    .add_scalar(shift);
    let start = vec![1.0 / (size + 1) as f32; size + 1];
    Replicator { payoff, start, mixing: 0.0, tolerance: TOLERANCE, max_steps: MAX_STEPS }
}

fn spectral_radius(symmetric: &DMatrix<f32>) -> f32 {
    if symmetric.is_empty() { 0.0 } else { symmetric.symmetric_eigenvalues().max() }
}

#[cfg(test)]
mod tests {
    use nalgebra::DVector;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// Nodes as a relevance and a direction in the plane; they attract by pointing apart.
    fn games() -> impl Strategy<Value = Replicator> {
        vec((0.05..1.0_f32, 0.0..1.5_f32), 1..12).prop_map(|nodes| {
            let (to_query, angles): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
            game(&to_query, |i, j| 1.0 - (angles[i] - angles[j]).cos())
        })
    }

    fn fitness(game: &Replicator, max_steps: u32) -> (DVector<f32>, DVector<f32>) {
        let x = DVector::from_vec(Replicator { max_steps, ..game.clone() }.run().values);
        (&game.payoff * &x, x)
    }

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn follows_the_formula(game in games()) {
            prop_assert!(game.drift_from_naive(50) < 1e-4);
        }

        #[test]
        fn never_descends(game in games()) {
            let objective = |steps| { let (fitness, x) = fitness(&game, steps); x.dot(&fitness) };
            let climb: Vec<f32> = (0..20).map(objective).collect();
            prop_assert!(climb.windows(2).all(|pair| pair[1] >= pair[0] - 1e-5));
        }

        #[test]
        fn ends_at_a_kkt_point_that_holds_the_query(game in games()) {
            let (fitness, x) = fitness(&game, MAX_STEPS);
            let mean = x.dot(&fitness);
            prop_assert!(x[0] > 1e-3);
            for (share, fitness) in x.iter().zip(&fitness) {
                prop_assert!(*fitness < mean + 5e-3, "a vertex would gain by joining");
                prop_assert!(share * (mean - fitness) < 1e-4, "a member would gain by leaving");
            }
        }
    }
}
