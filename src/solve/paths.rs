//! The game in which paths compete: a path gains from good company that it does not overlap.

use nalgebra::DMatrix;

use super::Replicator;

const MIXING: f32 = 0.2;
const TOLERANCE: f32 = 1e-4;

/// The game among paths of these positive qualities. `overlap` is symmetric and at most one.
pub fn game(
    qualities: &[f32],
    overlap: impl Fn(usize, usize) -> f32,
    max_steps: u32,
) -> Replicator {
    let size = qualities.len();
    let payoff = DMatrix::from_fn(size, size, |k, l| match k == l {
        true => qualities[k].powi(2),
        false => (qualities[k] * qualities[l]).sqrt() * (1.0 - overlap(k, l)),
    });
    let total: f32 = qualities.iter().sum();
    let start = qualities.iter().map(|quality| quality / total).collect();
    Replicator { payoff, start, mixing: MIXING, tolerance: TOLERANCE, max_steps }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    const STEPS: u32 = 20;

    /// Paths as a quality and a bit set of nodes, overlapping by Jaccard's index.
    fn games() -> impl Strategy<Value = Replicator> {
        vec((0.05..1.0_f32, 1..=u8::MAX), 1..20).prop_map(|paths| {
            let (qualities, nodes): (Vec<_>, Vec<_>) = paths.into_iter().unzip();
            game(
                &qualities,
                |k, l| {
                    (nodes[k] & nodes[l]).count_ones() as f32
                        / (nodes[k] | nodes[l]).count_ones() as f32
                },
                STEPS,
            )
        })
    }

    #[test]
    fn a_distinct_path_beats_twins_of_the_same_quality() {
        let shares = game(&[0.8; 3], |k, l| if k + l == 1 { 1.0 } else { 0.0 }, STEPS).run().values;
        assert!(shares[2] > shares[0] && shares[2] > shares[1]);
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn follows_the_formula(game in games()) {
            prop_assert!(game.drift_from_naive(STEPS) < 1e-4);
        }

        #[test]
        fn stays_on_the_simplex_and_keeps_every_path_alive(game in games()) {
            let shares = game.run().values;
            prop_assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-4);
            prop_assert!(shares.iter().all(|&share| share >= MIXING / shares.len() as f32));
        }

        #[test]
        fn settles_at_a_fixed_point(game in games()) {
            let end = Replicator { max_steps: 5_000, ..game.clone() }.run();
            prop_assert!(end.settled);
            let x: Vec<f64> = end.values.into_iter().map(f64::from).collect();
            let residual: f64 = game.naive_step(&x).iter().zip(&x).map(|(a, b)| (a - b).powi(2)).sum();
            prop_assert!(residual.sqrt() < 2.0 * f64::from(TOLERANCE));
        }
    }
}
