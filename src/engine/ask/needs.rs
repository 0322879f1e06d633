//! Which models a question calls for, and which documents have yet to be encoded by them.

use serde::Serialize;
use tsify::Tsify;

use super::Question;
use crate::answer::Subject;
use crate::engine::Library;
use crate::index::{DocumentId, Family};

/// What a host prepares before it [asks](super::ask) a question.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Needs {
    /// Whose encoder [`Host::encode`](super::Host::encode) should use.
    pub family: Family,
    /// Whether a document is in another language than the question. Words alone do little then.
    pub crosses_languages: bool,
    /// The documents that lack the multilingual vectors which it is to be compared with.
    pub unencoded: Vec<DocumentId>,
    /// Those of them that are in another language.
    pub awaited: Vec<DocumentId>,
}

impl Needs {
    /// Those of a question about a library.
    pub fn of(library: &Library, question: &Question) -> Self {
        let subject = subject(library, question);
        let asked = subject.search.language;
        let documents = || library.among(question.documents.as_deref());
        let languages = || documents().map(|(.., indexed)| indexed.segment().language);
        let family = Family::of(languages().chain([asked]));
        if family == Family::English || subject.is_thanks() {
            return Self { family: Family::of(languages()), ..Self::default() };
        }
        let crosses_languages = languages().any(|language| language != asked);
        let mut needs = Self { family, crosses_languages, ..Self::default() };
        for (id, _, indexed) in documents() {
            if !indexed.is_multilingual() {
                needs.unencoded.push(id.clone());
                needs.awaited.extend((indexed.segment().language != asked).then(|| id.clone()));
            }
        }
        needs
    }
}

/// What a question is about, given its conversation and its documents.
pub(super) fn subject(library: &Library, question: &Question) -> Subject {
    let Question { text, earlier, documents, focus } = question;
    // A question that points at a region leans on nothing.
    let earlier = if focus.is_some() { &[] } else { &earlier[..] };
    let expected = |text: &str, last| library.language_for(text, last, documents.as_deref());
    Subject::of(text, earlier, expected, |id| {
        library.get(id).is_some() && documents.as_ref().is_none_or(|ids| ids.contains(id))
    })
}
