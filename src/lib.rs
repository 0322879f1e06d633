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
