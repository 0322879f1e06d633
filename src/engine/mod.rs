//! The `engine` stage.

pub mod ask;
