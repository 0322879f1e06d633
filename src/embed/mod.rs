//! The models that run on the device: a sentence encoder, and the two of the reader.

mod convert;
pub(crate) mod file;
mod reader;
mod tensors;

use serde::{Deserialize, Serialize};
use tokenizers::{EncodeOptions, Tokenizer, TruncationParams};
use tsify::Tsify;

pub use self::convert::{ModelFiles, convert};
pub use self::reader::Reader;
use crate::compute::weights::Weights;
use crate::compute::{Backend, Bert, Vectors, in_parallel};
use crate::diagnostic::{Code, Error, Result};

/// A text is cut to this many bytes for each token that the model reads, so that tokenising a
/// huge one costs no more than a long one.
const BYTES_PER_TOKEN: usize = 64;
/// The tokens that begin and end every text.
const MARKER_TOKENS: usize = 2;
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
    /// In the canonical form of `tokenizer.json`.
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
    tokenizer: Tokenizer,
    options: EncodeOptions,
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
        let EncoderFile { id, tokenizer, preparation, weights } = file::read(MAGIC, bytes)?;
        let tokenizer = tokenizers::from_json(&tokenizer).map_err(unusable)?;
        let bert = Bert::new(weights, backend).map_err(unusable)?;
        let max_tokens = bert.weights().max_tokens();
        if max_tokens <= MARKER_TOKENS {
            return Err(unusable("its longest text has no room for a word"));
        }
        let truncation = TruncationParams::new(max_tokens);
        let options = EncodeOptions::default().without_padding().with_truncation(truncation);
        Ok(Self { id, splitter: Splitter { tokenizer, options, preparation, max_tokens }, bert })
    }

    /// Its name and a hash of its content. Vectors are comparable only if this is equal.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether it has the vocabulary of the English BERT, uncased or cased.
    pub fn english_only(&self) -> bool {
        matches!(self.splitter.tokenizer.token_to_id("the"), Some(1996 | 1103))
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
        let mut tokens = Vec::new();
        self.tokenizer.encode_into(&text, &self.options, &mut tokens).map_err(unusable)?;
        Ok(tokens.into_iter().map(u32::from).collect())
    }
}

fn not_understood(path: &str, error: impl std::fmt::Display) -> Error {
    unusable(format!("its {path} is not understood ({error})"))
}

fn unusable(reason: impl std::fmt::Display) -> Error {
    Error::new(Code::Encoder, format!("The encoder cannot be used: {reason}."))
}
