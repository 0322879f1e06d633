//! The models that run on the device: sentence encoders, and those of the reader.

mod compact;
mod convert;
pub(crate) mod file;
mod pieces;
mod reader;
mod tensors;
mod tokeniser;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub(crate) use self::convert::convert_compact;
pub use self::convert::{ModelFiles, convert};
pub use self::reader::Reader;
use self::tokeniser::{MARKER_TOKENS, Tokeniser};
use crate::compute::weights::Weights;
use crate::compute::{Backend, Bert, Vectors, in_parallel};
use crate::diagnostic::{Code, Error, Result};

/// A text is cut to this many bytes for each token that the model reads, so that tokenising a
/// huge one costs no more than a long one.
const BYTES_PER_TOKEN: usize = 64;
const MAGIC: [u8; 4] = *b"FREN";

/// What a text is. Some encoders are trained with a different prefix for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A question.
    Query,
    /// A part of a document.
    Passage,
}

#[derive(Serialize, Deserialize)]
struct EncoderFile {
    id: String,
    /// In the canonical form of `tokenizer.json`; empty if a compact vocabulary follows.
    tokenizer: String,
    preparation: Preparation,
    weights: Weights,
}

/// What is done to a text before it is tokenised.
#[derive(Serialize, Deserialize)]
struct Preparation {
    query_prefix: String,
    passage_prefix: String,
    lower_case: bool,
}

/// Text to tokens. It stands apart from the model, whose GPU a browser's threads cannot share.
struct Splitter {
    tokeniser: Tokeniser,
    preparation: Preparation,
    max_tokens: usize,
}

/// A sentence encoder, ready to run.
pub struct Encoder {
    id: String,
    splitter: Splitter,
    bert: Bert,
}

impl Encoder {
    /// Reads a model file, as [`convert`] writes it.
    ///
    /// # Errors
    /// If the file is damaged or comes from another release.
    pub fn load(bytes: &[u8], backend: Backend) -> Result<Self> {
        let (EncoderFile { id, tokenizer, preparation, mut weights }, compact) =
            file::read_with(MAGIC, bytes)?;
        let tokeniser = Tokeniser::open(&tokenizer, compact, &mut weights)?;
        let bert = Bert::new(weights, backend).map_err(unusable)?;
        let max_tokens = bert.weights().max_tokens();
        if max_tokens <= MARKER_TOKENS {
            return Err(unusable("its longest text has no room for a word"));
        }
        Ok(Self { id, splitter: Splitter { tokeniser, preparation, max_tokens }, bert })
    }

    /// Its name and a hash of its content. Vectors are comparable only if this is equal.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether it has the vocabulary of the English BERT, uncased or cased.
    pub fn english_only(&self) -> bool {
        self.splitter.tokeniser.is_english()
    }

    /// The length of its vectors.
    pub fn dimensions(&self) -> usize {
        self.bert.weights().width()
    }

    /// Where it runs.
    pub fn backend(&self) -> &Backend {
        &self.bert.backend
    }

    /// A vector for each text. Of a long text, the model reads only the start.
    ///
    /// # Errors
    /// If the model's tokenizer fails or does not fit its weights.
    pub async fn encode(&self, texts: &[impl AsRef<str>], role: Role) -> Result<Vectors> {
        // On one core, tokenising would take almost half as long as a fast GPU takes to encode.
        let texts: Vec<_> = texts.iter().map(AsRef::as_ref).collect();
        let splitter = &self.splitter;
        let tokens = in_parallel(&texts, |text| splitter.tokenise(text, role)).into_iter();
        self.bert.encode(&tokens.collect::<Result<Vec<_>>>()?).await.map_err(unusable)
    }

    /// The tokens that the model reads for a text.
    ///
    /// # Errors
    /// If the model's tokenizer fails.
    pub fn tokenise(&self, text: &str, role: Role) -> Result<Vec<u32>> {
        self.splitter.tokenise(text, role)
    }
}

impl Splitter {
    fn tokenise(&self, text: &str, role: Role) -> Result<Vec<u32>> {
        let prefix = match role {
            Role::Query => &self.preparation.query_prefix,
            Role::Passage => &self.preparation.passage_prefix,
        };
        let text = text.trim();
        let end = text.floor_char_boundary(self.max_tokens * BYTES_PER_TOKEN);
        let mut text = format!("{prefix}{}", &text[..end]);
        if self.preparation.lower_case {
            text = text.to_lowercase();
        }
        self.tokeniser.marked(&text, self.max_tokens)
    }
}

fn not_understood(path: &str, error: impl std::fmt::Display) -> Error {
    unusable(format!("its {path} is not understood ({error})"))
}

fn unusable(reason: impl std::fmt::Display) -> Error {
    Error::new(Code::Encoder, format!("The encoder cannot be used: {reason}."))
}
