//! Cosines, neighbours, propagation and replicator dynamics.

use nalgebra::DMatrix;

use super::{Random, forced_gpu};
use crate::compute::{Backend, Vectors};
use crate::solve::{Iterate, Link, Propagation, Replicator};

/// With a repeated row, which makes ties, and a row of zeros.
fn vectors(rows: usize, dimensions: usize) -> Vectors {
    let mut values = Random::new().floats(rows * dimensions, 0.0, 1.0);
    if rows > 3 {
        values.copy_within(..dimensions, 2 * dimensions);
        values[3 * dimensions..4 * dimensions].fill(0.0);
    }
    Vectors::from_rows(dimensions, values.chunks(dimensions))
}

fn assert_close(found: &Iterate, expected: &Iterate) {
    assert_eq!((found.values.len(), found.settled), (expected.values.len(), expected.settled));
    for (found, expected) in found.values.iter().zip(&expected.values) {
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }
}

pub async fn gpu_cosines_equal_the_cpus() {
    let backend = forced_gpu().await;
    for (rows, dimensions) in [(1, 1), (15, 63), (16, 64), (17, 65), (33, 384), (16_385, 4)] {
        let vectors = vectors(rows, dimensions);
        let on = async |backend: &Backend| backend.similarities(&vectors, vectors.row(0)).await;
        assert_eq!(on(&backend).await, on(&Backend::cpu()).await);
    }
    assert_eq!(backend.warning(), None);
}

pub async fn gpu_neighbours_equal_the_cpus() {
    let backend = forced_gpu().await;
    for (rows, dimensions, k) in
        [(0, 4, 3), (1, 4, 3), (2, 3, 3), (31, 64, 1), (32, 65, 5), (33, 2, 40), (2049, 8, 2)]
    {
        let vectors = vectors(rows, dimensions);
        let on = async |backend: &Backend| backend.nearest_neighbours(&vectors, k).await;
        assert_eq!(on(&backend).await, on(&Backend::cpu()).await);
    }
    assert_eq!(backend.warning(), None);
}

pub async fn gpu_propagation_matches_the_cpus() {
    let (backend, mut random) = (forced_gpu().await, Random::new());
    // The last takes several submissions.
    for (size, links) in [(1, 0), (5, 3), (127, 500), (128, 500), (129, 500), (2000, 40_000)] {
        let link = |weight| Link { from: random.below(size), to: random.below(size), weight };
        let links: Vec<_> = Random::new().floats(links, 0.6, 0.4).into_iter().map(link).collect();
        let scores = random.floats(size, 0.5, 0.5);
        let slow = Propagation::smoothing(&scores, &links, 0.99);
        for propagation in [Propagation::page_rank(&scores, &links, 0.85), slow] {
            let found = backend.gpu(true).unwrap().propagate(&propagation).await;
            assert_eq!(backend.warning(), None);
            assert_close(&found.unwrap(), &propagation.run());
        }
    }
}

pub async fn gpu_replicator_matches_the_cpus() {
    let (backend, mut random) = (forced_gpu().await, Random::new());
    let cases = [
        (1, 1.0, 0.0, 5),
        (3, 0.0, 0.2, 5),
        (60, 1.0, 0.2, 200),
        (127, 1.0, 0.0, 7),
        (128, 1.0, 0.2, 3),
        (257, 1.0, 0.0, 90),
    ];
    for (size, stake, mixing, max_steps) in cases {
        let half = DMatrix::from_vec(size, size, random.floats(size * size, stake, stake));
        let (payoff, start) = (&half + half.transpose(), vec![1.0 / size as f32; size]);
        let replicator = Replicator { payoff, start, mixing, tolerance: 1e-5, max_steps };
        let found = backend.gpu(true).unwrap().replicate(&replicator).await;
        assert_eq!(backend.warning(), None);
        assert_close(&found.unwrap(), &replicator.run());
    }
}

pub async fn each_solver_outlives_a_lost_device() {
    let vectors = vectors(20, 8);
    let propagation =
        Propagation::page_rank(&[1.0, 0.0], &[Link { from: 0, to: 1, weight: 1.0 }], 0.85);
    let payoff = DMatrix::from_vec(2, 2, vec![1.0, 0.0, 0.0, 2.0]);
    let replicator =
        Replicator { payoff, start: vec![0.5; 2], mixing: 0.2, tolerance: 1e-4, max_steps: 20 };
    let lost = async || {
        let backend = forced_gpu().await;
        backend.gpu(true).unwrap().lose();
        backend
    };
    let (cpu, query) = (Backend::cpu(), vectors.row(0));
    let cosines = async |backend: &Backend| backend.similarities(&vectors, query).await;
    let neighbours = async |backend: &Backend| backend.nearest_neighbours(&vectors, 3).await;
    assert_eq!(cosines(&lost().await).await, cosines(&cpu).await);
    assert_eq!(neighbours(&lost().await).await, neighbours(&cpu).await);
    assert_eq!(lost().await.propagate(&propagation).await, propagation.run());
    assert_eq!(lost().await.replicate(&replicator).await, replicator.run());
}
