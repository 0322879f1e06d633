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
    /// What the user marked. It leads the evidence.
    pub focus: Option<Focus>,
}

/// The part of a document that a question is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Focus {
    /// The document.
    pub document: DocumentId,
    /// What is marked on each page, in reading order.
    pub marks: Vec<Mark>,
}

/// Selected words or a drawn region, on one page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Mark {
    /// The physical page, from 1.
    pub page: u32,
    /// The region, or the box around the words.
    pub rect: Rect,
    /// The box of the selected words in each line. A region has none.
    pub lines: Vec<Rect>,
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
    /// Whether it names a document, all of which is then about it.
    pub names_document: bool,
}
