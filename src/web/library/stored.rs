//! An index as the browser stores it.

use crate::diagnostic::{Code, Error, Result};
use crate::engine::Indexed;
use crate::layout;

/// The index, then the version of the layout analysis that it came from.
pub fn write(indexed: &Indexed) -> Vec<u8> {
    let mut bytes = indexed.to_bytes();
    bytes.extend(layout::VERSION.to_le_bytes());
    bytes
}

/// Fails for an index that is damaged or that another release made. Both are rebuilt.
pub fn read(bytes: &[u8]) -> Result<Indexed> {
    let stale = || Error::new(Code::BadStoredData, "The index is damaged or from another release.");
    Indexed::from_bytes(bytes.strip_suffix(&layout::VERSION.to_le_bytes()).ok_or_else(stale)?)
}
