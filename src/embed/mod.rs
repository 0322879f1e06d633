//! The `embed` stage.
