//! The encoder, for workers.
