//! Ask questions of PDFs and get cited answers, with evidence routed by min-cost flow.
//!
//! Each module imports only from those declared before it; `docs/architecture.md` explains why.

pub mod diagnostic;

pub mod document;

pub mod text;

pub mod solve;

pub mod compute;

pub mod pdf;

pub mod layout;

pub mod embed;

pub mod graph;

pub mod index;

pub mod score;

pub mod select;

pub mod answer;

pub mod engine;

#[cfg(not(target_family = "wasm"))]
pub mod native;
#[cfg(target_family = "wasm")]
pub mod web;

/// The settings of every property test: the same cases on each run, and no files left behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
