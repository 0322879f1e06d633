//! The `layout` stage.
