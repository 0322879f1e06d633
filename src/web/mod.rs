//! The browser adapter.

pub mod encoder;
pub mod provider;
