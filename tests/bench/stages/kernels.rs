//! The times from which `auto` takes its sizes.

use crate::compute::{Backend, Preference, Vectors};
use crate::solve::{Link, Propagation, Replicator};
use nalgebra::DMatrix;
use pollster::block_on;
use serde_json::json;

use super::{Outcome, least_seconds};

const DIMENSIONS: usize = 384;
const REPEATS: usize = 5;

pub fn time() -> Outcome {
    let backends = [Backend::cpu(), block_on(Backend::select(Preference::Gpu))];
    let report = |kernel: &str, size: usize, work: &dyn Fn(&Backend)| {
        let milliseconds = backends.iter().map(|backend| {
            (backend.describe(), json!(1000.0 * least_seconds(REPEATS, || work(backend))))
        });
        let milliseconds: serde_json::Map<_, _> = milliseconds.collect();
        println!("{}", json!({ "kernel": kernel, "size": size, "milliseconds": milliseconds }));
    };
    for size in [128, 512, 2048] {
        let vectors = vectors(size);
        report("neighbours", size, &|on| drop(block_on(on.nearest_neighbours(&vectors, 5))));
    }
    for size in [1_000, 30_000] {
        let vectors = vectors(size);
        report("dense scoring", size, &|on| {
            drop(block_on(on.similarities(&vectors, vectors.row(0))));
        });
    }
    for size in [100, 400] {
        let node = |index| (noise(index) * size as f32) as u32;
        let link = |index| Link { from: node(2 * index), to: node(2 * index + 1), weight: 1.0 };
        let links: Vec<_> = (0..6 * size).map(link).collect();
        let rank = Propagation::page_rank(&(0..size).map(noise).collect::<Vec<_>>(), &links, 0.85);
        report("propagation", size, &|on| drop(block_on(on.propagate(&rank))));
    }
    for size in [30, 120] {
        let payoff = DMatrix::from_fn(size, size, |row, column| noise((row + 1) * (column + 1)));
        let start = vec![1.0 / size as f32; size];
        let game = Replicator { payoff, start, mixing: 0.2, tolerance: 0.0, max_steps: 100 };
        report("replicator", size, &|on| drop(block_on(on.replicate(&game))));
    }
    Ok(())
}

fn vectors(rows: usize) -> Vectors {
    let values: Vec<_> = (0..rows * DIMENSIONS).map(|index| noise(index) - 0.5).collect();
    Vectors::from_rows(DIMENSIONS, values.chunks(DIMENSIONS))
}

/// From 0 up to, but without, 1.
fn noise(index: usize) -> f32 {
    let mixed = (index as u32).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65_536.0
}
