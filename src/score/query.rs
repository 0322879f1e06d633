//! A question as it is put.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::Rect;
use crate::index::DocumentId;

/// A question with all that decides where its evidence is sought.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Query {
    /// The user's words.
    pub question: String,
    /// The documents that may be used; all of them if there is no list.
    pub documents: Option<Vec<DocumentId>>,
    /// The part of a page that the user pointed at.
    pub focus: Option<Focus>,
}

/// A part of a page that a question is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Focus {
    /// The document.
    pub document: DocumentId,
    /// The physical page, from 1.
    pub page: u32,
    /// The region.
    pub rect: Rect,
}

/// A word of the question that was searched for.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct SoughtWord {
    /// The word that was searched for.
    pub text: String,
    /// The question's own word, if no document has that and this one was taken in its place.
    pub typed: Option<String>,
    /// How much it counts. Rare words count more, and all weights sum to one.
    pub weight: f32,
    /// Whether any searched document has it.
    pub found: bool,
    /// Whether it is a name or a year, which a document that answers would have in these letters.
    pub is_exact: bool,
}
