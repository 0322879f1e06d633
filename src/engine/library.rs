//! The documents that can be asked.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::compute::Backend;
use crate::diagnostic::Result;
use crate::document::{Document, Profile, Rect};
use crate::graph::Evolution;
use crate::index::{DocumentId, Embeddings, Family, Format, Segment};
use crate::score::Source;
use crate::select::{Evidence, Why, describe};
use crate::text::Language;

/// Raise the version whenever the same file would give other bytes. Indexes are then rebuilt.
pub(super) const FORMAT: Format = Format { name: "index", magic: *b"FRIX", version: 4 };

/// A document with its index. It never changes, and is cheap to clone.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Indexed {
    document: Arc<Document>,
    pub(super) segment: Arc<Segment>,
}

impl Indexed {
    /// Indexes the text and structure, which is enough to ask questions.
    pub fn new(document: Document) -> Self {
        let segment = Segment::new(&document);
        Self::with_segment(document, segment)
    }

    pub(super) fn with_segment(document: Document, segment: Segment) -> Self {
        Self { document: Arc::new(document), segment: Arc::new(segment) }
    }

    /// The document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Its graph, postings and vectors.
    pub fn segment(&self) -> &Segment {
        &self.segment
    }

    /// The models that serve it when it is asked in its own language.
    pub fn family(&self) -> Family {
        Family::of([self.segment.language])
    }

    /// The id of the encoder whose vectors it has, or of the first of two.
    pub fn encoder(&self) -> Option<&str> {
        self.segment.dense().first().map(|dense| dense.encoder.id.as_str())
    }

    /// Whether it has the vectors of an encoder that knows many languages.
    pub fn is_multilingual(&self) -> bool {
        self.segment.dense().iter().any(|dense| !dense.encoder.english_only)
    }

    /// The passages that have no vector in `known`, in reading order and without repeats.
    pub fn texts_to_encode(&self, known: &Embeddings) -> Vec<String> {
        known.missing(self.segment.encoder_texts())
    }

    /// The same document with vectors and the edges that they reveal.
    ///
    /// # Errors
    /// If [`Self::texts_to_encode`] still has any.
    pub async fn with_vectors(&self, known: &Embeddings, backend: &Backend) -> Result<Self> {
        self.evolved(known, Evolution::default(), backend).await
    }

    /// [`Self::with_vectors`] under other constants, to measure what they are worth.
    ///
    /// # Errors
    /// If [`Self::texts_to_encode`] still has any.
    pub async fn evolved(
        &self,
        known: &Embeddings,
        evolution: Evolution,
        backend: &Backend,
    ) -> Result<Self> {
        let segment = self.segment.with_vectors(known, evolution, backend).await?;
        Ok(Self { document: Arc::clone(&self.document), segment: Arc::new(segment) })
    }

    /// The document and its index, with a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    /// Reads [`Self::to_bytes`].
    ///
    /// # Errors
    /// If the bytes are damaged or of another version. Index the file again.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let indexed: Self = FORMAT.read(bytes)?;
        if indexed.segment.is_consistent() { Ok(indexed) } else { Err(FORMAT.damaged()) }
    }
}

/// Named documents. Cheap to clone, so that a question can keep its own view.
#[derive(Debug, Clone, Default)]
pub struct Library {
    documents: BTreeMap<DocumentId, Entry>,
}

#[derive(Debug, Clone)]
struct Entry {
    name: String,
    profile: Arc<Profile>,
    indexed: Indexed,
}

impl Library {
    /// Adds a document, or replaces the one with this id.
    pub fn insert(&mut self, id: DocumentId, name: String, indexed: Indexed) {
        let profile = Arc::new(indexed.document.profile());
        self.documents.insert(id, Entry { name, profile, indexed });
    }

    /// Gives a document a new index, under the name that it has.
    pub(crate) fn replace(&mut self, id: &DocumentId, indexed: Indexed) {
        if let Some(entry) = self.documents.get_mut(id) {
            entry.indexed = indexed;
        }
    }

    /// The document with this id.
    pub fn get(&self, id: &DocumentId) -> Option<&Indexed> {
        self.documents.get(id).map(|entry| &entry.indexed)
    }

    /// What the document with this id is, by its pages or by [`Self::correct`].
    pub fn profile(&self, id: &DocumentId) -> Option<&Profile> {
        self.documents.get(id).map(|entry| &*entry.profile)
    }

    /// Forgets a document.
    pub fn remove(&mut self, id: &DocumentId) {
        self.documents.remove(id);
    }

    /// Changes the name under which a document is cited and can be asked for.
    pub fn rename(&mut self, id: &DocumentId, name: String) {
        if let Some(entry) = self.documents.get_mut(id) {
            entry.name = name;
        }
    }

    /// Says what a document is, in place of what was read from its pages.
    pub fn correct(&mut self, id: &DocumentId, profile: Profile) {
        if let Some(entry) = self.documents.get_mut(id) {
            entry.profile = Arc::new(profile);
        }
    }

    /// Each document with its id and name, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (&DocumentId, &str, &Indexed)> {
        self.documents.iter().map(|(id, entry)| (id, entry.name.as_str(), &entry.indexed))
    }

    /// A document as a search takes it.
    pub(super) fn source(&self, id: &DocumentId) -> Option<Source> {
        let Entry { name, profile, indexed } = self.documents.get(id)?;
        Some(Source::new(id.clone(), name, Arc::clone(profile), Arc::clone(&indexed.segment)))
    }

    /// Those in a list or, without one, all.
    pub(super) fn sources(&self, documents: Option<&[DocumentId]>) -> Vec<Source> {
        self.among(documents).filter_map(|(id, ..)| self.source(id)).collect()
    }

    /// The language of most of the text of these documents, or of all if there is no list.
    pub fn language(&self, documents: Option<&[DocumentId]>) -> Language {
        let mut lengths = BTreeMap::new();
        for (.., Indexed { segment, .. }) in self.among(documents) {
            *lengths.entry(segment.language).or_insert(0) += segment.postings.length();
        }
        let longest = lengths.into_iter().max_by_key(|&(_, length)| length);
        longest.map(|(language, _)| language).unwrap_or_default()
    }

    /// The language that a question is expected to have: that of the `last` one or else of the
    /// documents, unless its words are strange to them all.
    pub(super) fn language_for(
        &self,
        question: &str,
        last: Option<Language>,
        documents: Option<&[DocumentId]>,
    ) -> Language {
        let is_known = |word: &str| {
            self.among(documents).any(|(.., Indexed { segment, .. })| {
                let term = segment.analyzer().term(word);
                term.is_none_or(|term| !segment.postings.of(term).is_empty())
            })
        };
        let expected = last.unwrap_or_else(|| self.language(documents));
        Language::of_stranger(question, is_known).unwrap_or(expected)
    }

    /// The same as [`Self::iter`] for the documents in a list, if there is one.
    pub(super) fn among(
        &self,
        documents: Option<&[DocumentId]>,
    ) -> impl Iterator<Item = (&DocumentId, &str, &Indexed)> {
        self.iter().filter(move |(id, ..)| documents.is_none_or(|chosen| chosen.contains(id)))
    }

    /// The passage of a document that has this number, although no search chose it.
    pub(super) fn passage(&self, id: &DocumentId, number: u32) -> Option<Evidence> {
        let source = self.source(id)?;
        let node = source.segment.graph.node_weight(number.into())?;
        Some(describe(&source, number, node, Why::default(), &mut source.segment.analyzer()))
    }

    /// Each document with its id and index, for stages that know no library.
    pub(crate) fn held(&self) -> Vec<(&DocumentId, &Document, &Segment)> {
        self.iter().map(|(id, _, indexed)| (id, indexed.document(), indexed.segment())).collect()
    }

    /// The boxes on the evidence's page that cover a byte range of its text, one for each printed
    /// line. Where none of that text is printed, as for a picture, it is the evidence's own box.
    pub fn highlight(&self, evidence: &Evidence, range: Range<usize>) -> Vec<Rect> {
        let document = self.get(&evidence.document).map(Indexed::document);
        let lines = evidence.spans.iter().filter_map(|span| {
            let block = document?.block(span.block).filter(|_| span.block.page == evidence.page)?;
            Some(block.line_rects(span.in_block(range.clone())?))
        });
        let rects: Vec<Rect> = lines.flatten().collect();
        if rects.is_empty() { vec![evidence.rect] } else { rects }
    }
}
