//! A link, as the evidence reports it.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

/// What ties one passage to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    /// The first mentions the heading or title of the second.
    Heading,
    /// The second mentions the heading of the first.
    Mention,
    /// Both have a rare name, or a row's label.
    Name,
    /// One defines a term or an abbreviation that the other uses.
    Definition,
    /// The first refers to the second by number, as in "see Note 12".
    Reference,
    /// The second holds a footnote of the first.
    Note,
    /// One has a link or a reference to the other.
    Link,
    /// One is the caption or introduction of the other.
    Caption,
    /// Both are parts of one table.
    Continuation,
    /// One follows the other closely.
    Order,
    /// Their vectors are close.
    Semantic,
    /// Nothing does, but the second has words of the question that the first lacks.
    Rest,
}

impl LinkKind {
    /// Whether some words of a passage make it, so that they can be quoted as the link.
    pub fn is_spoken(self) -> bool {
        use LinkKind::*;
        matches!(self, Heading | Mention | Name | Definition | Reference | Note)
    }

    /// Whether the document itself sends its reader along it.
    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Reference | Self::Note)
    }
}

/// How one passage leads to another.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Link {
    /// What ties them.
    pub kind: LinkKind,
    /// The name, heading, number or words by which it does, if it has any.
    pub name: String,
    /// The chance that the second is needed, if the first is.
    pub chance: f32,
    /// The bytes of that name in the first, if it is there.
    #[serde(skip)]
    pub mention: Option<Range<usize>>,
}
