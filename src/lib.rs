//! Ask questions of PDFs and get cited answers, with evidence routed by min-cost flow.
//!
//! Each module imports only from those declared before it; `docs/architecture.md` explains why.

pub mod diagnostic;

pub mod document;

pub mod article;

pub mod text;

pub mod solve;

pub mod compute;

#[cfg(feature = "full")]
pub mod pdf;

#[cfg(feature = "full")]
pub mod html;

#[cfg(feature = "full")]
pub mod layout;

#[cfg(feature = "full")]
pub mod embed;

pub mod graph;

pub mod index;

pub mod score;

pub mod select;

pub mod site;

pub mod answer;

pub mod engine;

#[cfg(all(feature = "full", not(target_family = "wasm")))]
pub mod native;
#[cfg(target_family = "wasm")]
pub mod web;

/// The settings of every property test: the same cases on each run, and no files left behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
