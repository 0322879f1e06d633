//! Vectors, looked up by the text that they were made from.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;
use tsify::Tsify;

use super::Format;
use crate::compute::{Vector, Vectors};
use crate::diagnostic::Result;
use crate::text::Language;

const FORMAT: Format = Format { name: "vector file", magic: *b"FRVE", version: 1 };

/// The models that serve some languages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    /// Those for English questions about English documents.
    #[default]
    English,
    /// Those for everything else.
    Multilingual,
}

impl Family {
    /// The one that serves all of some languages.
    pub(crate) fn of(languages: impl IntoIterator<Item = Language>) -> Self {
        let is_english = languages.into_iter().all(|language| language == Language::English);
        if is_english { Self::English } else { Self::Multilingual }
    }
}

/// What an index records of the encoder that made its vectors.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncoderTag {
    /// Vectors are comparable only if this is equal.
    pub id: String,
    /// Whether it understands no other language.
    pub english_only: bool,
}

/// The vectors that one encoder has made so far. Kept for a document, they let interrupted work
/// resume, and spare the passages that OCR or a new release leaves unchanged.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Embeddings {
    encoder: EncoderTag,
    rows: BTreeMap<u64, u32>,
    vectors: Vectors,
}

impl Embeddings {
    /// None yet.
    pub fn new(encoder: EncoderTag) -> Self {
        Self { encoder, rows: BTreeMap::new(), vectors: Vectors::default() }
    }

    /// The encoder.
    pub fn encoder(&self) -> &EncoderTag {
        &self.encoder
    }

    /// Records the vector of each text.
    pub fn add(&mut self, texts: &[String], vectors: &Vectors) {
        for (text, vector) in texts.iter().zip(vectors.iter()) {
            self.rows.insert(key(text), self.vectors.len() as u32);
            self.vectors.extend([vector]);
        }
    }

    /// The vector of a text.
    pub fn get(&self, text: &str) -> Option<Vector<'_>> {
        self.rows.get(&key(text)).map(|&row| self.vectors.row(row as usize))
    }

    /// Those of `texts` that have no vector, without repeats.
    pub fn missing(&self, texts: impl Iterator<Item = String>) -> Vec<String> {
        texts.filter(|text| self.get(text).is_none()).unique_by(|text| key(text)).collect()
    }

    /// The vectors, with a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    /// Reads [`Self::to_bytes`].
    ///
    /// # Errors
    /// If the bytes are damaged or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let known: Self = FORMAT.read(bytes)?;
        let whole = known.rows.values().all(|&row| (row as usize) < known.vectors.len());
        if whole { Ok(known) } else { Err(FORMAT.damaged()) }
    }
}

fn key(text: &str) -> u64 {
    SipHasher13::new().hash(text.as_bytes())
}
