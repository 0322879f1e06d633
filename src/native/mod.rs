//! The command-line adapter.

pub mod ask;
pub mod cache;
pub mod encoder;
pub mod provider;
pub mod reading;
pub mod terminal;
