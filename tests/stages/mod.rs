//! Tests of the private stages. The crate includes this folder, so that they can be reached.

mod answers;
mod ingest;
mod retrieval;
