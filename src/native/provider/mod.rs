//! Calling providers.
