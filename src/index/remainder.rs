//! The part of a corpus that is not in hand.

use crate::text::Term;

/// What a corpus has besides a segment. An excerpt is chosen for having a question's words, so its
/// own counts would mislead. A whole file leaves no remainder.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Remainder {
    pub passages: usize,
    /// How many of them have each of the terms that were looked up.
    pub holders: Vec<(Term, usize)>,
}
