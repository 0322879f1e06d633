//! The `pdf` stage.
