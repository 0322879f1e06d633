//! Sites: indexing them, in the full build, and asking them, in the query builds.

#[cfg(feature = "full")]
pub mod indexing;
#[cfg(feature = "query")]
pub mod query;
