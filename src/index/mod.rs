//! The `index` stage.
