//! From documents and a question to evidence, without files, encoders or models.

mod chains;
pub mod fixture;
mod indexing;
mod questions;
mod routing;
