//! Fetching encoders.
